"""Ready-made abilities, rolled hit points, and what they leave as it was."""

import pytest

from tablecompanion.rulebooks import examine
from tests.table import Table


@pytest.fixture
def table():
    return Table("dnd5e", "add Osk hp=40; add Brute kind=npc hp=90")


def only(table):
    (ability,) = table["Osk"].combatant.attacks
    return ability


@pytest.mark.parametrize(("level", "damage"), [(1, "1d10"), (5, "2d10"), (10, "2d10"), (20, "4d10")])
def test_a_level_holds_until_the_next(table, level, damage):
    table.do(f'learn Osk "Fire Bolt" bonus=6 level={level}')
    assert (only(table).bonus, only(table).damage) == (6, f"{damage} fire")


@pytest.mark.parametrize(("options", "heals"), [("bonus=3", "2d8+3"), ("modifier=-1", "2d8-1"), ("", "2d8")])
def test_without_an_attack_the_bonus_is_added_to_the_dice(table, options, heals):
    table.do(f'learn Osk "Cure Wounds" {options}')
    assert only(table).heals == heals


def test_the_dc_also_serves_the_save_that_is_repeated(table):
    table.do('learn Osk "Hold Person" dc=17; use Osk Hold Brute; roll 16')
    (mark,) = table["Brute"].combatant.marks
    assert (mark.condition, mark.end.save.against) == ("paralyzed", 17)


def test_a_wrong_name_or_game_is_told(table):
    assert "Did you mean Fireball" in table.refusal("learn Osk Firebal1")
    assert "no ready-made abilities" in Table("entropic", "add Osk").refusal("learn Osk Fireball")


def test_magic_resistance_helps_against_a_spell_and_not_a_breath(table):
    table.do("fetch Imp; learn Osk Fireball dc=15; ability Osk Breath save=dex-save dc=15; use Osk Fireball Imp")
    assert table.dice == [20, 20]
    table.do("undo; use Osk Breath Imp")
    assert table.dice == [20]


def test_a_spells_condition_takes_no_abbreviation_from_the_first_fifteen(table):
    table.do("apply Osk e; apply Brute fr; apply Brute bless")
    assert (table["Osk"].held, table["Brute"].held) == ({"exhaustion"}, {"frightened", "blessed"})


def test_rolled_hit_points_are_never_less_than_one(table):
    table.do("add Rat kind=npc hp=1d1-1; add Bear kind=npc hp=3d1+4 count=2")
    assert [(table[name].hp, table[name].hp_max) for name in ("Rat", "Bear 2")] == [(1, 1), (7, 7)]


def test_pack_check_names_a_fault_in_the_abilities_folder(tmp_path):
    folder = tmp_path / "mine"
    (folder / "abilities").mkdir(parents=True)
    (folder / "game.toml").write_text('id = "mine"\nname = "Mine"\nextends = "dnd5e"')
    (folder / "abilities" / "own.toml").write_text(
        '[zap]\nability = { name = "Zap", damage = "1d6 fire" }\nat_level.2 = { damage = "2d6 custard" }'
    )
    (fault,) = examine(folder)[1]
    assert fault.startswith("mine/abilities: zap:") and "custard" in fault


@pytest.mark.parametrize(
    ("name", "bonus", "damage"),
    [
        ("Longsword", 4 + 1, "1d8+1 slashing"),
        ("Thrown Javelin", 4 + 1, "1d6+1 piercing"),
        ("Longbow", 4 + 3, "1d8+3 piercing"),
        ("Rapier", 4 + 3, "1d8+3 piercing"),
        ("Fire Bolt", 4 + 5, "3d10 fire"),
        ("Guiding Bolt", 4 + 5, "4d6 radiant"),  # A slot's level is not the caster's.
    ],
)
def test_numbers_that_are_left_out_are_the_takers_own(table, name, bonus, damage):
    table.do(f'set Osk level=11 str=12 dex=16 int=20; learn Osk "{name}"')
    assert (only(table).bonus, only(table).damage) == (bonus, damage)


def test_each_taker_has_its_own_dc_by_level_or_cr(table):
    table.do("set Osk level=4 wis=16; set Brute cr=17 cha=20; ability Brute Breath save=dex-save dc=23")
    table.do("learn Osk,Brute Fireball")
    assert (only(table).against, table["Brute"].combatant.attacks[1].against) == (8 + 2 + 3, 8 + 6 + 5)


def test_a_second_spell_takes_the_dc_of_the_first(table):
    table.do("learn Osk Fireball dc=16; learn Osk Bane")
    assert [each.against for each in table["Osk"].combatant.attacks] == [16, 16]
