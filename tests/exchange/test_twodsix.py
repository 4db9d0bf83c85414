import pytest

from tablecompanion.exchange import twodsix
from tablecompanion.exchange.document import Node
from tests.exchange.samples import traveller
from tests.table import Table


def test_a_traveller_has_its_characteristics_wounds_worn_armor_and_weapon(importing):
    table = Table("mneme")
    assert "not wearing Plate" in table.do(importing(traveller()))
    pc = table["Scout"]
    assert (pc.combatant.kind, pc.str, pc.hp_max, pc.damage, pc.armor, pc.medic) == ("pc", 9, 24, 1, 4, 1)
    assert (pc.weapon, pc.weapon_skill, pc.weapon_ap, pc.combatant.attacks[0].name) == ("3d6-1", 2, 2, "Rifle")


def test_a_hostile_actor_is_an_npc_whose_competence_is_its_dm_and_skill(importing):
    table = Table("mneme", importing(traveller() | {"prototypeToken": {"disposition": -1}}))
    assert (table["Scout"].combatant.side, table["Scout"].competence) == ("enemies", 1 + 2)


def test_a_world_that_uses_stamina_and_lifeblood_keeps_their_sum(importing):
    assert Table("mneme", importing(traveller(hits={"max": 9})))["Scout"].hp_max == 9


def test_other_systems_and_ships_are_refused(importing):
    table = Table("mneme")
    assert "pf2e" in table.refusal(importing(traveller() | {"type": "npc", "_stats": {"systemId": "pf2e"}}))
    assert "not a ship" in table.refusal(importing(traveller() | {"type": "ship"}))


def animal(*weapons, characteristic="NONE"):
    """With Str 12 and Dex 3, whose DMs are +2 and -1, and Combat 2."""
    scores = {"strength": 12, "dexterity": 3, "endurance": 7}
    combat = {"_id": "s1", "name": "Combat", "type": "skills", "system": {"value": 2, "characteristic": characteristic}}
    items = [
        {"name": name, "type": "weapon", "system": {"skill": "s1", "damage": "2d6", "range": "0"} | fields}
        for name, fields in weapons
    ]
    system = {"characteristics": {key: {"value": score} for key, score in scores.items()}}
    return traveller() | {"name": "Crawler", "type": "animal", "system": system, "items": [combat, *items]}


@pytest.mark.parametrize(("characteristic", "competence"), [("NONE", 2), ("STR", 2 + 2), ("DEX", 2 - 1)])
def test_a_skill_takes_the_modifier_of_its_own_characteristic_if_it_has_one(importing, characteristic, competence):
    table = Table("mneme", importing(animal(("Bite", {}), characteristic=characteristic)))
    assert table["Crawler"].competence == competence


@pytest.mark.parametrize(
    ("name", "fields", "roll"),
    [
        ("Bite", {}, "melee"),
        ("Claws (2x)", {"range": ""}, "melee"),
        ("Mace", {"range": 0}, "melee"),
        ("Spear", {"weaponType": "melee", "range": "5/20"}, "melee"),
        ("Axe", {"rangeBand": "extendedReach"}, "melee"),
        ("Barbs", {"range": "?"}, "ranged"),
        ("Blowgun", {}, "ranged"),
        ("Flashbang", {"weaponType": "Thrown"}, "ranged"),
        ("Stunner", {"rangeBand": "10/30"}, "ranged"),
    ],
)
def test_a_weapon_with_no_range_is_melee(importing, name, fields, roll):
    assert Table("mneme", importing(animal((name, fields))))["Crawler"].combatant.attacks[0].roll == roll


def test_bare_hands_deal_the_str_dm_and_give_way_to_a_real_weapon(importing):
    unarmed = ("Unarmed", {"damage": "max(@characteristics.strength.mod, 1)", "damageType": "bludgeoning"})
    crawler = Table("mneme", importing(animal(unarmed, ("Bite", {}))))["Crawler"]
    assert (crawler.weapon, crawler.combatant.attacks[1].damage) == ("2d6", "2 bludgeoning")


def test_a_score_beyond_the_game_s_highest_is_cut_and_the_hp_is_not(importing):
    giant = animal()
    giant["system"]["characteristics"]["strength"]["value"] = 100
    crawler = Table("mneme", importing(giant))["Crawler"]
    assert (crawler.str, crawler.hp_max) == (99, 100 + 3 + 7)


@pytest.mark.parametrize("kind", ["vehicle", "robot"])
def test_a_vehicle_or_a_robot_is_refused_as_what_it_is(importing, kind):
    refusal = Table("mneme").refusal(importing(traveller() | {"type": kind, "system": {"cost": 5}}))
    assert f"Scout is a Twodsix {kind}" in refusal


@pytest.mark.parametrize(
    ("changes", "is_twodsix"),
    [
        ({"_stats": {}}, True),
        ({"_stats": {"systemId": "dnd5e"}}, False),
        ({"_stats": {}, "flags": {"exportSource": {"system": "pf2e"}}}, False),
        ({"_stats": {}, "system": {"abilities": {"str": {"value": 9}}}}, False),
        ({"_stats": {}, "system": {"characteristics": {"ws": {"value": 30}}}}, False),
        ({"system": "Sol"}, False),
    ],
)
def test_only_twodsix_s_own_actors_are_claimed(changes, is_twodsix):
    assert twodsix.recognises(Node("actor.json", traveller() | changes)) == is_twodsix
