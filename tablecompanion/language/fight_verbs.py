"""Reading the commands that the rules answer: conditions, damage and actions."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tablecompanion._moved import old_names
from tablecompanion.core.base.dice import Dice, parse_amount
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.derived.odds import spendable
from tablecompanion.core.derived.own_actions import actions_of
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.actions import rolled_by
from tablecompanion.core.fight.damage import damage_options, need_tracks
from tablecompanion.core.fight.damage_text import PartsReader
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.fields import EVERYTHING
from tablecompanion.core.model.state import Combatant, End, Label
from tablecompanion.language import options as opt
from tablecompanion.language.line import Line, Options, typed
from tablecompanion.language.roll_verbs import attack_by

if not TYPE_CHECKING:  # Or mypy would accept any name from this module.
    __getattr__ = old_names(__name__)


def _sheets(line: Line, who: tuple[str, ...]) -> list[Sheet]:
    return [line.rules.sheet(each) for each in line.encounter.combatants if each.id in who]


def _combatant(line: Line, who: str) -> Combatant:
    return next(each for each in line.encounter.combatants if each.id == who)


def _condition(line: Line, who: tuple[str, ...] = ()) -> str:
    """A condition of the pack's, or a label that one of these combatants has."""
    held = {
        each.spec.name.lower().replace(" ", "-"): key
        for sheet in _sheets(line, who)
        for key, each in (sheet.held | sheet.pending).items()
    }
    if who:
        line.offer(held)
    specs = line.rules.pack.conditions
    line.offer(specs)
    by_name = {spec.name: key for key, spec in specs.items()}
    by_id = {key: key for key in specs}
    choices = by_name | by_id | held
    of_spells = [word for word, key in choices.items() if key in specs and "spell" in specs[key].tags]
    return line.pick("condition", choices, added=of_spells)


def _mark_options(line: Line) -> Options:
    return opt.joined(
        _end_options(line), opt.numbers("count"), opt.switches("secret"), opt.choice("origin", line.rules.pack.origins)
    )


def _end_options(line: Line) -> Options:
    return opt.joined(opt.until(line), opt.added(opt.numbers("dc")))


def _end(found: dict[str, Any]) -> End | None:
    end: End | None = found.get("until")
    if "dc" not in found:
        return end
    if end is None or end.save is None:
        raise Unreadable("dc= is the number for a save that ends it, as in until=save:ROLL")
    return replace(end, save=replace(end.save, against=found["dc"]))


def _give(who: tuple[str, ...], condition: str, found: dict[str, Any], label: Label | None = None) -> Command:
    return commands.Give(
        who,
        condition,
        count=found.get("count", 1),
        end=_end(found),
        source=found.get("source", ""),
        origin=found.get("origin", ""),
        partner=found.get("with", ""),
        secret=found.get("secret", False),
        label=label,
        active=found.get("active", False),
    )


def apply(line: Line) -> Command:
    who = line.who()
    condition = _condition(line)
    options = opt.joined(_mark_options(line), opt.combatants(line, "source", "with"), _active_or_pending(line))
    return _give(who, condition, line.options(options))


def _active_or_pending(line: Line) -> Options:
    if not line.rules.pack.pending_markers:
        return Options()
    return Options(bare={"active": ("active", True), "pending": ("active", False)})


def label(line: Line) -> Command:
    who = line.who()
    text = line.text("label's text")
    found = line.options(
        opt.joined(
            _end_options(line),
            opt.bonus(),
            opt.added(opt.several("rolls", ["attack", "check", "save", *line.rules.pack.rolls], "kind of roll")),
            opt.numbers("edge", "edge-against"),
            opt.several("resist", [*line.rules.pack.damage.types, EVERYTHING], "damage type"),
            opt.choice("remind", ("start", "end")),
            opt.switches("secret"),
            opt.combatants(line, "source"),
        )
    )
    made = Label(
        text,
        edge=found.get("edge", 0),
        edge_against=found.get("edge-against", 0),
        resist=found.get("resist", ()),
        remind=found.get("remind", ""),
        bonus=found.get("bonus", Dice()),
        rolls=found.get("rolls", ()),
    )
    return _give(who, "", found, made)


