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
    assert "pf2e" in table.refusal(importing(traveller() | {"_stats": {"systemId": "pf2e"}}))
    assert "not a ship" in table.refusal(importing(traveller() | {"type": "ship"}))
