"""Reading the commands that reach beyond the open encounter."""

from collections import Counter
from typing import get_args

from tablecompanion.core.base.words import folded
from tablecompanion.core.model import campaign_commands as asks
from tablecompanion.core.model.commands import Command
from tablecompanion.language import options as opt
from tablecompanion.language.line import Line
from tablecompanion.language.requests import Export, Exported, Import


def new(line: Line) -> Command:
    return asks.New(line.pick("game", {game: game for game in line.context.games}), line.rest())


def encounter(line: Line) -> Command:
    kinds = {"open": asks.Open, "duplicate": asks.Copy, "reset": asks.Reset, "delete": asks.Delete}
    kind, campaign = line.pick("thing to do", kinds), line.context.campaign
    if not line.words:
        return kind(line.encounter.id)
    return kind(
        line.pick(
            "encounter",
            _told_apart([(each.title, str(n), key) for n, (key, each) in enumerate(campaign.encounters.items(), 1)]),
        )
    )


def keep(line: Line) -> Command:
    return asks.Keep(line.who(), line.pick("place", {"party": True, "library": False}))


def _told_apart(things: list[tuple[str, str, str]]) -> dict[str, str]:
    """From names, asides and ids. Namesakes take their aside, so that the bare name is refused as ambiguous."""
    uses = Counter(folded(name) for name, _, _ in things)
    return {name + f" ({aside})" * (uses[folded(name)] > 1): key for name, aside, key in things}


def _entry(line: Line) -> str:
    campaign, game = line.context.campaign, line.rules.pack.id
    entries = [
        (each.combatant.name, shelf, key)
        for shelf, kept in (("party", campaign.party), ("library", campaign.library))
        for key, each in kept.items()
        if each.game == game
    ]
    return line.pick("party member or library entry", _told_apart(entries))


def fetch(line: Line) -> Command:
    entry = _entry(line)
    return asks.Fetch(
        (entry,), **line.options(opt.joined(opt.numbers("count", "arrives"), opt.flags(("mob", "secret"))))
    )


def forget(line: Line) -> Command:
    return asks.Forget((_entry(line),))


def import_file(line: Line) -> Command:
    path, found = line.text("file"), line.options(opt.flags(("library", "party", "again")))
    return Import(path, "library" in found, "party" in found, "again" in found)


def export(line: Line) -> Command:
    return Export(line.pick("thing to export", {each: each for each in get_args(Exported)}), line.text("file"))
