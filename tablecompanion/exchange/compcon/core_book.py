"""The core book's numbers. A version 2 export names its frame and gear, and holds none of their statistics."""

STAND_IN = "mf_standard_pattern_i_everest"
NO_GRIT_IN_HP = ("mf_emperor",)

_STATS = ("size", "hp", "armor", "evasion", "edef", "heatcap", "speed", "repcap", "sensor_range", "tech_attack", "save")
_FRAMES = {
    "standard_pattern_i_everest": (1, 10, 0, 8, 8, 6, 4, 5, 10, 0, 10),
    "blackbeard": (1, 12, 1, 8, 6, 4, 5, 5, 5, -2, 10),
    "drake": (2, 8, 3, 6, 6, 5, 3, 5, 10, 0, 10),
    "lancaster": (2, 6, 1, 8, 8, 6, 6, 10, 8, 1, 10),
    "nelson": (1, 8, 0, 11, 7, 6, 5, 5, 5, 0, 10),
    "raleigh": (1, 10, 1, 8, 7, 5, 4, 5, 10, -1, 10),
    "tortuga": (2, 8, 2, 6, 10, 6, 3, 6, 15, 1, 10),
    "vlad": (1, 8, 2, 8, 8, 6, 4, 4, 5, -2, 11),
    "black_witch": (1, 6, 1, 10, 12, 6, 5, 3, 15, 0, 11),
    "deaths_head": (1, 8, 0, 10, 8, 6, 5, 2, 20, 0, 10),
    "dusk_wing": (0.5, 6, 0, 12, 8, 4, 6, 3, 10, 1, 11),
    "metalmark": (1, 8, 1, 10, 6, 5, 5, 4, 10, 0, 10),
    "monarch": (2, 8, 1, 8, 8, 6, 5, 3, 15, 1, 10),
    "mourning_cloak": (1, 8, 0, 12, 6, 4, 5, 3, 15, 0, 10),
    "swallowtail": (1, 6, 0, 10, 10, 4, 6, 5, 20, 1, 10),
    "balor": (2, 12, 0, 6, 10, 4, 3, 4, 5, 1, 10),
    "goblin": (0.5, 6, 0, 10, 12, 4, 5, 2, 20, 2, 11),
    "gorgon": (2, 12, 0, 8, 12, 5, 4, 3, 8, 1, 12),
    "hydra": (1, 8, 1, 7, 10, 5, 5, 4, 10, 1, 10),
    "manticore": (1, 8, 2, 6, 10, 7, 3, 3, 10, 1, 10),
    "minotaur": (1, 12, 0, 8, 10, 5, 4, 4, 8, 1, 11),
    "pegasus": (1, 8, 0, 8, 10, 6, 4, 3, 10, 1, 10),
    "barbarossa": (3, 10, 2, 6, 6, 8, 2, 4, 10, -2, 10),
    "genghis": (1, 6, 3, 6, 8, 10, 3, 4, 5, -2, 10),
    "iskander": (2, 8, 1, 8, 10, 7, 3, 3, 15, 1, 12),
    "napoleon": (0.5, 6, 2, 8, 8, 8, 4, 3, 5, 0, 11),
    "saladin": (2, 12, 1, 6, 8, 8, 3, 4, 10, 0, 10),
    "sherman": (1, 10, 1, 7, 8, 8, 3, 4, 10, -1, 10),
    "tokugawa": (1, 8, 1, 8, 6, 8, 4, 4, 10, -1, 11),
}
_BONUSES = {
    "cb_reinforced_frame": {"hp": 5},
    "ms_personalizations": {"hp": 2},
    "cb_sloped_plating": {"armor": 1},
    "cb_full_subjectivity_sync": {"evasion": 2},
    "cb_the_lesson_of_disbelief": {"edef": 2},
    "cb_the_lesson_of_the_open_door": {"save": 2},
    "cb_superior_by_design": {"heatcap": 2},
    "cb_fomorian_frame": {"size": 1},
    "reserve_extra_repairs": {"repcap": 2},
}
_SUIT_STATS = ("pilot_hp", "pilot_armor", "pilot_evasion", "pilot_edef", "pilot_speed")
_ADDED_BY_A_SUIT = ("pilot_hp", "pilot_armor")
"""A hardsuit's other numbers replace the pilot's."""
_HARDSUITS = {
    "light": (3, 0, 10, 10, 4),
    "assault": (3, 1, 8, 8, 4),
    "heavy": (3, 2, 6, 8, 3),
    "mobility": (0, 0, 10, 10, 5),
    "stealth": (0, 0, 8, 8, 4),
}


def entry(key: str) -> dict[str, object] | None:
    """An item in the shape that a content pack would give it."""
    if numbers := _FRAMES.get(key.removeprefix("mf_")):
        return {"stats": dict(zip(_STATS, numbers, strict=True))}
    if suit := _HARDSUITS.get(key.removeprefix("pg_").removesuffix("_hardsuit")):
        stats = zip(_SUIT_STATS, suit, strict=True)
        return {"bonuses": [{"id": stat, "val": val, "replace": stat not in _ADDED_BY_A_SUIT} for stat, val in stats]}
    if bonuses := _BONUSES.get(key):
        return {"bonuses": [{"id": stat, "val": val} for stat, val in bonuses.items()]}
    return None
