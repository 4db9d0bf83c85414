"""A Lancer mission by pointer and keys, from the sheets to the next fight."""

import json

import pytest
from PySide6.QtCore import QMimeData, QUrl

from tablecompanion.exchange.compcon import core_book
from tests.exchange.samples import LCP, core_pilot, zipped
from tests.ui.driver import Hand

PILOTS = ("Kite", "Moth", "Wren", "Pike")


@pytest.fixture
def files(tmp_path):
    for name in PILOTS:
        mounts = (["mw_pistol", "mw_segment_knife"], ["mw_ghoul_nexus"])
        sheet = core_pilot(
            *mounts, systems=["ms_turret_drones"], callsign=name, talents=[{"id": "t_brutal", "rank": 1}]
        )
        (tmp_path / f"{name}.json").write_text(json.dumps(sheet))
    (tmp_path / "birds.lcp").write_bytes(zipped(LCP))
    return [*sorted(tmp_path.glob("*.json")), tmp_path / "birds.lcp"]


@pytest.fixture
def gm(open_window, files):
    lines = "; ".join(f'import "{each}"' for each in files if each.stem in ("Kite", "Moth"))
    return open_window(f"new lancer; {lines}; fetch Fusilier; start; next Kite")


def test_from_the_files_to_round_1_of_control_takes_under_30_gestures(open_window, files, qtbot):
    """The welcome page takes three more: the game, the campaign's name, and its button."""
    gm = open_window("new lancer")
    hand, dropped = Hand(gm), QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(each) for each in files])
    hand.dropping(dropped)
    qtbot.waitUntil(lambda: gm.form.ok.isEnabled())
    hand.button("Import")
    gm.activate(gm.window)
    hand.button("Add")
    gm.activate(gm.form)
    hand.typing("warden").button("Elite").key("Return")
    hand.typing("tusker").button("Veteran").key("Return")
    hand.typing("fusilier").key("Tab").typing("3").button("Grunt").key("Return").key("Escape")
    gm.activate(gm.window)
    hand.button("Mission").item("Control").key("Ctrl+Return")
    assert hand.count + 3 <= 30
    assert (gm.round, gm.encounter.mission.objective.name) == (1, "Control")
    assert sorted(gm.names) == sorted([*PILOTS, "Warden", "Tusker", "Fusilier 1", "Fusilier 2", "Fusilier 3"])
    assert (gm["Warden"].activations, gm["Tusker"].structure, gm["Fusilier 3"].hp) == (2, 2, 1)


def test_a_drone_arrives_in_one_click_and_stands_under_its_owner(gm):
    gm.press("Turret Drones")
    rows = [each.name for each in gm.window.fight.initiative.rows if hasattr(each, "name")]
    assert rows[:3] == ["Kite", "Turret Drone", "Moth"]


def test_an_auxiliary_follows_for_free_and_overkill_asks_for_its_1(gm):
    Hand(gm).button("Pistol").card("Fusilier").entry("2")
    spent = gm["Kite"].combatant.spent
    Hand(gm).button("Segment Knife").card("Fusilier").entry("15").entry("2")
    gm.press("1")
    assert (gm["Kite"].heat, gm["Kite"].combatant.spent) == (1, spent)


def test_the_sheet_offers_a_variable_weapon_s_types_and_shows_a_talent_that_bears_on_it(gm):
    gm.do("set Fusilier resist=energy")
    Hand(gm).button("Ghoul Nexus").card("Fusilier")
    assert "natural 20" in gm.sheet.cues.text()
    gm.control("Type", gm.sheet).setFocus()
    gm.keys("Down")
    gm.press("Hit", gm.sheet)
    gm.enter("5")
    assert gm["Fusilier"].hp == 12 - (5 - 1) // 2


def test_tier_and_templates_change_mid_fight_from_the_card(gm):
    Hand(gm).menu_of("Fusilier").item("Tier and templates")
    gm.activate(form := gm.form)
    for name in ("Tier 2", "Veteran", "Spike Bayonet"):
        gm.press(name, form)
    assert "Tier 2 Veteran Fusilier" in form.builder.block.toPlainText()
    gm.press("Save", form)
    assert (gm["Fusilier"].hp, gm["Fusilier"].structure) == (14, 2)
    assert "Spike Bayonet" in [each.name for each in gm["Fusilier"].combatant.attacks]


