"""Cells as stat blocks print them, and attacks in columns."""

import csv
import io

import pytest

from tests.table import Table


def sheet(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(importing):
    """A table with one enemy, Orc, from these headings and cells."""

    def table(game="dnd5e", **cells):
        made = Table(game)
        made.said = made.do(importing(sheet(["Name", "Side", *cells], ["Orc", "enemies", *cells.values()])))
        return made

    return table


@pytest.mark.parametrize(
    ("heading", "cell", "values"),
    [
        ("HP", "40 (7d8 + 9)", {"hp": 40, "hp_max": 40, "hit_dice": "7d8+9"}),
        ("HP", "2d8+6", {"hp": 15, "hp_max": 15, "hit_dice": "2d8+6"}),
        ("HP", "3D6 − 3", {"hp": 7, "hit_dice": "3d6-3"}),
        ("HP", "12/15 (2d8+6)", {"hp": 12, "hp_max": 15, "hit_dice": "2d8+6"}),
        ("HP", "15 hp", {"hp": 15}),
        ("Max HP", "15 (2d8+6)", {"hp": 15, "hp_max": 15, "hit_dice": "2d8+6"}),
        ("Hit Dice", "2d8+6", {"hp": 15, "hit_dice": "2d8+6"}),
        ("Armor Class", "15 (scales)", {"ac": 15}),
        ("AC", "14 (natural armor), 11 while prone", {"ac": 14}),
        ("AC", "11 in humanoid form, 12 in wolf form", {"ac": 11}),
        ("Speed", "25 ft., fly 60 ft.", {"speed": 25}),
        ("Speed", "Speed 10 ft., Swim 40 ft.", {"speed": 10}),
        ("Speed", "fly 60 ft. (hover)", {"speed": 60}),
        ("Speed", "swim 40, walk 20", {"speed": 20}),
        ("Speed", "{'walk': 25, 'climb': 20}", {"speed": 25}),
        ("Speed", "40'", {"speed": 40}),
        ("Speed", "0 ft., fly 90 ft.", {"speed": 0}),
        ("CR", "1/4", {"cr": 0.25}),
        ("CR", "½", {"cr": 0.5}),
        ("CR", "0,125", {"cr": 0.125}),
        ("CR", "0.125", {"cr": 0.125}),
        ("Challenge", "5 (1,800 XP)", {"cr": 5}),
        ("XP", "18,000", {"xp": 18000}),
        ("Str", "18 (+4)", {"str": 18}),
        ("Str", "+4", {"str": 18}),
        ("Str", "−1", {"str": 8}),
        ("Str", "-5", {"str": 1}),
        ("Str Mod", "3", {"str": 16}),
        ("Dex (mod)", "0", {"dex": 10}),
        ("Dex Score", "16", {"dex": 16}),
        ("Wisdom Saving Throw", "+5", {"wis_save": 5}),
        ("Saving Throws", "Dex +5, Wisdom -1", {"dex_save": 5, "wis_save": -1}),
        ("Init", "+2", {"initiative": None, "initiative_bonus": 2}),
        ("Initiative", "+7 (17)", {"initiative": None, "initiative_bonus": 7}),
        ("Initiative", "17", {"initiative": 17, "initiative_bonus": None}),
        ("initiative_mod", "3", {"initiative": None, "initiative_bonus": 3}),
        ("Damage Resistances", "Cold, fire and acid", {"resist": ("cold", "fire", "acid")}),
        ("Resistances", "all", {"resist": ("all",)}),
        ("Immunities", "Poison; Charmed, Prone", {"immune": ("poison", "charmed", "prone")}),
    ],
)
def test_a_cell_as_a_stat_block_prints_it(read, heading, cell, values):
    found = read(**{heading: cell})["Orc"].combatant.values
    assert {key: found[key] for key in values} == values


@pytest.mark.parametrize(
    ("heading", "cell", "remark"),
    [
        ("AC", "15 (scales)", "first number"),
        ("Speed", "30 ft., fly 60 ft.", "speed on foot"),
        ("Speed", "fly", "cannot be read as Speed"),
        ("CR", "Varies", "cannot be read as CR"),
        ("Legendary", "yes", "cannot be read as Legendary uses"),
        ("Resistances", "cold, sonic", "not applied"),
        ("Damage", "Varies", "no figures to read"),
    ],
)
def test_what_a_cell_says_beyond_its_figure_is_kept_and_reported(read, heading, cell, remark):
    table = read(**{heading: cell})
    assert cell in table["Orc"].combatant.note
    assert remark in table.said


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("CR", "04-Jan", "turned it into 04-Jan"),
        ("CR", "1/4/2024", "turned it into"),
        ("HP", "10 or 12", "whole number"),
        ("HP", "10-12", "whole number"),
        ("HP", "4d6kh3", "no simple average"),
        ("Speed", "9 m", "whole number"),
        ("Str", "+14", "from -5 to 10"),
        ("To hit", "4/6", "such as +4"),
        ("Damage taken", "4", "needs its Max HP"),
    ],
)
def test_a_cell_with_no_sure_reading_is_refused(importing, heading, cell, cause):
    assert cause in Table("dnd5e").refusal(importing(sheet(["Name", heading], ["Orc", cell])))


