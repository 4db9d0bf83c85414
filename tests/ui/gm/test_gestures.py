"""The common tasks of a turn, each with its count of gestures: clicks, shortcuts and typed entries."""

import pytest

from tests.ui.driver import Hand

MECHS = """new lancer; add Kite hp=10 save_target=12; add Moth; add Raider kind=npc count=3 hp=20;
    ability Kite Grenade save=agility damage=2d6 type=explosive on-pass=half;
    ability Moth Rifle attack=ranged damage=1d6 type=kinetic;
    ability Raider1 Net attack=ranged bonus=9 damage=1d3 type=kinetic inflicts=slowed; start"""


@pytest.fixture
def gm(open_window):
    return open_window(MECHS)


def test_an_npcs_attack_rolled_by_the_app_with_its_damage_and_condition(gm):
    gm.do("next Raider1")
    assert Hand(gm).button("Net").card("Kite").button("Roll the GM's side").count == 3
    assert (10 - 3 <= gm["Kite"].hp <= 10 - 1, gm["Kite"].held, gm.prompts) == (True, {"slowed"}, [])


def test_a_blast_on_three_npcs_with_saves_and_the_player_calling_the_damage(gm):
    gm.do("set Raider1 agility=20; set Raider2,Raider3 agility=-20; next Kite")
    hand = Hand(gm).button("Grenade").card("Raider 1").card("Raider 2").card("Raider 3")
    assert hand.button("Roll the GM's side").entry("8").count == 6
    assert [gm[f"Raider {n}"].hp for n in (1, 2, 3)] == [20 - 4, 20 - 8, 20 - 8]


def test_a_fireball_on_five(open_window):
    gm = open_window(
        """new dnd5e; add Osk initiative=20; add Orc kind=npc count=5 hp=40 initiative=5 dex_save=-10;
        set Orc5 dex_save=20; ability Osk Fireball save=dex-save dc=15 damage=8d6 type=fire on-pass=half; start"""
    )
    hand = Hand(gm).button("Fireball")
    for number in range(1, 6):
        hand.card(f"Orc {number}")
    assert hand.button("Roll the GM's side").entry("29").count == 8
    assert [gm[f"Orc {n}"].hp for n in range(1, 6)] == [40 - 29] * 4 + [40 - 14]


def test_overwatch_with_its_attack(gm):
    gm.do("next Raider1")
    assert Hand(gm).menu_of("Moth").item("Overwatch: Rifle").entry("14").entry("5").count == 4
    assert (gm["Raider 1"].hp, gm["Moth"].combatant.spent) == (15, {"reaction": 1})


def test_a_second_overwatch_in_a_round_is_warned_of_before_it_is_rolled(gm):
    gm.do("next Raider1")
    Hand(gm).menu_of("Moth").item("Overwatch: Rifle").entry("2")
    gm.do("next Raider2 force")
    Hand(gm).menu_of("Moth").item("Overwatch: Rifle")
    assert gm.sheet.expected.text() == "No Overwatch left for Moth"


def test_brace_after_the_hit(gm):
    gm.do("next Raider1; damage Kite 12 from=Raider1")
    assert Hand(gm).on_card("Kite", "Brace").count == 1
    assert (gm["Kite"].hp, gm["Kite"].structure, "braced" in gm["Kite"], gm.prompts) == (4, 4, True, [])


@pytest.mark.parametrize(("action", "condition"), [("Invade", "impaired"), ("Grapple", "grappled")])
def test_invade_or_grapple_with_the_called_total(gm, action, condition):
    gm.do("next Moth")
    assert Hand(gm).button(action).card("Raider 2").entry("14").count == 3
    assert condition in gm["Raider 2"]


def test_an_action_that_is_not_on_show_is_found_in_the_same_number(gm):
    gm.do("next Kite")
    assert Hand(gm).entry("improv").card("Raider 2").button("Miss").count == 3
    assert gm["Kite"].combatant.spent == {"quick": 2}


