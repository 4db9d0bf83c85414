"""NPC classes from a GM's own content pack, as the builder makes them."""

import pytest

from tests.exchange.samples import CARBINE, LCP, WARDEN, core_pilot, zipped
from tests.table import Table

FLAIL = CARBINE | {
    "id": "npcf_flail",
    "name": "Flail",
    "weapon_type": "Main Melee",
    "tags": [],
    "accuracy": [0, 0, 0],
    "effect": "This weapon can make two attacks at a time.",
    "on_miss": "The target takes 1 heat.",
    "on_crit": "The target forgets what day it is.",
}
HIDE = {"id": "npcf_hide", "name": "Thick Hide", "type": "Trait", "effect": "The Warden has Resistance to kinetic."}
BULK = {"id": "npcf_bulk", "name": "Bulk", "type": "Trait", "bonus": {"hp": 4}}
PACK = LCP | {
    "npc_classes.json": [
        WARDEN
        | {"name": "WARDEN [K]", "base_features": ["npcf_carbine"], "optional_features": ["npcf_flail", "npcf_hide"]}
    ],
    "npc_features.json": [CARBINE, FLAIL, HIDE, BULK],
    "npc_templates.json": [{"id": "npct_hulking", "name": "HULKING", "base_features": ["npcf_bulk"]}],
}


@pytest.fixture
def table(importing):
    made = Table("lancer", "add Kite hp=30 evasion=10")
    made.preview = made.do(importing(zipped(PACK), "birds.lcp"))
    return made


def test_players_see_a_clean_name(table):
    table.do("fetch Warden tier=2")
    assert [each.name for each in table.players.cards] == ["Kite", "Warden"]


def test_accuracy_is_a_die_and_the_bonus_is_flat(table):
    table.do("fetch Warden tier=2; use Warden Carbine Kite")
    assert table.dice == [20, 6]
    table.do("roll 7,1")
    assert table["Kite"].hp == 30 - 4


def test_a_weapon_attacks_twice_for_one_action_and_acts_on_a_miss(table):
    table.do("fetch Warden features=Flail; start; next Warden; use Warden Flail Kite; roll 2")
    spent = table["Warden"].combatant.spent
    table.do("use Warden Flail Kite; roll 15")
    assert (table["Kite"].heat, table["Kite"].hp, table["Warden"].combatant.spent) == (1, 30 - 3, spent)


def test_an_optional_trait_and_a_pack_s_template_change_the_numbers_and_come_off(table):
    table.do('fetch Warden features="Thick Hide" template=hulking; damage Warden 6 kinetic')
    assert (table["Warden"].hp_max, table["Warden"].hp) == (10 + 4, 14 - 3)
    table.do("set Warden template=none features=none; damage Warden 2 kinetic")
    assert (table["Warden"].hp_max, table["Warden"].hp) == (10, 10 - 3 - 2)


def test_what_is_not_applied_is_named_in_the_preview(table):
    assert "Flail" in table.preview


def test_a_pilot_s_gear_from_a_pack_is_played_and_what_is_not_is_named(table, importing):
    charm = {"id": "ms_charm", "name": "Charm", "bonuses": [{"id": "luck", "val": 2}, {"id": "evasion", "val": 1}]}
    table.do(importing(zipped(LCP | {"systems.json": [charm]}), "charms.lcp"))
    said = table.do(importing(core_pilot(["mw_needle"], systems=["ms_charm"], callsign="Wren")))
    assert ("Charm (its bonus to luck)" in said, table["Wren"].evasion) == (True, 8 + 1)
