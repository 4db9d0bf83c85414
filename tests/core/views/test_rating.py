import pytest

from tablecompanion.core.views.rating import rated
from tests.table import Table

PARTY = "add Wren level=1; add Osk level=5"  # Budgets: 50 + 500, 75 + 750 and 100 + 1,100.


def rating(lines, game="dnd5e"):
    rules, encounter = Table(game, lines).session.fight
    return rated(rules, (*encounter.combatants, *encounter.reserves))


@pytest.mark.parametrize(
    ("xp", "band"), [(550, "Low"), (551, "Moderate"), (825, "Moderate"), (1200, "High"), (1201, "Over High")]
)
def test_an_encounter_falls_in_the_first_budget_that_holds_it(xp, band):
    assert rating(f"{PARTY}; add Foe kind=npc xp={xp}").verdict == f"{band}: {xp:,} XP"


@pytest.mark.parametrize(
    ("cr", "xp"), [("0", 10), ("1/8", 25), ("1/2", 100), ("1", 200), ("13", 10000), ("30", 155000)]
)
def test_xp_follows_from_the_challenge_rating(cr, xp):
    assert Table("dnd5e", f"add Foe kind=npc cr={cr}")["Foe"].xp == xp


def test_reinforcements_count_and_allies_do_not():
    found = rating(f"{PARTY}; add Pet kind=npc side=players cr=5; add Foe kind=npc cr=1 count=2 arrives=2")
    assert (found.verdict, found.detail.startswith("For a party of 2: Low up to 550")) == ("Low: 400 XP", True)


def test_it_says_what_is_missing():
    found = rating("add Wren; add Foe kind=npc cr=1; add Rat kind=npc count=3")
    assert (found.verdict, found.detail) == ("200 XP", "To rate it, fill in Level for Wren. Not counted: Rat.")


def test_nothing_is_rated_without_a_formula_or_a_rated_enemy():
    assert (rating("add Kite; add Foe kind=npc", "lancer"), rating(PARTY)) == (None, None)
