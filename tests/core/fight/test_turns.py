from tablecompanion.core.derived.turn_orders import up_next
from tests.table import Table


def test_turns_pass_from_side_to_side_even_across_a_new_round():
    fight = Table("lancer", "add Kite; add Moth; add Brute kind=npc; start")
    sides = []
    for who in ("Kite", "Brute", "Moth", ""):
        sides.append(up_next(*fight.session.fight))
        fight.do(f"next {who}")
    assert sides == ["players", "enemies", "players", "enemies"]
    assert (fight.round, fight.active) == (2, None)


def test_a_spent_turn_is_refused_until_it_is_given_back(duel):
    duel.do("add Moth; start; next Kite; next Brute")
    assert duel.refusal("next Kite") == "Kite has no turn left this round"
    duel.do("set Kite acted=0; next Kite")
    assert (duel.round, duel.active) == (1, "Kite")


def test_the_round_ends_when_the_last_to_wait_is_destroyed(duel):
    duel.do("start; next Kite; damage Brute 10; next")
    assert duel.round == 2


def test_editing_the_roster_runs_no_trigger_again(duel):
    duel.do("label Kite Regenerate remind=start; start")
    assert "Kite: Regenerate" in duel.do("next Kite")
    assert "Regenerate" not in duel.do("add Moth; remove Brute; round 7")
    assert (duel.round, duel.active) == (7, "Kite")


def test_what_follows_from_the_end_of_a_turn_comes_before_the_next(duel):
    said = duel.do("start; next Kite; apply Kite prone until=turn; next Brute")
    assert said.index("Slowed ends on Kite") < said.index("Brute's turn")
