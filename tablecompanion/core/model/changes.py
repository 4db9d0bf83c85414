"""The fields that can be changed by keyword in a working copy, so that mypy catches a misspelt one."""

from typing import TypedDict

from tablecompanion.core.model.objectives import Mission
from tablecompanion.core.model.state import (
    Ability,
    Build,
    Combatant,
    Counter,
    Encounter,
    Feature,
    Health,
    Hit,
    Kept,
    Mark,
    OpenUse,
    OwnAction,
    Place,
    Prompt,
    Turn,
    Value,
)
from tablecompanion.core.model.story import Beat, Tally


class CombatantChanges(TypedDict, total=False):
    id: str
    name: str
    kind: str
    side: str
    values: dict[str, Value]
    marks: tuple[Mark, ...]
    counters: tuple[Counter, ...]
    acted: int
    acts_with: str
    secret: bool
    out: bool
    player_tracked: bool
    note: str
    family: str
    place: Place
    group: str
    actions: dict[str, OwnAction]
    alias: str
    shows_on_turn: bool
    portrait: str
    attacks: tuple[Ability, ...]
    features: tuple[Feature, ...]
    origin: str
    member: str
    arrives: int
    withdrawn: bool
    stopwatches: dict[str, int]
    spent: dict[str, int]
    limited_actions: tuple[str, ...]
    attacks_paid: int
    follow_ups: tuple[str, ...]
    build: Build | None
    carries: tuple[Combatant, ...]
    boss: bool | None


class TurnChanges(TypedDict, total=False):
    round: int
    active: str
    last_side: str
    shown_active: str
    shown_side: str
    phase: str
    initiative: str
    shown_round: int
    shown_acted: dict[str, int]
    place: Place
    shown_marks: dict[str, tuple[Mark, ...]]
    shown_clock: int | None
    grouped: bool
    rolled: bool
    tripped: tuple[str, ...]
    overtaken: tuple[str, ...]


class EncounterChanges(TypedDict, total=False):
    id: str
    game: str
    title: str
    combatants: tuple[Combatant, ...]
    turn: Turn
    clock: int
    prompts: tuple[Prompt, ...]
    counters: tuple[Counter, ...]
    note: str
    auto_roll: tuple[str, ...]
    reversed: tuple[str, ...]
    serial: int
    values: dict[str, Value]
    waiting: int
    health: dict[str, Health]
    reserves: tuple[Combatant, ...]
    finished: bool
    public_title: str
    wait_options: tuple[str, ...]
    resets: int
    uses: tuple[OpenUse, ...]
    hits: tuple[Hit, ...]
    uncounted: tuple[str, ...]
    mission: Mission | None
    rounds_fought: int
    fallen: tuple[str, ...]
    story: tuple[Beat, ...]
    told: int
    tallies: dict[str, Tally]
    spotlight: str
    picture: str


class CampaignChanges(TypedDict, total=False):
    encounters: dict[str, Encounter]
    open: str
    pictures: dict[str, bytes]
    curtain: str
    party: dict[str, Kept]
    library: dict[str, Kept]
    openings: dict[str, Encounter]
    catalogue: dict[str, str]
    house_rules: dict[str, str]
    last_id: str
    designs: dict[str, str]
