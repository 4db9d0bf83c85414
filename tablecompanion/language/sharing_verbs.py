"""Reading the commands that share the fight with browsers."""

from tablecompanion.core.base import limits
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.fields import whole_number
from tablecompanion.language import options as opt
from tablecompanion.language import requests
from tablecompanion.language.line import Line

HIGHEST_PORT = 65535


def share(line: Line) -> Command:
    if not line.words:
        return requests.Sharing()
    what = line.pick("thing to do", {each: each for each in ("on", "off", "allow", "deny", "new-link")})
    if what == "on":
        found = line.options(opt.joined(opt.texts("address"), opt.numbers("port")))
        limits.within(found.get("port", 0), "The port", 0, HIGHEST_PORT)
        return requests.Share(True, **found)
    if what == "allow":
        return requests.Settle(True, amount=whole_number(line.text("bid"), "The bid") if line.words else 0)
    return {"off": requests.Share(False), "deny": requests.Settle(False), "new-link": requests.NewLink()}[what]


def seat(line: Line) -> Command:
    who = line.who()
    if not line.words:
        return requests.GiveSeat(who)
    how = line.pick("way to seat them", {each: each for each in ("ask", "at-once", "off")})
    return requests.TakeSeat(who) if how == "off" else requests.GiveSeat(who, asks_first=how == "ask")
