"""The tables of a pack that describe a combatant's numbers. `declarations` explains how keys are declared."""

from typing import Annotated, Literal

from tablecompanion.core.model.declarations import (
    ConditionId,
    FormulaText,
    Key,
    KindIds,
    Sentence,
    Spec,
    ValueId,
    ValueIds,
)
from tablecompanion.core.model.state import Value

Colour = Literal["red", "orange", "amber", "green", "teal", "blue", "purple", "grey"]
Settings = Annotated[dict[str, Value], Key(names="value")]


class _FieldSwitches(Spec, frozen=True, kw_only=True):
    """Keyword-only, so that they do not shift the arguments of `ValueSpec`."""

    shared: bool = False
    """For a roll's option: it keeps its setting from one roller to the next, as a save's DC does. Example: `true`"""
    per_target: bool = False
    """For a roll's option: each target has its own setting, as with cover. Example: `true`"""
    of_weapon: bool = False
    """For a roll's option: it is a weapon's own. The ability form has it, and the sheet keeps it under **More
    options**. Example: `true`"""
    private: bool = False
    """**Secrecy.** For an action's option: players are not shown the number that the action's roll must meet.
    Example: `true`"""
    sealed: Literal["", "roller", "target"] = ""
    """For a roll's option that is a number: that party's player enters it in secret on a phone, and both parties'
    are revealed together. Example: `"target"`"""
    from_note: ConditionId = ""
    """For an action's option that is a number: it starts as the last number in the note on this condition of the
    actor's, such as "escape DC 14". With no such note, it starts as its `default`. Example: `"grappled"`"""


class Field(_FieldSwitches, frozen=True):
    """Something that the GM fills in: an option of an action, of a roll or of damage. Formulas read it by its id."""

    name: str
    """Its label. Example: `"Cover"`"""
    text: str = ""
    """Its tooltip. Example: `"What the target is behind"`"""
    type: Literal["number", "fraction", "flag", "choice", "words", "condition", "dice", "text"] = "number"
    """What it holds: a whole `number`, a `fraction`, a yes-or-no `flag`, one `choice`, any number of `words` from
    its choices, a `condition`, `dice` such as 2d6, or any `text`. Example: `"choice"`"""
    default: Value = 0
    """What it starts as. A `flag` takes 0 or 1, a `choice` needs one of its choices, and `words` need a list.
    Example: `10`"""
    low: int = 0
    """The lowest number that it takes. Example: `-5`"""
    high: int = 999_999
    """The highest number that it takes. Example: `20`"""
    choices: tuple[str, ...] = ()
    """For `choice` and `words`: the ids to pick from. Example: `["none", "half", "full"]`"""
    labels: tuple[str, ...] = ()
    """What the screen calls each of the `choices`, in order. Example: `["None", "Half cover", "Full cover"]`"""
    scores: tuple[float, ...] = ()
    """The number that formulas read for each of the `choices`, in order. Example: `[0, 2, 5]`"""
    tags: tuple[str, ...] = ()
    """A roll's option is offered on rolls with any of these. For `words` and `condition`, conditions with any of
    these become choices, and the tag `damage-types` adds the damage types. Example: `["attack"]`"""
    optional: bool = False
    """It can be left blank, and such a value starts blank. Formulas read `has_<id>` to tell. Example: `true`"""
    value: str = ""
    """For a roll's option: it shows and sets this value of the roller's, or with `target_` in front, of the other
    party's. The setting stays after the roll. Example: `"target_cover"`"""
    when: FormulaText = ""
    """For an option of a roll, or of one of the game's `rests`: the window shows it only while this is true.
    Example: `"target_prone"`"""


