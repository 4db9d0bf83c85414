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
