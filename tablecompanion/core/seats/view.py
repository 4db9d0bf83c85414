"""What a seat is shown beyond the player view: its own characters, what they can do, and what they owe."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived import order, secrets, turn_orders
from tablecompanion.core.derived.abilities import is_attack
from tablecompanion.core.derived.budget import (
    allowances,
    cost_of_ability,
    cost_of_action,
    is_counted,
    is_used_up,
    slots_of,
)
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.answers import takes_total
from tablecompanion.core.model.pack import Colour, Field, Pack
from tablecompanion.core.model.state import FREE, Combatant, Cue, Encounter, Prompt, Value
from tablecompanion.core.seats import offers
from tablecompanion.core.views.card_parts import Token
from tablecompanion.core.views.cards import defences_of, supplies_of, token_of
from tablecompanion.core.views.deeds import Deed, put_forward
from tablecompanion.core.views.plans import most_targets
from tablecompanion.core.views.player_cards import card_for_players
from tablecompanion.core.views.player_parts import Ask, PlayerCard
from tablecompanion.core.views.stat_block import numbers_of

MOST_FORWARD = 8


class Setting(Struct, frozen=True):
    key: str
    name: str
    type: str
    value: Value
    text: str = ""
    low: int = 0
    high: int = 0
    choices: tuple[tuple[str, str], ...] = ()


class Offer(Struct, frozen=True):
    """`forward` ones are listed first, and the rest behind More. `most` targets is None for any number."""

    name: str
    group: str
    aside: str
    text: str
    barred: str
    forward: bool
    least: int
    most: int | None
    settings: tuple[Setting, ...]
    for_friends: bool


class Character(Struct, frozen=True):
    """`clearable` are the ids of the conditions that were given to it."""

    name: str
    card: PlayerCard
    defences: str
    budget: str
    numbers: tuple[tuple[str, str], ...]
    features: tuple[tuple[str, str], ...]
    deeds: tuple[Offer, ...]
    reactions: tuple[str, ...]
    clearable: tuple[str, ...]
    can_take_turn: bool
    can_end_turn: bool


class Owed(Struct, frozen=True):
    """It takes a `total`, the faces of `count` dice, a list of totals, or one of its `options`.

    `highest` is the highest face of any of those dice.
    """

    token: str
    ask: Ask
    takes: Literal["total", "faces", "totals", "choice"]
    count: int = 0
    options: tuple[tuple[str, str], ...] = ()
    sent: bool = False
    highest: int = 0


class Target(Struct, frozen=True):
    name: str
    colour: Colour
    health: str
    out: bool
    friend: bool


class SeatView(Struct, frozen=True):
    characters: tuple[Character, ...] = ()
    prompts: tuple[Owed, ...] = ()
    targets: tuple[Target, ...] = ()
    conditions: tuple[tuple[str, str], ...] = ()
    damage_types: tuple[str, ...] = ()


class Entry(Struct, frozen=True):
    """A page of the reference."""

    name: str
    group: str
    text: str
    token: Token | None = None


def seat_view(
    rules: Rules, encounter: Encounter, public: Encounter, own: list[Combatant], prompts: dict[str, Prompt]
) -> SeatView:
    """`prompts` are its own, by their tokens."""
    pack, sides = rules.pack, {each.side for each in own}
    with_numbers = replace(public, health=public.health | dict.fromkeys(sides, "numbers"))
    return SeatView(
        characters=tuple(_character(rules, encounter, with_numbers, each) for each in own),
        prompts=tuple(_owed(encounter, public, token, prompt) for token, prompt in prompts.items()),
        targets=tuple(_target(rules, public, each, sides) for each in targets_in(public, sides)),
        conditions=tuple((key, pack.conditions[key].name) for key in givable(pack)),
        damage_types=tuple(pack.damage.types),
    )


def targets_in(public: Encounter, sides: set[str]) -> list[Combatant]:
    """Foes come first. Those who are out are left out, but for friends, who may yet be helped."""
    wanted = (each for each in public.combatants if not each.out or each.side in sides)
    return sorted(wanted, key=lambda each: each.side in sides)


def givable(pack: Pack) -> list[str]:
    """Those that are drawn as pips are the rules' own count."""
    counted = {row.condition for row in pack.display.pips}
    return [key for key in pack.givable if not pack.conditions[key].off and key not in counted]


def _target(rules: Rules, public: Encounter, combatant: Combatant, sides: set[str]) -> Target:
    card = card_for_players(rules, public, combatant)
    return Target(combatant.name, card.colour, card.health, card.out, friend=combatant.side in sides)


def can_take_turn(rules: Rules, public: Encounter, combatant: Combatant) -> bool:
    between = public.turn.round and not public.find(public.turn.active)
    free = between and not turn_orders.turn_order(rules.pack).runs_by_itself
    in_its_phase = not rules.pack.phases or (
        public.turn.phase in rules.pack.phases and rules.pack.phases[public.turn.phase].turns
    )
    return bool(free and in_its_phase) and combatant in turn_orders.next_in_line(rules, public)


def is_acting(public: Encounter, combatant: Combatant) -> bool:
    return (order.leader_of(public, combatant) or combatant).id == public.turn.active


