"""One combatant's card, as the players may see it."""

from msgspec.structs import replace

from tablecompanion.core.base.formula import holds
from tablecompanion.core.base.words import capital
from tablecompanion.core.derived import order, secrets
from tablecompanion.core.derived.odds import Modifier, modifiers_of, roll_tags
from tablecompanion.core.derived.permissions import shield_of
from tablecompanion.core.derived.reasons import change_for_players, sign_of
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.counters import state_words
from tablecompanion.core.model.commands import Roll
from tablecompanion.core.model.state import PLAYERS, Combatant, Encounter, Health, Reason
from tablecompanion.core.views.card_parts import Bar, Chip
from tablecompanion.core.views.cards import bars_of, chips_of, defences_of
from tablecompanion.core.views.player_parts import Pipped, PlayerCard

BAR_STEPS = 20
"""A bar without numbers moves in steps, so that it cannot be read back into them."""
LOW, CRITICAL = 0.5, 0.25
MOST_PIPS = 8


def card_for_players(rules: Rules, public: Encounter, combatant: Combatant) -> PlayerCard:
    sheet, pack = rules.sheet(combatant), rules.pack
    name = f"{combatant.group} · {combatant.name}" if combatant.group and pack.composite_groups else combatant.name
    card = PlayerCard(name, combatant.side, order.side_colour(public, combatant.side), combatant.portrait)
    if combatant.out:
        return replace(card, out=True, health=capital(pack.kinds[combatant.kind].out))
    how = secrets.health_of(pack, public, combatant.side)
    in_force = rules.sheet_in_force(combatant)
    if (PlayerCard, how) not in in_force.memo:
        in_force.memo[PlayerCard, how] = _standing(rules, in_force, how)
    mover = order.leader_of(public, combatant) or combatant
    turns = order.turns_of(rules, public, mover)
    return replace(
        card,
        active=mover.id == public.turn.active,
        turns=turns,
        turns_left=max(0, turns - mover.acted),
        chips=_chips(sheet, public, secrets.is_open(pack, combatant.side) and how == "numbers", how == "nothing"),
        notes=tuple(f"{each.name} {state_words(each)}" for each in combatant.counters if each.public),
        **in_force.memo[PlayerCard, how],
    )


def _standing(rules: Rules, sheet: Sheet, how: Health) -> dict[str, object]:
    """The fields of a card that depend on nobody else."""
    pack, health, peril = rules.pack, "", 0
    if how in ("word", "numbers") and not sheet.combatant.player_tracked:
        fitting = next((each for each in pack.health_words if holds(each.when, sheet.names)), None)
        health, peril = (fitting.word, fitting.peril) if fitting else ("", 0)
    bars = bars_of(sheet) if how in ("numbers", "bar") else ()
    if how == "bar":
        bars = tuple(map(_stepped, bars))
    if bars:
        peril = max(peril, _peril(sheet, bars[0]))
    attacks = _attacks_on(rules, sheet) if sheet.combatant.side != PLAYERS or pack.open_table else {}
    return {
        "health": health if how == "word" else "",
        "bars": bars,
        "numbered": how == "numbers",
        "stats": defences_of(sheet) if pack.open_table else (),
        "to_hit": _to_hit(attacks),
        "openings": _openings(attacks),
        "peril": peril,
        "dying": how != "nothing" and bool(pack.display.dying_when) and holds(pack.display.dying_when, sheet.names),
        "pips": _pips(sheet) if how != "nothing" else (),
        "penalties": _penalties(sheet) if how == "numbers" else (),
    }


def _peril(sheet: Sheet, bar: Bar) -> int:
    share = bar.now / bar.limit
    left = 1 - share if sheet.pack.track_of(bar.value).fills else share
    if left <= CRITICAL:
        return 2
    return 1 if left <= LOW else 0


def _pips(sheet: Sheet) -> tuple[Pipped, ...]:
    rows = []
    for row in sheet.pack.display.pips:
        held = sheet.held.get(row.condition)
        size = min(MOST_PIPS, sheet.pack.conditions[row.condition].stacks_to)
        if held or (row.when and holds(row.when, sheet.names)):
            rows.append(Pipped(row.condition, row.name, min(size, held.count) if held else 0, size, row.colour))
    return tuple(rows)


