"""Finding the game's creatures and its ready-made abilities, through the forms."""

import json

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tablecompanion.core.model.commands import PutAbility
from tablecompanion.ui.gm.forms.learn_form import LearnForm
from tests.exchange import stat_block_samples as samples
from tests.ui.driver import Hand


@pytest.fixture
def gm(open_window):
    return open_window("new dnd5e; add Wren level=3; add Osk level=3")


def search(gm):
    gm.press("Add")
    gm.activate(gm.form)
    return gm.form


def found(form):
    return [each.name for each in form.found.entries.rows]


def test_six_goblins_and_a_boss(gm):
    hand = Hand(gm).button("Add")
    gm.activate(gm.form)
    assert hand.entry("gob 6").entry("gob boss").key("Esc").count == 4
    assert gm.names[2:] == [*(f"Goblin Warrior {n}" for n in range(1, 7)), "Goblin Boss"]
    assert (gm["Goblin Warrior 6"].hp, gm["Goblin Boss"].ac) == (10, 17)


def test_a_count_can_also_follow_a_tab_or_come_first(gm):
    search(gm)
    gm.type("ogre")
    gm.keys("Tab")
    gm.enter("2")
    gm.enter("3 wolf")
    assert gm.names[2:] == ["Ogre 1", "Ogre 2", "Wolf 1", "Wolf 2", "Wolf 3"]


def test_enter_adds_what_was_typed_even_before_its_stat_block_shows(gm):
    QTest.keyClicks(search(gm).search, "ogre 2")
    gm.keys("Return")
    assert gm.names[2:] == ["Ogre 1", "Ogre 2"]


def test_a_number_in_a_name_is_no_count(gm):
    gm.do('add "7 Sisters" kind=npc; keep 7 library; remove 7')
    search(gm)
    gm.enter("7 sis")
    assert gm.names[2:] == ["7 Sisters"]


def test_filters_narrow_the_list_and_the_block_follows(gm):
    gm.do("add Nibbler kind=npc cr=1/4; keep Nibbler library")
    form = search(gm)
    ratings = form.filters["CR"]
    assert [ratings.itemData(at) for at in range(7)] == ["", "0", "1/8", "1/4", "1/2", "1", "2"]
    ratings.setFocus()
    gm.keys("Down", "Down", "Down")
    assert {"Nibbler", "Goblin Warrior", "Wolf"} < set(found(form))
    form.filters["Type"].setFocus()
    gm.type("Und")
    assert found(form) == ["Skeleton", "Zombie"]
    assert "Shortsword" in form.builder.block.toPlainText()


def test_a_trait_finds_those_who_have_it(gm):
    form = search(gm)
    gm.type("pack tactics")
    assert "Wolf" in found(form) and "Ogre" not in found(form)


def test_each_copy_rolls_its_own_hit_points(gm):
    form = search(gm)
    gm.press("Roll HP", form)
    form.search.setFocus()
    gm.enter("ogre 8")
    rolled = [(gm[f"Ogre {n}"].hp, gm[f"Ogre {n}"].hp_max) for n in range(1, 9)]
    assert all(8 + 24 <= hp == most <= 80 + 24 for hp, most in rolled)  # 8d10+24
    assert len(set(rolled)) > 1


def test_the_rating_counts_what_is_about_to_be_added_and_leaves_as_the_fight_starts(gm):
    form = search(gm)
    gm.type("gob war 7")
    # Two of level 3 have budgets of 300, 450 and 800.
    assert form.rating.text().startswith("With these added, Moderate: 350 XP. For a party of 2: Low up to 300")
    gm.keys("Return", "Esc")
    assert (gm.view.rating.isVisible(), gm.view.rating.verdict.text()) == (True, "Moderate: 350 XP")
    gm.do("start")
    assert not gm.view.rating.isVisible()


def test_a_caster_learns_several_spells_with_one_dc(gm):
    gm.right_click("Osk")
    gm.pick("Abilities", "Ready-made")
    gm.activate(gm.form)
    gm.type("fireball")
    gm.keys("Tab")
    gm.enter("15")
    gm.enter("hold person")
    learnt = [(each.name, each.roll, each.against) for each in gm["Osk"].combatant.attacks]
    assert learnt == [("Fireball", "dex-save", 15), ("Hold Person", "wis-save", 15)]


def test_a_new_character_takes_a_weapon_from_the_rack(gm):
    form = gm.type_one_in()
    gm.type("Bram")
    gm.press("Ready-made…", form)
    rack = gm.window.findChild(LearnForm)
    gm.activate(rack)
    gm.type("greataxe")
    gm.fill("Attack bonus", "5", rack)
    gm.fill("Added to its dice", "3", rack)
    gm.keys("Return", "Esc")
    gm.press("Add", form)
    assert [(each.bonus, each.damage) for each in gm["Bram"].combatant.attacks] == [(5, "1d12+3 slashing")]


