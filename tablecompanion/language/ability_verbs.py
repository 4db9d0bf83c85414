"""Reading the commands that keep an ability and use it."""

from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice, parse_amount
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import folded, match
from tablecompanion.core.derived.abilities import abilities_of, user_rolls
from tablecompanion.core.derived.ends import end_text, saves_of
from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.derived.ready_made import Fit, fitted, usual_fit
from tablecompanion.core.fight.creation import unharmed
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.fight.damage_text import damage_of, harm_of, retyped, with_type
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.effects import Apply, Hurt
from tablecompanion.core.model.fields import whole_number
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import (
    ENEMIES,
    FREE,
    PLAYERS,
    Ability,
    Aim,
    Combatant,
    Facts,
    Occasion,
    Restoring,
    Rider,
    Targets,
)
from tablecompanion.language import options as opt
from tablecompanion.language.line import Line, Options

_PARTIES = {"target": "bearer", "bearer": "bearer", "user": "source", "source": "source", "self": "source"}


def ability(line: Line) -> Command:
    pack = line.rules.pack
    who = line.who()
    name = line.text("ability's name")
    found = line.options(_ability_options(line, who))
    if "remove" in found:
        return commands.DropAbility(who, name)
    if "attack" in found and "save" in found:
        raise Unreadable("An ability has one test: attack= or save=. For a save after a hit, use then-save=")
    if sum(key in found for key in ("uses", "recharge", "loading")) > 1:
        raise Unreadable("An ability has one limit: uses=, recharge= or loading")
    bonus: Dice = found.get("bonus", Dice())
    made = Ability(
        name,
        roll=found.get("attack") or found.get("save", ""),
        bonus=bonus.flat,
        bonus_dice=Dice(bonus.pools),
        edge=found.get("edge", 0),
        against=found.get("dc") if "save" in found else None,
        damage=damage_text(found),
        options=built_in_options(pack, found),
        half="on-pass" in found or "on-miss" in found,
        unresisted=found.get("unresisted", ()),
        heals=found.get("heals", ""),
        riders=_riders(line, found),
        cost=found.get("cost", ""),
        trigger=found.get("trigger", ""),
        targets=found.get("targets", "several"),
        reach=found.get("reach", ""),
        text=found.get("text", ""),
        uses=1 if "loading" in found else found.get("uses", 0),
        restored="reload" if "loading" in found else found.get("restored", "long-rest"),
        recharge=found.get("recharge", 0),
        destroyed="destroyed" in found,
        concentration="concentration" in found,
        softens=found.get("softens", ""),
        brings=found.get("brings", ()),
        item=name if "mount" in found or "system" in found else "",
        mount=found.get("mount", ""),
        attacks=found.get("attacks", 1),
    )
    return commands.PutAbility(who, made)


def learn(line: Line) -> Command:
    who, rules = line.who(), line.rules
    if not rules.ready_made:
        raise Unreadable(f"{rules.pack.name} has no ready-made abilities. Write one with ability")
    ready = line.pick("ready-made ability", {each.ability.name: each for each in rules.ready_made.values()})
    found = line.options(opt.numbers("dc", "bonus", "level", "modifier"))
    if "bonus" in found and not user_rolls(rules.pack, ready.ability):
        found.setdefault("modifier", found["bonus"])
    takers: dict[Fit, list[str]] = {}
    for taker in filter(None, map(line.encounter.find, who)):
        usual = usual_fit(rules.sheet(taker), ready)
        fit = Fit(
            against=found.get("dc", usual.against),
            bonus=found.get("bonus", usual.bonus),
            modifier=found.get("modifier", usual.modifier),
            level=found.get("level", usual.level),
        )
        takers.setdefault(fit, []).append(taker.id)
    puts = tuple(commands.PutAbility(tuple(ids), fitted(rules.pack, ready, fit)) for fit, ids in takers.items())
    return puts[0] if len(puts) == 1 else commands.Batch(puts)


def damage_text(found: dict[str, Any]) -> str:
    return f"{found.get('damage', '')} {found.get('type', '')}".strip()


def built_in_options(pack: Pack, found: dict[str, Any]) -> Facts:
    known = (pack.roll_options.keys() | damage_options(pack).keys()) - {"dc"}
    return {key: value if isinstance(value, str) else int(value) for key, value in found.items() if key in known}