class ValueSpec(Field, frozen=True):
    """A number, or another fact, that each combatant or the scene has."""

    short: str = ""
    """A shorter name, for cards. Example: `"Spd"`"""
    group: str = ""
    """Its heading in a combatant's form. Keep the values of one group together. Example: `"Defences"`"""
    maximum: ValueId = ""
    """The value that is its upper limit. A new combatant that is given just one of the two gets both.
    Example: `"hp_max"`"""
    formula: FormulaText = ""
    """Works it out from the values above it, as conditions leave them. The GM cannot set it, unless it is
    `optional`: the formula then fills the blank. Example: `"10 + agility"`"""
    kinds: KindIds = ()
    """The only kinds whose cards and forms show it. With none, all do. Example: `["hero"]`"""
    of: Literal["combatant", "scene", "either"] = "combatant"
    """Who has it: each `combatant`, or the `scene` for everyone. With `either`, the scene's holds unless a
    combatant has its own. Example: `"scene"`"""
    shows: Sentence = ""
    """What a card shows in place of the bare number. Example: `"{speed} m"`"""
    hidden: bool = False
    """It is the rules' own bookkeeping: forms leave it out, and a fresh copy of a combatant resets it.
    Example: `true`"""
    advanced: bool = False
    """It is set during play, so the form for adding or editing a combatant leaves it out, and importing the
    combatant again keeps it. Example: `true`"""
    quiet: bool = False
    """Among the `defences` or `supplies`, it is left off a card while it is 0, or a choice whose score is 0.
    Example: `true`"""
    spreads: ValueIds = ()
    """Makes it a code that is not stored: each character sets one of these values, in order. The last is optional,
    and follows a dash, as in `79-4`. Example: `["strength", "agility", "magic"]`"""
    alphabet: str = ""
    """With `spreads`: the characters that stand for 0, 1, 2 and so on. Example: `"0123456789ABCDEF"`"""
    rolled_from: ValueId = ""
    """A value of the type `dice`. When combatants are added, the GM can have those dice rolled for this one.
    Example: `"hit_dice"`"""
    signed: bool = False
    """It is a bonus, so a stat block prints it with its sign, even at 0. Example: `true`"""

    @property
    def start(self) -> Value:
        return None if self.optional else self.default

    @property
    def settable(self) -> bool:
        return self.optional or not self.formula


class Track(Spec, frozen=True):
    """A bar on a card. Damage lands on a track."""

    value: ValueId
    """The value that the bar shows. Example: `"hp"`"""
    limit: ValueId
    """The value that is the bar's full length. While it is 0, there is no bar. Example: `"hp_max"`"""
    colour: Colour = "green"
    """The bar's colour. Example: `"red"`"""
    fills: bool = False
    """Damage counts up from 0, and can pass the limit. Otherwise it counts down, and stops at 0. Example: `true`"""
    pips: ValueId = ""
    """A value drawn as pips beside the bar, out of its own `maximum`. Example: `"lives"`"""
    ticks: ValueIds = ()
    """Values that are marked on the bar as thresholds. Example: `["wound_threshold"]`"""


class HealthWord(Spec, frozen=True):
    """A word that players see in place of a bar. The first in the list that fits is shown."""

    word: str
    """The word. Example: `"Bloodied"`"""
    when: FormulaText = ""
    """It fits while this is true. Without this, it always fits. Example: `"hp <= hp_max // 2"`"""
    peril: Literal[0, 1, 2] = 0
    """How much trouble it tells of. The player display colours 1 as a warning and 2 as an alarm. Example: `2`"""


class Template(Spec, frozen=True):
    """An adjustment that the GM can lay over a combatant, and take off again."""

    name: str
    """Its name. Example: `"Elite"`"""
    kinds: KindIds = ()
    """The only kinds that can take it. With none, all can. Example: `["monster"]`"""
    add: Annotated[dict[str, int], Key(names="value")] = {}
    """Amounts to add to values. Example: `{ hp = 10 }`"""
    set: Settings = {}
    """Values to replace, after `add`. Example: `{ turns = 2 }`"""

    text: str = ""
    """What it does, for the builder and the stat block. Example: `"It acts twice in a round."`"""

    excludes: tuple[str, ...] = ()
    """The ids of templates that the builder unticks when this one is ticked. Example: `["minion"]`"""
