"""All that the players' screen is told: a type of its own, built field by field from an encounter without secrets."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived import order, secrets, turn_orders
from tablecompanion.core.derived.ends import clock_words
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight.counters import state_words
from tablecompanion.core.model.display import Backdrop
from tablecompanion.core.model.pack import Colour
from tablecompanion.core.model.panels import Bulletin
from tablecompanion.core.model.state import Combatant, Encounter, Prompt
from tablecompanion.core.views import feed
from tablecompanion.core.views.folding import stage_of
from tablecompanion.core.views.mission_text import Briefing, briefing_of
from tablecompanion.core.views.player_cards import BAR_STEPS as BAR_STEPS
from tablecompanion.core.views.player_cards import card_for_players
from tablecompanion.core.views.player_parts import Ask, Dossier, Gloss, Line, Recap, Seat
from tablecompanion.core.views.player_parts import PlayerCard as PlayerCard
from tablecompanion.core.views.ribbon import ribbon_of

MOST_CARDS = 30
MOST_GLOSSES = 8


class PlayerView(Struct, frozen=True):
    """With `curtain`, it holds nothing but a title and perhaps a picture.

    `cards` lists the combatants one by one, and `more` counts those left out. The display draws `party`, `others` and
    `fallen`, where namesakes are folded. `turn` changes with each turn that the players see, and `told` grows with the
    story. `timer` is the seconds to count down from, or 0 to count up.
    """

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
    party: tuple[PlayerCard, ...] = ()
    others: tuple[PlayerCard, ...] = ()
    fallen: tuple[str, ...] = ()
    unseen: int = 0
    ribbon: tuple[Seat, ...] = ()
    story: tuple[Line, ...] = ()
    told: int = 0
    turn: str = ""
    timer: int | None = None
    asks: tuple[Ask, ...] = ()
    glosses: tuple[Gloss, ...] = ()
    bulletin: tuple[str, ...] = ()
    date: str = ""
    dossier: Dossier | None = None
    recap: Recap | None = None
    accent: Colour = "amber"
    backdrop: Backdrop = "plain"
    even: bool = False  # The sides are two players', and get the same room.
    headline: str = ""


def player_view(rules: Rules, encounter: Encounter) -> PlayerView:
    public, pack = secrets.stripped(rules, encounter), rules.pack
    turn, everyone = public.turn, order.as_listed(rules, public)
    active = public.find(turn.active)
    shown = _in_view(rules, public, everyone)
    decided = encounter.mission and encounter.mission.winner and not turn.active
    bulletin = rules.game.bulletin(rules, public) if rules.game else Bulletin()
    pools = [f"{pack.values[key].name} {rules.scene_sheet.base[key]}" for key in pack.pools]
    made: dict[str, PlayerCard] = {}

    def card(combatant: Combatant) -> PlayerCard:
        if combatant.id not in made:
            made[combatant.id] = plain = card_for_players(rules, public, combatant)
            if combatant.id in bulletin.notes:
                made[combatant.id] = replace(plain, notes=(bulletin.notes[combatant.id], *plain.notes))
        return made[combatant.id]

    beats, owed = feed.known_beats(rules, public), list(_owed(encounter, public))
    flashes = feed.flashes_of(rules, public, beats)
    stage = stage_of(rules, public, card, flashes)
    concerned = [
        *(prompt.scope.target for prompt, _ in owed),
        *(prompt.scope.actor for prompt, _ in owed),
        turn.active,
        *flashes,
    ]
    view = PlayerView(
        title=public.title,
        picture=public.picture,
        round=turn.round,
        phase=pack.phases[turn.phase].name if turn.phase else "",
        active=(active.group or active.name) if active else None,
        up_next=None if decided else turn_orders.turn_order(pack).announced_next(rules, public),
        initiative=turn.initiative if any(each.side == turn.initiative for each in everyone) else "",
        by_sides=not pack.rank_by,
        cards=tuple(map(card, shown)),
        more=len(everyone) - len(shown),
        rolls=tuple(_roll_words(ask) for _, ask in owed),
        objective=briefing_of(encounter.mission) if encounter.mission else None,
        party=stage.party,
        others=stage.others,
        fallen=stage.fallen,
        unseen=stage.unseen,
        ribbon=ribbon_of(rules, public) if active or not (decided or pack.rank_by) else (),
        story=feed.lines_of(rules, public, beats),
        told=public.told,
        turn=secrets.turn_seen(public),
        asks=tuple(ask for _, ask in owed),
        glosses=_glosses([*(card(each) for each in map(public.find, concerned) if each), *stage.others, *stage.party]),
        bulletin=(*bulletin.lines, *pools, *(f"{each.name} {state_words(each)}" for each in public.counters)),
        date=clock_words(public.clock).rpartition(":")[0] if pack.clock and not turn.round else "",
        dossier=_dossier(rules, public),
        recap=_recap(rules, public),
        accent=pack.display.accent,
        backdrop=pack.display.backdrop,
        even=pack.open_table,
    )
    return replace(view, headline=_headline(view))


def _headline(view: PlayerView) -> str:
    if view.active:
        return f"{view.active}'s turn"
    if view.up_next:
        return f"{capital(view.up_next)} next"
    verdict = view.objective.verdict if view.objective and view.round else ""
    return verdict or (f"{view.phase} phase" if view.phase else view.title)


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


def _owed(encounter: Encounter, public: Encounter) -> Iterator[tuple[Prompt, Ask]]:
    """Those of a use come first, as the GM's sheet takes the next number that is called."""
    for prompt in sorted(encounter.prompts, key=lambda each: not each.use):
        if prompt.audience != "all" or (cue := prompt.cue) is None:
            continue
        roller, target = public.find(prompt.scope.actor), public.find(prompt.scope.target)
        if roller and (target or not prompt.scope.target):
            title = f"{cue.title} {target.name}" if cue.about and target else cue.title
            yield prompt, Ask(roller.name, title, cue.dice, cue.needs, cue.reasons, asks=cue.asks, choices=cue.choices)


def _roll_words(ask: Ask) -> str:
    needs = "" if ask.needs is None else f", needs {ask.needs}"
    return f"{ask.who}: {ask.title}" + (f". Roll {ask.dice}{needs}" if ask.dice else "")


def _glosses(cards: list[PlayerCard]) -> tuple[Gloss, ...]:
    """The conditions of the first cards come first."""
    found: dict[str, Gloss] = {}
    for card in cards:
        for chip in card.chips:
            if chip.effect and not chip.pending and chip.id not in found:
                found[chip.id] = Gloss(chip.name, replace(chip.token, hollow=False), chip.effect)
        if len(found) >= MOST_GLOSSES:
            break
    return tuple(found.values())[:MOST_GLOSSES]


def _dossier(rules: Rules, public: Encounter) -> Dossier | None:
    if (combatant := public.find(public.spotlight)) is None:
        return None
    from tablecompanion.core.views.dossier import dossier_of  # A launch does not wait for it.

    return dossier_of(rules, public, combatant)


def _recap(rules: Rules, public: Encounter) -> Recap | None:
    if not public.finished:
        return None
    from tablecompanion.core.views.recap import recap_of

    return recap_of(rules, public)
