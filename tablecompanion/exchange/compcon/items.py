"""A weapon, a system, a frame or a talent as figures, whether it comes from the core book or from a user's file."""

from typing import Literal

from msgspec import Struct

from tablecompanion.core.base.dice import Dice, parse_amount
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import capital, listed
from tablecompanion.core.model.condition_rules import Traits
from tablecompanion.core.model.state import Ability, Rider

FITTED = "@weapon"
"""In `adds_to`: the weapon or mount that the item is fitted to."""

Size = Literal["", "auxiliary", "main", "heavy", "superheavy"]


_BONUS_WORDS = {
    "hp": "{:+g} HP",
    "pilot_hp": "{:+g} HP",
    "pilot_armor": "{:+g} armor",
    "edef": "{:+g} E-Defense",
    "heatcap": "{:+g} heat cap",
    "repcap": "{:+g} Repairs",
    "save": "{:+g} Save Target",
    "limited_bonus": "{:+g} Limited uses",
    "drone_hp": "{:+g} HP for drones",
    "deployable_hp": "{:+g} HP for deployables",
    "cheap_struct": "structure takes 1 Repair",
    "capped_overcharge": "Overcharge tops at 1d6",
    "no_cascade": "its NHPs never cascade",
}


class Figures(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Profile(Figures, frozen=True, kw_only=True):
    """One way to attack with a weapon.

    `reach` is as in `{ range = 10, blast = 1 }`. `tags` hold a number, or 1 for a tag that has none. `damage` can read
    `{grit}`. With `variable`, the attacker picks the type of its first damage, and if it has none calls the amount.
    """

    name: str = ""
    text: str = ""
    damage: str = ""
    reach: dict[str, int] = {}
    tags: dict[str, int | str] = {}
    variable: tuple[str, ...] = ()
    riders: tuple[Rider, ...] = ()
    bonus: int = 0
    attacks: int = 1
    cost: str = ""

    def number(self, tag: str) -> int:
        value = self.tags.get(tag, 0)
        return value if isinstance(value, int) else 0

    def limit(self) -> Dice | None:
        """Its Limited uses, which a few items roll."""
        try:
            dice = parse_amount(str(self.tags.get("limited", 0)))
        except Refusal:
            return None
        return dice if dice.bounds[1] > 0 else None


class WeaponBonus(Figures, frozen=True, kw_only=True):
    """`to` is `damage`, `knockback`, or a kind of reach. Each list that is not empty narrows it to some weapons."""

    to: str
    amount: int
    types: tuple[str, ...] = ()
    sizes: tuple[str, ...] = ()
    damage_types: tuple[str, ...] = ()


class Deployable(Figures, frozen=True, kw_only=True):
    """A drone, a mine or a piece of cover. Without an `hp`, a drone has 5, and anything else 10 for each size."""

    name: str
    drone: bool = False
    count: int = 1
    cost: str = "quick"
    size: float = 0.5
    hp: int | str = 0
    armor: int = 0
    evasion: int = 0
    e_defense: int = 0
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    invisible: bool = False
    text: str = ""
    abilities: tuple[Ability, ...] = ()


class Item(Profile, frozen=True, kw_only=True):
    """With a `type`, it is a weapon, which attacks by its own figures or by each of its `profiles`.

    Its `abilities` and `deploys` share its Limited uses, but for those with uses of their own and the `unlimited`.
    `stats` are a frame's. `bonuses` add to statistics, and `replaces` swaps their bases. One that `fits` is a mod or a
    mount's bonus: its `tags`, `riders` and `weapon_bonuses` go only to the weapons that it is fitted to. `parts` are a
    frame's traits and core system, or a talent's ranks. The abilities of a `core_power` spend the core power.
    """

    type: str = ""
    size: Size = ""
    profiles: tuple[Profile, ...] = ()
    abilities: tuple[Ability, ...] = ()
    unlimited: tuple[str, ...] = ()
    deploys: tuple[Deployable, ...] = ()
    stats: dict[str, float] = {}
    bonuses: dict[str, float] = {}
    replaces: dict[str, float] = {}
    weapon_bonuses: tuple[WeaponBonus, ...] = ()
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    rules: Traits | None = None
    cues: tuple[str, ...] = ()
    fits: bool = False
    core_power: bool = False
    parts: "tuple[Item, ...]" = ()

    def in_words(self) -> str:
        """What it always gives its owner, or the weapons that it is fitted to."""
        said = [_BONUS_WORDS.get(key, "{:+g} " + key.replace("_", " ")).format(n) for key, n in self.bonuses.items()]
        said += [f"{key.removeprefix('pilot_')} {number:g}" for key, number in self.replaces.items()]
        said += [f"{each.amount:+} {each.to}" for each in self.weapon_bonuses]
        said += [f"its weapon is {tag}" for tag in self.tags if self.fits and tag != "limited"]
        said += [f"resists {each}" for each in self.resist] + [f"immune to {each}" for each in self.immune]
        return f"{capital(listed(said))}." if said else ""
