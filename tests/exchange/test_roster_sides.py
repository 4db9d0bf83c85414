"""Who is on which side, headings as people type them, and text from other Windows."""

import pytest

from tests.table import Table

PC, MONSTER = ("pc", "players"), ("npc", "enemies")


def placed(table):
    return {each.name: (each.kind, each.side) for each in table.encounter.combatants}


@pytest.mark.parametrize(
    ("content", "remark"),
    [
        ("Name,Level,CR\nWren,3,\nOrc,,1/2", "Having a CR"),
        ("Name,pc/npc\nWren,pc\nOrc,npc", ""),
        ("Name,Role\nWren,Player\nOrc,Monster", "Role is read as the side"),
        ("Name,NPC?\nWren,no\nOrc,yes", ""),
        ("Name,Player\nWren,TRUE\nOrc,FALSE", ""),
        ("Name,PC\nWren,x\nOrc,", "Not being marked"),
        ("Name,HP\nParty,\nWren,9\nEnemies,\nOrc,15", 'Row 4, "Enemies", puts those below it with the enemies'),
        ("Name,HP\nWren,9\n--- The Enemies: wave 1 ---\nOrc,15", "With no side given"),
        ("Players\nName,HP\nWren,9\n\nMonsters\nName,HP\nOrc,15", "with the players"),
        ("Players,HP\nWren,9\nEnemies,HP\nOrc,15", "headings of those below"),
        ("Name,HP,Notes\nWren,9,\nEnemies,,they wait at the ford\nOrc,15,", "with the enemies"),
        ("Party\nName,HP\nWren,9\nName,CR,HP\nOrc,1,15", "Having a CR"),
        ("Enemies,HP\nOrc,15\nPlayers,HP\nWren,9", "listed under Enemies"),
        ("Players\nWren\nEnemies\nOrc", "with the enemies"),
    ],
)
def test_the_ways_that_a_sheet_gives_sides(importing, content, remark):
    table = Table("dnd5e")
    said = table.do(importing(content))
    assert placed(table) == {"Wren": PC, "Orc": MONSTER}
    assert remark in said


def test_a_sheet_with_a_cr_column_holds_monsters_even_where_it_is_0_or_blank(importing):
    table = Table("dnd5e")
    said = table.do(importing("Name,Type,CR\nOrc,Humanoid,0.5\nRat,Beast,0\nImp,Fiend,"))
    assert placed(table) == {"Orc": MONSTER, "Rat": MONSTER, "Imp": MONSTER}
    assert "With no CR in a sheet where others have one" in said


def test_xp_and_hit_dice_prove_nothing_and_stay_in_a_character_s_note(importing):
    table = Table("dnd5e", importing("Name,HP,XP,Hit Dice\nWren,28,900,3d10"))
    assert (placed(table), table["Wren"].combatant.note) == ({"Wren": PC}, "XP: 900\nHit Dice: 3d10")


def test_a_monster_can_fight_for_the_players(importing):
    assert placed(Table("dnd5e", importing("Name,Side,CR\nWolf,ally,1/4"))) == {"Wolf": ("npc", "players")}


def test_other_games_have_values_that_only_an_npc_has(importing):
    assert placed(Table("mneme", importing("Name,Competence\nThug,2\nAda,"))) == {"Thug": MONSTER, "Ada": PC}
    assert placed(Table("lancer", importing("Name,Tier\nScout,2"))) == {"Scout": MONSTER}


def test_a_side_that_is_only_assumed_does_not_move_one_who_is_here(importing):
    table = Table("dnd5e", "add Wolf kind=npc side=players")
    table.do(importing("Monster,HP,CR\nWolf,11,1/4"))
    assert (placed(table), table["Wolf"].hp) == ({"Wolf": ("npc", "players")}, 11)


def test_one_who_is_called_hero_or_monster_is_no_section_or_header(importing):
    assert Table("dnd5e", importing("Wren\nHero\nMonster\nOsk")).names == ["Wren", "Hero", "Monster", "Osk"]


def test_a_second_table_has_its_own_order_of_columns(importing):
    table = Table("dnd5e", importing("Name,HP,AC\nWren,9,14\n\nName,Armor Class,CR,Hit Points\nOrc,13,1/2,15"))
    assert [(table[name].hp, table[name].ac) for name in ("Wren", "Orc")] == [(9, 14), (15, 13)]
    assert placed(table) == {"Wren": PC, "Orc": MONSTER}


@pytest.mark.parametrize(
    "content",
    [
        "Players,Health\nWren,31",
        "Party Member Name,Hit Points\nWren,31",
        "Player Name,Character Name,HP\nSam,Wren,31",
        "Player,Character,Max HP\nSam,Wren,31",
    ],
)
def test_the_character_s_name_is_found_under_any_usual_heading(importing, content):
    table = Table("dnd5e", importing(content))
    assert (table.names, table["Wren"].hp) == (["Wren"], 31)


def test_hidden_is_secret_and_the_preview_says_so(importing):
    table = Table("dnd5e")
    said = table.do(importing("Name,Hidden\nImp,yes\nOrc,no"))
    assert [each.secret for each in table.encounter.combatants] == [True, False]
    assert "not as the condition" in said


def test_a_bestiary_too_large_for_an_encounter_is_sent_to_the_library(importing):
    table = Table("dnd5e")
    line = importing("Name,HP,CR\n" + "".join(f"Beast {number},9,1\n" for number in range(691)))
    assert "Import them into the library" in table.refusal(line)
    table.do(f"{line} library")
    library = table.session.history.campaign.library.values()
    assert (len(library), {each.combatant.kind for each in library}, table.names) == (691, {"npc"}, [])


@pytest.mark.parametrize(
    ("name", "encoding", "called"),
    [("Болотный тролль", "cp1251", "Cyrillic"), ("スケルトン", "cp932", "Japanese"), ("Éloïse", "cp1252", "Western")],
)
def test_windows_text_is_told_and_named(importing, name, encoding, called):
    table = Table("dnd5e")
    said = table.do(importing(f"Name;HP\r\n{name};7\r\n".encode(encoding)))
    assert (table.names, called in said) == ([name], True)
