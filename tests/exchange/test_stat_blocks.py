"""5E stat blocks in each format: their numbers, where they go, and what is refused."""

import copy
import json
import random
import textwrap
import time

import pytest
from msgspec.structs import replace

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.exchange import reader
from tests import fuzz
from tests.exchange import stat_block_samples as samples
from tests.exchange.samples import traveller, zipped
from tests.table import SHELF, Table

EVERY_FORMAT = samples.TEXTS | samples.DOCUMENTS


def read(content, name="file"):
    text = content if isinstance(content, str) else json.dumps(content)
    return reader.read(name, text.encode(), SHELF.pack("dnd5e"), {}, encoding="utf-8")


def with_line(old, new):
    assert old in samples.TEXT_2014
    parcel = read(samples.TEXT_2014.replace(old, new))
    return parcel.arrivals[0].values, "\n".join(parcel.remarks)


@pytest.mark.parametrize("form", EVERY_FORMAT)
def test_every_format_gives_the_same_monster(importing, form):
    table = Table("dnd5e", "add Wren ac=14 hp=90; add Osk hp=90")
    said = table.do(importing(EVERY_FORMAT[form], "tyrant.txt"))
    tyrant = table["Bog Tyrant"]
    assert (tyrant.combatant.side, tyrant.hp, tyrant.ac, tyrant.speed) == ("enemies", 85, 15, 20)
    assert (tyrant.str, tyrant.dex, tyrant.con, tyrant.int, tyrant.wis, tyrant.cha) == (18, 8, 16, 6, 12, 7)
    assert (tyrant.con_save, tyrant.wis_save, tyrant.dex_save, tyrant.initiative_bonus) == (6, 4, -1, -1)
    assert (tyrant.cr, tyrant.xp, tyrant.hit_dice, tyrant.attacks, tyrant.legendary) == (5, 1800, "10d10+30", 2, 3)
    assert (tyrant.resist, set(tyrant.immune)) == (("cold",), {"acid", "poisoned"})
    assert "kept as text, for you to apply: Lurker" in said
    assert "only text" not in said
    assert "hide in mud" in next(each.text for each in tyrant.combatant.features if each.name == "Lurker")
    abilities = [(each.name, each.cost, each.reach.lower(), each.recharge) for each in tyrant.combatant.attacks]
    assert abilities == [
        ("Bite", "action", "reach 10 ft.", 0),
        ("Spew", "action", "30-foot cone", 5),
        ("Snap", "legendary", "reach 10 ft.", 0),
    ]

    table.do("use Bog Bite Wren; roll 7")  # 7 + 7 just meets AC 14.
    assert table.dice == [8, 8]
    table.do("roll 3 5; roll 2; roll 13")
    assert (table["Wren"].hp, "prone" in table["Wren"]) == (90 - 14, True)
    table.do("use Bog Spew Wren,Osk; roll 14; roll 13; roll total=21")
    assert (table["Wren"].hp, table["Osk"].hp) == (76 - 10, 90 - 21)


@pytest.mark.parametrize("width", [30, 41, 52])
def test_a_narrow_column_changes_nothing(width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in samples.TEXT_2014.splitlines())
    (narrow,), (wide,) = read(wrapped).arrivals, read(samples.TEXT_2014).arrivals
    assert (narrow.values, narrow.attacks) == (wide.values, wide.attacks)


def test_a_wrapped_bonus_is_not_taken_for_a_score():
    values, _ = with_line("Con +6, Wis +4", "Con\n+6,\nWis +4\nSkills Stealth\n+5")
    assert (values["con_save"], values["wis_save"], values["wis"], values["cha"]) == (6, 4, 12, 7)


def test_a_rating_can_come_last():
    text = samples.TEXT_2014.replace("Challenge 5 (1,800 XP)\n", "") + "CR 5 Brute\n1,800 XP"
    assert read(text).arrivals[0].values["cr"] == 5


def test_several_blocks_can_be_pasted_together():
    parcel = read(samples.TEXT_2014 + samples.TEXT_2024.replace("BOG TYRANT", "Giant's Newt").replace("HP 85", "HP 86"))
    found = [(each.name, each.values["hp"], len(each.attacks)) for each in parcel.arrivals]
    assert found == [("Bog Tyrant", 85, 3), ("Giant's Newt", 86, 3)]


