"""All that the players' screen is told: a type of its own, built field by field from an encounter without secrets."""

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.formula import holds
from tablecompanion.core.base.words import capital
from tablecompanion.core.derived import order, secrets, turn_orders
from tablecompanion.core.derived.odds import Modifier, roll_tags, work_out
from tablecompanion.core.derived.permissions import shield_of
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.model.commands import Roll
from tablecompanion.core.model.pack import Colour
from tablecompanion.core.model.state import PLAYERS, Combatant, Encounter, Health
from tablecompanion.core.views.card_parts import Bar, Chip, Stat
from tablecompanion.core.views.cards import bars_of, chips_of, defences_of
from tablecompanion.core.views.mission_text import Briefing, briefing_of

MOST_CARDS = 30
BAR_STEPS = 20
"""A bar without numbers moves in steps, so that it cannot be read back into them."""


class PlayerCard(Struct, frozen=True):
    """`bars` are exact only if `numbered`. `to_hit` is what anyone attacking it would add."""

    name: str
    side: str
    colour: Colour
    portrait: str = ""
    out: bool = False
    active: bool = False
    turns: int = 0
    turns_left: int = 0
    health: str = ""
    bars: tuple[Bar, ...] = ()
    numbered: bool = False
    stats: tuple[Stat, ...] = ()
    chips: tuple[Chip, ...] = ()
    to_hit: str = ""


class PlayerView(Struct, frozen=True):
    """With `curtain`, it holds nothing but a title and perhaps a picture. `more` counts the cards left out."""

    title: str = ""
    curtain: bool = False
    picture: str = ""
    round: int = 0
    phase: str = ""
    active: str | None = None
    up_next: str | None = None
    initiative: str = ""
    by_sides: bool = False
    cards: tuple[PlayerCard, ...] = ()
    more: int = 0
    rolls: tuple[str, ...] = ()
    objective: Briefing | None = None


def player_view(rules: Rules, encounter: Encounter) -> PlayerView:
    public, pack = secrets.stripped(rules, encounter), rules.pack
    turn, everyone = public.turn, order.as_listed(rules, public)
    active = public.find(turn.active)
    shown = _in_view(rules, public, everyone)
    decided = encounter.mission and encounter.mission.winner and not encounter.turn.active
    return PlayerView(
        title=public.title,
        round=turn.round,
        phase=pack.phases[turn.phase].name if turn.phase else "",
        active=(active.group or active.name) if active else None,
        up_next=None if decided else turn_orders.turn_order(pack).announced_next(rules, public),
        initiative=turn.initiative if any(each.side == turn.initiative for each in everyone) else "",
        by_sides=not pack.rank_by,
        cards=tuple(_card(rules, public, each) for each in shown),
        more=len(everyone) - len(shown),
        rolls=_rolls(encounter, public),
        objective=briefing_of(encounter.mission) if encounter.mission else None,
    )


