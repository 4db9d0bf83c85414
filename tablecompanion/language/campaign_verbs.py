"""Reading the commands that reach beyond the open encounter."""

from typing import get_args

from tablecompanion.core import campaign_commands as asks
from tablecompanion.core.commands import Command
from tablecompanion.core.state import Kept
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
    return kind(line.pick("encounter", {each.title: key for key, each in campaign.encounters.items()}))


def keep(line: Line) -> Command:
    return asks.Keep(line.who(), line.pick("place", {"party": True, "library": False}))


def _entry(line: Line) -> str:
    entries: dict[str, Kept] = line.context.campaign.library | line.context.campaign.party
    game = line.rules.pack.id
    return line.pick(
        "party member or library entry", {e.combatant.name: k for k, e in entries.items() if e.game == game}
    )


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