def _ability_options(line: Line, who: tuple[str, ...]) -> Options:
    pack = line.rules.pack
    owners = {name: "source" for name, key in line.names.items() if key in who}
    own_damage = {f"self-{kind}": parse_amount for kind in pack.damage.types}
    return opt.joined(
        opt.choice("attack", opt.listed_rolls(pack, attack=True)),
        opt.choice("save", saves_of(pack)),
        opt.choice("then-save", saves_of(pack)),
        opt.bonus(),
        opt.numbers("edge", "dc", "uses", "recharge", "count"),
        opt.texts("damage", "heals", "trigger", "reach", "text"),
        opt.choice("type", pack.damage.types),
        opt.several("unresisted", pack.damage.types, "damage type"),
        opt.choice("on-pass", ["half"]),
        opt.choice("on-miss", ["half"]),
        opt.several("inflicts", pack.givable, "condition"),
        opt.several("gains", pack.givable, "condition"),
        opt.until(line, lambda word: match(word, owners | _PARTIES, "party to an ability")),
        opt.choice("cost", [*pack.costs, FREE]),
        opt.choice("targets", get_args(Targets)),
        opt.choice("restored", [each for each in get_args(Restoring) if each != "recharge"]),
        opt.choice("softens", ["half", "all"]),
        opt.flags(["loading", "concentration", "destroyed", "remove", *damage_options(pack)]),
        opt.added(opt.joined(opt.texts("mount"), opt.flags(["system"]), opt.numbers("attacks"))),
        Options({"brings": partial(_brought, line), **own_damage}),
        opt.fields(pack.roll_options, pack, bare=True),
    )


def _brought(line: Line, words: str) -> tuple[Combatant, ...]:
    pack = line.rules.pack
    kept = [each.combatant for each in line.context.campaign.library.values() if each.game == pack.id]
    models = {each.name: each for each in (*line.encounter.combatants, *kept)}
    return tuple(unharmed(pack, match(word, models, "combatant or library entry")) for word in words.split(","))


def _riders(line: Line, found: dict[str, Any]) -> tuple[Rider, ...]:
    when: Occasion = "use"
    if "attack" in found:
        when = "hit"
    elif "save" in found:
        when = "fail"
    end, further = found.get("until"), found.get("then-save", "")
    if (end or further) and not ("inflicts" in found or "gains" in found):
        raise Unreadable("Say which condition that is for, with inflicts=")
    if end and end.save and end.save.roll and end.save.against is None:
        end = replace(end, save=replace(end.save, against=found.get("dc")))
    gift = Apply("", found.get("count", 1), until=end_text(end, line.rules.pack.round_seconds) if end else "")
    riders = [
        Rider(when, replace(gift, condition=key, on="target"), further, found.get("dc") if further else None)
        for key in found.get("inflicts", ())
    ]
    riders += [Rider("use", replace(gift, condition=key)) for key in found.get("gains", ())]
    for kind in line.rules.pack.damage.types:
        if dice := found.get(f"self-{kind}"):
            riders.append(Rider("use", Hurt((harm_of(dice, kind),))))
    return tuple(riders)


def use(line: Line) -> Command:
    pack = line.rules.pack
    who = line.one()
    owner = next(each for each in line.encounter.combatants if each.id == who)
    own = line.pick(f"ability of {owner.name}'s", {each.name: each for each in abilities_of(owner)})
    options = opt.joined(opt.attack_options(pack, []), opt.flags(["public", "after"]), opt.added(opt.texts("extra")))
    targets: tuple[str, ...] = ()
    if line.words and "=" not in line.words[0] and folded(line.words[0]) not in map(folded, options.bare):
        targets = line.who()
    found = line.options(options)
    if "after" in found:
        return commands.React(who, ability=own.name)
    return use_of(pack, who, own, targets, found)


def use_of(pack: Pack, who: str, own: Ability, targets: tuple[str, ...], found: dict[str, Any]) -> commands.Use:
    """What was typed replaces what the ability gives, except that a bonus or an edge is added to it."""
    bonus: Dice = found.get("bonus", Dice())
    damage = retyped(pack, own, damage_text(found)) if "damage" in found else own.damage
    if "type" in found and "damage" not in found and own.damage:
        damage = " ".join(f"{dice} {kind or found['type']}" for dice, kind in damage_of(pack, own)[0])
    if "type" in found and "damage" not in found and own.variable:
        damage = with_type(
            pack, own, match(found["type"], {k: k for k in own.variable}, f"type of {own.name}'s")
        ).damage
    played = replace(
        own,
        roll=found.get("kind", own.roll),
        bonus=own.bonus + bonus.flat,
        bonus_dice=Dice(own.bonus_dice.pools + bonus.pools),
        edge=own.edge + found.get("edge", 0),
        against=found.get("difficulty", found.get("dc", own.against)),
        damage=damage,
        options=own.options | built_in_options(pack, found),
        extras=tuple(Ability(name) for name in found.get("extra", "").split(",") if name),
    )
    spend = opt.spent(pack, found)
    aims = tuple(Aim(each, spend=spend) for each in targets)
    return commands.Use(who, own.name, aims, None if played == own else played, public="public" in found)


def budget(line: Line) -> Command:
    pack = line.rules.pack
    if not pack.budget:
        raise Unreadable(f"{pack.name} does not count what a turn holds")
    if line.words[1:] and line.words[1].lower() in ("on", "off"):
        side = line.pick("side", {each: each for each in (PLAYERS, ENEMIES, *sides_of(line.encounter))})
        return commands.CountBudget(side, line.pick("setting", {"on": True, "off": False}))
    who = line.one()
    slot = line.pick("part of a turn", {each: each for each in pack.budget})
    return commands.SetBudget(who, slot, whole_number(line.text("number that is left"), "What is left"))