def _in_view(rules: Rules, public: Encounter, everyone: list[Combatant]) -> list[Combatant]:
    """In a crowd: of each side, or of a ranked order, a page that holds whoever acts now or next."""
    if len(everyone) <= MOST_CARDS:
        return everyone
    standing, waiting = [each for each in everyone if not each.out] or everyone, order.waiting(rules, public)
    sides = order.sides_of(public)
    files = [standing] if rules.pack.rank_by else [[c for c in standing if c.side == side] for side in sides]
    active, pages, room = public.find(public.turn.active), {}, MOST_CARDS
    for done, file in enumerate(sorted(filter(None, files), key=len)):
        size = max(1, room // (len(files) - done))
        coming = (c for c in (active, *waiting) if c and (rules.pack.rank_by or c.side == file[0].side))
        ids, first = [each.id for each in file], next(coming, file[0])
        # Turning half a page at a time keeps the cards still.
        step = -(-size // 2)
        start = ids.index(first.id) // step * step if first.id in ids and len(file) > size else 0
        pages[file[0].side] = (file[start:] + file[:start])[:size]
        room -= len(pages[file[0].side])
    return [each for side in sides for each in pages.get(side, ())][:MOST_CARDS]


def _rolls(encounter: Encounter, public: Encounter) -> tuple[str, ...]:
    lines = []
    for prompt in encounter.prompts:
        roller, target, cue = public.find(prompt.scope.actor), public.find(prompt.scope.target), prompt.cue
        if prompt.audience == "all" and cue and roller and (target or not prompt.scope.target):
            title = f"{cue.title} {target.name}" if cue.about and target else cue.title
            needs = "" if cue.needs is None else f", needs {cue.needs}"
            lines.append(f"{roller.name}: {title}" + (f". Roll {cue.dice}{needs}" if cue.dice else ""))
    return tuple(lines)


def _card(rules: Rules, public: Encounter, combatant: Combatant) -> PlayerCard:
    sheet, pack = rules.sheet(combatant), rules.pack
    name = f"{combatant.group} · {combatant.name}" if combatant.group and pack.composite_groups else combatant.name
    card = PlayerCard(name, combatant.side, order.side_colour(public, combatant.side), combatant.portrait)
    if combatant.out:
        return replace(card, out=True, health=capital(pack.kinds[combatant.kind].out))
    how = secrets.health_of(pack, public, combatant.side)
    if (PlayerCard, how) not in sheet.memo:
        sheet.memo[PlayerCard, how] = _standing(rules, sheet, how)
    mover = order.leader_of(public, combatant) or combatant
    turns = order.turns_of(rules, public, mover)
    return replace(
        card,
        active=mover.id == public.turn.active,
        turns=turns,
        turns_left=max(0, turns - mover.acted),
        chips=_chips(sheet, public, secrets.is_open(pack, combatant.side) and how == "numbers", how == "nothing"),
        **sheet.memo[PlayerCard, how],
    )


def _standing(rules: Rules, sheet: Sheet, how: Health) -> dict[str, object]:
    """The fields of a card that depend on nobody else."""
    pack, health = rules.pack, ""
    if how == "word" and not sheet.combatant.player_tracked:
        health = next((each.word for each in pack.health_words if holds(each.when, sheet.names)), "")
    bars = bars_of(sheet) if how in ("numbers", "bar") else ()
    return {
        "health": health,
        "bars": tuple(map(_stepped, bars)) if how == "bar" else bars,
        "numbered": how == "numbers",
        "stats": defences_of(sheet) if pack.open_table else (),
        "to_hit": "" if sheet.combatant.side == PLAYERS and not pack.open_table else _to_hit(rules, sheet),
    }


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


def _to_hit(rules: Rules, target: Sheet) -> str:
    """The modifiers that a nobody would have, which are the target's doing alone."""
    pack, nobody = rules.pack, rules.nobody
    by_words: dict[str, list[str]] = {}
    for key, spec in pack.rolls.items():
        if spec.attack and spec.listed:
            roll = Roll("", key, target.combatant.id)
            modifiers = [each for each in work_out(roll, nobody, target).modifiers if not each.private]
            barred = shield_of(target, nobody, roll_tags(pack, roll))
            by_words.setdefault("no target" if barred else _summed(rules, modifiers), []).append(key)
    if len(by_words) == 1:
        return next(iter(by_words))
    return "; ".join(f"{', '.join(keys)}: {words}" for words, keys in by_words.items() if words)


def _summed(rules: Rules, modifiers: list[Modifier]) -> str:
    counted = [each for each in modifiers if each.counted]
    bonus, edge, against = (sum(getattr(each, key) for each in counted) for key in ("bonus", "edge", "against"))
    flip = max((each.miss_one_in for each in counted), default=0)
    both = f"{bonus:+} attack" if bonus and against else ""
    net = Modifier(
        "", 0 if both else bonus, edge, against, miss_one_in=flip, note=", ".join(c.note for c in counted if c.note)
    )
    offers = (f"{rules.pack.conditions[each.spends].name} to spend" for each in modifiers if each.optional)
    return ", ".join(filter(None, (both, net.change(rules.pack.dice), *offers)))