@pytest.mark.parametrize(
    ("old", "new", "key", "value", "remark"),
    [
        ("15 (natural armor)", "12 (15 with mage armor)", "ac", 12, "AC is taken to be 12"),
        ("85 (10d10 + 30)", "40 + 10 for each level", "hp", 40, "HP is taken to be 40"),
        ("85 (10d10 + 30)", "10d10 + 30", "hp", 85, "the average of"),
        ("85 (10d10 + 30)", "1,200 (10d10)", "hit_dice", None, "do not average its 1200 HP"),
        ("85 (10d10 + 30)", "half its maker's", "hp", None, "HP was not read"),
        ("20 ft., swim 40 ft.", "0 ft., fly 50 ft. (hover)", "speed", 50, "fly speed of 50"),
        ("20 ft., swim 40 ft.", "swim 40.0, walk 20.0", "speed", 20, ""),
        ("20 ft., swim 40 ft.", "9 m", "speed", None, "Speed was not read"),
        ("18 (+4) 8 (−1) 16 (+3) 6 (−2) 12 (+1) 7 (−2)", "+4 −1 +3 −2 +1 −2", "str", 18, "gives modifiers"),
        ("18 (+4) 8 (−1)", "18 (+4)", "str", None, "do not match its headings"),
        ("Con +6", "Con +3 plus PB", "con_save", 3, "only plain bonuses"),
        ("cold", "cold; piercing and slashing from nonmagical attacks", "resist", ("cold",), "nonmagical"),
        ("cold", "fire, bludgeoning, piercing, and slashing from nonmagical attacks", "resist", ("fire",), "bludg"),
        ("5 (1,800 XP)", "None", "xp", None, ""),
        ("5 (1,800 XP)", "½ (100 XP)", "cr", 0.5, ""),
        ("5 (1,800 XP)", "varies", "cr", None, "CR was not read"),
        ("can take 3", "can take 2", "legendary", 2, ""),
    ],
)
def test_a_doubtful_number_is_named(old, new, key, value, remark):
    values, remarks = with_line(old, new)
    assert values.get(key) == value
    assert remark in remarks


def test_a_missing_number_is_asked_for():
    assert read(samples.LABELLED | {"Armor Class": "see text"}).arrivals[0].unknown == ("ac",)


def test_a_field_that_is_not_read_is_named():
    remarks = read({"next": "page-2", "results": [samples.OPEN5E_V1 | {"villain_moves": ["Roar"]}]}).remarks
    assert "one page of a longer list" in remarks[0]
    assert "Bog Tyrant: these fields were not read: villain_moves" in remarks


def test_a_bestiary_goes_to_the_library_in_one_step(importing):
    monsters = [samples.OPEN5E_V1 | {"name": f"Tyrant {number}"} for number in range(12)]
    monsters += [monsters[0] | {"armor_class": 9}, samples.OPEN5E_V1 | {"name": "Titan", "strength": 45}]
    table = Table("dnd5e")
    said = table.do(importing(monsters))
    library = {each.combatant.name: each.combatant for each in table.session.history.campaign.library.values()}
    assert (table.names, len(library), library["Tyrant 0 (2)"].values["ac"]) == ([], 13, 9)
    assert "Titan: Str must be from 0 to 30" in said
    assert "Lurker" in library["Tyrant 3"].features[-1].text
    table.do("undo")
    assert not table.session.history.campaign.library


def test_a_short_list_with_a_fault_changes_nothing(importing):
    monsters = [samples.OPEN5E_V1, samples.OPEN5E_V1 | {"name": "Titan", "strength": 45}]
    assert "Titan: Str must be" in Table("dnd5e").refusal(importing(monsters))


def test_a_list_has_a_limit():
    with pytest.raises(Refusal, match="10,001 stat blocks"):
        read([{"name": "Rat", "armor_class": 10, "hit_points": 1}] * 10_001)


def test_a_backups_characters_arrive_as_they_stand_while_its_bestiary_is_shelved(importing):
    stats = {"Name": "Wren", "HP": {"Value": 31}, "AC": {"Value": 16}, "Abilities": {"Dex": 14}, "Player": "player"}
    stats |= {"Challenge": "Rogue 3, Bard 2", "InitiativeModifier": 5, "InitiativeSpecialRoll": "advantage"}
    backup = {f"ImprovedInitiative.Creatures.{n}": json.dumps(samples.IMPROVED | {"Name": f"T{n}"}) for n in range(13)}
    backup["PersistentCharacters.w"] = {"Id": "w", "Name": "Wren", "CurrentHP": 20, "StatBlock": stats}
    backup["SavedEncounters.e"] = {"Name": "Ambush", "Combatants": []}
    table = Table("dnd5e")
    assert "Left out: 1 saved encounter" in table.do(importing(backup))
    wren = table["Wren"]
    assert (table.names, wren.combatant.side, len(table.session.history.campaign.library)) == (["Wren"], "players", 13)
    assert (wren.hp, wren.hp_max, wren.level, wren.initiative_bonus) == (20, 31, 5, 2 + 5)
    table.do("start")
    assert table.dice == [20, 20]


