"""Reading the commands that reach beyond the open encounter."""

from collections import Counter
from typing import get_args

from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import folded
from tablecompanion.core.derived.recipes import classes_in
from tablecompanion.core.model import campaign_commands as asks
from tablecompanion.core.model.commands import Command
from tablecompanion.language import options as opt
from tablecompanion.language import roster_verbs
from tablecompanion.language.line import Line, Options
from tablecompanion.language.requests import Export, Exported, Import


def new(line: Line) -> Command:
    games, starters = line.context.games, line.context.starters
    return asks.New(line.pick("game", {game: game for game in (*games, *starters)}, added=starters), line.rest())


def encounter(line: Line) -> Command:
    kinds = {"open": asks.Open, "duplicate": asks.Copy, "reset": asks.Reset, "delete": asks.Delete}
    kind = line.pick("thing to do", kinds)
    if not line.words:
        return kind(line.encounter.id)
    encounters = line.context.campaign.encounters
    numbered = [(each.title, str(number), key) for number, (key, each) in enumerate(encounters.items(), 1)]
    return kind(line.pick("encounter", _told_apart(numbered)))


def keep(line: Line) -> Command:
    return asks.Keep(line.who(), in_party=line.pick("place", {"party": True, "library": False}))


def _told_apart(things: list[tuple[str, str, str]]) -> dict[str, str]:
    """From names, asides and ids. Namesakes take their aside, so that the bare name is refused as ambiguous."""
    uses = Counter(folded(name) for name, _, _ in things)
    choices = {}
    for name, aside, key in things:
        shown = f"{name} ({aside})" if uses[folded(name)] > 1 else name
        choices[shown] = key
    return choices


def _entry(line: Line, classes: bool = False) -> str:
    campaign = line.context.campaign
    game = line.rules.pack.id
    entries = [
        (each.combatant.name, shelf, key)
        for shelf, kept in (("party", campaign.party), ("library", campaign.library))
        for key, each in kept.items()
        if each.game == game
    ]
    kept = _told_apart(entries)
    designs = classes_in(line.rules.designs) if classes else {}
    own = _told_apart([(each.name, each.source or game, key) for key, each in designs.items()])
    taken = set(map(folded, kept))
    own = {name: key for name, key in own.items() if folded(name) not in taken}
    return line.pick("party member or library entry", kept | own, added=own)


def fetch(line: Line) -> Command:
    entry = _entry(line, classes=True)
    building = opt.joined(
        opt.numbers("tier"),
        opt.texts("name"),
        opt.flags(["rolled"]),
        roster_verbs.templates(line),
        roster_verbs.parts(line),
    )
    found = line.options(opt.joined(opt.numbers("count", "arrives"), opt.flags(("mob", "secret")), opt.added(building)))
    return asks.Fetch((entry,), templates=found.pop("template", None), options=found.pop("features", None), **found)


def forget(line: Line) -> Command:
    return asks.Forget((_entry(line),))


def import_file(line: Line) -> Command:
    path = line.text("file")
    choices = opt.added(opt.joined(opt.texts("side"), Options({"encoding": _encoding})))
    found = line.options(opt.joined(opt.flags(("library", "party", "again")), choices))
    return Import(
        path,
        to_library="library" in found,
        join_party="party" in found,
        again="again" in found,
        side=found.get("side", ""),
        encoding=found.get("encoding", ""),
    )


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise Unreadable(f'No encoding is called "{name[:60]}". Try one such as cp1250 or utf-8') from None
    return name


def export(line: Line) -> Command:
    return Export(line.pick("thing to export", {each: each for each in get_args(Exported)}), line.text("file"))
