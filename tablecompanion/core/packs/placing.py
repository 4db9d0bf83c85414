"""Finding names that a pack has, but that mean nothing where a formula reads them, and so are always 0 there."""

from collections.abc import Iterator

from msgspec import Struct

from tablecompanion.core.base.formula import identifier
from tablecompanion.core.base.readings import names_of
from tablecompanion.core.model import effects
from tablecompanion.core.model.action_specs import Action, DamageType, Rerolling, RollSpec, Row, Table
from tablecompanion.core.model.condition_rules import Condition, DamageChange, RollChange, Trigger, ValueChange
from tablecompanion.core.model.dice_specs import Degree
from tablecompanion.core.model.display import Display
from tablecompanion.core.model.pack import Ban, Field, HealthWord, Pack, ValueSpec
from tablecompanion.core.packs.references import combatants_names, field_names, is_used, names_read

Names = frozenset[str]

_ROLLED = frozenset(("total", "margin", "natural", "shouted", "grade", "goal", "outcome"))
_DAMAGED = frozenset(("taken", "dealt", "largest", "overflow", "critical", "own", "internal", "untracked"))
_OF_A_CONDITION = frozenset(("count", "condition"))
_ALONE = (ValueSpec, ValueChange, HealthWord, DamageType, DamageChange, Display)
"""Records whose formulas are worked out for one combatant, with nothing going on."""


class _Placing:
    def __init__(self, game: Pack) -> None:
        self.game = game
        self.own = frozenset(combatants_names(game))
        self.both = self.own | {"target", "hostile", *(f"target_{name}" for name in self.own)}
        self.dice = frozenset(name for roll in game.rolls.values() for key in roll.dice for name in _names(key))
        self.of_rolls = self.both | field_names(game.roll_options) | {"save"}
        damaged = {f"dealt_{track.value}" for track in game.tracks} | {f"raw_{kind}" for kind in game.damage.types}
        self.at_moment = {
            "damaged": _DAMAGED | set(map(identifier, damaged)) | field_names(game.damage.fields),
            "healed": frozenset(("total",)),
            "enter": frozenset(("foes",)),
            "revived": frozenset(("undone",)),
            "time": frozenset(("waiting", *map(identifier, game.wait_options))),
            "wait": frozenset(map(identifier, game.wait_options)),
        }
        # A table or a roll can be called for from anywhere, and is handed whatever could be read there.
        options = [field_names(action.options) for action in game.actions.values()]
        self.handed_on = self.of_rolls.union(_OF_A_CONDITION, *options, *self.at_moment.values()) - {"total"}

    def within(self, record: Struct, key: str, around: Names) -> Names:
        """What can be read in one of a record's keys, given what can be read around the record."""
        match record:
            case Pack() if key in ("resolution", "each_round"):
                return frozenset(field_names(self.game.scene_values))
            case Pack():
                return self.own if key == "idle_when" else self.both
            case Condition() if key in ("holds_when", "because", "turns"):
                return self.own
            case Condition() if key == "gives":
                return around | _OF_A_CONDITION
            case ValueChange():
                return self.own | {"count"}
            case RollChange():
                return self.handed_on | {"at_source"}
            case Ban():
                return self.both | {"count", "at_source"}
            case Trigger():
                return self.both | _OF_A_CONDITION | self.at_moment.get(record.on, frozenset())
            case Action():
                return self.of_rolls | field_names(record.options)
            case Table():
                return self.handed_on | _ROLLED if key in ("dice", "text", "attempts") else self.handed_on
            case RollSpec():
                return self._in_a_roll(record, key)
            case Degree() if key == "text":
                return self.handed_on | {"edge"}
            case Degree() if key == "effects":
                return around - {"edge"}
            case Row() | effects.Test() if key in ("effects", "success", "failure"):
                return around | _ROLLED | self.dice
            case Rerolling():
                return around | {"count"}
        if isinstance(record, _ALONE):
            return self.own
        return self.handed_on if isinstance(record, Field) else around

    def _in_a_roll(self, roll: RollSpec, key: str) -> Names:
        own_dice = {name for each in roll.dice for name in _names(each)}
        if key == "grade" and roll.results:
            return self.handed_on | {"score", "defence"}
        if key == "grade":
            return self.handed_on | own_dice | {"edge", "total", "margin", "natural", "goal"}
        if key in ("dice", "total"):
            return self.handed_on | {"edge"} | (own_dice if key == "total" else set())
        if key in ("degrees", "success", "failure"):
            return self.handed_on | own_dice | _ROLLED | ({"edge"} if key == "degrees" else set())
        return self.handed_on

    def faults(self, node: object, path: str, around: Names) -> Iterator[str]:
        if isinstance(node, dict):
            for key, child in node.items():
                yield from self.faults(child, f"{path}.{key}", around)
        elif isinstance(node, tuple):
            for index, child in enumerate(node):
                yield from self.faults(child, f"{path}[{index}]", around)
        elif isinstance(node, Struct):
            for key in node.__struct_fields__:
                if (value := getattr(node, key)) and is_used(node, key):
                    yield from self._faults_in_key(node, key, value, f"{path}.{key}", self.within(node, key, around))

    def _faults_in_key(self, record: Struct, key: str, value: object, path: str, readable: Names) -> Iterator[str]:
        if not isinstance(value, str):
            yield from self.faults(value, path, readable)
            return
        for name in sorted(names_read(self.game, type(record), key, value) - readable):
            yield f'{path.removeprefix(".")}: "{name}" means nothing here. {self._reason(name, record)}'

    def _reason(self, name: str, record: Struct) -> str:
        if name in _ROLLED | self.dice:
            advice = " To choose by it, give the roll degrees" if isinstance(record, Row | RollSpec) else ""
            return f"This is worked out before the dice fall.{advice}".removesuffix(".")
        if name in self.own:
            return "This belongs to no combatant, so it can read only the scene's values"
        if name in self.both:
            return "There is no other party here"
        return "The pack reference says where each name can be read"


def _names(pool: str) -> list[str]:
    return names_of(identifier(pool))


def misplaced_names(game: Pack) -> Iterator[str]:
    """For a pack whose formulas can all be read. Each fault begins with the path of its key."""
    return _Placing(game).faults(game, "", frozenset())
