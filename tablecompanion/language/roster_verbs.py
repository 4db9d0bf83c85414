"""Reading the commands that set up an encounter and move it along."""

from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice, parse_amount
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import folded, match, match_added
from tablecompanion.core.derived.ends import time_units
from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.fields import read_field, whole_number
from tablecompanion.core.model.imports import ON_CALL
from tablecompanion.core.model.pack import Pack, ValueSpec
from tablecompanion.core.model.state import ENEMIES, PLAYERS, Counter, Health, OwnAction, Value
from tablecompanion.language import options as opt
from tablecompanion.language.line import Line, Options, refuse_word, typed
from tablecompanion.language.requests import Curtain

_SIDE = Options({"side": str}, hints={"side": (PLAYERS, ENEMIES)})


def add(line: Line) -> Command:
    pack = line.rules.pack
    name = line.text("name")
    found = line.options(
        opt.joined(
            Options({"kind": partial(_kind, pack)}, hints={"kind": list(pack.kinds)}),
            _SIDE,
            opt.numbers("count", "arrives"),
            opt.flags(["mob"]),
            templates(line),
            opt.switches("secret", "player-tracked", "shows-on-turn"),
            opt.texts("note", "of", "alias"),
            opt.combatants(line, "acts-with"),
            _numbers_or_dice(pack),
            opt.fields(pack.values, pack),
        )
    )
    rolled = [key for key, value in found.items() if isinstance(value, Dice)]
    for key in rolled:
        found[pack.values[key].rolled_from] = str(found.pop(key))
    return commands.Add(
        name,
        kind=found.pop("kind", ""),
        side=found.pop("side", ""),
        count=found.pop("count", 1),
        secret=found.pop("secret", False),
        player_tracked=found.pop("player-tracked", False),
        note=found.pop("note", ""),
        templates=found.pop("template", ()),
        acts_with=found.pop("acts-with", ""),
        group=found.pop("of", ""),
        alias=found.pop("alias", ""),
        shows_on_turn=found.pop("shows-on-turn", False),
        mob=found.pop("mob", False),
        arrives=found.pop("arrives", 0),
        rolled=bool(rolled),
        values=found,  # Only the pack's values are left.
    )


def _numbers_or_dice(pack: Pack) -> Options:
    def read(spec: ValueSpec, text: str) -> Value | Dice:
        return parse_amount(text) if "d" in text.lower() else read_field(spec, text, pack)

    return Options({key: partial(read, spec) for key, spec in pack.values.items() if spec.rolled_from})


def templates(line: Line) -> Options:
    """The game's own by their ids, and imported ones by their names. `none` is no template."""
    own = {key: key for key in line.rules.pack.templates}

    def read(words: str) -> tuple[str, ...]:
        if words.lower() == "none":
            return ()
        designs = line.rules.designs.items()
        imported = {each.title or each.name: key for key, each in designs if each.template and key not in own}
        imported = {name: key for name, key in imported.items() if folded(name) not in own}
        return tuple(match_added(word, own | imported, imported, "template") for word in words.split(","))

    return Options({"template": read}, hints={"template": [*own, "none"]})


def parts(line: Line) -> Options:
    """Optional features, by name."""

    def read(words: str) -> tuple[str, ...]:
        designs = line.rules.designs.values()
        known = {part.name: part.name for each in designs for part in each.tiers[0].parts if part.optional}
        return () if words.lower() == "none" else tuple(match(w, known, "optional feature") for w in words.split(","))

    return Options({"features": read})


def _kind(pack: Pack, word: str) -> str:
    """By its id, or by its name on screen."""
    ids = {key: key for key in pack.kinds}
    names = {kind.name: key for key, kind in pack.kinds.items() if folded(kind.name) not in map(folded, ids)}
    return match_added(word, ids | names, names, "kind")


def set_values(line: Line) -> Command:
    pack = line.rules.pack
    who = line.who()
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
    building = opt.added(opt.joined(templates(line), parts(line), opt.switches("boss")))
    found = line.options(opt.joined(building, opt.fields(pack.values, pack), details, turn))
    if not found:
        raise Unreadable("Say what to set, as VALUE=N")
    values = {key: found.pop(key) for key in list(found) if key in pack.values}
    group = found.pop("of", None)
    rebuild = commands.Rebuild(who, templates=found.pop("template", None), options=found.pop("features", None))
    edit = commands.Edit(who, values, group=group, **_as_keywords(found))
    if rebuild == commands.Rebuild(who):
        return edit
    return rebuild if edit == commands.Edit(who) else commands.Batch((rebuild, edit))


