"""Reading the commands that the rules answer: conditions, damage, actions and rolls."""

import re
from typing import Any

from tablecompanion.core.base.dice import Dice, parse_amount
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import folded, match
from tablecompanion.core.derived.odds import roll_fields, spendable
from tablecompanion.core.derived.own_actions import actions_of
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.actions import rolled_by
from tablecompanion.core.fight.damage import damage_options, need_tracks
from tablecompanion.core.fight.prompts import prompt_kinds
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command, DamageParts
from tablecompanion.core.model.fields import whole_number
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Attack, Combatant, Label, Prompt
from tablecompanion.language import options as opt
from tablecompanion.language.line import Line, Options, typed
from tablecompanion.language.requests import AskOdds

_AMOUNT = re.compile(r"[-+]?(?:[0-9.]|d[0-9])", re.IGNORECASE)
# A comma, or the point in `5en` where the type begins. The `d` of `2d6` is no type, since a digit follows it.
_BETWEEN_PARTS = re.compile(r"(?<=[0-9])(?=[a-z]+(?![a-z0-9]))|,")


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
    return line.pick("condition", by_name | by_id | held)


def _mark_options(line: Line) -> Options:
    return opt.joined(
        opt.until(line), opt.numbers("count"), opt.switches("secret"), opt.choice("origin", line.rules.pack.origins)
    )