def clear(line: Line) -> Command:
    who = line.who()
    condition = _condition(line, who)
    found = line.options(opt.joined(opt.numbers("count"), _active_or_pending(line)))
    only_pending = all(condition in sheet.pending and condition not in sheet.held for sheet in _sheets(line, who))
    if found.get("active", not only_pending):
        return commands.Take(who, condition, found.get("count"))
    return commands.TakePending(who, condition, found.get("count"))


def change(line: Line) -> Command:
    who = line.who()
    condition = _condition(line, who)
    found = line.options(opt.joined(_mark_options(line), _active_or_pending(line), opt.added(opt.flags(["also"]))))
    if "active" in found:
        return commands.Shift(who, condition, to_pending=not found["active"], count=found.get("count"))
    if not found:
        raise Unreadable("Say what to change: until=, count=, secret= or origin=")
    return commands.Amend(
        who,
        condition,
        end=_end(found),
        also="also" in found,
        count=found.get("count"),
        secret=found.get("secret"),
        origin=found.get("origin"),
    )


def damage(line: Line) -> Command:
    return damage_to(line, line.who())


def damage_to(line: Line, who: tuple[str, ...], default_type: str = "") -> commands.Damage:
    """The rest of a damage command. The window's damage box is read by this too."""
    pack = line.rules.pack
    need_tracks(pack)
    parts = PartsReader(pack)
    parts.read(line.text("amount"))
    flags = opt.flags([*damage_options(pack), *spendable(pack, ("against",))])
    options = opt.joined(flags, opt.combatants(line, "from"), opt.fields(pack.damage.fields, pack, bare=True))
    unresisted = opt.added(opt.several("unresisted", pack.damage.types, "damage type"))
    found = line.options(opt.joined(options, unresisted), parts.read, also=parts.types)
    return commands.Damage(
        who,
        parts.result(default_type),
        options=tuple(key for key in damage_options(pack) if key in found),
        unresisted=found.get("unresisted", ()),
        attacker=found.get("from", ""),
        spend=opt.spent(pack, found),
        fields={key: found[key] for key in pack.damage.fields if key in found},
    )


def result(line: Line) -> Command:
    who = line.who()
    rows = {row.id: (key, row.id) for key, spec in line.rules.pack.rolls.items() for row in spec.results}
    roll, row = line.pick("result", rows)
    found = line.options(opt.combatants(line, "from"))
    return commands.Inflict(who, roll, row, attacker=found.get("from", ""))


def heal(line: Line) -> Command:
    return commands.Heal(line.who(), parse_amount(line.text("amount")))


def do(line: Line) -> Command:
    pack = line.rules.pack
    who = line.who()
    known = pack.actions | actions_of(line.rules.sheet(_combatant(line, who[0])))
    # The pack's actions are typed by their ids, and a combatant's own by their names.
    key = line.pick("action", {each if each in pack.actions else known[each].name: each for each in known})
    action = known[key]
    if action.roll:
        return attack_by(line, who[0], [action.roll])

    target = ""

    def read_target(word: str) -> None:
        nonlocal target
        if target:
            raise Unreadable(f'{action.name} has no option called "{word}"')
        target = line.named(word)

    options = opt.joined(
        opt.fields(action.options, pack, bare=True),
        opt.numbers("edge", "bonus"),
        opt.flags(spendable(pack) if rolled_by(action) else ()),
        opt.flags(["after"] if any(each.action == key for each in pack.damage.options.values()) else ()),
    )
    if action.target == "none":
        found = line.options(options)
    else:
        found = line.options(options, read_target, also=map(typed, line.names))
    if "after" in found:
        return commands.Batch(tuple(commands.React(each, key) for each in who))
    facts = {name: value for name, value in found.items() if name not in spendable(pack)}
    return commands.Do(who, key, target, facts, opt.spent(pack, found))
