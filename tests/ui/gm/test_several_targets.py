"""A use with several targets: each number, option and effect goes to the right one."""

from tablecompanion.ui.controls.editors import Choice
from tests.table import Table

FIREBALL = """new dnd5e; add Wren initiative=20; add Orc kind=npc initiative=5 hp=40 count=3;
    ability Wren Fireball save=dex-save dc=15 damage=8d6 type=fire; start"""
BURST = """new mneme; add Ana initiative=12; add Thug kind=npc initiative=5 count=3;
    ability Ana Burst attack=ranged damage=2d6 inflicts=stunned; start"""


def aimed(gm, ability):
    gm.press(ability)
    gm.press("All the enemies")
    return gm


def test_the_number_after_an_undo_goes_to_the_row_that_was_undone(open_window):
    gm = aimed(open_window(FIREBALL), "Fireball")
    gm.enter("4")
    gm.enter("5")
    gm.keys("Ctrl+Z")
    gm.enter("15")
    assert [row.result for row in gm.encounter.uses[0].rows] == ["fail", "pass", None]


def test_eight_results_are_in_view_beside_the_damage_roll(open_window):
    gm = aimed(open_window(FIREBALL.replace("count=3", "count=8")), "Fireball")
    gm.press("Roll the GM's side")
    assert gm.row("Orc 8").result.text().startswith(("Passed", "Failed"))
    assert not gm.sheet.scroll_area.verticalScrollBar().isVisible()


def test_a_narrow_card_keeps_room_for_its_name_beside_the_chance(open_window):
    gm = open_window(FIREBALL.replace("count=3", "count=15"))
    gm.press("Fireball")
    assert list(gm.overlays("Orc 1")) == ["70%"]


def test_delete_does_not_remove_the_targets_of_an_open_sheet(open_window):
    gm = aimed(open_window(FIREBALL), "Fireball")
    gm.view.board.setFocus()
    gm.keys("Del")
    assert (len(gm.names), gm.message) == (4, "To remove a combatant, first close the sheet with Esc")


def test_cover_helps_one_target_s_dex_save(open_window):
    gm = aimed(open_window(FIREBALL), "Fireball")
    cover = gm.control("Cover", gm.row("Orc 1"), Choice)
    cover.setCurrentIndex(cover.findText("Half"))
    gm.view.board.setFocus()
    gm.enter("13")
    gm.enter("13")
    assert [row.result for row in gm.encounter.uses[0].rows] == ["pass", "fail", None]


def test_a_mneme_row_keeps_its_place_and_says_whose_damage_it_asks_for(open_window):
    gm = aimed(open_window(BURST), "Burst")
    gm.enter("3")
    assert [each.row.name for each in gm.sheet.rows if each.isVisible()] == ["Thug 1", "Thug 2", "Thug 3"]
    assert gm.row("Thug 1").detail.text().startswith("Ana · Damage taken")


def test_three_rows_of_a_mneme_attack_are_in_view(open_window):
    last = aimed(open_window(BURST), "Burst").row("Thug 3")
    assert last.visibleRegion().boundingRect() == last.rect()


def test_calling_off_a_mneme_attack_keeps_the_effect_of_the_hit_that_has_landed(open_window):
    gm = aimed(open_window(BURST), "Burst")
    gm.enter("8")
    gm.enter("3")
    gm.press("Call it off")
    assert ["stunned" in gm[f"Thug {n}"] for n in (1, 2, 3)] == [True, False, False]
    assert (gm.encounter.uses, gm.prompts) == ((), [])


def test_each_entropic_target_has_its_own_bid_and_circumstances(open_window):
    gm = open_window(
        """new entropic; add Tank side=players attack=3; add Moth side=enemies defend=4 count=2;
        ability Tank Flak attack=attack; start; next Tank"""
    )
    gm.press("Flak")
    gm.target("Moth 1")
    gm.press("Nearest enemy")
    gm.target("Moth 2")
    assert [gm.row(name).row.detail for name in ("Moth 1", "Moth 2")] == [
        "Attack 4 against defence 4",
        "Attack 3 against defence 4",
    ]
    gm.fill("Defender's real tokens", "2", gm.row("Moth 2"))
    gm.keys("Tab")
    assert [gm.row(name).row.detail[-1] for name in ("Moth 1", "Moth 2")] == ["4", "6"]
    gm.target("Moth 1")
    assert gm.control("Defender's real tokens").value() == 2
    assert not gm.control("Nearest enemy").isChecked()


def test_a_row_says_what_there_is_to_spend_and_when_a_hit_would_take_the_last_hp(open_window):
    gm = open_window(
        """new lancer; add Kite; add Foe kind=npc hp=6 count=5; set Foe4 hp=5; set Foe5 overshield=1;
        ability Kite Shell attack=ranged damage=6 type=kinetic; ability Kite Gun attack=ranged damage=1d6;
        apply Foe5 lock-on; start; next Kite"""
    )
    aimed(gm, "Shell")
    assert gm.row("Foe 5").detail.text().endswith("Lock On to spend")
    assert ["0 HP" in gm.row(f"Foe {n}").forecast.text() for n in (3, 4, 5)] == [True, True, False]
    gm.keys("Esc")
    assert aimed(gm, "Gun").row("Foe 4").forecast.text() == "A hit deals 1–6: perhaps down to 0 HP"


def test_the_players_are_asked_first_for_the_roll_that_the_sheet_waits_for():
    table = Table("lancer", "add Kite hp=5; add Brute kind=npc; start; next Brute; damage Kite 6")
    table.do("ability Brute Wail save=hull; use Brute Wail Kite")
    assert ["Hull" in each.title for each in table.players.asks] == [True, False]


def test_a_death_does_not_change_the_board_s_columns(open_window):
    spells = "".join(f"ability Wren Spell{n};" for n in range(7))
    gm = open_window(f"new dnd5e; add Wren initiative=20; add Orc kind=npc initiative=5 hp=4 count=11; {spells} start")
    before = gm.card_point("Orc 2").x()
    gm.do("damage Orc11 9")
    assert gm.card_point("Orc 2").x() == before


def test_starting_the_fight_shows_initiative_in_place_of_an_open_list(open_window):
    gm = open_window("new dnd5e; add Wren")
    gm.select("Wren")
    gm.press("Act or roll…")
    gm.click(gm.window.workspace.top.advance)
    assert gm.row("Wren").field.isVisible()


def test_those_still_rolling_for_initiative_keep_their_turns_when_another_goes_first(open_window):
    gm = open_window("new mneme; add Ann; add Bo; add Cy; add Thug kind=npc initiative=8")
    gm.right_click("Ann")
    gm.pick("Start Ann's turn")
    for total in ("11", "7", "9"):
        gm.enter(total)
    order = []
    for _ in range(3):
        gm.press("End turn")
        order.append(gm.active)
    assert (order, gm.round) == (["Cy", "Thug", "Bo"], 1)


def test_the_sheet_warns_of_the_concentration_that_a_spell_would_end(open_window):
    gm = open_window(f"{FIREBALL}; ability Wren Fog concentration; ability Wren Web concentration; use Wren Fog")
    gm.press("Web")
    assert "It ends the concentration on Fog" in gm.sheet.expected.text()
