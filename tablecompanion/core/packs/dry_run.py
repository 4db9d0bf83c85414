"""Trying a condition on a sample combatant, to show what it does and to catch one that sets itself off."""

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice
from tablecompanion.core.base.refusal import PackFault, Refusal
from tablecompanion.core.derived.odds import work_out
from tablecompanion.core.derived.permissions import action_tags
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight import engine
from tablecompanion.core.model import commands
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.happenings import Prompted
from tablecompanion.core.model.state import Combatant, Encounter
from tablecompanion.core.views.cards import Card, cannot, card_of, stat_of

SAMPLE_BLOW = 6


class Trial(Struct, frozen=True):
    """`facts` are what it changes, and `happenings` what followed each thing that was tried."""

    card: Card
    facts: tuple[str, ...]
    happenings: dict[str, tuple[Event, ...]]


def try_out(rules: Rules, key: str, count: int, sample: Combatant | None = None) -> Trial:
    pack, spec = rules.pack, rules.pack.conditions[key]

    def run(encounter: Encounter, *steps: commands.Command) -> tuple[Encounter, tuple[Event, ...]]:
        events: tuple[Event, ...] = ()
        for step in steps:
            try:
                result = engine.execute(rules, encounter, commands.Force(step), lambda sides: (sides + 1) // 2)
            except PackFault:
                raise
            except Refusal:
                continue
            encounter, events = result.encounter, events + result.events
        return encounter, tuple(filter(_is_remarkable, events))

    kind = next(iter(spec.kinds or pack.kinds))
    entry = commands.Enter(replace(sample, secret=False, arrives=0)) if sample else commands.Add("Sample", kind)
    scene, _ = run(Encounter("0", pack.id, "", auto_roll=("initiative",)), entry, commands.Add("Rival", side="rivals"))
    if len(scene.combatants) < 2:
        raise PackFault("it cannot be tried, as a new combatant's defaults are out of range")
    who, rival = (each.id for each in scene.combatants)
    scene, gained = run(scene, commands.Give((who,), key, count, active=True))
    happenings = {"When it is given": gained}
    started, events = run(scene, commands.Start())
    turn = [commands.Next(rival)]
    if started.turn.active != who:
        turn.insert(0, commands.Next(who))
    happenings["Over its next turn"] = events + run(started, *turn)[1]
    if spec.damage or any(each.on == "damaged" for each in spec.triggers):
        kinds = [each for change in spec.damage for each in change.types]
        blow = commands.Damage((who,), ((Dice(flat=SAMPLE_BLOW), next(iter(kinds), "")),))
        happenings[f"On {SAMPLE_BLOW} damage"] = run(scene, blow)[1]
    for trigger in spec.triggers:
        deeds = [
            k for k, each in pack.actions.items() if trigger.on == "action" and action_tags(k, each) & set(trigger.tags)
        ]
        for deed in deeds[:1]:
            target = rival if pack.actions[deed].target == "required" else ""
            happenings[f"On {pack.actions[deed].name}"] = run(scene, commands.Do((who,), deed, target))[1]
    bearer, other = scene.combatants[:2]
    return Trial(
        card_of(rules, scene, bearer), _facts(rules, bearer, other), {k: v for k, v in happenings.items() if v}
    )


def _is_remarkable(event: Event) -> bool:
    if isinstance(event.happening, Prompted):
        return bool(event.happening.detail)
    return not event.is_any("added", "round", "phase", "turn", "turn-end", "nobody", "forced", "answered")


def _facts(rules: Rules, bearer: Combatant, other: Combatant) -> tuple[str, ...]:
    sheet, rival = rules.sheet(bearer), rules.sheet(other)
    facts = [f"{(stat := stat_of(sheet, key)).name} {stat.shown}: was {stat.why}" for key in sheet.reasons]
    facts += [f"Cannot: {what}" for what in cannot(sheet).values()]
    rolls: dict[tuple[str, str], list[str]] = {}
    for key, spec in rules.pack.rolls.items():
        if not spec.listed:
            continue
        sides: list[tuple[str, Sheet, Sheet | None]] = [("Its", sheet, None)]
        if spec.attack:
            sides = [("Its", sheet, rival), ("Against it,", rival, sheet)]
        for whose, roller, target in sides:
            odds = work_out(commands.Roll("", key, "other" if target else ""), roller, target)
            for each in odds.modifiers:
                if each.condition and each.mine == (roller is sheet):
                    rolls.setdefault((whose, each.change(odds.spec)), []).append(spec.name)
    return (*facts, *(f"{whose} {', '.join(names)}: {change}" for (whose, change), names in rolls.items()))
