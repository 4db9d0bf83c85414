import pytest

from tests.table import Table


@pytest.fixture
def fight():
    return Table("lancer", "add Kite; add Moth; add Brute kind=npc activations=2; start; next Kite")


def test_the_end_of_a_next_turn_outlives_the_turn_under_way(fight):
    fight.do("apply Kite impaired until=end:Kite; next Brute; next Moth; next Brute; next Kite")
    assert "impaired" in fight["Kite"]
    fight.do("next")
    assert "impaired" not in fight["Kite"]


def test_a_second_activation_in_the_same_round_is_a_next_turn(fight):
    fight.do("next Brute; apply Moth slowed until=start:Brute; next Moth")
    assert "slowed" in fight["Moth"]
    fight.do("next Brute")
    assert (fight.round, fight["Moth"].held) == (1, set())


@pytest.mark.parametrize(("end", "turns"), [("turn", 1), ("round", 4), ("2rounds", 8)])
def test_plain_ends(fight, end, turns):
    fight.do(f"apply Moth jammed until={end}")
    for who in (["Brute", "Moth", "Brute", "Kite"] * 2)[:turns]:
        assert "jammed" in fight["Moth"]
        fight.do(f"next {who}")
    assert "jammed" not in fight["Moth"]


def test_the_scene_ends_what_is_timed_and_keeps_the_rest(fight):
    fight.do("apply Moth jammed until=scene; apply Moth slowed until=end:Brute; apply Moth exposed; finish")
    assert (fight.round, fight["Moth"].held) == (0, {"exposed"})


def test_two_sources_keep_two_clocks_and_count_once(fight):
    fight.do("apply Moth impaired until=turn; apply Moth impaired until=end:Brute")
    assert fight.odds("check Moth hull").edge == -1
    assert "another remains" in fight.do("next Brute")
    fight.do("next")
    assert "impaired" not in fight["Moth"]


def test_a_timer_moves_to_its_bearer_when_the_anchor_leaves(fight):
    fight.do("apply Moth slowed until=end:Brute")
    assert "now lasts until the end of Moth's next turn" in fight.do("remove Brute")
    fight.do("next Moth; next")
    assert "slowed" not in fight["Moth"]


def test_a_held_condition_can_be_given_another_end(fight):
    fight.do("apply Moth slowed; change Moth slowed until=turn; next")
    assert "slowed" not in fight["Moth"]


def test_short_waits_add_up_against_a_timer_of_turns():
    table = Table("mneme", "add Kite; add Moth; apply Kite dazed until=end3:Moth; wait 1 rounds; wait 1 rounds")
    assert "dazed" in table["Kite"]
    table.do("wait 1 rounds")
    assert "dazed" not in table["Kite"]
