"""Reading attacks and checks, and the answers to prompts."""

import re
from typing import Any

from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.derived.abilities import ability_named
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.fight.damage_text import read_damage
from tablecompanion.core.fight.prompts import prompt_kinds
from tablecompanion.core.fight.uses import roll_for
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.fields import whole_number
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Ability, Prompt
from tablecompanion.language import options as opt
from tablecompanion.language.ability_verbs import use_of
from tablecompanion.language.line import Line, Options, typed
from tablecompanion.language.requests import AskOdds


def _roll(pack: Pack, who: str, key: str, other: str, found: dict[str, Any]) -> commands.Roll:
    bonus: Dice = found.get("bonus", Dice())
    return commands.Roll(
        who,
        roll=key,
        other=other,
        bonus=bonus.flat,
        bonus_dice=Dice(bonus.pools),
        edge=found.get("edge", 0),
        against=found.get("difficulty"),
        options={name: value for name, value in found.items() if name in pack.roll_options},
        spend=opt.spent(pack, found),
        damage=read_damage(found["damage"], pack, found.get("type", "")) if "damage" in found else (),
        damage_options=tuple(key for key in damage_options(pack) if key in found),
        public="public" in found,
    )


def _on_several(pack: Pack, who: str, key: str, targets: tuple[str, ...], found: dict[str, Any]) -> commands.Use:
    plain = Ability(pack.rolls[key].name, key)
    use = use_of(pack, who, plain, targets, found)
    return replace(use, name="", instead=use.instead or plain)


def _one_or_several(line: Line) -> tuple[str, ...]:
    """Alone, a group's name stands for its first member."""
    if line.words and "," in line.words[0] and not re.fullmatch(r'"[^"]*"?', line.words[0]):
        return line.who()
    return (line.one(),)


def attack(line: Line) -> commands.Roll | commands.Use:
    return attack_by(line, line.one(), opt.listed_rolls(line.rules.pack, attack=True))


def attack_by(line: Line, who: str, kinds: list[str]) -> commands.Roll | commands.Use:
    pack = line.rules.pack
    targets = _one_or_several(line)
    if not kinds:
        raise Unreadable(f"{pack.name} has no attack rolls")
    attacker = line.encounter.find(who)
    named = {typed(each.name): ("named", each) for each in attacker.attacks} if attacker else {}
    found = line.options(opt.joined(opt.attack_options(pack, kinds), Options(bare=named)))
    if "named" in found:
        return use_of(pack, who, found["named"], targets, found)
    if len(targets) > 1:
        return _on_several(pack, who, found.get("kind", kinds[0]), targets, found)
    return _roll(pack, who, found.get("kind", kinds[0]), targets[0], found)


def weapon(line: Line) -> Command:
    pack = line.rules.pack
    who = line.one()
    name = line.text("attack's name")
    kinds = opt.listed_rolls(pack, attack=True)
    found = line.options(opt.joined(opt.flags(["remove"]), opt.attack_options(pack, kinds)))
    if "remove" in found:
        return commands.DropAbility((who,), name)
    if not kinds:
        raise Unreadable(f"{pack.name} has no attack rolls")
    blank = Ability(name, kinds[0])
    return commands.PutAbility((who,), use_of(pack, who, blank, (), found).instead or blank)


def check(line: Line) -> commands.Roll | commands.Use:
    pack = line.rules.pack
    who = _one_or_several(line)
    key = line.pick("check", {each: each for each in opt.listed_rolls(pack, attack=False)})
    found = line.options(opt.joined(opt.combatants(line, "source"), opt.roll_options(pack), opt.flags(["public"])))
    if len(who) > 1:
        return _on_several(pack, found.get("source", ""), key, who, found)
    return _roll(pack, who[0], key, found.get("source", ""), found)


def odds(line: Line) -> Command:
    asked = line.pick("kind of roll", {"attack": attack, "check": check})(line)
    if isinstance(asked, commands.Roll):
        return AskOdds(asked)
    if len(asked.targets) > 1:
        raise Unreadable("Odds are for one target at a time")
    owner = line.encounter.find(asked.who)
    played = asked.instead or (owner and ability_named(owner, asked.name))
    if not played or not played.roll:
        raise Unreadable(f"{asked.name} has no roll")
    return AskOdds(roll_for(line.rules.pack, asked.who, played, asked.targets[0]))


def read_answer(text: str, prompt: str = "", dice: int | None = None) -> commands.Answer:
    """Faces, or `total=N`. If the number of `dice` is given, a lone number for several dice is their total."""
    if total := re.fullmatch(r"\s*(?:total)?\s*=\s*(\S*)\s*", text, re.IGNORECASE):
        return commands.Answer(prompt, total=whole_number(total[1], "A total"))
    faces = tuple(whole_number(word, "A die") for word in text.replace(",", " ").split())
    if len(faces) == 1 and dice not in (None, 1):
        return commands.Answer(prompt, total=faces[0])
    return commands.Answer(prompt, faces)


def read_entry(text: str, prompt: Prompt, as_total: bool = False) -> commands.Answer:
    """What is typed at a prompt: its dice or total, or if it takes neither, the number of an answer.

    With `as_total`, a lone number is the total even where there is just one die.
    """
    if prompt.cards:
        return commands.Answer(prompt.id, outcome=text.strip())
    if prompt.sides or prompt.each:
        return read_answer(text, prompt.id, 0 if as_total else len(prompt.sides))
    numbered = {str(number): option.id for number, option in enumerate(prompt.options, 1)}
    if prompt.counts:
        numbered = {option.label: option.id for option in prompt.options}
    if text.strip() not in numbered:
        first, *_, last = [*numbered, *numbered]
        raise Unreadable(f'{prompt.title} takes the number of an answer, from {first} to {last}, not "{text[:60]}"')
    return commands.Answer(prompt.id, outcome=numbered[text.strip()])


def roll(line: Line) -> Command:
    line.offer(["rest", "gm"])
    words = line.rest()
    if words.lower() in ("rest", "gm"):
        return commands.RollRest(gm_only=words.lower() == "gm")
    return read_answer(words)


def choose(line: Line) -> Command:
    if line.encounter.prompts:
        first = line.encounter.prompts[0]
        line.offer(first.cards or (option.id for option in first.options))
    outcome = line.rest()
    if not outcome:
        raise Unreadable("The outcome is missing")
    return commands.Answer(outcome=outcome)


def auto(line: Line) -> Command:
    kind = line.pick("kind of roll", {each: each for each in prompt_kinds(line.rules.pack)})
    on = line.pick("setting", {"on": True, "off": False}) if line.words else True
    return commands.AutoRoll(kind, on)
