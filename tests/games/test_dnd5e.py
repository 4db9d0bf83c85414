from pathlib import Path

import pytest

import tablecompanion
from tablecompanion.core.views.cards import cannot
from tests.table import SHELF, Table


@pytest.fixture
def cave():
    return Table("dnd5e", "add Hero hp=20 ac=15 initiative=15; add Orc kind=npc hp=30 ac=11 initiative=5")


def test_it_has_the_fifteen_conditions_and_no_python_but_the_importers_knows_of_it():
    assert sum("condition" in each.tags for each in SHELF.pack("dnd5e").conditions.values()) == 15
    sources = (path for path in Path(tablecompanion.__file__).parent.rglob("*.py") if "exchange" not in path.parts)
    assert [path.name for path in sources if "dnd5e" in path.read_text(encoding="utf-8")] == []


@pytest.mark.parametrize(
    ("condition", "its_attack", "melee_on_it", "ranged_on_it", "speed", "dex_save"),
    [
        ("blinded", -1, 1, 1, 30, 0.55),
        ("charmed", 0, 0, 0, 30, 0.55),
        ("deafened", 0, 0, 0, 30, 0.55),
        ("exhaustion", 0, 0, 0, 25, 0.45),
        ("frightened", -1, 0, 0, 30, 0.55),
        ("grappled", -1, 0, 0, 0, 0.55),
        ("incapacitated", None, 0, 0, 30, 0.55),
        ("invisible", 1, -1, -1, 30, 0.55),
        ("paralyzed", None, 1, 1, 0, 0),
        ("petrified", None, 1, 1, 0, 0),
        ("poisoned", -1, 0, 0, 30, 0.55),
        ("prone", -1, 1, -1, 30, 0.55),
        ("restrained", -1, 1, 1, 0, 0.55**2),
        ("stunned", None, 1, 1, 30, 0),
        ("unconscious", None, 1, 0, 0, 0),
    ],
)
def test_each_condition(cave, condition, its_attack, melee_on_it, ranged_on_it, speed, dex_save):
    cave.do(f"apply Orc {condition}")
    assert (cave.odds("attack Orc Hero").edge if cave.allows("attack Orc Hero") else None) == its_attack
    assert [cave.odds(f"attack Hero Orc {kind}").edge for kind in ("melee", "ranged")] == [melee_on_it, ranged_on_it]
    assert (cave["Orc"].speed, cave.odds("check Orc dex-save").chance) == (speed, pytest.approx(dex_save))


def test_charmed_and_grappled_care_who_caused_them(cave):
    cave.do("add Elf; apply Orc charmed source=Hero; apply Orc grappled source=Elf")
    assert ("Charmed by Hero" in cave.refusal("attack Orc Hero"), cave.odds("attack Orc Elf").edge) == (True, 0)


def test_naturals_decide_attacks_and_a_crit_doubles_the_dice(cave):
    assert [cave.odds(f"attack Hero Orc bonus={n}").chance for n in (-30, 30)] == pytest.approx([0.05, 0.95])
    cave.do("attack Hero Orc bonus=-30 damage=1d8+2; roll 20; roll 3,4")
    cave.do("apply Orc paralyzed; attack Hero Orc melee damage=1d6; choose hit")
    assert (cave["Orc"].hp, cave.dice) == (30 - 9, [6, 6])


def test_resistance_rounds_down_and_temporary_hp_goes_first(cave):
    cave.do("set Orc resist=fire vulnerable=cold; apply Orc temporary-hp count=4; apply Orc temporary-hp count=2")
    cave.do("damage Orc 7 fire; damage Orc 3 cold")
    assert (cave["Orc"].hp, cave["Orc"].temp_hp) == (30 + 4 - 3 - 6, 0)


def test_concentration_is_saved_against_half_the_damage_or_ten(cave):
    cave.do("apply Orc concentrating; damage Orc 3; roll 10; damage Orc 25")
    assert cave.encounter.prompts[0].against == 12
    cave.do("roll 11")
    assert "concentrating" not in cave["Orc"]


@pytest.mark.parametrize(
    ("rolls", "state"),
    [((10, 9, 10, 19), "stable"), ((9, 10, 2, 9), "dead"), ((5, 1), "dead"), ((9, 9, 20), "up")],
)
def test_death_saves(cave, rolls, state):
    cave.do("damage Hero 20; start; " + "; next; next; ".join(f"roll {each}" for each in rolls))
    hero = cave["Hero"]
    assert ("dead" if hero.out else "stable" if "stable" in hero else "up" if hero.hp == 1 else "dying") == state


def test_damage_at_zero_fails_saves_and_healing_clears_them(cave):
    cave.do("damage Hero 25; damage Hero 1 critical")
    assert cave["Hero"].count("death-failure") == 2
    cave.do("heal Hero 15")
    assert cave["Hero"].held == {"prone"}


