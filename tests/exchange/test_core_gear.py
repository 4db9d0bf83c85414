"""The core book's frames, systems and talents on an imported mech."""

import pytest

from tablecompanion.core.packs.references import faults_of
from tablecompanion.exchange.compcon import core_book
from tests.exchange.samples import PLAYED
from tests.table import Table


def keys(prefix):
    return [key for key in core_book.items() if key.startswith(prefix)]


def assert_whole(table):
    """Nothing was left to explain, and each ability can be begun."""
    assert not any(words in table.preview for words in ("only the names", "not applied", "not known"))
    rules, combatant = table.session.fight[0], table["Kite"].combatant
    assert not list(faults_of(rules, combatant))
    for ability in combatant.attacks:
        if not ability.adds_to:
            lines = (f'use Kite "{ability.name}" {whom}' for whom in ("Ogre", "Kite", ""))
            assert any(map(table.allows, lines)), ability.name


@pytest.mark.parametrize("frame", keys("mf_"))
def test_every_frame_arrives_with_nothing_unexplained(flying, frame):
    assert_whole(flying(frame=frame))


@pytest.mark.parametrize("share", range(12))
def test_every_system_talent_and_core_bonus_arrives_with_nothing_unexplained(flying, share):
    talents = [{"id": key, "rank": 3} for key in keys("t_")[share::12]]
    details = {"systems": keys("ms_")[share::12], "talents": talents, "core_bonuses": keys("cb_")[share::12]}
    assert_whole(flying(["mw_shotgun"], **details))


@pytest.mark.parametrize(
    ("frame", "kind", "taken"),
    [
        ("mf_manticore", "energy", 3 - 1),
        ("mf_black_witch", "kinetic", 3),
        ("mf_barbarossa", "explosive", 3 - 1),
        ("mf_genghis", "burn", 0),
        ("mf_lancaster", "burn", 0),
    ],
)
def test_a_frame_s_resistance_or_immunity_counts(flying, frame, kind, taken):
    """Armor comes first, and then the half, rounded up. The Manticore and the Barbarossa have 2, the Black Witch 1."""
    table = flying(frame=frame)
    table.do(f"damage Kite 6 {kind}")
    assert table["Kite"].hp_max - table["Kite"].hp == taken


def test_a_saladin_cannot_be_shredded(flying):
    assert "immune" in flying(frame="mf_saladin").refusal("apply Kite shredded")


@pytest.mark.parametrize(("frame", "cost"), [("mf_standard_pattern_i_everest", 1), ("mf_drake", 2)])
def test_structure_costs_an_everest_one_repair(flying, frame, cost):
    table = flying(frame=frame)
    table.do("set Kite structure=3; do Kite rest repair-structure=1")
    assert table["Kite"].repairs == 5 - cost


def test_an_nhp_can_cascade_at_a_structure_check(flying):
    table = flying(systems=["ms_sekhmet_class_nhp"])
    table.do("damage Kite 10 kinetic")
    while table.prompts:
        table.do("roll 1" if table.dice == [20] else "roll 6")
    assert "cascade" in table["Kite"]


def test_core_power_is_spent_once_and_comes_back_with_a_full_repair(flying):
    table = flying()
    (power,) = (each.name for each in table["Kite"].combatant.attacks if each.pool == "Core power")
    table.do(f'use Kite "{power}"; finish; do Kite rest')
    assert not table.allows(f'use Kite "{power}"')
    table.do("do Kite full-repair")
    assert table.allows(f'use Kite "{power}"')


def test_a_sheet_whose_core_power_is_spent_arrives_without_it(flying):
    table = flying(mech=PLAYED | {"current_core_energy": 0})
    (power,) = (each.name for each in table["Kite"].combatant.attacks if each.pool == "Core power")
    assert not table.allows(f'use Kite "{power}"')


def test_a_drone_belongs_to_its_owner_and_is_owed_no_turn(flying):
    table = flying(systems=["ms_turret_drones"])
    table.do('start; next Kite; use Kite "Turret Drones"')
    drone = table["Turret Drone"]
    assert (drone.combatant.acts_with, drone.combatant.side) == (table["Kite"].id, "players")
    table.do("next Ogre; next")
    assert table.round == 2


def test_allies_pool_their_repairs_for_a_wreck():
    table = Table(
        "lancer",
        "add Kite repair_cap=5; add Moth repair_cap=5; add Wren repair_cap=5;"
        " set Kite repairs=1 structure=0 out; set Wren repairs=3",
    )
    assert "4 Repairs" in table.refusal("do Kite rest rebuild")
    table.do("do Kite rest rebuild pool")
    assert ([table[name].repairs for name in ("Kite", "Moth", "Wren")], table["Kite"].out) == ([0, 2, 3], False)


def test_a_list_that_only_mentions_callsigns_is_not_read_as_pilots_sheets(importing):
    assert "not a COMP/CON export" in Table("lancer").refusal(importing([{"callsign": "Kite", "nhps": ["Echo"]}]))