def test_a_gm_writes_a_mission_with_a_question_and_a_clock_and_plays_it(gm):
    Hand(gm).button("Mission").item("Write your own")
    gm.activate(form := gm.form)
    gm.fill("Name", "Hold the bridge", form)
    gm.fill("Round limit", "1", form)
    gm.press("Add a question", form)
    gm.type("How many spans stand?")
    gm.press("Add a clock", form)
    gm.type("Flood")
    gm.press("Save", form)
    gm.activate(gm.window)
    gm.press("Flood +1")
    gm.do("next Fusilier; next Moth; next")
    gm.press("3")
    gm.enter("1")
    mission = gm.encounter.mission
    assert (mission.score, mission.filled, mission.winner) == ({"players": 3}, {"Flood": 1}, "players")
    gm.keys("Ctrl+Return")
    assert gm.view.aftermath.headline.text() == "Hold the bridge: the players win"


def test_one_screen_rests_the_party_spends_repairs_and_opens_the_next_fight(gm):
    gm.do("set Kite hp=4 structure=3; set Moth heat=5; add Guide kind=npc side=players")
    gm.keys("Ctrl+Shift+F")
    gm.press("Kite: Refill HP (1 Repair)")
    gm.fill("Kite: Structure", "1")
    gm.press("Rest for all who are ticked")
    assert gm.session.history.undo_name == "Rest for the party"
    gm.press("Open it")
    assert (gm.names, gm.round) == (["Kite", "Moth"], 0)
    assert (gm["Kite"].hp, gm["Kite"].structure, gm["Kite"].repairs, gm["Moth"].heat) == (10, 4, 5 - 2, 0)


def test_a_full_repair_leaves_out_whoever_is_unticked(gm):
    gm.do("set Kite,Moth structure=2")
    gm.keys("Ctrl+Shift+F")
    for name in ("Full Repair", "Moth", "Full Repair for all who are ticked"):
        gm.press(name, gm.view.aftermath)
    assert (gm["Kite"].structure, gm["Moth"].structure) == (4, 2)


def test_a_5e_party_takes_its_long_rest_on_the_same_screen(open_window):
    gm = open_window("new dnd5e; add Osk hp=30 initiative=9; add Orc kind=npc initiative=3; start; damage Osk 12")
    gm.keys("Ctrl+Shift+F")
    for name in ("Long Rest", "Long Rest for all who are ticked"):
        gm.press(name, gm.view.aftermath)
    assert gm["Osk"].hp == 30


def test_keeping_a_second_build_never_replaces_the_first(gm):
    gm.press("Add")
    gm.activate(form := gm.form)
    for template in ("Elite", "Grunt"):
        gm.fill("Search", "tusker", form)
        gm.keys("Down", "Down")
        gm.press(template, form)
        gm.press("Keep in the library", form)
    (kept,) = gm.session.history.campaign.library.values()
    assert kept.combatant.build.titles == ("Elite",)


def test_an_imported_class_opens_from_the_library_at_its_tier(gm, files):
    gm.do(f'import "{files[-1]}"')
    gm.press("Library")
    gm.activate(gm.form)
    gm.type("warden t2")
    gm.press("Tier and templates…", gm.form)
    assert "Tier 2 Warden" in gm.form.builder.block.toPlainText()


def test_a_long_list_of_systems_to_lose_goes_on_in_a_menu(open_window, tmp_path):
    systems = [key for key in core_book.items() if key.startswith("ms_") and "ai" not in core_book.items()[key].tags]
    (sheet := tmp_path / "kite.json").write_text(json.dumps(core_pilot(systems=systems[:12])))
    gm = open_window(f'new lancer; import "{sheet}"; damage Kite 14 kinetic; roll 3; roll 6')
    gm.settle()
    last, names = gm.encounter.prompts[0].options[-1].label, [each.name for each in gm.view.prompts.choices.offers]
    gm.press(names[-1])
    gm.pick(f"{len(gm.encounter.prompts[0].options)}.")
    assert gm["Kite"].sheet.lost == {last}
