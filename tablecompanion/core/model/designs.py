"""What a combatant can be built from: a class, the templates laid over it, and the parts of both.

A pack ships some, and a campaign keeps those that were imported, so these are part of the campaign format.
"""

from tablecompanion.core.model.condition_rules import Traits
from tablecompanion.core.model.state import Ability, Stored, Value


class Part(Stored, frozen=True, forbid_unknown_fields=True):
    """A weapon, a system or a trait, at one tier. `kind` is its heading in a stat block.

    It changes values by `add`, then `set`. `gain` adds words to a list, such as resistances. `cues` and `rules` are as
    a `Feature` has them. `remarks` say what its source holds that the app does not apply.
    """

    name: str
    kind: str = "Traits"
    optional: bool = False
    system: bool = False
    text: str = ""
    cues: tuple[str, ...] = ()
    add: dict[str, float] = {}
    set: dict[str, Value] = {}
    gain: dict[str, tuple[str, ...]] = {}
    rules: Traits | None = None
    abilities: tuple[Ability, ...] = ()
    remarks: tuple[str, ...] = ()


class Tier(Stored, frozen=True, forbid_unknown_fields=True):
    values: dict[str, Value] = {}
    parts: tuple[Part, ...] = ()


class Design(Stored, frozen=True, forbid_unknown_fields=True):
    """A class, or a `template`. One with a single tier is the same at every tier.

    `name` is fit for the players, `title` is what its source calls it if that differs, and `source` names that source.
    """

    name: str
    tiers: tuple[Tier, ...]
    kind: str = ""
    template: bool = False
    title: str = ""
    source: str = ""
    role: str = ""
    text: str = ""
    filters: dict[str, str] = {}  # What a search can be narrowed by, such as its Type.
    plain_name: str = ""  # The family of which it is the ordinary member, as a search ranks it.

    def at(self, tier: int) -> Tier:
        return self.tiers[min(tier, len(self.tiers)) - 1]


class ReadyMade(Stored, frozen=True, forbid_unknown_fields=True):
    """An ability that anyone can be given, such as a spell or a weapon. `group` is its heading in the list.

    `at_level` holds it as it is from each level on. Its damage and healing can read `{modifier}`.
    `fitting` is the one of the pack's `fittings` that works out the taker's numbers.
    """

    ability: Ability
    group: str = ""
    at_level: dict[int, Ability] = {}
    fitting: str = ""
