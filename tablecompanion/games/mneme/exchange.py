"""One roll settles an exchange: success deals damage rolls, and a failure that is not softened takes them."""

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice, parse_amount
from tablecompanion.core.base.formula import identifier
from tablecompanion.core.base.words import counted, listed
from tablecompanion.core.derived.permissions import ban_on
from tablecompanion.core.fight import damage
from tablecompanion.core.fight.answers import ANY
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import ask, cue
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.happenings import Said
from tablecompanion.core.model.state import Facts, Outcome, Prompt, Scope

RECKLESS = 3
SURE_EFFECT = 6
"""An Effect that always deals at least 1."""


def win(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    effect = int(scope.facts["margin"])
    _strike(play, scope, effect)
    if scope.facts["reckless"] and effect < RECKLESS and not scope.facts["shouted"]:
        _soften(play, scope, RECKLESS - effect)


def lose(play: Play, scope: Scope, words: tuple[str, ...]) -> None:
    """A shouted failure is an ordinary one; Costly Failure is an outcome of its own."""
    # Both are the attacker's own gamble, so a PC who defends never pays for them.
    at_any_cost, reckless = (bool(scope.facts[key]) and not _defending(scope) for key in ("at_any_cost", "reckless"))
    if scope.facts["shouted"]:
        if at_any_cost or reckless:
            play.remind(scope.actor, "Its price depends on the Effect: undo, and give that")
        return
    fail_effect = -int(scope.facts["margin"])
    if at_any_cost:
        _strike(play, scope, 0)
        fail_effect = 2 * fail_effect + 3
    if reckless:
        fail_effect += RECKLESS
    _soften(play, scope, fail_effect)


def _defending(scope: Scope) -> bool:
    return scope.facts["roll"] == "defend"


def _strike(play: Play, scope: Scope, effect: int) -> None:
    places = play.pack.roll_options["aimed-at"].choices
    at = next(place for place in places if identifier(f"aimed_at_{place}") in scope.facts)
    why = "Effect + 1" if scope.facts["shouted"] else f"Effect {effect}"
    _ask_rolls(play, scope, scope.target, effect + 1, why, {"at": at, "least": int(effect >= SURE_EFFECT)})


def _soften(play: Play, scope: Scope, fail_effect: int) -> None:
    """What hinders the adversary comes off first, then cover, then skill."""
    sheet, facts, foe = play.sheet(scope.actor), scope.facts, play.sheet_if_present(scope.target)
    name = sheet.combatant.name
    if foe and not _defending(scope) and ban_on(foe, {"attack"}, conditions_only=True):
        play.say(scope.actor, f"{name} comes to no harm: {foe.combatant.name} cannot strike back")
        return
    doubled = facts["doubles"] if "defending" in sheet.held else ""
    concealment, cover = (min(4, sheet.read(f"all_{k}") * (1 + (doubled == k))) for k in ("concealment", "cover"))
    in_melee = facts["roll"] == "melee" or facts["against_melee"]
    softeners = {
        "conditions": concealment + int(facts["hindrance"]) + (0 if in_melee else sheet.read("posture")),
        "cover": cover,
        "skill": max(0, int(facts["skill"]) or sheet.read("weapon_skill")) * (1 + (doubled == "skill")),
    }
    if "helpless" in sheet.held:
        del softeners["skill"]
    left, steps = fail_effect, []
    for source, most in softeners.items():
        if used := min(left, most):
            left -= used
            steps.append(f"{used} for {source}")
            if source == "cover":
                steps[-1] += f" (which takes {counted(used, 'roll')})"
    why = f"Fail Effect {fail_effect}" + (f", less {listed(steps)}" if steps else "")
    if left:
        _ask_rolls(play, scope, scope.actor, left, why, {})
    else:
        play.say(scope.actor, f"{name} comes to no harm: {why}")


def suffer(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    _ask_rolls(play, scope, scope.actor, 1, "Costly Failure", {})


def _ask_rolls(play: Play, scope: Scope, victim: str, rolls: int, why: str, fields: Facts) -> None:
    """Damage given with the roll is the attacker's. Otherwise it is that of the weapon of whoever deals it."""
    dealer = scope.target if victim == scope.actor else scope.actor
    weapon = sheet.values if (sheet := play.sheet_if_present(dealer)) else {}
    given = scope.facts if (victim == scope.actor) == _defending(scope) else {}
    notation = str(given.get("dice") or weapon.get("weapon") or "")
    dice, rolls = parse_amount(notation) if notation else Dice(), min(rolls, limits.DICE)
    facts = fields | {
        "victim": victim,
        "dealer": dealer,
        "type": str(given.get("type") or weapon.get("weapon_type", "")),
    }
    if sheet:
        facts["ap"] = given.get("ap") or sheet.read("weapon_ap")
        facts["rate"] = given.get("roa") or sheet.read("rate")
    if notation and not dice.pools:
        play.say(scope.actor, f"{why}: {counted(rolls, 'damage roll')} of {dice}")
        land(play, Scope(facts=facts, totals=(dice.flat,) * rolls), ())
        return
    outcome = Outcome("rolled", low=-ANY, high=ANY, effects=(RunProcedure("land-rolls"),))
    title = "Damage taken" if victim == scope.actor else f"Damage to {play.name(victim)}"
    if scope.facts["shouted"]:
        detail = f"{why}: damage rolls{notation and f' of {dice}, of which the app would roll one'}"
    else:
        detail, facts["due"] = f"{why}: {counted(rolls, 'damage roll')}{notation and f' of {dice}'}", rolls
    asked, dealing = Scope(scope.actor, scope.target, facts), victim != scope.actor
    told = cue(play, "Damage to" if dealing else title, asked, dice, times=rolls, about=dealing)
    ask(play, Prompt("", "damage", title, asked, (outcome,), dice=dice, detail=detail, each=rolls, cue=told))


def land(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    facts = scope.facts
    totals = list(scope.totals)
    if (due := int(facts.get("due", len(totals)))) != len(totals):
        # Auto and Burst weapons add rolls, so the table's count stands.
        play.remind("", f"The Effect called for {counted(due, 'damage roll')}, not {len(totals)}")
    if 0 < (rate := int(facts.get("rate", 0))) < len(totals):
        totals = sorted(totals, reverse=True)[:rate]
        play.tell(Said(f"Rate of Attack {rate} keeps the highest"), secret=True)
    amounts = damage.merged(play.pack, [(total, str(facts["type"])) for total in totals])
    fields: Facts = {key: facts[key] for key in ("at", "ap", "least") if key in facts}
    damage.deal(play, str(facts["victim"]), amounts, source=str(facts["dealer"]), fields=fields)
