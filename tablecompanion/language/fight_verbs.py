"""Reading the commands that the rules answer: conditions, damage, actions and rolls."""

import re
from typing import Any

from tablecompanion.core.base.dice import Dice, parse_amount
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import folded, match
from tablecompanion.core.derived.odds import roll_fields, spendable
from tablecompanion.core.derived.own_actions import actions_of
from tablecompanion.core.fight.actions import rolled_by
from tablecompanion.core.fight.damage import damage_options, need_tracks
from tablecompanion.core.fight.prompts import prompt_kinds
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command, DamageParts
from tablecompanion.core.model.fields import whole_number
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Attack, Label, Prompt
from tablecompanion.language import options as opt
from tablecompanion.language.line import Line, Options, typed
from tablecompanion.language.requests import AskOdds

_AMOUNT = re.compile(r"[-+]?(?:[0-9.]|d[0-9])", re.IGNORECASE)
_BETWEEN_PARTS = re.compile(r"(?<=[0-9])(?=[a-z]+(?![a-z0-9]))|,")


def _condition(line: Line, who: tuple[str, ...] = ()) -> str:
    """A condition of the pack's, or a label that one of these combatants has."""
    sheets = [line.rules.sheet(each) for each in line.encounter.combatants if each.id in who]
    held = {
        each.spec.name.lower().replace(" ", "-"): key
        for sheet in sheets
        for key, each in (sheet.held | sheet.pending).items()
    }
    if who:
        line.offer(held)
    specs = line.rules.pack.conditions
    line.offer(specs)
    return line.pick("condition", {spec.name: key for key, spec in specs.items()} | {key: key for key in specs} | held)


def _mark_options(line: Line) -> Options:
    return opt.joined(
        opt.until(line), opt.numbers("count"), opt.switches("secret"), opt.choice("origin", line.rules.pack.origins)
    )


def _give(who: tuple[str, ...], condition: str, found: dict[str, Any], label: Label | None = None) -> Command:
    return commands.Give(
        who,
        condition,
        found.get("count", 1),
        found.get("until"),
        found.get("source", ""),
        found.get("origin", ""),
        found.get("with", ""),
        found.get("secret", False),
        label,
        active=found.get("active", False),
    )


def apply(line: Line) -> Command:
    who, condition = line.who(), _condition(line)
    options = opt.joined(_mark_options(line), opt.combatants(line, "source", "with"), _boxes(line))
    return _give(who, condition, line.options(options))


def _boxes(line: Line) -> Options:
    return Options(
        bare={"active": ("active", True), "pending": ("active", False)} if line.rules.pack.pending_markers else {}
    )


def label(line: Line) -> Command:
    who, text, types = line.who(), line.text("label's text"), {kind: kind for kind in line.rules.pack.damage.types}
    resist = Options(
        {"resist": lambda words: tuple(match(word, types, "damage type") for word in words.split(","))},
        hints={"resist": types},
    )
    own = opt.joined(opt.numbers("edge", "edge-against"), resist, opt.choice("remind", ("start", "end")))
    found = line.options(opt.joined(opt.until(line), own, opt.switches("secret"), opt.combatants(line, "source")))
    made = Label(
        text, found.get("edge", 0), found.get("edge-against", 0), found.get("resist", ()), found.get("remind", "")
    )
    return _give(who, "", found, made)


def clear(line: Line) -> Command:
    who = line.who()
    condition, found = _condition(line, who), line.options(opt.joined(opt.numbers("count"), _boxes(line)))
    sheets = [line.rules.sheet(each) for each in line.encounter.combatants if each.id in who]
    only_pending = all(condition in sheet.pending and condition not in sheet.held for sheet in sheets)
    kind = commands.Take if found.get("active", not only_pending) else commands.TakePending
    return kind(who, condition, found.get("count"))


def change(line: Line) -> Command:
    who = line.who()
    condition, found = _condition(line, who), line.options(opt.joined(_mark_options(line), _boxes(line)))
    if "active" in found:
        return commands.Shift(who, condition, not found["active"], found.get("count"))
    if not found:
        raise Unreadable("Say what to change: until=, count=, secret= or origin=")
    return commands.Amend(
        who, condition, (), found.get("until"), found.get("count"), found.get("secret"), found.get("origin")
    )