def test_massive_damage_and_the_sixth_level_of_exhaustion_kill(cave):
    cave.do("damage Hero 40; apply Orc exhaustion count=5; apply Orc exhaustion")
    assert (cave["Hero"].out, cave["Orc"].out) == (True, True)


def test_at_0_hp_a_blow_of_the_whole_maximum_kills_whatever_temporary_hp_takes(cave):
    most = cave["Hero"].hp_max
    cave.do(f"damage Hero {cave['Hero'].hp}; set Hero temp_hp=5; damage Hero {most}")
    assert cave["Hero"].out


@pytest.mark.parametrize("blow", ["apply Orc stunned", "damage Orc 30"])
def test_a_creature_that_is_incapacitated_or_dead_lets_go_and_stops_concentrating(cave, blow):
    cave.do(f"apply Orc concentrating; apply Hero grappled source=Orc; {blow}")
    assert ("concentrating" in cave["Orc"], cave["Hero"].held) == (False, set())


def test_hiding_gives_advantage_on_one_attack(cave):
    cave.do("do Hero hide; roll 15; attack Hero Orc")
    assert cave.dice == [20, 20]
    cave.do("choose miss")
    assert cave["Hero"].held == set()


@pytest.mark.parametrize(("line", "left"), [("10 force", 60), ("4 fire 10 force", 56), ("10 fire force", 50)])
def test_force_is_a_damage_type_wherever_an_amount_lacks_one(line, left):
    assert Table("dnd5e", f"add Sentinel kind=npc hp=60 immune=force; damage Sentinel {line}")["Sentinel"].hp == left


@pytest.mark.parametrize(
    ("options", "total", "outcome"),
    [("bonus=5", 25, "Crit"), ("bonus=5", 20, "Hit"), ("bonus=12", 13, "Miss"), ("bonus=5 edge=1", 25, "Crit")],
)
def test_a_called_total_tells_the_natural_roll(options, total, outcome):
    table = Table("dnd5e", f"add Wren; add Imp kind=npc; attack Wren Imp {options}")
    assert table.do(f"roll total={total}").endswith(outcome)


@pytest.mark.parametrize("hours", [1, 2, 3, 4])
def test_the_stable_regain_1_hp_after_1d4_hours(hours):
    table = Table("dnd5e", f"add Dax; damage Dax 10; apply Dax stable; wait {60 * hours - 1} minutes")
    table.do(f"roll {hours}" if hours > 1 else "")
    assert table["Dax"].hp == 0
    table.do("wait 1 minute" if hours > 1 else "wait 1 minute; roll 1")
    assert (table["Dax"].hp, table["Dax"].held & {"stable", "unconscious"}) == (1, set())


def test_damage_stops_the_stable_from_coming_round():
    table = Table("dnd5e", "add Dax; damage Dax 10; apply Dax stable; wait 1 hour; roll 2; damage Dax 1; wait 2 hours")
    assert table["Dax"].hp == 0


def test_the_revived_have_one_level_of_exhaustion_fewer_unless_the_death_is_reversed():
    table = Table("dnd5e", "add Dax; add Imp kind=npc; apply Dax exhaustion count=6; set Dax out=no")
    table.do("apply Imp exhaustion count=2; damage Imp 10; reverse Imp")
    assert [(table[name].out, table[name].count("exhaustion")) for name in ("Dax", "Imp")] == [(False, 5), (False, 2)]


@pytest.mark.parametrize("rescue", ["heal Dax 5", "apply Dax stable", "set Dax hp=3"])
def test_a_death_save_is_withdrawn_once_it_is_needless(rescue):
    table = Table("dnd5e", "add Dax initiative=5; damage Dax 10; start")
    assert table.prompts == ["Death save"]
    table.do(rescue)
    assert table.prompts == []


def test_a_wait_stops_for_death_saves():
    table = Table("dnd5e", "add Dax; damage Dax 10; wait 1 hour; roll 5; roll 5")
    assert (table.encounter.clock, table.prompts) == (3 * 6, ["Death save"])


def test_a_paralyzed_creature_is_not_said_to_be_able_to_move():
    table = Table("dnd5e", "add Orc kind=npc; apply Orc paralyzed")
    assert list(cannot(table["Orc"].sheet).values()) == ["Anything"]


def test_a_grapple_needs_no_save_from_the_paralyzed_and_ends_with_its_grappler(cave):
    cave.do("apply Orc paralyzed; do Hero grapple Orc")
    assert ("grappled" in cave["Orc"], cave.prompts) == (True, [])
    cave.do("apply Hero stunned")
    assert "grappled" not in cave["Orc"]


def test_escape_takes_its_dc_from_a_creatures_grapple_unless_given_another(cave):
    cave.do("fetch Crocodile; use Crocodile Bite Hero; choose hit; roll 1; do Hero escape; skip; do Hero escape dc=17")
    assert cave.encounter.prompts[0].against == 17
    cave.do("skip; do Hero escape")
    assert cave.encounter.prompts[0].against == 12
