"""Dice, outcomes, pools and checks that the starters do not show."""

from itertools import product

import pytest

from tablecompanion import pack_tools
from tablecompanion.language.narration import TOO_SLOW
from tablecompanion.session import Session
from tablecompanion.storage.folders import packs_folder
from tests.table import Table

BASE = """id = "trial"
name = "Trial"
turn_order = "sides"
tracks = [{ value = "hp", limit = "hp_max" }]
kinds.pc.name = "Hero"
damage.types.harm.into = "hp"
values.hp = { name = "HP", default = 20, maximum = "hp_max" }
values.hp_max = { name = "Max HP", default = 20 }
values.doom = { name = "Doom", of = "scene" }
"""


def written(more):
    (folder := packs_folder() / "trial").mkdir(parents=True)
    (folder / "game.toml").write_text(BASE + more, encoding="utf-8")
    return folder


def game(more, lines="add Ana; add Bo side=enemies"):
    assert pack_tools.check(written(more)) == []
    return Table("trial", lines, session=Session(seed=1))


def roll(dice, when):
    return f"""[rolls.go]
name = "Go"
dice.hand = {{ {dice} }}
degrees = [{{ id = "yes", label = "Yes", counts_as = "success", when = "{when}" }},
           {{ id = "no", label = "No", counts_as = "failure" }}]
"""


@pytest.mark.parametrize(
    ("when", "rule"),
    [
        ("hand_high == 6 and hand_tops >= 2", lambda faces: faces.count(6) >= 2),
        ("hand_ones > 2", lambda faces: faces.count(1) > 2),
        ("hand_alike >= 3", lambda faces: max(map(faces.count, faces)) >= 3),
        ("hand - hand_low >= 14", lambda faces: sum(faces) - min(faces) >= 14),
    ],
)
def test_formulas_read_the_faces(when, rule):
    table, throws = game(roll("count = 4, sides = 6", when)), list(product(range(1, 7), repeat=4))
    assert table.odds("check Ana go").chance == pytest.approx(sum(map(rule, throws)) / len(throws))
    for faces in ((6, 6, 6, 1), (1, 1, 1, 2), (2, 3, 4, 5)):
        assert table.do(f"check Ana go; roll {' '.join(map(str, faces))}").endswith("Yes" if rule(faces) else "No")


def test_a_die_that_explodes_in_a_pool_can_add_a_success():
    table = game(roll("sides = 10, successes = 8, explodes = true", "total >= 2"))
    assert table.odds("check Ana go").chance == pytest.approx(0.1 * 0.3)
    assert table.do("check Ana go; roll 10; roll 8").endswith("Yes")


def test_a_die_stops_after_ten_explosions():
    table = game(roll("sides = 2, explodes = true", "total == 22"))
    assert table.do("check Ana go" + "; roll 2" * 11).endswith("Yes")


def test_odds_that_would_be_slow_say_so_and_the_roll_still_works():
    table = game(roll("count = 30, sides = 100, explodes = true", "hand_alike > 1"))
    assert TOO_SLOW in table.do("odds check Ana go") and table.odds("check Ana go").chance is None
    table.do("check Ana go; roll")
    assert table.prompts == []


def test_a_total_is_refused_where_an_effect_of_the_roll_reads_the_dice():
    wear = 'failure = [{ do = "damage", parts = [{ amount = "hand_ones" }] }]'
    table = game(roll("count = 3, sides = 6, successes = 6", "total >= 1") + wear)
    table.do("check Ana go")
    assert "Give each die" in table.refusal("roll total=0")
    table.do("roll 1 1 4")
    assert table["Ana"].hp == 20 - 2


def test_own_dice_serve_in_a_contest():
    contest = """[rolls.go]
name = "Go"
dice.hand = { count = 2, sides = 6, keep = 1 }
[actions.wrestle]
name = "Wrestle"
group = "tricks"
target = "required"
effects = [{ do = "roll", roll = "go", versus = "go", success = [{ do = "defeat", on = "target" }] }]
"""
    table = game(contest)
    table.do("do Ana wrestle Bo; roll 4 4; roll 5 1")
    assert not table["Bo"].combatant.out
    table.do("do Ana wrestle Bo; roll 5 1; roll 4 4")
    assert table["Bo"].combatant.out


def test_an_effect_on_a_scene_value_changes_it_for_everyone_once_a_round():
    table = game('each_round = [{ do = "adjust", value = "doom", to = "doom + 2" }]')
    table.do("start; next Ana; next Bo; next")
    assert (table.round, table["Ana"].doom, table["Bo"].doom, table.encounter.values) == (2, 4, 4, {"doom": 4})


def test_a_trigger_can_be_held_to_once_a_round_for_each_bearer():
    rise = '{ do = "adjust", value = "doom", to = "doom + 1" }'
    table = game(f'everyone.triggers = [{{ on = "damaged", once_a_round = true, effects = [{rise}] }}]')
    table.do("start; damage Ana 1; damage Ana 1; damage Bo 1")
    assert table["Ana"].doom == 2
    table.do("next Ana; next Bo; next; damage Ana 1")
    assert table["Ana"].doom == 3


def test_an_order_can_be_rolled_afresh_each_round():
    folder = written('values.speed = { name = "Speed", optional = true }\nrolls.speed.name = "Speed"')
    ranked = 'turn_order = "ranked"\nrank_by = ["speed"]\nrank_roll = "speed"\nrank_each_round = true'
    (folder / "game.toml").write_text((folder / "game.toml").read_text().replace('turn_order = "sides"', ranked))
    table = Table("trial", "add Ana; add Bo; start; roll 15; roll 3; next; next", session=Session())
    assert (table.round, table.active) == (2, None)
    table.do("roll 3; roll 15")
    assert table.active == "Bo"


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ('rolls.go = { name = "Go", crit_at = 20, crit_when = "margin >= 10" }', 'crit_when: "margin" means nothing'),
        ('tables.t = { name = "T", dice = "1d6", rows = [{ id = "a", when = "total > 3" }] }', 'when: "total" means'),
        ('values.guard = { name = "Guard", formula = "target_hp" }', "There is no other party"),
        ('everyone.triggers = [{ on = "turn-end", when = "taken", effects = [] }]', '"taken" means nothing'),
        ('each_round = [{ do = "say", text = "{hp}" }]', "only the scene's values"),
    ],
)
def test_a_name_that_means_nothing_where_it_stands_is_a_fault_and_the_pack_still_loads_with_a_banner(more, fault):
    (found,) = pack_tools.check(written(more), with_lines=True)
    assert fault in found and found.endswith("(line 10)")
    assert fault in Table("trial", "add Ana", session=Session()).session.notice


def test_a_wrong_word_gets_its_line_and_the_choices():
    more = (
        '[[everyone.triggers]]\non = "round"\neffects = []\n\n[[everyone.triggers]]\non = "round"  # [x]\neffects = [\n'
    )
    (fault,) = pack_tools.check(
        written(more + '  { do = "defeat" },\n  { do = "heel", amount = 1 },\n]'), with_lines=True
    )
    assert "Did you mean heal" in fault and "Choose from apply, label, clear" in fault and fault.endswith("(line 18)")


def test_dice_cannot_take_the_name_of_a_value():
    (fault,) = pack_tools.check(written('rolls.go = { name = "Go", dice = { doom = { sides = 6 } } }'))
    assert "rolls.go.dice.doom" in fault