def test_a_fraction_is_typed_as_it_is_printed(gm):
    form = gm.type_one_in()
    gm.type("Imp")
    form.kind.setCurrentText("Monster")
    gm.fill("CR", "1/8", form)
    gm.press("Add", form)
    assert (gm["Imp"].cr, gm["Imp"].xp) == (0.125, 25)


def test_a_character_who_is_being_typed_in_is_offered_its_own_numbers(gm):
    form = gm.type_one_in()
    gm.type("Bram")
    for name, number in (("Level", "11"), ("Int", "20"), ("Str", "18")):
        gm.fill(name, number, form)
    gm.press("Ready-made…", form)
    rack = gm.window.findChild(LearnForm)
    gm.activate(rack)
    gm.type("fireball")
    assert (rack.against.text(), "proficiency bonus of +4" in rack.why.text()) == ("17", True)
    gm.keys("Tab", "Delete", "Return")  # A blank is the caster's own DC again.
    gm.type("longsword")
    gm.fill("Attack bonus", "10", rack)
    gm.keys("Return")
    gm.enter("fire bolt")
    gm.keys("Esc")
    gm.press("Add", form)
    assert [(each.against, each.bonus, each.damage) for each in gm["Bram"].combatant.attacks] == [
        (8 + 4 + 5, 0, "8d6 fire"),
        (None, 10, "1d8+4 slashing"),
        (None, 4 + 5, "3d10 fire"),
    ]


@pytest.fixture
def stocked(gm, tmp_path):
    """With a stat block and a sheet of bare rows in the library."""
    block, sheet = tmp_path / "block.json", tmp_path / "list.csv"
    block.write_text(json.dumps(samples.IMPROVED | {"Type": "Huge swarm of Tiny undead (beast), unaligned"}))
    sheet.write_text(
        "name,cr,type,size,hp\ngoblin,1/4,humanoid (goblinoid),Small,7\nogre,2,giant,Large,59\nbog-wisp,1,undead,Tiny,9"
    )
    gm.do(f'import "{block}" library; import "{sheet}" library')
    return gm


@pytest.mark.parametrize(
    ("heading", "choice", "names"),
    [("Type", "Undead", ["bog-wisp", "Bog Tyrant"]), ("Size", "Huge", ["Bog Tyrant"]), ("Type", "Beast", [])],
)
def test_imported_creatures_have_a_type_and_a_size(stocked, heading, choice, names):
    form = search(stocked)
    stocked.type("bog")
    form.filters[heading].setFocus()
    stocked.type(choice)
    assert [name for name in found(form) if name.lower().startswith("bog")] == names


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("gob", ["Goblin Warrior", "Goblin Minion", "Goblin Boss", "goblin"]),
        ("goblin", ["Goblin Warrior", "goblin"]),
        ("ogre", ["Ogre", "ogre"]),
        ("hobg", ["Hobgoblin Warrior", "Hobgoblin Captain"]),
        ("vamp", ["Vampire", "Vampire Familiar", "Vampire Spawn"]),
    ],
)
def test_the_ordinary_creature_comes_first_and_a_bare_namesake_after_it(stocked, typed, first):
    form = search(stocked)
    stocked.type(typed)
    assert found(form)[: len(first)] == first


def test_a_filter_that_hides_every_match_is_named(gm):
    form = search(gm)
    form.filters["Type"].setFocus()
    gm.type("Undead")
    gm.fill("Search", "winter wolf", form)
    assert form.found.when_empty == "Nothing matches under Type: Undead. With no filter, the search finds 1."
    gm.type("zz")
    assert "type in one of this name" in form.found.when_empty


@pytest.mark.parametrize(
    ("lines", "offered"), [("new dnd5e; fetch Ogre", False), ("new lancer; add Ogre kind=npc", True)]
)
def test_tiers_and_templates_are_offered_only_where_there_are_some(open_window, lines, offered):
    gm = open_window(lines)
    gm.right_click("Ogre")
    items = [each.text() for each in QApplication.activePopupWidget().actions()]
    gm.keys("Esc")
    assert ("Tier and templates…" in items) == offered


def test_a_stat_block_signs_its_bonuses_and_says_each_attack_once(stocked):
    form = search(stocked)
    stocked.type("bog tyrant")
    block = " ".join(form.builder.block.toPlainText().split())
    assert "Con save +6" in block and "Dex save -1" in block
    assert (block.count("2d8"), block.count("Recharge 5+")) == (2, 1)  # Its Bite, and the legendary bite.
    stocked.fill("Search", "adult red", form)
    assert "1d10+8 slashing plus 2d4 fire damage" in form.builder.block.toPlainText()


def test_an_imported_attack_that_was_edited_shows_the_figures_that_are_played(stocked):
    stocked.do('fetch "Bog Tyrant"')
    tyrant = stocked["Bog Tyrant"].combatant
    stocked.session.dispatch(PutAbility((tyrant.id,), replace(tyrant.attacks[0], bonus=9)))
    stocked.do("keep Bog library")
    form = search(stocked)
    stocked.type("bog tyrant")
    assert "Melee attack, +9" in form.builder.block.toPlainText()
