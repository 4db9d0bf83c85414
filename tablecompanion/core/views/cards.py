"""A combatant's card: everything about it that the GM reads at a glance."""

from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice
from tablecompanion.core.base.formula import fill, identifier
from tablecompanion.core.base.words import capital, listed
from tablecompanion.core.derived import order
from tablecompanion.core.derived.ends import ending_of, ending_words, lasting_words
from tablecompanion.core.derived.odds import edge_words, roll_tags, signed_dice
from tablecompanion.core.derived.own_actions import PASSIVE, actions_of
from tablecompanion.core.derived.permissions import action_tags, ban_on, unmet
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Held, Sheet, remembered, why_held
from tablecompanion.core.model.commands import Roll
from tablecompanion.core.model.fields import readable, shown
from tablecompanion.core.model.pack import Colour, Pack
from tablecompanion.core.model.state import Combatant, Counter, Encounter, Label, Mark
from tablecompanion.core.views.card_parts import Bar, Chip, Pips, Stat, Token
from tablecompanion.core.views.condition_text import PackTerms


class Card(Struct, frozen=True):
    id: str
    name: str
    side: str
    out: str
    secret: bool
    player_tracked: bool
    active: bool
    turns: int
    acted: int
    acts_with: str
    rank: str
    defences: tuple[Stat, ...]
    bars: tuple[Bar, ...]
    chips: tuple[Chip, ...]
    counters: tuple[Counter, ...]
    note: str
    group: str
    console: bool
    colour: Colour
    alias: str
    shows_on_turn: bool
    portrait: str
    in_party: bool
    composite: bool = False  # Its group is one model of named parts, which never folds.
    supplies: tuple[Stat, ...] = ()
    owner: str = ""  # Who deployed it.
    templates: tuple[str, ...] = ()
    with_gear: frozenset[str] = frozenset()  # The counters that the buttons of its weapons and systems show.

    @property
    def title(self) -> str:
        return f"{self.group} · {self.name}" if self.group and self.composite else self.name


def card_of(rules: Rules, encounter: Encounter, combatant: Combatant) -> Card:
    sheet, in_force, pack = rules.sheet(combatant), rules.sheet_in_force(combatant), rules.pack
    leader = order.leader_of(encounter, combatant)
    rank = sheet.values[pack.rank_by[0]] if pack.rank_by and not leader else None
    return Card(
        id=combatant.id,
        name=combatant.name,
        side=combatant.side,
        out=pack.kinds[combatant.kind].out if combatant.out else "",
        secret=combatant.secret,
        player_tracked=combatant.player_tracked,
        active=encounter.turn.active == (leader or combatant).id and not (combatant.out and leader),
        turns=order.turns_of(rules, encounter, combatant),
        acted=combatant.acted,
        acts_with=leader.name if leader else "",
        rank=pack.rank_words(rank),
        defences=defences_of(in_force),
        bars=bars_of(in_force),
        chips=chips_of(sheet, encounter),
        counters=combatant.counters,
        with_gear=frozenset(each.item for each in combatant.attacks if each.item and each.uses),
        note=combatant.note,
        group=combatant.group,
        console=bool(pack.console_cards),
        colour=order.side_colour(encounter, combatant.side),
        alias=combatant.alias,
        shows_on_turn=combatant.shows_on_turn,
        portrait=combatant.portrait,
        in_party=bool(combatant.member),
        composite=bool(pack.composite_groups),
        supplies=supplies_of(in_force),
        templates=combatant.build.titles if combatant.build else (),
        owner=owner.name if (owner := _owner_of(pack, encounter, combatant)) else "",
    )


def _owner_of(pack: Pack, encounter: Encounter, combatant: Combatant) -> Combatant | None:
    return encounter.find(combatant.acts_with) if pack.kinds[combatant.kind].passing else None


def mob_card(members: tuple[Card, ...]) -> Card:
    """One card for a folded group: its first standing member's turn and defences, and everyone's health together."""
    standing = [each for each in members if not each.out]
    lead, bars = (standing or members)[0], [each.bars[0] for each in members if each.bars]
    total = (
        [replace(bars[0], now=sum(b.now for b in bars), limit=sum(b.limit for b in bars), pips=None, ticks=())]
        if bars
        else []
    )
    name = f"{lead.group} ×{len(standing)}"
    return replace(
        lead, name=name, bars=tuple(total), chips=(), counters=(), secret=all(each.secret for each in members)
    )