def test_a_foundry_character_is_worked_out_from_its_items(importing):
    table = Table("dnd5e")
    said = table.do(importing(samples.CHARACTER))
    wren = table["Wren"]
    assert wren.ac == 14 + 2 + 2 + 1  # Scale, Dex at its cap, the shield and the charm.
    assert wren.hp_max == 10 + 6 + 6 + 3 + 6 + 5 * 2
    assert (wren.hp, wren.temp_hp, wren.level, wren.speed, wren.str_save, wren.attacks) == (30, 4, 5, 25, 6, 2)
    own = {each.name: each for each in wren.combatant.attacks}
    assert (own["Glaive"].bonus, own["Glaive"].damage) == (3 + 3 + 1, "1d8+4 slashing")
    assert own["Glaive, two hands"].damage == "1d10+4 slashing"
    assert (own["Spark"].roll, own["Spark"].against, own["Spark"].damage) == ("dex-save", 8 + 3 + 2, "2d6 acid")
    assert (own["Mend"].heals, own["Mend"].cost, own["Mend"].uses, own["Mend"].restored) == (
        ("2d6", "bonus", 3, "short-rest")
    )
    assert "AC of 19 is worked out from Scale, Buckler" in said
    assert "not applied, or only in part: Warded" in said


@pytest.mark.parametrize(
    ("armor_class", "expected"),
    [
        ({"calc": "flat", "flat": 11}, 11),
        ({"calc": "natural", "flat": 13}, 13 + 2 + 1),
        ({"calc": "unarmoredBarb"}, 10 + 4 + 2 + 2 + 1),
        ({"calc": "custom", "formula": "12 + @abilities.wis.mod"}, 12 + 2 + 2 + 1),
        ({"calc": "custom", "formula": "max(12, @flags.shell)"}, None),
    ],
)
def test_foundrys_ways_to_an_armor_class(armor_class, expected):
    character = copy.deepcopy(samples.CHARACTER)
    character["system"]["attributes"]["ac"] = armor_class
    parcel = read(character)
    assert parcel.arrivals[0].values.get("ac") == expected
    assert ("Wren: its AC was not read" in parcel.remarks) == (expected is None)


def test_foundrys_figures_win_over_a_stale_description_and_say_so():
    actor = copy.deepcopy(samples.FOUNDRY_3)
    actor["system"]["abilities"]["str"]["value"] = 20
    actor["system"]["traits"]["dr"] = {"value": ["cold", "slashing"], "bypasses": ["mgc"]}
    parcel = read(actor)
    bite, remarks = parcel.arrivals[0].attacks[0], "\n".join(parcel.remarks)
    assert (bite.bonus, bite.damage, parcel.arrivals[0].values["resist"]) == (8, "2d8+5 piercing 1d6 acid", ("cold",))
    assert "Bite uses the file's figures (+8, 2d8+5 piercing 1d6 acid), where its text reads as +7" in remarks
    assert "slashing from attacks that are not magical" in remarks


def test_what_a_foundry_actor_lacks_or_adds_is_named():
    actor = copy.deepcopy(samples.FOUNDRY)
    actor["system"]["abilities"]["int"]["value"] = None
    actor["items"].append(samples.item("Mind Spike", "psionics.power"))
    remarks = "\n".join(read(actor).remarks)
    assert "no score was read for Int" in remarks
    assert "Mind Spike is not read" in remarks


@pytest.mark.parametrize("game", ["lancer", "mneme"])
@pytest.mark.parametrize(
    ("form", "called"),
    [("2014", "a stat block"), ("foundry", "a Foundry 5E actor"), ("improved initiative", "Improved Initiative")],
)
def test_another_game_refuses_them_by_name(importing, game, form, called):
    refusal = Table(game).refusal(importing(EVERY_FORMAT[form], "tyrant.txt"))
    assert called in refusal
    assert "for 5E. It cannot go into" in refusal