def _character(rules: Rules, encounter: Encounter, public: Encounter, combatant: Combatant) -> Character:
    sheet, pack = rules.sheet(combatant), rules.pack
    left = allowances(sheet) if is_counted(pack, encounter, combatant.side) else {}
    budget = (
        f"{each.left} {pack.budget[key].short or pack.budget[key].name}" for key, each in left.items() if each.left > 0
    )
    forward = {each.name for each in put_forward(rules, public, sheet)[:MOST_FORWARD]}
    deeds = offers.deeds_of(rules, public, sheet).values()
    return Character(
        name=combatant.name,
        card=card_for_players(rules, public, combatant),
        defences=" · ".join(f"{each.short} {each.shown}" for each in (*defences_of(sheet), *supplies_of(sheet))),
        budget=" · ".join(budget) if any(not each.barred for each in deeds) else "",
        numbers=() if combatant.player_tracked else numbers_of(sheet),
        features=tuple((each.name, each.text) for each in combatant.features if each.text),
        deeds=tuple(_offer(rules, public, sheet, each, each.name in forward) for each in deeds),
        reactions=tuple(offers.reactions_of(rules, encounter, public, combatant.id)),
        clearable=tuple(key for key, held in sheet.held.items() if held.marks and not held.spec.hidden),
        can_take_turn=can_take_turn(rules, public, combatant),
        can_end_turn=is_acting(public, combatant),
    )


def target_counts(sheet: Sheet, deed: Deed) -> tuple[int, int | None]:
    action = offers.action_of(sheet, deed)
    most = 1 if offers.sealed_by_the_target(sheet.pack, deed.ability) else most_targets(deed.ability, action)
    return int(most != 0 and not (action and action.target == "optional")), most


def _offer(rules: Rules, public: Encounter, sheet: Sheet, deed: Deed, forward: bool) -> Offer:
    least, most = target_counts(sheet, deed)
    return Offer(
        name=deed.name,
        group=deed.group,
        aside=" · ".join(filter(None, (deed.aside, _lacking(public, sheet, deed)))),
        text=deed.text,
        barred=deed.barred,
        forward=forward or deed.own,
        least=least,
        most=most,
        settings=tuple(setting_of(*each) for each in offers.settings_of(rules, public, sheet, deed).items()),
        for_friends=bool(deed.ability and not deed.ability.roll and not deed.ability.damage),
    )


def _lacking(public: Encounter, sheet: Sheet, deed: Deed) -> str:
    """The budget warns, and never refuses."""
    pack, me, action = sheet.pack, sheet.combatant, offers.action_of(sheet, deed)
    if not is_counted(pack, public, me.side):
        return ""
    if action and is_used_up(sheet, deed.action, action):
        return "used this round"
    if deed.ability and (deed.name in me.follow_ups or (me.attacks_paid and is_attack(pack, deed.ability))):
        return ""
    cost = cost_of_ability(sheet, deed.ability) if deed.ability else FREE
    cost = cost_of_action(pack, deed.action, action) if action else cost
    left = allowances(sheet)
    short = (slot for slot, needed in slots_of(pack, cost).items() if needed > left[slot].left)
    return next((f"no {pack.budget[slot].name} left" for slot in short), "")


def setting_of(key: str, field: Field) -> Setting:
    choices = tuple(zip(field.choices, field.labels or map(capital, field.choices), strict=True))
    return Setting(
        key, field.name, field.type, field.default, text=field.text, low=field.low, high=field.high, choices=choices
    )


def way_to_answer(prompt: Prompt) -> Literal["total", "faces", "totals", "choice"]:
    """A die that comes first because of a secret is not known of, so the roll behind it is what is asked for."""
    if prompt.follows and prompt.cue and prompt.cue.veiled and prompt.cue == prompt.follows.cue:
        return way_to_answer(prompt.follows)
    if prompt.cards:
        return "choice"
    if prompt.cue and prompt.cue.faces is not None:
        return "faces" if prompt.cue.faces else "total"
    if prompt.each:
        return "totals"
    if not prompt.dice.pools:
        return "choice"
    return "total" if takes_total(prompt, by_player=True) else "faces"


def faces_asked(prompt: Prompt) -> list[int]:
    """The sides of the dice that the player knows of."""
    return list(prompt.cue.faces) if prompt.cue and prompt.cue.faces else prompt.sides


def _owed(encounter: Encounter, public: Encounter, token: str, prompt: Prompt) -> Owed:
    cue, takes = prompt.cue or Cue("", ""), way_to_answer(prompt)
    roller, target = public.find(prompt.roller or prompt.scope.actor), public.find(prompt.scope.target)
    title = f"{cue.title} {target.name}" if cue.about and target else cue.title
    ask = Ask(roller.name if roller else "", title, cue.dice, cue.needs, cue.reasons, asks=cue.asks)
    options = choices_in(encounter, prompt) if takes == "choice" else {}
    count = {"faces": len(faces_asked(prompt)), "totals": prompt.each}.get(takes, 0)
    highest = max(faces_asked(prompt)) if takes == "faces" else 0
    return Owed(token, ask, takes, count, tuple(options.items()), highest=highest)


def choices_in(encounter: Encounter, prompt: Prompt) -> dict[str, str]:
    """By id, in words that name nobody who is hidden."""
    masks, choices = secrets.disguises(encounter), {card: card for card in prompt.cards}
    for at, option in enumerate(prompt.options):
        label = prompt.cue.choices[at] if prompt.cue and at < len(prompt.cue.choices) else option.label
        for true, public in masks.items():
            label = label.replace(true, public)
        choices[option.id] = label
    return choices


def reference_of(pack: Pack) -> tuple[Entry, ...]:
    conditions = [
        Entry(each.name, pack.categories[each.category].name, f"{each.text} {each.detail}".strip(), token_of(pack, key))
        for key, each in pack.conditions.items()
        if not each.hidden and not each.off
    ]
    actions = (Entry(each.name, "Action", each.text) for each in pack.actions.values())
    notes = (Entry(name, "Notes", "\n".join(paragraphs)) for name, paragraphs in pack.notes.items())
    return (*sorted(conditions, key=lambda each: each.name), *actions, *notes)
