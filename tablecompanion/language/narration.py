"""Events and odds in the GM's words."""

import re

from msgspec.structs import replace

from tablecompanion.core.derived import order, turn_orders
from tablecompanion.core.derived.degrees import chances_of
from tablecompanion.core.derived.odds import Odds, chance_to_pass
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight.prompts import dice_words
from tablecompanion.core.model.event_parts import EventKind
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.state import Encounter, Outcome, Prompt
from tablecompanion.core.views.card_parts import Chip
from tablecompanion.core.views.cards import card_of
from tablecompanion.language.wording import wording

# A part in [brackets] is left out unless the event has all of its facts.
_SENTENCES: dict[EventKind, str] = {
    "new": "{title} begins: {game}",
    "retitled": "The encounter is now called {title}",
    "added": "{who} joins the {side}",
    "removed": "{who} leaves the encounter",
    "renamed": "{was} is now called {who}",
    "revealed": "{who} is revealed[ (was {was})]",
    "concealed": "{who} is now secret",
    "noted": "Note changed[ on {who}]",
    "set": "[{who}: ]{value} {old} → {new}",
    "handed-over": "{who}'s player now tracks its numbers",
    "taken-back": "{who}'s numbers are tracked here again",
    "defeated": "{who} is {state}[: {because}]",
    "revived": "{who} is back in play",
    "round": "Round {round}",
    "turn": "{who}'s turn",
    "turn-end": "{who}'s turn ends",
    "nobody": "Nobody is acting. Pick who goes next",
    "waited": "Time passes: {span}[. It is {now}]",
    "over-time": "{who}: {changes}",
    "interrupted": "The wait stops for {cause}, with {left} to go",
    "reordered": "{who} now acts {place}",
    "finished": "The scene ends",
    "gained": "{who} {verb} {condition}[ ×{count}][ with {partner}][ until {until}][: {note}]",
    "already": "{condition} is already on {who}",
    "follows": "{condition} on {who}: {because}",
    "cleared": "{condition} ends on {who}",
    "cleared-all": "{condition} end on {who}",
    "implied": "So {who} is also {condition}",
    "pending": "{who} has {condition}[ ×{count}] pending",
    "pending-count": "Pending {condition} on {who} is now {count}",
    "shifted": "{who}: {condition}[ ×{count}] becomes {box}",
    "aliased": "The players know {who} as {alias}",
    "reserved": "{name} waits as a reinforcement[ for round {round}]",
    "updated": "{who} is brought up to date[: {changes}]",
    "phase": "{phase} phase",
    "initiative": "The initiative is with {side}",
    "result": "[{who}: ]{title}[, {score} against {against}]: {outcome}",
    "repertoire": "{who}: {action} is {change}",
    "expired": "{condition} runs out on {who}",
    "outlasted": "One source of {condition} on {who} runs out; another remains",
    "stays": "{condition} stays on {who}: {why}",
    "recounted": "{condition} on {who} is now {count}",
    "amended": "{condition} on {who} {change}",
    "retimed": "{condition} on {who} now lasts until the {edge} of {who}'s next turn, as {anchor} has left play",
    "damaged": "{who} takes {taken}[: {why}]",
    "damaged-elsewhere": "{who} takes {taken}, which its player tracks[: {why}]",
    "healed": "{who} heals {amount}[ ({wasted} more than it needed)]",
    "did": "{who} uses {action}[ on {target}]",
    "outcome": "{ability}: {results}",
    "rolled": "Rolled {dice}: {total} (dice {faces})",
    "asked": "[{who}: ]{title}[. {detail}]",
    "answered": "[{who}: ]{title}[, {total}][ against {against}][: {outcome}]",
    "auto-failed": "{who}: {title} fails outright: {cause}",
    "skipped": "[{who}: ]{title} skipped",
    "lapsed": "[{who}: ]{title} no longer applies",
    "delegated": "{who}'s player sees to this: {title}",
    "auto-roll": "The app now rolls: {kind}",
    "manual-roll": "The app now asks for: {kind}",
    "counter": "[{who}: ]{name} is {state}",
    "reminder": "{text}",
    "said": "{text}",
    "forced": "Overruled: {cause}",
    "reversed": "Reversed: {what}",
    "unreversed": "Not reversed: {kept}",
}
_PIECE = re.compile(r"\[([^]]*)\]|\{(\w+)\}")
_FACT = re.compile(r"\{(\w+)\}")