@pytest.mark.parametrize(
    "cell",
    [
        "cold; bludgeoning, piercing, and slashing from nonmagical attacks",
        "Cold, Bludgeoning, Piercing and Slashing From Nonmagical Weapons That Aren't Silvered",
        "cold, nonmagical bludgeoning/piercing/slashing",
    ],
)
def test_a_resistance_with_a_proviso_is_left_to_the_gm(read, cell):
    table = read(Resistances=cell)
    assert table["Orc"].combatant.values["resist"] == ("cold",)
    assert "proviso" in table.said


def test_modifiers_are_still_told_once_a_spreadsheet_has_dropped_their_plus(importing):
    table = Table("dnd5e")
    said = table.do(importing("Name,Init,STR,DEX\nOgre,2,4,2\nRat,0,0,1"))
    ogre = table["Ogre"]
    assert (ogre.str_save, ogre.dex_save, ogre.initiative_bonus, ogre.combatant.values["initiative"]) == (4, 2, 2, None)
    assert "Modifiers are given in place of scores" in said


def test_low_scores_and_low_rolls_among_others_are_not_modifiers(importing):
    table = Table("dnd5e", importing("Name,Init,STR,DEX\nCat,-1,3,15\nRat,18,2,11\nBat,12,2,15"))
    assert (table["Cat"].str, table["Cat"].initiative) == (3, -1)


def test_a_score_wins_over_its_modifier(read):
    assert read(**{"Str Mod": "4", "Str": "19"})["Orc"].str == 19


def test_a_save_of_0_is_blank_where_it_cannot_be_true(read):
    orc = read(str=18, dex=14, wis=8, str_save=0, dex_save=0, wis_save=0, con_save=5)["Orc"]
    assert (orc.str_save, orc.dex_save, orc.wis_save, orc.con_save) == (4, 2, -1, 5)


def test_mneme_s_modifiers_are_dms_and_its_initiative_takes_no_bonus(read):
    table = read("mneme", Str="+1", Dex="-1", End="0", Init="+2")
    orc = table["Orc"]
    assert (orc.str_dm, orc.dex_dm, orc.end_dm, orc.combatant.values["initiative"]) == (1, -1, 0, None)
    assert "Init is a bonus" in table.said