class _Parts:
    """Collects `5 energy 2 burn`, or separate blows such as `5,3,7 slashing`, one word at a time."""

    def __init__(self, pack: Pack) -> None:
        self.types = {kind: kind for kind in pack.damage.types}
        self.found: list[tuple[Dice, str]] = []
        self.separate = pack.damage.separate

    def read(self, words: str) -> None:
        for word in _BETWEEN_PARTS.split(words.lower()):
            self._read(word)

    def _read(self, word: str) -> None:
        if word in ("", "+", "and"):
            return
        if _AMOUNT.match(word) or not self.found:
            self.found.append((parse_amount(word), ""))
            return
        kind = match(word, self.types, "damage type")
        if self.found[-1][1]:
            raise Unreadable(f"The {kind} damage needs an amount before it")
        first = 0 if self.separate else -1
        self.found[first:] = [(dice, own or kind) for dice, own in self.found[first:]]

    def result(self, default: str = "") -> DamageParts:
        if not self.found:
            raise Unreadable("The amount is missing")
        return tuple((dice, kind or default) for dice, kind in self.found)


def read_damage(text: str, pack: Pack, default_type: str = "") -> DamageParts:
    """Amounts with their types, as in `5 energy 2d6 burn` or `5en 2b`."""
    parts = _Parts(pack)
    for word in text.split():
        parts.read(word)
    return parts.result(default_type)


def read_blow(text: str, pack: Pack) -> tuple[DamageParts, tuple[str, ...]]:
    """An attack's damage with any options, as in `2d6 kinetic ap`."""
    options = {folded(key): key for key in damage_options(pack)}
    amounts = " ".join(word for word in text.split() if folded(word) not in options)
    return read_damage(amounts, pack), tuple(options[folded(word)] for word in text.split() if folded(word) in options)


def damage(line: Line) -> Command:
    return damage_to(line, line.who())


def damage_to(line: Line, who: tuple[str, ...], default_type: str = "") -> commands.Damage:
    """The rest of a damage command. The window's damage box is read by this too."""
    pack = line.rules.pack
    need_tracks(pack)
    parts = _Parts(pack)
    parts.read(line.text("amount"))
    flags = opt.flags([*damage_options(pack), *spendable(pack, ("against",))])
    options = opt.joined(flags, opt.combatants(line, "from"), opt.fields(pack.damage.fields, pack, bare=True))
    found = line.options(options, parts.read, also=parts.types)
    chosen = tuple(key for key in damage_options(pack) if key in found)
    fields = {key: found[key] for key in pack.damage.fields if key in found}
    return commands.Damage(who, parts.result(default_type), chosen, found.get("from", ""), _spent(pack, found), fields)


def _spent(pack: Pack, found: dict[str, Any]) -> tuple[str, ...]:
    return tuple(key for key in spendable(pack) if key in found)


def result(line: Line) -> Command:
    who = line.who()
    rows = {row.id: (key, row.id) for key, spec in line.rules.pack.rolls.items() for row in spec.results}
    roll, row = line.pick("result", rows)
    return commands.Inflict(who, roll, row, line.options(opt.combatants(line, "from")).get("from", ""))


def heal(line: Line) -> Command:
    return commands.Heal(line.who(), parse_amount(line.text("amount")))


def do(line: Line) -> Command:
    pack, who = line.rules.pack, line.who()
    known = pack.actions | actions_of(line.rules.sheet(next(c for c in line.encounter.combatants if c.id == who[0])))
    key = line.pick("action", {each if each in pack.actions else known[each].name: each for each in known})
    action, targets = known[key], list[str]()
    if action.roll:
        return _attack_by(line, who[0], [action.roll])

    def target(word: str) -> None:
        if targets:
            raise Unreadable(f'{action.name} has no option called "{word}"')
        targets.append(line.named(word))

    options = opt.joined(
        opt.fields(action.options, pack, bare=True),
        opt.numbers("edge", "bonus"),
        opt.flags(spendable(pack) if rolled_by(action) else ()),
    )
    aimed = action.target != "none"
    found = line.options(options, target if aimed else None, also=map(typed, line.names) if aimed else ())
    facts = {name: value for name, value in found.items() if name not in spendable(pack)}
    return commands.Do(who, key, targets[0] if targets else "", facts | {"spend": " ".join(_spent(pack, found))})


def _rolls(pack: Pack, attack: bool) -> list[str]:
    return [key for key, spec in pack.rolls.items() if spec.attack == attack and spec.listed]


def _roll(line: Line, who: str, key: str, other: str, found: dict[str, Any]) -> commands.Roll:
    pack = line.rules.pack
    return commands.Roll(
        who,
        key,
        other,
        found.get("bonus", 0),
        found.get("edge", 0),
        found.get("difficulty"),
        {name: value for name, value in found.items() if name in pack.roll_options},
        _spent(pack, found),
        read_damage(found["damage"], pack, found.get("type", "")) if "damage" in found else (),
        tuple(name for name in damage_options(pack) if name in found),
        found["named"].name if "named" in found else "",
        public="public" in found,
    )


def _roll_options(pack: Pack) -> Options:
    numbers = opt.numbers("bonus", "edge", "difficulty")
    return opt.joined(numbers, opt.flags(spendable(pack)), opt.fields(roll_fields(pack), pack, bare=True))


