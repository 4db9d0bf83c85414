"""Finding the names in a pack, or in a stored prompt, that refer to nothing."""

from collections.abc import Collection, Iterator

from tablecompanion.core.base.words import with_choices
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight.perform import CORE_PROCEDURES
from tablecompanion.core.model.declarations import Referent, key_of, walk
from tablecompanion.core.model.state import FREE


def known_names(rules: Rules) -> dict[Referent, Collection[str]]:
    game = rules.pack
    return {
        "value": game.values,
        "kind": game.kinds,
        "track": [track.value for track in game.tracks],
        "condition": game.conditions,
        "category": game.categories,
        "origin": game.origins,
        "damage type": game.damage.types,
        "damage option": [*game.damage.options, "final"],
        "action": game.actions,
        "table": game.tables,
        "roll": game.rolls,
        "slot": game.budget,
        "cost": [*game.costs, FREE],
        "procedure": [*rules.procedures, *CORE_PROCEDURES],
    }


def dangling(rules: Rules, node: object) -> Iterator[str]:
    """Each name in a record, however deep, that refers to nothing."""
    known = known_names(rules)
    for path, record, name, value in walk(node, ""):
        if not value or not isinstance(value, str | tuple | dict):
            continue
        what = key_of(type(record), name).names
        if what is None:
            continue
        used = {value} if isinstance(value, str) else set(value)
        for word in sorted(used - set(known[what])):
            yield f'{path}: no {what} is called "{word}"{with_choices(word, known[what])}'
