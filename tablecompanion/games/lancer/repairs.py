"""Stabilizing, resting and full repairs."""

from msgspec.structs import replace

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import counted
from tablecompanion.core.derived.sheet import why_held
from tablecompanion.core.fight import conditions
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.effects import Adjust, Clear, Effect, RunProcedure
from tablecompanion.core.model.happenings import Revived
from tablecompanion.core.model.state import Scope


def stabilize(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """Stabilize's second half: put out its own burn, or clear one condition from itself or an ally."""
    who, key = scope.target or scope.actor, str(scope.facts["clear"])
    sheet, spec = play.sheet(who), play.pack.conditions[key]
    held = sheet.held.get(key)
    if held is None:
        raise Refusal(f"{spec.name} is not on {sheet.combatant.name}")
    if not held.marks and not spec.counts:
        raise Refusal(f"{spec.name} stays on {sheet.combatant.name}: {why_held(sheet, held)}")
    if key == "burn" and who != scope.actor:
        play.forbid("Stabilize puts out only its own burn")
    elif key != "burn" and "condition" not in spec.tags:
        play.forbid(f"Stabilize clears a condition, and {spec.name} is a status")
    if held.marks and all(mark.origin == "own-gear" for mark in held.marks):
        play.forbid(f"{spec.name} comes from {sheet.combatant.name}'s own gear, so Stabilize cannot clear it")
    conditions.clear(play, who, key, lambda mark: play.forced or mark.origin != "own-gear")


def spend_repairs(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """Only what is broken is paid for."""
    sheet = play.sheet(scope.actor)
    name = sheet.combatant.name

    def asked(option: str, broken: float) -> int:
        return int(min(int(scope.facts[option]), max(0, broken)))

    rebuilt = asked("rebuild", sheet.combatant.out)
    if sheet.combatant.out and not rebuilt:
        raise Refusal(f"{name} is destroyed: rebuild it first, for 4 Repairs")
    structure, stress = (1, 1) if rebuilt else (int(sheet.number("structure")), int(sheet.number("stress")))
    hp = 0 if rebuilt else asked("repair_hp", sheet.number("hp_max") - sheet.number("hp"))
    more_structure = asked("repair_structure", sheet.number("structure_max") - structure)
    more_stress = asked("repair_stress", sheet.number("stress_max") - stress)
    gear = {
        key: asked(option, sheet.held[key].count if key in sheet.held else 0)
        for key, option in (("weapon-destroyed", "repair_mounts"), ("system-destroyed", "repair_systems"))
    }
    cost = 4 * rebuilt + hp + more_structure * sheet.number("structure_cost") + 2 * more_stress + sum(gear.values())
    if rebuilt and scope.facts["pool"]:
        cost -= _take_from_allies(play, scope.actor, min(4, int(cost - sheet.number("repairs"))))
    if cost > sheet.number("repairs"):
        play.forbid(f"That takes {counted(cost, 'Repair')}, and {name} has {sheet.number('repairs')}")
    effects: list[Effect] = [Adjust("repairs", sheet.number("repairs") - cost)]
    effects += [Adjust("hp", "hp_max")] if hp or rebuilt else []
    effects += [Adjust("structure", structure + more_structure), Adjust("stress", stress + more_stress)]
    effects += [RunProcedure("mend", (key, str(count))) for key, count in gear.items() if count]
    _return_to_play(play, scope.actor)
    play.run(effects, scope)


def _take_from_allies(play: Play, who: str, wanted: int) -> int:
    """One Repair at a time, from whoever has the most. Returns how many were found."""
    side = play.get(who).side
    allies = [each.id for each in play.encounter.combatants if each.side == side and each.kind == "mech"]
    spare = {each: int(play.sheet(each).number("repairs")) for each in allies if each != who and not play.get(each).out}
    found = max(0, min(wanted, sum(spare.values())))
    for _ in range(found):
        spare[max(spare, key=spare.__getitem__)] -= 1
    for each, left in spare.items():
        play.run([Adjust("repairs", left)], Scope(each))
    return found


def full_repair(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    who = scope.actor
    _return_to_play(play, who)
    refills = [Adjust(key, spec.maximum) for key, spec in play.pack.values.items() if spec.maximum]
    lasting = ("aboard", "empty-cockpit", "unlicensed")
    ended = Clear(tuple(key for key in play.sheet(who).held if key not in lasting))
    play.run([*refills, Adjust("heat", 0), Adjust("overcharges", 0), ended], scope)
    owner = play.get(who)
    counters = tuple(replace(each, value=1) if each.box else each for each in owner.counters)
    play.change(who, counters=counters, attacks=tuple(replace(each, destroyed=False) for each in owner.attacks))


def _return_to_play(play: Play, who: str) -> None:
    if play.get(who).out:
        play.change(who, out=False)
        play.tell(Revived(), who)
