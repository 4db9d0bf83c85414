import pytest


def test_a_name_is_all_that_a_combatant_needs_and_twins_get_numbers(duel):
    duel.do("add Drone count=2; add Drone; add Kite")
    assert duel.names == ["Kite", "Brute", "Drone 1", "Drone 2", "Drone", "Kite 2"]


def test_a_duplicate_has_the_statistics_and_none_of_the_harm(duel):
    duel.do("set Brute armor=2 heat=3; damage Brute 5 burn; apply Brute prone; duplicate Brute")
    copy = duel["Brute 2"]
    assert (copy.armor, copy.hp, copy.heat, copy.held) == (2, 10, 0, set())


def test_a_secret_twin_keeps_no_number_from_a_visible_one(duel):
    duel.do("add Spy secret count=2; add Spy count=2; reveal SpyB")
    assert duel.names[2:] == ["Spy A", "Spy 3", "Spy 1", "Spy 2"]


def test_a_rename_cannot_take_a_name_in_use(duel):
    assert "already" in duel.refusal("set Kite name=brute")


def test_a_hidden_name_that_gains_a_namesake_takes_the_first_letter(duel):
    duel.do("set Brute alias=Contact")
    assert "Brute is now called Brute A" in duel.do("duplicate Brute")
    assert [duel[name].combatant.alias for name in ("Brute A", "Brute B")] == ["Contact", "Contact 2"]


@pytest.mark.parametrize("hidden", ["", "secret", "alias=Guard"])
def test_one_who_is_held_back_returns_under_its_own_name(duel, hidden):
    duel.do(f"add Raider kind=npc count=3 {hidden}")
    second = duel.names[3]
    duel.do(f'damage "{second}" 4; hold "{second}"; add Raider kind=npc count=2 {hidden}; deploy "{second}"')
    assert (duel[second].hp, len({each.public_name for each in duel.encounter.combatants})) == (6, 7)


def test_a_reinforcement_with_no_room_waits_and_blocks_no_turn(duel, monkeypatch):
    monkeypatch.setattr("tablecompanion.core.base.limits.COMBATANTS", 3)
    duel.do("add Guard count=2 arrives=2; start; next Kite; next Brute")
    assert "1 reinforcement must wait" in duel.do("next")
    assert (duel.round, len(duel.names), len(duel.encounter.reserves)) == (2, 3, 1)
