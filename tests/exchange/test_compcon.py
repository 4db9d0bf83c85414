import json

import pytest

from tests.exchange.samples import FRAME, LCP, NPC_V2, NPC_V3, pilot_v2, zipped
from tests.table import Table


@pytest.fixture
def table():
    return Table("lancer")


def test_a_pilot_s_active_mech_is_derived_from_frame_skills_grit_and_bonuses(table, importing):
    table.do(importing(pilot_v2()))
    mech = table["Heron"]
    assert (mech.hp, mech.hp_max, mech.structure) == (8 + 2 + 2 * 3 + 2,) * 2 + (4,)
    assert (mech.armor, mech.evasion, mech.speed, mech.e_defense) == (3 + 1, 6 + 3, 3 + 1, 6 + 1)
    assert (mech.heat_cap, mech.repair_cap, mech.save_target, mech.tech_attack, mech.size) == (
        5 + 2,
        5 + 1,
        10 + 2,
        1,
        2,
    )
    assert ("Talents", "Steady Hands 2") in [(each.name, each.text) for each in mech.combatant.features]


def test_a_played_mech_keeps_its_harm_and_an_unplayed_one_is_whole(table, importing):
    table.do(
        importing(
            pilot_v2(current_hp=99, current_structure=2, current_stress=4, current_heat=4, statuses=["SHUT DOWN"])
        )
    )
    mech = table["Heron"]
    assert (mech.hp, mech.structure, mech.heat, "shut-down" in mech) == (18, 2, 4, True)
    table.do("undo;" + importing(pilot_v2(current_hp=0, current_structure=0, current_stress=0)))
    assert (table["Heron"].hp, table["Heron"].structure, table["Heron"].out) == (18, 4, False)


def test_a_pilot_with_no_mech_arrives_in_their_hardsuit(table, importing):
    table.do(importing(pilot_v2() | {"mechs": []}))
    assert (table["Heron"].hp, table["Heron"].armor, table["Heron"].evasion, table["Heron"].speed) == (
        6 + 2 + 3,
        2,
        6,
        3,
    )


def test_an_unknown_frame_is_named_and_its_pack_then_updates_the_pilot(table, importing):
    assert "mf_kestrel" in table.do(line := importing(pilot_v2("mf_kestrel")))
    table.do(importing(zipped(LCP), "birds.lcp"))
    assert "not known" not in table.do(line)
    mech = table["Heron"]
    assert (table.names, mech.hp_max, mech.speed, mech.size) == (["Heron"], 7 + 2 + 6 + 2, 6 + 1 + 1, 0.5)
    assert [(each.name, each.roll, each.damage) for each in mech.combatant.attacks] == [
        ("Needle", "melee", "1d3+1 kinetic")
    ]


def test_a_version_3_group_holds_its_frames_and_ignores_zeroed_statistics(table, importing):
    pilot = {"itemType": "pilot", "callsign": "Tern", "level": 0, "mechSkills": [1, 0, 0, 0]}
    pilot["mechs"] = [{"frame": "mf_kestrel", "frameData": FRAME, "stats": {"max": {"hp": 0}, "current": {"hp": 0}}}]
    table.do(
        importing(
            {"EXPORT_TYPE": "Pilot Group", "data": json.dumps({"pilotData": [pilot, pilot | {"callsign": "Auk"}]})}
        )
    )
    assert (table.names, table["Tern"].hp, table["Auk"].evasion) == (["Tern", "Auk"], 9, 11)


def test_a_version_2_npc_counts_its_templates_overrides_and_statuses(table, importing):
    said = table.do(importing(NPC_V2))
    npc = table["Gatekeeper"]
    assert (npc.hp, npc.hp_max, npc.structure, npc.structure_max, npc.activations) == (11, 17, 3, 4, 2)
    assert (npc.e_defense, npc.heat, npc.heat_cap, npc.legendary, npc.resist) == (14, 2, 6, 1, ("energy",))
    assert npc.held >= {"lock-on", "slowed", "label:cursed"}
    assert npc.combatant.note.endswith("Guards the gate")
    assert "2 of its features have only names" in said