@remembered
def defences_of(sheet: Sheet) -> tuple[Stat, ...]:
    return tuple(stat_of(sheet, key) for key in sheet.pack.defences if sheet.values[key] != () and on_card(sheet, key))


@remembered
def supplies_of(sheet: Sheet) -> tuple[Stat, ...]:
    """One that has a maximum is left out while that is 0."""
    specs = sheet.pack.values
    held = (key for key in sheet.pack.supplies if not specs[key].maximum or sheet.number(specs[key].maximum))
    return tuple(replace(stat_of(sheet, key), numeric=False) for key in held if on_card(sheet, key))


def on_card(sheet: Sheet, key: str) -> bool:
    spec = sheet.pack.values[key]
    if spec.kinds and sheet.combatant.kind not in spec.kinds:
        return False
    return not spec.quiet or bool(readable(key, spec, sheet.base[key])[identifier(key)])


def stat_of(sheet: Sheet, key: str) -> Stat:
    spec = sheet.pack.values[key]
    steps = [
        f"{each.change} from {each.source}{'' if each.counted else ' (no effect)'}"
        for each in sheet.reasons.get(key, [])
    ]
    why = ", ".join([shown(spec, sheet.base[key]), *steps]) if steps else ""
    changed = sheet.values[key] != sheet.base[key]
    words = fill(spec.shows, sheet.names) or shown(spec, sheet.values[key])
    return Stat(key, spec.name, spec.short or spec.name, words, why, changed=changed, numeric=spec.type != "words")


@remembered
def bars_of(sheet: Sheet) -> tuple[Bar, ...]:
    if sheet.combatant.player_tracked:
        return ()
    specs, bars = sheet.pack.values, []
    for track in sheet.pack.tracks:
        if limit := int(sheet.number(track.limit)):
            total = int(sheet.number(specs[track.pips].maximum)) if track.pips else 0
            pips = Pips(track.pips, specs[track.pips].name, int(sheet.number(track.pips)), total) if total else None
            now = int(sheet.number(track.value))
            name, ticks = specs[track.value].short or specs[track.value].name, tuple(map(sheet.read, track.ticks))
            bars.append(Bar(track.value, track.limit, name, now, limit, colour=track.colour, pips=pips, ticks=ticks))
    return tuple(bars)


def token_of(pack: Pack, condition: str, hollow: bool = False) -> Token:
    if spec := pack.conditions.get(condition):
        category = pack.categories[spec.category]
        return Token(pack.id, spec.art or condition, category.shape, category.colour, hollow)
    return Token(pack.id, "", "square", "grey", hollow)


def chips_of(sheet: Sheet, encounter: Encounter) -> tuple[Chip, ...]:
    """Sources, partners and anchors that are not in `encounter` go unmentioned."""
    setting = chips_setting(sheet.combatant, encounter)
    if (known := sheet.memo.get(chips_of)) is None or known[0] != setting:
        boxes = (*sheet.held.values(), *sheet.pending.values())
        chips = tuple(_chip(sheet, held, encounter) for held in boxes if not held.spec.hidden)
        sheet.memo[chips_of] = known = setting, chips
    return cast(tuple[Chip, ...], known[1])


def chips_setting(combatant: Combatant, encounter: Encounter) -> list[object]:
    """All that a combatant's chips say of the rest of the encounter: others' names, and the clock."""
    said: list[object] = []
    for mark in combatant.marks:
        if mark.end.kind == "time":
            said.append(encounter.clock)
        for who in (mark.source, mark.partner, mark.end.anchor, *(each.who for each in mark.end.tethers)):
            if who:
                said.append((other := encounter.find(who)) and other.name)
    return said