@pytest.mark.parametrize(
    ("cells", "attacks"),
    [
        ({"To Hit": "+4", "Damage": "1d6+2"}, [("Attack", "melee", 4, "1d6+2")]),
        ({"to_hit": "4", "damage": "6"}, [("Attack", "melee", 4, "6")]),
        ({"Attack": "+4", "Dmg": "5 (1d6 + 2) slashing damage"}, [("Attack", "melee", 4, "1d6+2 slashing")]),
        (
            {"Weapon": "Longbow", "Attack Bonus": "5", "Damage": "1d8", "Dmg Mod": "3", "Damage Type": "Piercing"},
            [("Longbow", "ranged", 5, "1d8+3 piercing")],
        ),
        ({"Hit": "+6", "Damage": "2d6+3 slashing plus 1d6 fire"}, [("Attack", "melee", 6, "2d6+3 slashing 1d6 fire")]),
        ({"Hit": "+6", "Damage": "2d10+1d8+4"}, [("Attack", "melee", 6, "2d10+1d8+4")]),
        ({"Hit": "+3", "Damage": "1d8+1 or 1d10+1"}, [("Attack", "melee", 3, "1d8+1")]),
        ({"Hit": "+3", "Damage": "1d8 slashing (1d10 two-handed)"}, [("Attack", "melee", 3, "1d8 slashing")]),
        (
            {"To hit": "+3", "Attack 1 damage": "1d4", "Attack 2 Damage": "1d6", "Attack 3 Damage": "N/A"},
            [("Attack", "melee", 3, "1d4"), ("Attack 2", "melee", 3, "1d6")],
        ),
        (
            {"Melee to hit": "+3", "Ranged to hit": "+1", "Ranged damage": "1d4", "Melee damage": "1d6"},
            [("Melee attack", "melee", 3, "1d6"), ("Ranged attack", "ranged", 1, "1d4")],
        ),
        (
            {"Attacks": "Bite +4 (1d6+2 piercing); Sling +2, 1d4"},
            [("Bite", "melee", 4, "1d6+2 piercing"), ("Sling", "ranged", 2, "1d4")],
        ),
        (
            {"Attack": "Spear. Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 6 (1d6 + 3) piercing damage."},
            [("Spear", "melee", 5, "1d6+3 piercing")],
        ),
        ({"Attack": "Club 1d4 + 2"}, [("Club", "melee", 0, "1d4+2")]),
        ({"Attacks": "2", "Weapon": "Club"}, []),
    ],
)
def test_attack_columns_become_abilities(read, cells, attacks):
    found = read(**cells)["Orc"].combatant.attacks
    assert [(each.name, each.roll, each.bonus, each.damage) for each in found] == attacks


def test_an_attack_from_columns_hits_by_its_bonus_and_deals_its_damage(read):
    table = read(**{"Weapon": "Axe", "To hit": "+4", "Damage": "1d6+2 slashing"})
    table.do("add Wren ac=14 hp=20; use Orc Axe Wren; roll 10; roll 3")
    assert table["Wren"].hp == 15


def test_importing_again_changes_an_attack_and_keeps_other_abilities(read, importing):
    table = read(Attacks="Axe +4 1d6; Bite +2 1d4")
    table.do(importing("Name,Weapon,To hit,Damage\nOrc,Axe,+5,1d12"))
    attacks = [(each.name, each.bonus, each.damage) for each in table["Orc"].combatant.attacks]
    assert attacks == [("Axe", 5, "1d12"), ("Bite", 2, "1d4")]


def test_in_mneme_an_attack_sets_the_weapon_and_its_bonus_is_competence(read):
    orc = read("mneme", **{"Weapon": "Rifle", "To hit": "+2", "Damage": "3D-1 slashing"})["Orc"]
    assert (orc.weapon, orc.combatant.values["weapon_type"], orc.competence, orc.damage) == ("3d6-1", "slashing", 2, 0)
    assert [(each.name, each.roll, each.bonus) for each in orc.combatant.attacks] == [("Rifle", "ranged", 0)]


@pytest.mark.parametrize("game", ["mneme", "dnd5e", "lancer"])
def test_plain_numbers_under_damage_are_asked_about(importing, game):
    table = Table(game)
    refusal = table.refusal(importing("Name,HP,Damage\nOrc,20,4"))
    assert '"Damage" could be Damage taken or Attack damage' in refusal
    table.do(importing("Name,HP,Attack damage\nOrc,20,4"))
    assert table["Orc"].combatant.attacks[0].damage == "4"


def test_damage_taken_wounds_in_either_kind_of_game(read):
    cells = {"HP": "20", "Damage taken": "4"}
    assert (read("mneme", **cells)["Orc"].damage, read(**cells)["Orc"].hp, read(**cells)["Orc"].hp_max) == (4, 16, 20)


def test_beside_a_weapon_s_dice_damage_is_what_has_been_taken(read):
    table = read("mneme", Weapon="3d6", Damage="4")
    assert (table["Orc"].weapon, table["Orc"].damage, "already taken" in table.said) == ("3d6", 4, True)
