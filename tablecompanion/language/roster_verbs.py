"""Reading the commands that set up an encounter and move it along."""

from typing import get_args

from msgspec.structs import replace

from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import folded, match
from tablecompanion.core.derived.ends import time_units
from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.fields import whole_number
from tablecompanion.core.model.imports import ON_CALL
from tablecompanion.core.model.state import ENEMIES, PLAYERS, Counter, Health, OwnAction
from tablecompanion.language import options as opt
from tablecompanion.language.line import Line, Options, typed
from tablecompanion.language.requests import Curtain

_SIDE = Options({"side": str}, hints={"side": (PLAYERS, ENEMIES)})


def add(line: Line) -> Command:
    pack, name = line.rules.pack, line.text("name")
    templates = {key: key for key in pack.templates}
    template = Options(
        {"template": lambda text: tuple(match(word, templates, "template") for word in text.split(","))},
        hints={"template": templates},
    )
    found = line.options(
        opt.joined(
            opt.choice("kind", pack.kinds),
            _SIDE,
            opt.numbers("count", "arrives"),
            opt.flags(["mob"]),
            template,
            opt.switches("secret", "player-tracked", "shows-on-turn"),
            opt.texts("note", "of", "alias"),
            opt.combatants(line, "acts-with"),
            opt.fields(pack.values, pack),
        )
    )
    return commands.Add(
        name,
        found.pop("kind", ""),
        found.pop("side", ""),
        found.pop("count", 1),
        found.pop("secret", False),
        found.pop("player-tracked", False),
        found.pop("note", ""),
        found.pop("template", ()),
        acts_with=found.pop("acts-with", ""),
        group=found.pop("of", ""),
        alias=found.pop("alias", ""),
        shows_on_turn=found.pop("shows-on-turn", False),
        mob=found.pop("mob", False),
        arrives=found.pop("arrives", 0),
        values=found,
    )


def set_values(line: Line) -> Command:
    pack, who = line.rules.pack, line.who()
    details = opt.joined(
        opt.texts("name", "note", "of", "alias"),
        _SIDE,
        opt.switches("secret", "out", "player-tracked", "shows-on-turn"),
        opt.numbers("acted"),
    )
    owners = line.names | {"nobody": ""}
    turn = Options(
        {"acts-with": lambda word: match(word, owners, "combatant")}, hints={"acts-with": map(typed, owners)}
    )
    found = line.options(opt.joined(opt.fields(pack.values, pack), details, turn))
    if not found:
        raise Unreadable("Say what to set, as VALUE=N")
    values = {key: found.pop(key) for key in list(found) if key in pack.values}
    return commands.Edit(
        who, values, group=found.pop("of", None), **{key.replace("-", "_"): value for key, value in found.items()}
    )


def next_turn(line: Line) -> Command:
    return commands.Next(line.one() if line.words else "")


def hold(line: Line) -> Command:
    return commands.HoldBack(line.who(), whole_number(line.text("round"), "The round") if line.words else ON_CALL)


def deploy(line: Line) -> Command:
    waiting = line.encounter.reserves
    return commands.Deploy(
        line.pick("reinforcement", {r.name: tuple(c.id for c in waiting if c.name == r.name) for r in waiting})
    )


def health(line: Line) -> Command:
    side = line.pick("side", {side: side for side in (PLAYERS, ENEMIES, *sides_of(line.encounter))})
    return commands.ShowHealth(side, line.pick("way to show health", {how: how for how in get_args(Health)}))


def curtain(line: Line) -> Command:
    return Curtain(line.pick("position", {"down": True, "up": False}))


def phase(line: Line) -> Command:
    return commands.EnterPhase(line.pick("phase", {key: key for key in line.rules.pack.phases}))


def initiative(line: Line) -> Command:
    return commands.GiveInitiative(
        line.pick("side", {side: side for side in sides_of(line.encounter)} | {"nobody": ""})
    )


def action(line: Line) -> Command:
    who, name, flags = line.who(), line.text("action's name"), line.rules.pack.action_flags
    found = line.options(opt.switches(*flags, "remove"))
    own = OwnAction(name, tuple(flag for flag in flags if found.get(flag)), found.get("remove", False))
    return commands.PutAction(who, own)


def scene(line: Line) -> Command:
    if not (found := line.options(opt.fields(line.rules.pack.scene_values, line.rules.pack))):
        raise Unreadable("Say what to set, as VALUE=N")
    return commands.EditScene(values=found)


def reorder(line: Line) -> Command:
    who = line.one()
    return commands.Reorder(who, line.one() if line.pick("place", {"before": True, "last": False}) else "")


def wait(line: Line) -> Command:
    if [word.lower() for word in line.words] == ["stop"]:
        line.words.clear()
        return commands.StopWaiting()
    number = whole_number(line.text("length of the wait"), "A wait")
    seconds = number * line.pick("unit of time", time_units(line.rules.pack.round_seconds))
    return commands.Wait(seconds, tuple(line.options(opt.flags(line.rules.pack.wait_options))))


def _owner_and_counter(line: Line) -> tuple[str, str, Counter | None]:
    who = line.pick("combatant", line.names | {"scene": ""})
    owner = line.encounter.find(who) or line.encounter
    line.offer(f'"{each.name}"' for each in owner.counters)
    name = line.text("name")
    return who, name, next((each for each in owner.counters if folded(each.name) == folded(name)), None)


def counter(line: Line) -> Command:
    who, name, old = _owner_and_counter(line)
    word = line.text("number") if line.words else "+0"
    if word.lower() == "remove":
        return commands.DropCounter(who, name)
    base = old.value if old and word.startswith(("+", "-")) else 0
    return commands.PutCounter(who, Counter(old.name if old else name, base + whole_number(word, name)))


def box(line: Line) -> Command:
    who, name, old = _owner_and_counter(line)
    states = Options(bare={"ready": ("value", 1), "used": ("value", 0)})
    found = line.options(opt.joined(states, opt.switches("each-round"), opt.numbers("recharge"), opt.flags(["remove"])))
    if "remove" in found:
        return commands.DropCounter(who, name)
    changes = {key.replace("-", "_"): value for key, value in found.items()}
    return commands.PutCounter(who, replace(old if old and old.box else Counter(name, 1, box=True), **changes))