def _as_keywords(found: dict[str, Any]) -> dict[str, Any]:
    """The option `acts-with` sets the field `acts_with`."""
    return {key.replace("-", "_"): value for key, value in found.items()}


def start(line: Line) -> Command:
    return commands.Start(**line.options(opt.flags(["grouped", "rolled"]), refuse_word))


def next_turn(line: Line) -> Command:
    return commands.Next(line.one() if line.words else "")


def hold(line: Line) -> Command:
    who = line.who()
    arrives = whole_number(line.text("round"), "The round") if line.words else ON_CALL
    return commands.HoldBack(who, arrives)


def deploy(line: Line) -> Command:
    namesakes: dict[str, list[str]] = {}
    for each in line.encounter.reserves:
        namesakes.setdefault(each.name, []).append(each.id)
    return commands.Deploy(tuple(line.pick("reinforcement", namesakes)))


def health(line: Line) -> Command:
    side = line.pick("side", {side: side for side in (PLAYERS, ENEMIES, *sides_of(line.encounter))})
    return commands.ShowHealth(side, line.pick("way to show health", {how: how for how in get_args(Health)}))


def curtain(line: Line) -> Command:
    return Curtain(line.pick("position", {"down": True, "up": False}))


def phase(line: Line) -> Command:
    return commands.EnterPhase(line.pick("phase", {key: key for key in line.rules.pack.phases}))


def initiative(line: Line) -> Command:
    sides = {side: side for side in sides_of(line.encounter)}
    return commands.GiveInitiative(line.pick("side", sides | {"nobody": ""}))


def action(line: Line) -> Command:
    who = line.who()
    name = line.text("action's name")
    flags = line.rules.pack.action_flags
    found = line.options(opt.switches(*flags, "remove"))
    own = OwnAction(name, flags=tuple(flag for flag in flags if found.get(flag)), removed=found.get("remove", False))
    return commands.PutAction(who, own)


def scene(line: Line) -> Command:
    pack = line.rules.pack
    found = line.options(opt.fields(pack.scene_values, pack))
    if not found:
        raise Unreadable("Say what to set, as VALUE=N")
    return commands.EditScene(values=found)


def reorder(line: Line) -> Command:
    who = line.one()
    before_another = line.pick("place", {"before": True, "last": False})
    return commands.Reorder(who, before=line.one() if before_another else "")


def wait(line: Line) -> Command:
    if [word.lower() for word in line.words] == ["stop"]:
        line.words.clear()
        return commands.StopWaiting()
    number = whole_number(line.text("length of the wait"), "A wait")
    seconds = number * line.pick("unit of time", time_units(line.rules.pack.round_seconds))
    found = line.options(opt.flags(line.rules.pack.wait_options))
    return commands.Wait(seconds, options=tuple(found))


def _owner_and_counter(line: Line) -> tuple[str, str, Counter | None]:
    who = line.pick("combatant", line.names | {"scene": ""})
    owner = line.encounter.find(who) or line.encounter
    line.offer(f'"{each.name}"' for each in owner.counters)
    name = line.text("name")
    existing = next((each for each in owner.counters if folded(each.name) == folded(name)), None)
    return who, name, existing


def counter(line: Line) -> Command:
    who, name, old = _owner_and_counter(line)
    word = line.text("number") if line.words and not line.words[0].lower().startswith("public") else "+0"
    if word.lower() == "remove":
        return commands.DropCounter(who, name)
    public = line.options(opt.switches("public")).get("public", old is not None and old.public)
    base = old.value if old and word.startswith(("+", "-")) else 0
    return commands.PutCounter(who, Counter(old.name if old else name, base + whole_number(word, name), public=public))


def reveal(line: Line) -> Command:
    who = line.who()
    found = line.options(opt.switches("stats"))
    if "stats" not in found:
        return commands.Edit(who, secret=False)
    if len(who) > 1:
        raise Unreadable("The display shows one combatant's statistics at a time")
    return commands.ShowStatistics(who[0] if found["stats"] else "")


def box(line: Line) -> Command:
    who, name, old = _owner_and_counter(line)
    states = Options(bare={"ready": ("value", 1), "used": ("value", 0)})
    found = line.options(
        opt.joined(states, opt.switches("each-round", "public"), opt.numbers("recharge"), opt.flags(["remove"]))
    )
    if "remove" in found:
        return commands.DropCounter(who, name)
    before = old if old and old.box else Counter(name, value=1, box=True)
    return commands.PutCounter(who, replace(before, **_as_keywords(found)))