def _chip(sheet: Sheet, held: Held, encounter: Encounter) -> Chip:
    pack, spec = sheet.pack, held.spec
    endings = [ending_of(mark.end, sheet.combatant.id, encounter, pack.round_seconds) for mark in held.marks]
    ends = list(map(ending_words, endings))
    timed = bool(ends) and all(short for short, _ in ends)
    partners = [partner.name for mark in held.marks if (partner := encounter.find(mark.partner))]
    whys = [mark_origin(pack, mark, encounter) for mark in held.marks]
    notes = [capital(mark.note) if spec.variants else f"“{mark.note}”" for mark in held.marks if mark.note]
    whys += notes
    if held.derived or held.implied_by:
        whys.append(capital(why_held(sheet, held)))
    if timed:
        until = f"Until {listed(dict.fromkeys(long for _, long in ends))}"
    else:
        until = (spec.ending or "Until cleared") if held.marks or held.derived else ""
    label = held.marks[-1].label if held.marks else None
    pending = any(mark.pending for mark in held.marks)
    asides = partners + notes
    if timed:
        asides += [short for short, _ in ends]
    if pending and not pack.console_cards:
        asides.append("pending")  # The card has no box to show it in.
    counted = (spec.stacks_to > 1 and held.marks) or (spec.counts and held.derived)
    if spec.destroys and all(mark.note for mark in held.marks):
        counted = False  # It names what is lost, and two weapons can be one mount.
    return Chip(
        id=held.id,
        name=spec.name,
        token=token_of(pack, held.id, hollow=not held.marks and not held.derived),
        count=held.count if counted else 0,
        note=", ".join(dict.fromkeys(asides)),
        effect=_label_words(pack, label) if label else spec.text,
        why=". ".join(why for why in dict.fromkeys(whys) if why),
        until=until,
        secret=bool(held.marks) and all(mark.secret for mark in held.marks),
        pending=pending,
        aside=", ".join(dict.fromkeys(partners + notes)),
        lasts=", ".join(dict.fromkeys(filter(None, map(lasting_words, endings)))) if timed else "",
    )


def mark_origin(pack: Pack, mark: Mark, encounter: Encounter) -> str:
    partner, source = encounter.find(mark.partner), encounter.find(mark.source)
    if partner:
        return f"With {partner.name}"
    causes = [each for each in (source and source.name, pack.origins.get(mark.origin, "").lower()) if each]
    return f"From {', by '.join(causes)}" if causes else ""


def _label_words(pack: Pack, label: Label) -> str:
    rolls = f"{PackTerms(pack).any_of(label.rolls)} rolls".strip()
    parts = [
        label.edge and f"+{edge_words(label.edge, pack.dice)} on its {rolls}",
        label.bonus != Dice() and f"{signed_dice(label.bonus)} on its {rolls}",
        label.edge_against and f"+{edge_words(label.edge_against, pack.dice)} on attacks against it",
        label.resist and f"resists {listed(label.resist)} damage",
        label.remind and f"a reminder at the {label.remind} of its turn",
    ]
    return capital("; ".join(part for part in parts if part))


@remembered
def cannot(sheet: Sheet) -> dict[str, str]:
    """What a combatant's conditions keep it from doing, by cause."""
    pack = sheet.pack
    deeds = {
        spec.name: roll_tags(pack, Roll("", key)) for key, spec in pack.rolls.items() if spec.attack and spec.listed
    }
    deeds |= {
        action.name: action_tags(key, action) for key, action in actions_of(sheet).items() if PASSIVE not in action.tags
    }
    causes = {name: ban_on(sheet, tags, conditions_only=True) for name, tags in deeds.items()}
    allowed = [name for name, cause in causes.items() if cause is None]
    barred: dict[str, list[str]] = {}
    for name, cause in causes.items():
        if cause:
            barred.setdefault(cause, []).append(name)
    if len(allowed) < len(deeds) / 4:
        stopped = {
            action.name
            for action in actions_of(sheet).values()
            if action.target == "none" and not action.options and unmet(action.requires, sheet.names)
        }
        possible = [name for name in allowed if name not in stopped]
        return {"; ".join(barred): f"Anything but {listed(possible, 'or')}" if possible else "Anything"}
    return {cause: ", ".join(names) for cause, names in barred.items()}
