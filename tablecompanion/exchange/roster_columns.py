"""What a roster's columns can mean, and which meaning a heading suggests."""

import re
import unicodedata

from tablecompanion.core.model.pack import Pack

SKIP = ""
NOTE = ":note"
NAME = ":name"
SIDE = ":side"
IS_PLAYER = ":is-player"
KIND = ":kind"
COUNT = ":count"
GROUP = ":group"
CONDITIONS = ":conditions"
SECRET = ":secret"
ALIAS = ":alias"
OUT = ":out"
HEALTH_LEFT = ":health-left"
ARRIVES = ":arrives"
"""Any other meaning is the id of one of the pack's values."""

# For each meaning, its name in the preview and the headings that suggest it. A group's name comes from the pack.
_DETAILS = {
    NAME: ("Name", "name character charactername combatant creature monster callsign unit model"),
    SIDE: ("Side", "side team group faction"),
    IS_PLAYER: ("Is a player", "isplayer ispc pc"),
    KIND: ("Kind", "kind type"),
    COUNT: ("How many", "count quantity qty howmany copies"),
    CONDITIONS: ("Conditions", "conditions condition status statuses"),
    SECRET: ("Secret", "secret"),
    ALIAS: ("Name for players", "nameforplayers"),
    OUT: ("Out of play", "out dead"),
    ARRIVES: ("Arrives in round", "arrives arrivesinround"),
    GROUP: ("", "mob composite"),
    NOTE: ("Keep in the note", "note notes comment comments description"),
    SKIP: ("Leave out", ""),
}
_HEALTH = "hp health hitpoints hits"
_HEALTH_NOW = "currenthp currenthealth currenthitpoints hpcurrent curhp"
_HEALTH_MOST = "maxhp hpmax maxhealth maxhitpoints maximumhp"
_SPELLED_OUT = {
    "ac": "armorclass armourclass",
    "armor": "armour",
    "initiative": "init",
    "initiative_bonus": "initbonus initmod initiativemodifier",
    "temp_hp": "temporaryhealth temporaryhitpoints",
    "e_defense": "edefence",
    "evasion": "evade",
    "defend": "defence defense",
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "end": "endurance",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
    "edu": "education",
    "soc": "social socialstanding",
}


def squeezed(words: str) -> str:
    """Without case, accents, punctuation or an aside in brackets."""
    letters = unicodedata.normalize("NFKD", words[:200].casefold())
    return "".join(filter(str.isalnum, re.sub(r"\((?!max|cur).*\)", "", letters)))


def meanings_in(pack: Pack) -> dict[str, str]:
    details = {key: name or pack.group_name for key, (name, _) in _DETAILS.items()}
    if pack.tracks and pack.tracks[0].fills:
        details[HEALTH_LEFT] = "Health left"
    own = {key: spec for key, spec in pack.values.items() if spec.settable and spec.of != "scene" and not spec.hidden}
    return details | {key: spec.name for key, spec in own.items()}


def headings_in(pack: Pack) -> dict[str, str]:
    """The meaning of each known heading, squeezed. A value's id wins over the details, and they over its name."""
    values = [key for key in meanings_in(pack) if key in pack.values]
    known = {word: key for key in values for word in _SPELLED_OUT.get(key, "").split()}
    if pack.tracks:
        track = pack.tracks[0]
        known |= dict.fromkeys(_HEALTH.split(), track.limit if track.fills else track.value)
        known |= dict.fromkeys(_HEALTH_NOW.split(), HEALTH_LEFT if track.fills else track.value)
        known |= dict.fromkeys(_HEALTH_MOST.split(), track.limit)
    known |= {squeezed(name): key for key in values for name in (pack.values[key].short, pack.values[key].name)}
    known |= {word: key for key, (_, words) in _DETAILS.items() for word in words.split()}
    known[squeezed(pack.group_name)] = GROUP
    known |= {squeezed(key): key for key in values}
    return {word: key for word, key in known.items() if word and key in (*values, *_DETAILS, HEALTH_LEFT)}
