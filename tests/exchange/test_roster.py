import pytest

from tests.exchange.samples import ods, xlsx
from tests.table import Table

ROWS = [["Name", "HP", "AC", "Is player"], ["Zoë", "12/20", 15, "yes"], ["Ogre, Elder", 59, 11, "no"]]
CLEAN = 'Name,HP,AC,Is player\nZoë,12/20,15,yes\n"Ogre, Elder",59,11,no\n'
SEMICOLONS = "Name;HP;AC;Is player\r\nZoë;12/20;15;yes\r\nOgre, Elder;59;11;no\r\n"
AS_SAVED = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "a sep line": f"sep=;\n{SEMICOLONS}",
    "tabs": SEMICOLONS.replace(";", "\t"),
    "a BOM": CLEAN.encode("utf-8-sig"),
    "Windows text": SEMICOLONS.encode("cp1252"),
    "UTF-16": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "combining accents": CLEAN.replace("ë", "e\N{COMBINING DIAERESIS}"),
    "a title, gaps and a total": f"Night one,,,\n\n{CLEAN},,,\nTotal,71,,\n",
    "other headings": ' NAME , hit points,Armor Class,is_player\nZoë, 12 / 20,15.0,TRUE\n "Ogre, Elder" ,+59,11,False',
    "two health columns": 'name,current_health,max_health,ac,team\nZoë,12,20,15,Party\n"Ogre, Elder",,59,11,Monsters',
    "an index": ',name,hp,ac,type\n0,Zoë,12/20,15,PC\n1,"Ogre, Elder",59,11,NPC',
    "a code fence and exponents": f"```csv\n{CLEAN.replace('59', '5.9E+01')}```",
    "xlsx": xlsx([["Night one"], *ROWS], 2),
    "ods": ods(ROWS),
}


@pytest.mark.parametrize("how", AS_SAVED)
def test_a_roster_as_people_save_it_reads_like_a_clean_one(importing, how):
    table = Table("dnd5e")
    table.do(importing(AS_SAVED[how]))
    found = [
        (c.name, c.kind, c.side, c.values["hp"], c.values["hp_max"], c.values["ac"], c.note)
        for c in table.encounter.combatants
    ]
    assert found == [("Zoë", "pc", "players", 12, 20, 15, ""), ("Ogre, Elder", "npc", "enemies", 59, 59, 11, "")]


def test_each_game_s_own_columns(importing):
    mneme = Table("mneme", importing("Name,UPP,HP,Count\nTrooper,8A6777,20/24,2"))
    assert (mneme.names, mneme["Trooper 2"].dex, mneme["Trooper 2"].damage) == (["Trooper 1", "Trooper 2"], 10, 4)
    mech = Table("lancer", importing('Name,Size,Heat,Structure,Status\nKite,½,2/7,3/4,"Prone, Burn 2"'))["Kite"]
    assert (mech.size, mech.heat, mech.heat_cap, mech.structure, mech.burn, "prone" in mech) == (0.5, 2, 7, 3, 2, True)
    model = Table("entropic", importing("Model;Move;Defence;Composite\nTurret;2,5;4;Tank"))["Turret"]
    assert (model.move, model.defend, model.combatant.group) == (2.5, 4, "Tank")


def test_nothing_is_dropped_in_silence(importing):
    table = Table("dnd5e")
    said = table.do(importing("Name,AC,Loot,Status\nOgre,11 (hide),{'gold': 3},Grumpy"))
    assert table["Ogre"].combatant.note == "AC: 11 (hide)\nLoot: {'gold': 3}"
    assert all(words in said for words in ("each note: Loot", "no rules: Grumpy", "all are with the players"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name,HP\nOgre,9\n\nImp,lots", 'roster.csv, row 4, HP: HP must be a whole number, not "lots"'),
        ("Name,HP\nOgre,1.000", "fraction or thousands"),
        ("Name,HP\nOgre,25/20", "row 2, HP must be from 0 to 20"),
        ("Name,HP\nOgre,0", "0/20"),
        ("Name,HP\n,9", "row 2, A name cannot be empty"),
        ("Name,HP\nImp,3\nElf,4\nOgre,Elder,9", 'row 4, "9" stands beyond the last column'),
        ('Name,HP\n"Ogre,9\nImp,3', "quote"),
        ("Nom,PV\nOgre,9", "no column is called Name"),
        ("Name,HP\n", "no rows"),
        ("Name\n" + "Imp\n" * 2001, "2,000 rows"),
        (xlsx(ROWS, 1_000_000), "far from the rest"),
        (ods(ROWS, 500_000), "far from the rest"),
        (bytes(range(256)), "not text"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 60 else "",
)
def test_a_roster_that_cannot_be_read_names_the_row_and_the_cause(importing, content, cause):
    assert cause in Table("dnd5e").refusal(importing(content))


def test_namesakes_are_numbered_and_blank_health_is_reported(importing):
    table, line = Table("dnd5e"), importing("Name,HP,Notes\nOrc,15,<b>big</b>\nOrc,,")
    assert "default: row 3" in table.do(f"{line}; {line}; {line} library")
    assert (table.names, len(table.session.history.campaign.library)) == (["Orc 1", "Orc 2"], 2)
    assert table["Orc 1"].combatant.note == "big"


def test_a_row_that_is_left_out_is_not_said_to_have_default_health(importing):
    said = Table("dnd5e").do(importing("Name,HP\nOrc,5\nTotal,"))
    assert ("Row 3 is no combatant" in said, "default" in said) == (True, False)