def test_a_pack_that_extends_5e_takes_them():
    pack = replace(SHELF.pack("dnd5e"), id="gritty", extends="dnd5e")
    assert reader.read("file", samples.TEXT_2014.encode(), pack, {}).arrivals[0].values["hp"] == 85


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("a.md", "```statblock\nname: Newt\nac: 12\nhp: 4\n```", "an Obsidian note"),
        ("a.txt", "---\nname: Newt\nac: 12\nhp: 4\n---\nA newt.", "an Obsidian note"),
        ("a.md", "# Session 3\nThey met [[Osk]].", "an Obsidian note"),
        ("a.md", "# Session 3\nThey met a newt.", "a Markdown note"),
        ("a.json", {"monster": [{"name": "Newt", "source": "X", "ac": [12], "hp": {"average": 4}}]}, "5etools"),
        ("a.xml", '<?xml version="1.0"?>\n<compendium version="5"><monster/></compendium>', "Fight Club"),
        ("a.json", samples.FOUNDRY | {"_stats": {"systemId": "pf2e"}}, "a Foundry actor of the pf2e system"),
        ("a.json", samples.FOUNDRY | {"type": "vehicle"}, "a Foundry 5E vehicle"),
        ("a.json", samples.FOUNDRY["items"][2], "a Foundry item"),
        ("a.json", traveller(), "a Twodsix actor, for Mneme"),
        ("a.json", {"schema_version": 3, "character": {"name": "Wren", "attribs": []}}, "Roll20"),
        ("a.json", {"data": {"name": "Wren", "baseHitPoints": 8, "stats": []}}, "D&D Beyond"),
        ("a.json", {"results": [{"index": "newt", "name": "Newt", "url": "/newt"}]}, "an index of names"),
        ("a.json", {"Name": "Ambush", "Combatants": []}, "an Improved Initiative encounter"),
        ("a.json", {"Spells.s": {"Name": "Spark"}}, "holds no creature or character"),
        ("a.pdf", b"%PDF-1.7\n", "a PDF"),
        ("a.docx", zipped({"word/document.xml": "<w/>"}), "a Word document"),
        ("a.txt", "Newt\nAC 16; Fort +5, Ref +8, Will +3\nHP 20", "Pathfinder"),
        ("a.txt", samples.TEXT_2014.removeprefix("Bog Tyrant\n"), "without a name"),
        ("a.txt", f"Actions\nBite. {samples.BITE}", "part of a 5E stat block"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 30 else "",
)
def test_anything_else_is_refused_by_its_name(importing, name, content, called):
    assert called in Table("dnd5e").refusal(importing(content, name))


@pytest.mark.parametrize(
    "roster", ["Name,AC,HP\nNewt,12,4\n", "Name\tArmor Class\tHit Points\nNewt\t12\t4\n", "Name;HP\nNewt;4\nAC 5;3\n"]
)
def test_a_roster_is_not_taken_for_a_stat_block(roster):
    assert read(roster).columns


@pytest.mark.parametrize("scrap", [" ", "(", "[[", "*a", "1", "1d", "a, ", "A. ", "\nAC 1", "\n(", "makes one ", "\n<"])
def test_long_text_is_read_or_refused_quickly(scrap):
    filler = scrap * (60_000 // len(scrap))
    contents = [samples.TEXT_2014.replace(place, place + filler) for place in ("Hit: ", "Speed ", "cold", "(+1)")]
    contents += [samples.LABELLED | {key: filler} for key in ("Actions", "Saving Throws", "Hit Points", "Challenge")]
    contents.append(samples.actor("npc", [samples.item("Bite", "weapon", filler)]))
    for content in contents:
        started = time.process_time()
        try:
            assert read(content).arrivals
        except Refusal as fault:
            assert "file" in str(fault)
        assert time.process_time() - started < 5


@pytest.mark.parametrize("seed", range(60))
def test_a_spoiled_stat_block_is_refused_or_can_be_played(seed):
    fuzz.stat_blocks(random.Random(seed))


def test_a_foundry_multiattack_can_link_to_an_attack_whose_name_has_brackets():
    actor = copy.deepcopy(samples.FOUNDRY)
    items = {each["name"]: each for each in actor["items"]}
    items["Bite"]["name"] = "Bite (Bog Form Only)"
    items["Multiattack"]["system"]["description"]["value"] = "<p>It makes two [[/item .bite]]{Bite} attacks.</p>"
    assert read(actor).arrivals[0].values["attacks"] == 2


@pytest.mark.parametrize("between", [",", ";", "\t"])
def test_a_sheet_whose_cells_hold_whole_stat_blocks_is_a_roster(between):
    rows = [
        ("Name", "HP", "Notes"),
        ("Old Mire", "12", f'"{samples.TEXT_2014}"'),
        ("Newt", "3", f'"{samples.TEXT_2024}"'),
    ]
    parcel = read("\n".join(between.join(row) for row in rows), "list.csv")
    assert [(each.name, each.values["hp"]) for each in parcel.arrivals] == [("Old Mire", 12), ("Newt", 3)]
    assert "Bog Tyrant" in parcel.arrivals[0].note
