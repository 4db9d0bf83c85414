"""Who gets a card of their own on the player display, who shares one, and who stands out.

It goes by what the players can see alone, such as names and numbers of turns, and never by hidden statistics.
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived import order, secrets
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.state import Combatant, Encounter, Reason
from tablecompanion.core.views.card_parts import Chip
from tablecompanion.core.views.player_parts import Flash, Member, PlayerCard

CROWD = 8
"""Where the players see numbers, namesakes keep their own cards until their side has more than this."""
MOST_TILES, MOST_BOSSES, MOST_MEMBERS, MOST_LISTED = 24, 2, 40, 8

CardMaker = Callable[[Combatant], PlayerCard]


class Stage(Struct, frozen=True):
    """`unseen` counts those who are standing and for whom there is no room."""

    party: tuple[PlayerCard, ...] = ()
    others: tuple[PlayerCard, ...] = ()
    fallen: tuple[str, ...] = ()
    unseen: int = 0


@lru_cache(maxsize=1024)
def stem_of(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def stage_of(rules: Rules, public: Encounter, card: CardMaker, flashes: dict[str, Flash]) -> Stage:
    """The party is the first side, without what it has deployed. Its fallen keep their places."""
    pack, seated = rules.pack, order.as_seated(rules, public)
    home = next(iter(order.sides_of(public)), "")
    party = [each for each in seated if each.side == home and not pack.kinds[each.kind].passing]
    if not secrets.is_open(pack, home):
        party = []
    own = {each.id for each in party}
    rest = sorted((each for each in seated if each.id not in own), key=lambda each: each.side == home)
    groups = _grouped(rules, public, rest)
    bosses = _bosses(rules, public, [group for group in groups if group[0].side != home])
    gone = [each for group in groups if all(m.out and m.id not in flashes for m in group) for each in group]
    groups = [group for group in groups if not all(each.out and each.id not in flashes for each in group)]
    party_groups, party_cut = _within_room(rules, public, _grouped(rules, public, party), flashes, set())
    groups, cut = _within_room(rules, public, groups, flashes, bosses)
    others = [replace(_tile(public, each, card, flashes), boss=each[0].id in bosses) for each in groups]
    return Stage(
        party=tuple(_tile(public, each, card, flashes) for each in party_groups),
        others=tuple(sorted(others, key=lambda each: not each.boss)),
        fallen=_fallen(rules, gone),
        unseen=party_cut + cut,
    )


def _grouped(rules: Rules, public: Encounter, combatants: list[Combatant]) -> list[list[Combatant]]:
    pack, sizes = rules.pack, Counter(each.side for each in combatants)
    folds = {
        side: size > CROWD or not (pack.open_table or secrets.health_of(pack, public, side) in ("numbers", "bar"))
        for side, size in sizes.items()
    }
    groups: dict[tuple[str, str], list[Combatant]] = {}
    for each in combatants:
        shared = stem_of(each.name) if folds[each.side] else ""
        if each.group:
            shared = "" if pack.composite_groups else each.group
        groups.setdefault((each.side, shared) if shared and not each.boss else ("", each.id), []).append(each)
    return list(groups.values())


def _bosses(rules: Rules, public: Encounter, groups: list[list[Combatant]]) -> set[str]:
    """Those whom the GM names. Otherwise those with several turns, or else one who is alone among namesakes.

    The fallen count, so that nobody becomes a boss by outliving another.
    """
    lone = [group[0] for group in groups if len(group) == 1]
    if named := [each for each in lone if each.boss]:
        return {each.id for each in named}
    if rules.pack.open_table:
        return set()  # Both sides are players', and neither has a villain.
    lone = [each for each in lone if each.name == stem_of(each.name)]
    chosen = [each for each in lone if order.turns_of(rules, public, each) > 1]
    if not chosen and len(lone) == 1 < len(groups):
        chosen = lone
    return {each.id for each in chosen if each.boss is None and not each.out} if len(chosen) <= MOST_BOSSES else set()


def _within_room(
    rules: Rules, public: Encounter, groups: list[list[Combatant]], flashes: dict[str, Flash], bosses: set[str]
) -> tuple[list[list[Combatant]], int]:
    """In a crowd, those stay who are acting, in the news or soon to act."""
    if len(groups) <= MOST_TILES:
        return groups, 0
    wanted = [public.turn.active, *bosses, *flashes, *(each.id for each in order.waiting(rules, public))]
    places = {who: at for at, who in reversed(list(enumerate(wanted)))}
    ranked = sorted(groups, key=lambda group: min(places.get(each.id, len(wanted)) for each in group))
    staying = {group[0].id for group in ranked[:MOST_TILES]}
    cut = sum(not each.out for group in ranked[MOST_TILES:] for each in group)
    return [group for group in groups if group[0].id in staying], cut


def _tile(public: Encounter, group: list[Combatant], card: CardMaker, flashes: dict[str, Flash]) -> PlayerCard:
    if len(group) == 1:
        return replace(card(group[0]), flash=flashes.get(group[0].id))
    cards = list(map(card, group))
    marks = [each.name.removeprefix(stem_of(each.name)).strip() or "1" for each in group]
    standing = [each for each in cards if not each.out]
    first, stem = (standing or cards)[0], group[0].group or stem_of(group[0].name)
    members = (
        Member(mark, each.peril, each.out, active=each.active and not group[0].group)
        for mark, each in zip(marks, cards, strict=True)
    )
    return PlayerCard(
        f"{stem} ×{len(standing)}" if standing else stem,
        first.side,
        first.colour,
        portrait=first.portrait,
        out=not standing,
        active=any(each.active for each in cards),
        health=_healths(standing) if standing else first.health,
        stats=first.stats if all(each.stats == first.stats for each in standing) else (),
        chips=_shared_chips(marks, cards, len(standing)),
        openings=_shared_openings(marks, cards, len(standing)),
        members=tuple(members) if len(group) <= MOST_MEMBERS else (),
        flash=_shared_flash(
            [(mark, flashes[each.id]) for mark, each in zip(marks, group, strict=True) if each.id in flashes]
        ),
    )


def _healths(cards: list[PlayerCard]) -> str:
    words = Counter(each.health for each in cards if each.health)
    if len(words) == 1:
        return next(iter(words))
    return ", ".join(f"{count} {word.lower()}" for word, count in words.items())


def _which(marks: list[str]) -> str:
    return f"no. {', '.join(marks)}" if len(marks) <= 4 else f"{len(marks)} of them"


def _shared_chips(marks: list[str], cards: list[PlayerCard], standing: int) -> tuple[Chip, ...]:
    """Each says who has it, unless all do. How long it lasts is left out where that differs."""
    bearers: dict[tuple[str, bool], list[tuple[str, Chip]]] = {}
    for mark, card in zip(marks, cards, strict=True):
        for chip in card.chips:
            if chip.name != card.health:
                bearers.setdefault((chip.id, chip.pending), []).append((mark, chip))
    chips = []
    for found in bearers.values():
        chip = found[0][1]
        if any((each.lasts, each.count) != (chip.lasts, chip.count) for _, each in found):
            chip = replace(chip, lasts="", until="", note="", count=0)
        chips.append(replace(chip, why="", aside=_which([mark for mark, _ in found]) if len(found) < standing else ""))
    return tuple(chips)


def _shared_openings(marks: list[str], cards: list[PlayerCard], standing: int) -> tuple[Reason, ...]:
    """Each says against whom it counts, unless that is all."""
    bearers: dict[Reason, list[str]] = {}
    for mark, card in zip(marks, cards, strict=True):
        for reason in card.openings:
            bearers.setdefault(reason, []).append(mark)
    return tuple(
        reason if len(some) == standing else replace(reason, source=f"{reason.source} on {_which(some)}".strip())
        for reason, some in bearers.items()
    )


def _shared_flash(found: list[tuple[str, Flash]]) -> Flash | None:
    """The commonest, whom it befell, and how many fared otherwise."""
    if not found:
        return None
    flash, _ = Counter(each for _, each in found).most_common(1)[0]
    alike = [mark for mark, each in found if each == flash]
    rest = f"{len(found) - len(alike)} more" if len(alike) < len(found) else ""
    return replace(flash, small=" · ".join(filter(None, (_which(alike), flash.small, rest))))


def _fallen(rules: Rules, gone: list[Combatant]) -> tuple[str, ...]:
    """A line for each way of falling, as in "Destroyed: Raider ×4, Hornet"."""
    states: dict[str, dict[str, list[str]]] = {}
    for each in gone:
        states.setdefault(rules.pack.kinds[each.kind].out, {}).setdefault(stem_of(each.name), []).append(each.name)
    lines = []
    for state, stems in states.items():
        names = [f"{stem} ×{len(alike)}" if alike[1:] else alike[0] for stem, alike in stems.items()]
        if names[MOST_LISTED:]:
            names[MOST_LISTED:] = [f"{len(names) - MOST_LISTED} more"]
        lines.append(f"{capital(state)}: {', '.join(names)}")
    return tuple(lines)