def test_with_its_pack_an_npc_has_text_attacks_and_recharge_boxes(table, importing):
    table.do(f"add Kite armor=2; {importing(zipped(LCP), 'birds.lcp')}; {importing(NPC_V2)}")
    npc = table["Gatekeeper"].combatant
    assert npc.features[0].text == "Recharge 5\nTrigger: It is missed.\nIt moves 3 & hides."
    assert [(each.name, each.recharge) for each in npc.counters] == [("Sidestep", 5)]
    odds = table.odds("attack Gatekeeper Kite Carbine")
    assert (odds.bonus, odds.edge) == (2, 1)
    table.do("attack Gatekeeper Kite Carbine; choose hit; attack Gatekeeper Kite Carbine; choose miss")
    assert table["Kite"].hp == 10 - 4 - 2


def test_a_pack_s_classes_go_to_the_library_at_each_tier(table, importing):
    assert "Not used from birds.lcp: tags" in table.do(importing(zipped(LCP), "birds.lcp"))
    table.do('fetch "Warden T3"')
    npc = table["Warden T3"]
    assert (npc.hp, npc.evasion, npc.size, npc.structure, npc.combatant.attacks[0].damage) == (14, 11, 2, 1, "5 energy")


def test_a_version_3_npc_gains_its_features_bonuses(table, importing):
    said = table.do(importing(NPC_V3))
    npc = table["Hulk"]
    assert (npc.hp, npc.hp_max, npc.armor, npc.heat, npc.agility, npc.immune) == (22, 22, 0, 3, -1, ("burn",))
    assert "prone" in npc
    assert "A bonus to armor from Odd" in said


def test_an_encounter_has_sides_reinforcements_and_notes(table, importing):
    combatants = [
        {"actor": NPC_V3, "side": "ally"},
        {"npc": NPC_V3, "reinforcement": True, "reinforcementTurn": 2},
        {"type": "placeholder"},
    ]
    scene = {"itemType": "Encounter", "name": "Gate", "sitrep": {"name": "Holdout"}, "combatants": combatants}
    assert "placeholder with no statistics is left out" in table.do(importing(scene))
    assert (table["Hulk"].combatant.side, table.encounter.reserves[0].arrives) == ("players", 2)
    assert table.encounter.note == "Sitrep: Holdout"


def test_a_version_2_encounter_needs_its_npcs(table, importing):
    scene = {"name": "Gate", "npcs": [{"id": "n1", "side": "Enemy"}] * 2}
    assert "Import their files" in table.refusal(importing(scene))
    table.do(importing([scene, NPC_V2]))
    assert table.names == ["Gatekeeper", "Gatekeeper 2"]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (pilot_v2(current_hp="lots"), "p.json", "p.json, mechs[1].current_hp: it should be a number"),
        (pilot_v2() | {"mechs": 3}, "p.json", "p.json, mechs: it should be a list"),
        ('{"callsign": ', "p.json", "p.json cannot be read"),
        ("[" * 100_000, "p.json", "p.json cannot be read"),
        ({"title": "Recipes"}, "p.json", "not a COMP/CON export"),
        (zipped({"frames.json": []}), "p.lcp", "no lcp_manifest.json"),
        (zipped(LCP | {"frames.json": "[{"}), "p.lcp", "p.lcp/frames.json cannot be read"),
        (zipped(LCP)[:200], "p.lcp", "damaged"),
        (zipped(LCP | {"art.png": bytes(20_000_001)}), "p.lcp", "more than 20 MB"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 60 else "",
)
def test_a_file_that_cannot_be_read_names_the_field_and_the_cause(table, importing, content, name, cause):
    assert cause in table.refusal(importing(content, name))


def test_the_wrong_game_is_refused_by_name(importing):
    assert "for Lancer" in Table("mneme").refusal(importing(NPC_V2))


def test_numbers_given_for_an_unknown_frame_outlast_another_import(table, importing):
    table.do(f"{(line := importing(pilot_v2('mf_kestrel')))}; set Heron evasion=14 hp=30; {line}")
    assert (table["Heron"].evasion, table["Heron"].hp_max) == (14, 30)


def test_whole_numbers_with_a_point_and_null_statistics_read_as_clean_ones(table, importing):
    npc = json.loads(json.dumps(NPC_V3), parse_int=float)
    npc["combat_data"]["stats"]["max"]["activations"] = None
    table.do(importing(npc))
    assert (table["Hulk"].tier, table["Hulk"].hp_max, table["Hulk"].activations) == (3, 22, 1)


def test_a_custom_tier_is_not_guessed_in_silence(table, importing):
    assert "Hulk has the tier “custom”" in table.do(importing(NPC_V3 | {"tier": "custom"}))