def test_first_aid_on_a_dying_ally(open_window):
    gm = open_window("new mneme; add Doc initiative=9; add Ana initiative=5; set Ana damage=22; start")
    assert "dying" in gm["Ana"]
    assert Hand(gm).button("First Aid").entry("11").count == 2
    assert gm["Ana"].damage == 22 - (11 - 8)


def test_initiative_for_four_characters_and_seven_monsters(open_window):
    gm = open_window("new dnd5e; add Hero count=4 dex=18; add Goblin kind=npc count=5; add Wolf kind=npc count=2")
    assert Hand(gm).button("Start").entry("24").entry("9").entry("15").entry("5").count == 5
    assert [gm[f"Hero {n}"].initiative for n in range(1, 5)] == [24, 9, 15, 5]
    assert (len({gm[f"Goblin {n}"].initiative for n in range(1, 6)}), gm.active, gm.prompts) == (1, "Hero 1", [])


def test_called_damage_a_condition_and_passing_the_turn(gm):
    gm.do("next Kite")
    assert Hand(gm).card("Raider 1").entry("6").count == 2
    assert Hand(gm).card("Raider 2").token("prone").count == 2
    assert Hand(gm).button("Raider 3").count == 1
    assert (gm["Raider 1"].hp, "prone" in gm["Raider 2"], gm.active) == (14, True, "Raider 3")


WRESTLERS = """new dnd5e; add Maren str=18 level=5 attacks=2 initiative=20; add Pell dex=16 initiative=5;
    add Orc kind=npc str=16 cr=0.5 initiative=10; ability Maren Axe attack=melee damage=5; start"""


@pytest.mark.parametrize(("total", "held"), [("12", True), ("13", False)])
def test_a_5e_grapple_with_the_called_total(open_window, total, held):
    gm = open_window(f"{WRESTLERS}; next")
    hand = Hand(gm).button("Grapple").card("Pell")
    assert "Dex save, d20 + 3 against 13" in gm.row("Pell").row.detail  # 8, 3 for Str and 2 for proficiency.
    assert hand.entry(total).count == 3
    assert [mark.source for mark in gm["Pell"].combatant.marks] == ([gm["Orc"].id] if held else [])


def test_escape_meets_the_dc_of_the_grapple(open_window):
    gm = open_window(f"{WRESTLERS}; do Maren grapple Pell; choose fail; next; next")
    Hand(gm).button("Escape")
    assert gm.control("Escape DC").value() == 8 + 4 + 3
    Hand(gm).entry("14")
    assert "grappled" in gm["Pell"]
    Hand(gm).button("Escape").entry("15")
    assert "grappled" not in gm["Pell"]


def test_a_shove_is_one_of_the_attacks_of_an_action(open_window):
    gm = open_window(WRESTLERS)
    Hand(gm).button("Shove").card("Orc").button("Fail")
    assert ("prone" in gm["Orc"], gm["Maren"].combatant.attacks_paid) == (True, 1)
    gm.do("clear Orc prone")
    Hand(gm).button("Shove").card("Orc").button("Push it away instead")
    assert gm.sheet.expected.text() == ""
    Hand(gm).button("Fail")
    assert (gm["Orc"].held, gm["Maren"].combatant.spent) == (set(), {"action": 1})


@pytest.mark.parametrize(("total", "stunned"), [("9", True), ("10", False)])
def test_brace_after_the_hits_further_save_keeps_its_result(gm, total, stunned):
    gm.do("ability Raider1 Maul attack=melee damage=8 type=kinetic then-save=hull dc=10 inflicts=stunned; next Raider1")
    Hand(gm).button("Maul").card("Kite").button("Hit").entry(total).on_card("Kite", "Brace")
    assert (gm["Kite"].hp, "stunned" in gm["Kite"], gm.prompts, gm.encounter.uses) == (10 - 4, stunned, [], ())