NOTICES: tuple[EventKind, ...] = ("reminder", "delegated", "unreversed", "retimed", "nobody", "interrupted")
"""The kinds of event that ask for the GM's attention."""


_AFTER_A_QUESTION = re.compile(r"\?[.:] ")


def words(event: Event) -> str:
    return filled(_SENTENCES[event.kind], event)


def worded(event: Event) -> Event:
    """The event with its wording, which is fixed from then on."""
    if event.facts or event.happening is None:
        return event
    return replace(event, facts=wording(event.happening))


def filled(sentence: str, event: Event) -> str:
    facts = ({"who": event.who} if event.who else {}) | worded(event).facts

    def piece(found: re.Match[str]) -> str:
        if found[2]:
            return facts.get(found[2], "")
        complete = all(name in facts for name in _FACT.findall(found[1]))
        return _FACT.sub(lambda fact: facts[fact[1]], found[1]) if complete else ""

    return _AFTER_A_QUESTION.sub("? ", _PIECE.sub(piece, sentence))


TOO_SLOW = "Its exact odds would take too long to work out"


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely close."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"


def odds_words(odds: Odds) -> tuple[str, ...]:
    if odds.ladder:
        return (*odds.reasons, f"{roll_words(odds)}: {odds.ladder[0].label}", *ladder_words(odds))
    if odds.chance is None:
        return (*odds.reasons, f"{roll_words(odds)}. {TOO_SLOW}")
    return (*odds.reasons, f"{roll_words(odds)}: {percent(odds.chance)}", *_named_chances(odds.outcomes, odds.chances))


def _named_chances(outcomes: tuple[Outcome, ...], chances: dict[str, float] | None) -> tuple[str, ...]:
    """With just a success and a failure, the one chance says it all."""
    if chances is None or len(chances) <= 2:
        return ()
    return (", ".join(f"{each.label} {percent(chances[each.id])}" for each in outcomes if each.id in chances),)


def each_chance_words(prompt: Prompt) -> tuple[str, ...]:
    if prompt.reading is None or prompt.reading.fallen or len(prompt.outcomes) < 2:
        return ()
    chances = chances_of(prompt.reading, prompt.outcomes)
    return (TOO_SLOW,) if chances is None else _named_chances(prompt.outcomes, chances)


def ladder_words(odds: Odds) -> list[str]:
    return [f"{rung.short_by} more for {rung.label}" for rung in odds.ladder[1:]]


def roll_words(odds: Odds) -> str:
    if odds.ladder:
        return f"Attack {odds.bonus} against defence {odds.against}"
    return f"{odds.roller and f'{odds.roller} rolls '}{dice_words(odds.dice)} {odds.aim_words}".strip()


def prompt_words(prompt: Prompt) -> str:
    """A prompt's modifiers, and its chance if it has a number to meet."""
    chance = None if prompt.against is None else chance_to_pass(prompt)
    words = prompt.reasons if chance is None else (*prompt.reasons, chance_words(chance))
    return "  ·  ".join((*words, *each_chance_words(prompt)))


def chance_words(chance: float) -> str:
    return f"{percent(chance)} chance" if chance else "Cannot succeed"


def standing(rules: Rules, encounter: Encounter) -> str:
    """Where the fight is, in a few words."""
    if not encounter.turn.round:
        return "Finished" if encounter.finished else "Not started"
    active, side = encounter.find(encounter.turn.active), turn_orders.up_next(rules, encounter)
    if not active and encounter.turn.phase:
        return f"{rules.pack.phases[encounter.turn.phase].name} phase"
    if active:
        return f"{active.group or active.name}'s turn"
    return f"Up next: {side}" if side else "Nobody is acting"


def _chip_words(chip: Chip) -> str:
    words = f"{chip.name} {chip.count}" if chip.count else chip.name
    return f"{words} (pending)" if chip.pending else words


def overview(rules: Rules, encounter: Encounter) -> tuple[str, ...]:
    number = f"round {encounter.turn.round}. " if encounter.turn.round else ""
    lines = [f"{encounter.title}: {number}{standing(rules, encounter)}"]
    for combatant in order.in_order(rules, encounter):
        card = card_of(rules, encounter, combatant)
        parts = [
            card.out,
            *(f"{bar.name} {bar.now}/{bar.limit}" for bar in card.bars),
            *map(_chip_words, card.chips),
        ]
        lines.append(f"{card.name} ({card.side}): {', '.join(part for part in parts if part)}")
    return tuple(lines)