def attack(line: Line) -> commands.Roll:
    return _attack_by(line, line.one(), _rolls(line.rules.pack, attack=True))


def _attack_by(line: Line, who: str, kinds: list[str]) -> commands.Roll:
    pack, target = line.rules.pack, line.one()
    if not kinds:
        raise Unreadable(f"{pack.name} has no attack rolls")
    attacker = line.encounter.find(who)
    named = {typed(each.name): ("named", each) for each in attacker.attacks} if attacker else {}
    found = line.options(opt.joined(_attack_options(pack, kinds), Options(bare=named)))
    if weapon := found.get("named"):
        found = {"kind": weapon.roll, **weapon.options, **({"damage": weapon.damage} if weapon.damage else {}), **found}
        found |= {key: found.get(key, 0) + getattr(weapon, key) for key in ("bonus", "edge")}
    return _roll(line, who, found.get("kind", kinds[0]), target, found)


def weapon(line: Line) -> Command:
    pack, who, name = line.rules.pack, line.one(), line.text("attack's name")
    kinds = _rolls(pack, attack=True)
    found = line.options(opt.joined(opt.flags(["remove"]), _attack_options(pack, kinds)))
    owner = next(each for each in line.encounter.combatants if each.id == who)
    others = tuple(each for each in owner.attacks if folded(each.name) != folded(name))
    if "remove" in found:
        gone = match(name, {each.name: each for each in owner.attacks}, "attack")
        return commands.Edit((who,), attacks=tuple(each for each in owner.attacks if each is not gone))
    damage = f"{found.get('damage', '')} {found.get('type', '')}".strip()
    if damage:
        read_damage(damage, pack)
    options = {key: value for key, value in found.items() if key in pack.roll_options or key in damage_options(pack)}
    roll = found.get("kind", next(iter(kinds), ""))
    made = Attack(
        name,
        roll,
        found.get("bonus", 0),
        found.get("edge", 0),
        damage,
        {k: v if isinstance(v, str) else int(v) for k, v in options.items()},
    )
    return commands.Edit((who,), attacks=(*others, made))


def _attack_options(pack: Pack, kinds: list[str]) -> Options:
    return opt.joined(
        Options(bare={kind: ("kind", kind) for kind in kinds}),
        opt.flags(damage_options(pack)),
        opt.texts(*["damage"] * bool(pack.damage.types)),
        opt.choice("type", pack.damage.types),
        _roll_options(pack),
    )


def check(line: Line) -> commands.Roll:
    pack, who = line.rules.pack, line.one()
    key = line.pick("check", {each: each for each in _rolls(pack, attack=False)})
    found = line.options(opt.joined(opt.combatants(line, "source"), _roll_options(pack), opt.flags(["public"])))
    return _roll(line, who, key, found.get("source", ""), found)


def odds(line: Line) -> Command:
    return AskOdds(line.pick("kind of roll", {"attack": attack, "check": check})(line))


def read_answer(text: str, prompt: str = "", dice: int | None = None) -> commands.Answer:
    """Faces, or `total=N`. If the number of `dice` is given, a lone number for several dice is their total."""
    if total := re.fullmatch(r"\s*(?:total)?\s*=\s*(\S*)\s*", text, re.IGNORECASE):
        return commands.Answer(prompt, total=whole_number(total[1], "A total"))
    faces = tuple(whole_number(word, "A die") for word in text.replace(",", " ").split())
    if len(faces) == 1 and dice not in (None, 1):
        return commands.Answer(prompt, total=faces[0])
    return commands.Answer(prompt, faces)


def read_entry(text: str, prompt: Prompt) -> commands.Answer:
    """What is typed at a prompt: its dice or total, or if it takes neither, the number of an answer."""
    if prompt.sides or prompt.each:
        return read_answer(text, prompt.id, len(prompt.sides))
    numbered = {str(number): option.id for number, option in enumerate(prompt.options, 1)}
    if text.strip() not in numbered:
        raise Unreadable(f'{prompt.title} takes the number of an answer, from 1 to {len(numbered)}, not "{text[:60]}"')
    return commands.Answer(prompt.id, outcome=numbered[text.strip()])


def roll(line: Line) -> Command:
    return read_answer(line.rest())


def choose(line: Line) -> Command:
    line.offer(option.id for prompt in line.encounter.prompts[:1] for option in prompt.options)
    if not (outcome := line.rest()):
        raise Unreadable("The outcome is missing")
    return commands.Answer(outcome=outcome)


def auto(line: Line) -> Command:
    kind = line.pick("kind of roll", {each: each for each in prompt_kinds(line.rules.pack)})
    return commands.AutoRoll(kind, line.pick("setting", {"on": True, "off": False}) if line.words else True)
