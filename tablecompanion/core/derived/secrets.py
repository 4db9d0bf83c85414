"""Taking the secrets out of an encounter. Whatever players are shown is derived afterwards, from what is left."""

from collections.abc import Sequence
from operator import is_

from msgspec.structs import replace

from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.turn_orders import turn_order
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import PLAYERS, Combatant, Encounter, End, Health, Mark, Prompt, Turn


def is_open(pack: Pack, side: str) -> bool:
    """Whether a side's statistics and rolls are the players' own business."""
    return side == PLAYERS or pack.open_table


def is_players_roll(pack: Pack, encounter: Encounter, prompt: Prompt) -> bool:
    roller = encounter.find(prompt.roller or prompt.scope.actor)
    return roller is not None and is_open(pack, roller.side)


def health_of(pack: Pack, encounter: Encounter, side: str) -> Health:
    return encounter.health.get(side, "numbers" if is_open(pack, side) else "word")


def title_for_players(encounter: Encounter) -> str:
    return encounter.public_title or encounter.title


def secret_ids(encounter: Encounter) -> set[str]:
    return {each.id for each in encounter.combatants if each.secret}


def _group_aliases(combatants: Sequence[Combatant]) -> dict[str, str]:
    return {each.group: each.alias for each in reversed(combatants) if each.alias and each.group}


def disguises(encounter: Encounter) -> dict[str, str]:
    """What players call each disguised name. A plain name that holds one, as Ogre Mage holds Ogre, maps to itself."""
    masks = {each.name: each.alias for each in encounter.combatants if each.alias}
    if not masks:
        return {}
    masks = _group_aliases(encounter.combatants) | masks
    plain = (name for each in encounter.combatants for name in (each.name, each.group) if name not in masks)
    return {name: name for name in plain if any(true in name for true in masks)} | masks


def _tells_too_much(mark: Mark) -> bool:
    """A save's number is its source's statistic, and a tether can hang on a secret."""
    return mark.secret or mark.veiled or bool(mark.end.save or mark.end.tethers)


def as_known(combatant: Combatant, secret: set[str]) -> Combatant:
    """The same object if it has no secrets, so that its sheet stays cached."""

    if not combatant.alias and not (combatant.marks and (secret or any(map(_tells_too_much, combatant.marks)))):
        return combatant

    def public(mark: Mark) -> Mark:
        if mark.end.save or mark.end.tethers:
            save = mark.end.save and replace(mark.end.save, against=None)
            mark = replace(mark, end=replace(mark.end, save=save, tethers=()))
        if mark.veiled or mark.end.anchor in secret:
            return replace(mark, source="", origin="", end=End())
        return replace(mark, source="", origin="") if mark.source in secret else mark

    marks = tuple(public(mark) for mark in combatant.marks if not mark.secret)
    if marks == combatant.marks and not combatant.alias:
        return combatant
    return replace(combatant, marks=marks, name=combatant.public_name)


def _noted_in_private(pack: Pack) -> set[str]:
    """The conditions whose notes give a number that the players are not shown, such as a DC to escape."""
    options = (option for action in pack.actions.values() for option in action.options.values())
    return {option.from_note for option in options if option.private and option.from_note}


def _without_numbers(combatant: Combatant, conditions: set[str]) -> Combatant:
    telling = [mark for mark in combatant.marks if mark.condition in conditions and any(map(str.isdigit, mark.note))]
    if not telling:
        return combatant
    return replace(combatant, marks=tuple(replace(m, note="") if m in telling else m for m in combatant.marks))


def turn_seen(public: Encounter) -> str:
    """It differs from one turn to the next, and for each pause between two, as the players see them."""
    if active := public.find(public.turn.active):
        return f"{public.turn.round}/{active.acted}/{active.group or active.name}"
    return f"{public.turn.round}/{sum(each.acted for each in public.combatants)}"


def _with_lapsed(combatant: Combatant, turn: Turn) -> Combatant:
    lapsed = turn.shown_marks.get(combatant.id)
    if not lapsed or combatant.out:
        return combatant
    return replace(combatant, marks=tuple(sorted((*combatant.marks, *lapsed), key=_given)))


def _given(mark: Mark) -> tuple[int, str]:
    return len(mark.id), mark.id


def stripped(rules: Rules, encounter: Encounter) -> Encounter:
    secret, turn = secret_ids(encounter), encounter.turn
    known = tuple(each for each in encounter.combatants if each.id not in secret)
    if turn.shown_marks:
        known = tuple(_with_lapsed(each, turn) for each in known)
    known = tuple(as_known(each, secret) for each in known)
    if noted := _noted_in_private(rules.pack):
        known = tuple(_without_numbers(each, noted) for each in known)
    if len(known) == len(encounter.combatants) and all(map(is_, known, encounter.combatants)):
        known = encounter.combatants  # So that what is cached for the GM's roster serves this one too.
    if masks := _group_aliases(known):
        known = tuple(replace(each, group=masks[each.group]) if each.group in masks else each for each in known)
    shown = Turn(
        turn.shown_round or turn.round, turn.shown_active, turn.shown_side, phase=turn.phase, initiative=turn.initiative
    )
    public = Encounter(
        id=encounter.id,
        game=encounter.game,
        title=title_for_players(encounter),
        combatants=known,
        turn=shown,
        clock=encounter.clock if turn.shown_clock is None else turn.shown_clock,
        values=encounter.values,
        health=encounter.health,
        counters=tuple(each for each in encounter.counters if each.public),
        finished=encounter.finished,
        mission=encounter.mission,
        rounds_fought=encounter.rounds_fought,
        fallen=encounter.fallen,
        story=encounter.story,
        told=encounter.told,
        tallies=encounter.tallies,
        spotlight=encounter.spotlight,
        picture=encounter.picture,
    )
    if turn.shown_round:
        public = _with_acted(public, turn.shown_acted)
    if turn_order(rules.pack).looks_finished(rules, public):
        # Only secret combatants are left to act. To the players, the next round has begun.
        public = replace(_with_acted(public, {}), turn=replace(shown, round=shown.round + 1))
        return _a_round_later(public, rules.pack.round_seconds)
    return public


def _a_round_later(public: Encounter, seconds: int) -> Encounter:
    clock, everyone = public.clock + seconds, []
    for each in public.combatants:
        marks = tuple(m for m in each.marks if m.end.kind != "round" and (m.end.kind != "time" or m.end.at > clock))
        everyone.append(each if marks == each.marks else replace(each, marks=marks))
    return replace(public, clock=clock, combatants=tuple(everyone))


def _with_acted(encounter: Encounter, acted: dict[str, int]) -> Encounter:
    everyone = (
        each if each.acted == acted.get(each.id, 0) else replace(each, acted=acted.get(each.id, 0))
        for each in encounter.combatants
    )
    return replace(encounter, combatants=tuple(everyone))
