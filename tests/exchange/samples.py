"""Look-alikes of the files that GMs import."""

import io
import json
import zipfile
from xml.sax.saxutils import escape


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, str | bytes) else json.dumps(content))
    return data.getvalue()


def xlsx(rows, first_row=1):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    body = "".join(
        f'<row r="{n}">{"".join(cell(f"{chr(65 + at)}{n}", each) for at, each in enumerate(row))}</row>'
        for n, row in enumerate(rows, first_row)
    )
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="r1" Type="{}/{}" Target="{}"/></Relationships>'.format
    sheets = '<sheets><sheet name="Foes" sheetId="1" r:id="r1"/></sheets>'
    return zipped(
        {
            "_rels/.rels": link(links, "officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{links}">{sheets}</workbook>',
            "xl/_rels/workbook.xml.rels": link(links, "worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{body}</sheetData></worksheet>",
        }
    )


def ods(rows, repeats=1):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    def row(cells, times):
        padding = '<table:table-cell table:number-columns-repeated="1000"/>'
        return f'<table:table-row table:number-rows-repeated="{times}">{cells}{padding}</table:table-row>'

    body = "".join(row("".join(map(cell, each)), repeats) for each in rows) + row("", 1_000_000)
    table = f'<table:table table:name="Foes">{body}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )


def pilot_v2(frame="mf_drake", **mech):
    loadout = {
        "systems": [{"id": "ms_personalizations"}],
        "mounts": [{"slots": [{"weapon": {"id": "mw_needle"}}, {"weapon": None}]}],
    }
    return {
        "id": "p1",
        "callsign": "Heron",
        "name": "The pilot",
        "level": 3,
        "mechSkills": [3, 3, 1, 2],
        "core_bonuses": ["cb_sloped_plating"],
        "talents": [{"id": "t_steady_hands", "rank": 2}],
        "state": {"active_mech_id": "m2"},
        "loadout": {"armor": [None, {"id": "pg_heavy_hardsuit"}]},
        "mechs": [
            {"id": "m1", "name": "Spare", "frame": "mf_goblin"},
            {"id": "m2", "name": "Wall", "frame": frame, "loadouts": [loadout], "current_core_energy": 1, **mech},
        ],
    }


FRAME = {
    "id": "mf_kestrel",
    "name": "Kestrel",
    "mechtype": ["Striker"],
    "stats": {"size": 0.5, "hp": 7, "armor": 0, "evasion": 11, "edef": 9, "heatcap": 5, "speed": 6, "save": 10},
    "traits": [{"name": "Light bones", "description": "<b>Quick</b>", "bonuses": [{"id": "speed", "val": 1}]}],
}
CARBINE = {
    "id": "npcf_carbine",
    "name": "Carbine",
    "type": "Weapon",
    "weapon_type": "Main Rifle",
    "attack_bonus": [1, 2, 3],
    "accuracy": [0, 1, 1],
    "damage": [{"type": "Energy", "damage": [3, 4, 5]}],
    "range": [{"type": "Range", "val": 10}],
    "tags": [{"id": "tg_ap"}, {"id": "tg_reliable", "val": "{1/2/3}"}],
}
SIDESTEP = {
    "id": "npcf_sidestep",
    "name": "Sidestep",
    "type": "Reaction",
    "trigger": "It is missed.",
    "effect": "<p>It moves <b>{2/3/4}</b> &amp; hides.</p><script>alert(1)</script><img src='portrait.png'>",
    "tags": [{"id": "tg_recharge", "val": 5}],
    "bonus": {"evade": 1},
}
WARDEN = {
    "id": "npcc_warden",
    "name": "WARDEN",
    "role": "defender",
    "stats": {"hp": [10, 12, 14], "evade": [8, 9, 10], "edef": 8, "heatcap": 6, "size": [[1, 2], [1, 2], [2]]},
    "base_features": ["npcf_carbine", "npcf_sidestep"],
}
LCP = {
    "lcp_manifest.json": {"name": "Birds", "author": "The tests", "version": "1"},
    "frames.json": [FRAME],
    "weapons.json": [
        {"id": "mw_needle", "name": "Needle", "type": "Melee", "damage": [{"type": "Kinetic", "val": "1d3+1"}]}
    ],
    "npc_classes.json": [WARDEN],
    "npc_features.json": [CARBINE, SIDESTEP],
    "tags.json": [],
}
NPC_V2 = {
    "id": "n1",
    "name": "Gatekeeper",
    "class": "npcc_warden",
    "tier": 2,
    "side": "Enemy",
    "templates": ["npct_ultra"],
    "items": [{"itemID": "npcf_carbine", "tier": 2}, {"itemID": "npcf_sidestep", "tier": 2}],
    "stats": {"hp": 12, "structure": 1, "stress": 1, "activations": 1, "evade": 9, "edef": 8, "heatcap": 6, "speed": 4}
    | {"bonuses": {"hp": 5, "structure": 3, "stress": 3, "activations": 1}, "overrides": {"hp": 0, "edef": 14}},
    "currentStats": {"hp": 11, "structure": 3, "stress": 4, "heatcap": 2, "speed": 0},
    "conditions": ["LOCK ON", "SLOW", "CURSED"],
    "resistances": ["Energy"],
    "note": "<p>Guards the <i>gate</i></p>",
}
NPC_V3 = {
    "npcType": "unit",
    "id": "n3",
    "name": "Hulk",
    "tier": 3,
    "class": {"id": "npcc_warden", "data": WARDEN},
    "features": [
        {"id": "a", "data": {"name": "Plating", "type": "Trait", "bonuses": [{"id": "hp", "val": "2/4/6"}]}},
        {"id": "b", "data": {"name": "Odd", "type": "Trait", "bonuses": [{"id": "armor", "val": "{tier}+1"}]}},
        {"id": "npcf_carbine", "data": CARBINE},
    ],
    "combat_data": {
        "stats": {
            "max": {"hp": 16, "structure": 1, "stress": 1, "heatcap": 8, "agi": -1, "saveTarget": 14},
            "current": {"hp": 16, "structure": 1, "stress": 1, "heatcap": 3},
        },
        "statuses": [{"status": "prone", "expires": "end_turn_self"}],
        "resistances": [{"type": "burn", "condition": "immunity"}],
    },
}


def traveller(**system):
    scores = {"strength": 9, "dexterity": 10, "endurance": 5, "stamina": 3, "lifeblood": 6}
    rifle = {"damage": "3d6-1", "associatedSkillName": "Gun Combat", "armorPiercing": 2, "damageType": "ballistic"}
    return {
        "_id": "a1",
        "name": "Scout",
        "type": "traveller",
        "_stats": {"systemId": "twodsix"},
        "system": {"characteristics": {k: {"value": v, "damage": int(k == "endurance")} for k, v in scores.items()}}
        | system,
        "items": [
            {"name": "Gun Combat", "type": "skills", "system": {"value": 2}},
            {"name": "Medicine", "type": "skills", "system": {"value": 1}},
            {"name": "Vest", "type": "armor", "system": {"armor": "4", "equipped": "equipped"}},
            {"name": "Plate", "type": "armor", "system": {"armor": 9, "equipped": "backpack"}},
            {"name": "Rifle", "type": "weapon", "system": rifle},
        ],
    }


def core_pilot(*mounts, frame="mf_standard_pattern_i_everest", systems=(), mech=None, callsign="Kite", **pilot):
    """A version 2 sheet at level 0 with no skills. A mount is a list of weapons, and each is an id or a whole entry."""

    def entries(items):
        return [{"id": each} if isinstance(each, str) else each for each in items]

    def mount(weapons):
        if isinstance(weapons, dict):
            return weapons
        return {"mount_type": "Main", "slots": [{"weapon": each} for each in entries(weapons)]}

    loadout = {"mounts": [mount(each) for each in mounts], "systems": entries(systems)}
    return {
        "id": f"pilot-{callsign}",
        "callsign": callsign,
        "name": "The pilot",
        "level": 0,
        "mechSkills": [0, 0, 0, 0],
        "talents": [],
        "mechs": [{"id": "m1", "name": "Mech", "frame": frame, "loadouts": [loadout], **(mech or {})}],
    } | pilot


PLAYED = {"current_hp": 10, "current_structure": 4, "current_stress": 4, "current_repairs": 5, "current_core_energy": 1}