def _give(who: tuple[str, ...], condition: str, found: dict[str, Any], label: Label | None = None) -> Command:
    return commands.Give(
        who,
        condition,
        count=found.get("count", 1),
        end=found.get("until"),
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
            opt.until(line),
            opt.numbers("edge", "edge-against"),
            opt.several("resist", line.rules.pack.damage.types, "damage type"),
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
    found = line.options(opt.joined(_mark_options(line), _active_or_pending(line)))
    if "active" in found:
        return commands.Shift(who, condition, to_pending=not found["active"], count=found.get("count"))
    if not found:
        raise Unreadable("Say what to change: until=, count=, secret= or origin=")
    return commands.Amend(
        who,
        condition,
        end=found.get("until"),
        count=found.get("count"),
        secret=found.get("secret"),
        origin=found.get("origin"),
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
        _, last_kind = self.found[-1]
        if last_kind:
            raise Unreadable(f"The {kind} damage needs an amount before it")
        # Separate blows share the type that follows them. Otherwise a type belongs to the last amount alone.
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
    chosen = tuple(options[folded(word)] for word in text.split() if folded(word) in options)
    return read_damage(amounts, pack), chosen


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
    return commands.Damage(
        who,
        parts.result(default_type),
        options=_chosen_damage_options(pack, found),
        attacker=found.get("from", ""),
        spend=_spent(pack, found),
        fields={key: found[key] for key in pack.damage.fields if key in found},
    )


def _chosen_damage_options(pack: Pack, found: dict[str, Any]) -> tuple[str, ...]:
    return tuple(key for key in damage_options(pack) if key in found)


def _spent(pack: Pack, found: dict[str, Any]) -> tuple[str, ...]:
    return tuple(key for key in spendable(pack) if key in found)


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
        return _attack_by(line, who[0], [action.roll])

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
    )
    if action.target == "none":
        found = line.options(options)
    else:
        found = line.options(options, read_target, also=map(typed, line.names))
    facts = {name: value for name, value in found.items() if name not in spendable(pack)}
    return commands.Do(who, key, target, facts | {"spend": " ".join(_spent(pack, found))})


def _rolls(pack: Pack, attack: bool) -> list[str]:
    return [key for key, spec in pack.rolls.items() if spec.attack == attack and spec.listed]


def _roll(line: Line, who: str, key: str, other: str, found: dict[str, Any]) -> commands.Roll:
    pack = line.rules.pack
    return commands.Roll(
        who,
        roll=key,
        other=other,
        bonus=found.get("bonus", 0),
        edge=found.get("edge", 0),
        against=found.get("difficulty"),
        options={name: value for name, value in found.items() if name in pack.roll_options},
        spend=_spent(pack, found),
        damage=read_damage(found["damage"], pack, found.get("type", "")) if "damage" in found else (),
        damage_options=_chosen_damage_options(pack, found),
        weapon=found["named"].name if "named" in found else "",
        public="public" in found,
    )


def _roll_options(pack: Pack) -> Options:
    numbers = opt.numbers("bonus", "edge", "difficulty")
    return opt.joined(numbers, opt.flags(spendable(pack)), opt.fields(roll_fields(pack), pack, bare=True))


def attack(line: Line) -> commands.Roll:
    return _attack_by(line, line.one(), _rolls(line.rules.pack, attack=True))


def _attack_by(line: Line, who: str, kinds: list[str]) -> commands.Roll:
    pack = line.rules.pack
    target = line.one()
    if not kinds:
        raise Unreadable(f"{pack.name} has no attack rolls")
    attacker = line.encounter.find(who)
    named = {typed(each.name): ("named", each) for each in attacker.attacks} if attacker else {}
    found = line.options(opt.joined(_attack_options(pack, kinds), Options(bare=named)))
    if weapon := found.get("named"):
        found = _with_weapon(found, weapon)
    return _roll(line, who, found.get("kind", kinds[0]), target, found)


def _with_weapon(found: dict[str, Any], weapon: Attack) -> dict[str, Any]:
    """What was typed replaces what the weapon gives, except that a bonus or an edge is added to it."""
    options: dict[str, Any] = {"kind": weapon.roll, **weapon.options}
    if weapon.damage:
        options["damage"] = weapon.damage
    options |= found
    options["bonus"] = options.get("bonus", 0) + weapon.bonus
    options["edge"] = options.get("edge", 0) + weapon.edge
    return options


def weapon(line: Line) -> Command:
    pack = line.rules.pack
    who = line.one()
    name = line.text("attack's name")
    kinds = _rolls(pack, attack=True)
    found = line.options(opt.joined(opt.flags(["remove"]), _attack_options(pack, kinds)))
    owner = _combatant(line, who)
    if "remove" in found:
        gone = match(name, {each.name: each for each in owner.attacks}, "attack")
        return commands.Edit((who,), attacks=tuple(each for each in owner.attacks if each is not gone))
    damage = f"{found.get('damage', '')} {found.get('type', '')}".strip()
    if damage:
        read_damage(damage, pack)  # Refuse it now, and not when the attack is made.
    options = {key: value for key, value in found.items() if key in pack.roll_options or key in damage_options(pack)}
    made = Attack(
        name,
        roll=found.get("kind", kinds[0] if kinds else ""),
        bonus=found.get("bonus", 0),
        edge=found.get("edge", 0),
        damage=damage,
        options={key: value if isinstance(value, str) else int(value) for key, value in options.items()},
    )
    others = tuple(each for each in owner.attacks if folded(each.name) != folded(name))
    return commands.Edit((who,), attacks=(*others, made))


def _attack_options(pack: Pack, kinds: list[str]) -> Options:
    return opt.joined(
        Options(bare={kind: ("kind", kind) for kind in kinds}),
        opt.flags(damage_options(pack)),
        opt.texts("damage") if pack.damage.types else Options(),
        opt.choice("type", pack.damage.types),
        _roll_options(pack),
    )


def check(line: Line) -> commands.Roll:
    pack = line.rules.pack
    who = line.one()
    key = line.pick("check", {each: each for each in _rolls(pack, attack=False)})
    found = line.options(opt.joined(opt.combatants(line, "source"), _roll_options(pack), opt.flags(["public"])))
    return _roll(line, who, key, found.get("source", ""), found)


def odds(line: Line) -> Command:
    read_roll = line.pick("kind of roll", {"attack": attack, "check": check})
    return AskOdds(read_roll(line))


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
    if line.encounter.prompts:
        line.offer(option.id for option in line.encounter.prompts[0].options)
    outcome = line.rest()
    if not outcome:
        raise Unreadable("The outcome is missing")
    return commands.Answer(outcome=outcome)


def auto(line: Line) -> Command:
    kind = line.pick("kind of roll", {each: each for each in prompt_kinds(line.rules.pack)})
    on = line.pick("setting", {"on": True, "off": False}) if line.words else True
    return commands.AutoRoll(kind, on)