def _penalties(sheet: Sheet) -> tuple[Reason, ...]:
    if sheet.combatant.player_tracked:
        return ()
    numbers = {sheet.pack.values[key]: sheet.number(key) for key in sheet.pack.display.values}
    return tuple(
        Reason(f"{number:+g}", spec.short or spec.name, 1 if number > 0 else -1)
        for spec, number in numbers.items()
        if number
    )


def _stepped(bar: Bar) -> Bar:
    return replace(bar, now=min(BAR_STEPS, -(-bar.now * BAR_STEPS // bar.limit)), limit=BAR_STEPS, pips=None, ticks=())


def _chips(sheet: Sheet, public: Encounter, numbers: bool, no_health: bool) -> tuple[Chip, ...]:
    chips = []
    for chip in chips_of(sheet, public):
        held = None if chip.pending else sheet.held[chip.id]
        if held and no_health and "health" in held.spec.tags:
            continue
        # Its reason may quote a number or a health state, and a derived count is a number too.
        if not numbers:
            chip = replace(chip, why="", count=0 if held and held.derived else chip.count)
        chips.append(chip)
    return tuple(chips)


def _attacks_on(rules: Rules, target: Sheet) -> dict[tuple[Reason, ...], list[str]]:
    """The modifiers that a nobody would have, which are the target's doing alone, with the attacks that get them."""
    pack, nobody = rules.pack, rules.nobody
    attacks: dict[tuple[Reason, ...], list[str]] = {}
    in_sight = target  # An enemy's traits are not known until it is scanned.
    if target.combatant.features and not secrets.is_open(pack, target.combatant.side):
        in_sight = rules.sheet(replace(target.combatant, features=()))
    for key, spec in pack.rolls.items():
        if spec.attack and spec.listed:
            roll = Roll("", key, target.combatant.id)
            modifiers = [each for each in modifiers_of(roll, nobody, target) if not each.private]
            barred = shield_of(in_sight, nobody, roll_tags(pack, roll))
            attacks.setdefault((Reason("no target", sign=-1),) if barred else _summed(rules, modifiers), []).append(key)
    return attacks


def _to_hit(attacks: dict[tuple[Reason, ...], list[str]]) -> str:
    words = {", ".join(each.change for each in reasons): keys for reasons, keys in attacks.items()}
    if len(words) == 1:
        return next(iter(words))
    return "; ".join(f"{', '.join(keys)}: {changes}" for changes, keys in words.items() if changes)


def _openings(attacks: dict[tuple[Reason, ...], list[str]]) -> tuple[Reason, ...]:
    """Each names the attacks that it applies to, unless that is all of them."""
    applying: dict[Reason, list[str]] = {}
    for reasons, keys in attacks.items():
        for reason in reasons:
            applying.setdefault(reason, []).extend(keys)
    every = sum(map(len, attacks.values()))
    return tuple(
        replace(reason, source="" if len(keys) == every else ", ".join(keys)) for reason, keys in applying.items()
    )


def _summed(rules: Rules, modifiers: list[Modifier]) -> tuple[Reason, ...]:
    dice, counted = rules.pack.dice, [each for each in modifiers if each.counted]
    bonus, edge, against = (sum(getattr(each, key) for each in counted) for key in ("bonus", "edge", "against"))
    if dice.edges == "cancel" and {each.edge > 0 for each in counted if each.edge} == {True, False}:
        edge = 0
    flip = max((each.miss_one_in for each in counted), default=0)
    parts = [
        Modifier("", bonus),
        Modifier("", edge=edge),
        Modifier("", against=against),
        Modifier("", miss_one_in=flip),
    ]
    reasons = [Reason(change_for_players(each, dice), sign=sign_of(each)) for each in parts if each.change(dice)]
    if bonus and against:
        reasons[0] = replace(reasons[0], change=f"{bonus:+} attack")
    reasons += [Reason(each.note) for each in counted if each.note]
    reasons += [
        Reason(f"{rules.pack.conditions[each.spends].name} to spend", sign=1) for each in modifiers if each.optional
    ]
    return tuple(reasons)
