"""A combatant's actions, and damage as the result of an attack."""

from tablecompanion.core import conditions, damage, rolls
from tablecompanion.core.commands import Damage, Do
from tablecompanion.core.effects import Test
from tablecompanion.core.fields import option_facts
from tablecompanion.core.formula import holds
from tablecompanion.core.pack import Action
from tablecompanion.core.permissions import action_tags, objection, out_words, unmet, wrong_kind
from tablecompanion.core.play import Play, names_for
from tablecompanion.core.refusal import Refusal, Unreadable
from tablecompanion.core.sheet import Sheet
from tablecompanion.core.state import Facts, Scope
from tablecompanion.core.words import listed


def actions_of(sheet: Sheet) -> dict[str, Action]:
    return {
        key: each for key, each in sheet.pack.actions.items() if not each.kinds or sheet.combatant.kind in each.kinds
    }


def on_offer(sheet: Sheet) -> list[str]:
    """The actions that a combatant's conditions put forward, if it can take them."""
    offered = dict.fromkeys(key for held in sheet.held.values() for key in held.spec.offers)
    return [key for key in offered if not action_objection(key, sheet, None, {})]


def rolled_by(action: Action) -> str:
    """The roll that an action calls for, if any."""
    return next((effect.roll for effect in action.effects if isinstance(effect, Test)), "")


def action_objection(key: str, actor: Sheet, target: Sheet | None, facts: Facts) -> str | None:
    action = actor.pack.actions[key]
    if actor.combatant.out and not action.while_out:
        return out_words(actor)
    if key not in actions_of(actor):
        return wrong_kind(actor, action.name)
    if not actor.combatant.out and (cause := objection(actor, target, action_tags(key, action), action.name)):
        return cause
    if target is None and action.target == "required":
        return None
    return unmet(action.requires, names_for(actor, target, facts))


def do(play: Play, command: Do) -> str:
    action = play.pack.actions[command.action]
    if action.target == "required" and not command.target:
        raise Unreadable(f"{action.name} needs a target")
    facts = option_facts(action.options, command.options)
    for who in command.who:
        if action.target == "required" and command.target == who:
            raise Unreadable(f"{action.name} needs a target other than {play.name(who)}")
        aimed = "" if command.target == who else command.target
        target = play.sheet(aimed) if aimed else None
        if cause := action_objection(command.action, play.sheet(who), target, facts):
            play.forbid(cause)
        play.tell("did", who, about=command.target, action=action.name, target=target.combatant.name if target else "")
        _carry_out(play, command.action, Scope(who, aimed, facts))
    return f"{action.name} ({listed(map(play.name, command.who))})"


def _carry_out(play: Play, key: str, scope: Scope) -> None:
    """An action has resolved once its effects have run, or once its roll is answered."""
    action = play.pack.actions[key]
    done = rolls.acted(action_tags(key, action) | ({"hostile"} if play.names(scope).get("hostile") else set()))
    waiting = False
    for effect in action.effects:
        if isinstance(effect, Test) and holds(effect.when, play.names(scope)):
            rolls.test(play, effect, scope, (done,))
            waiting = True
        else:
            play.run([effect], scope)
    if not waiting:
        play.run([done], scope)


def deal_damage(play: Play, command: Damage) -> str:
    amounts = damage.merged(play.pack, [(damage.rolled(play, dice), kind) for dice, kind in command.parts])
    fields = option_facts(play.pack.damage.fields, command.fields)
    for key in command.spend:
        if not any(key in play.sheet(who).held for who in command.who):
            raise Refusal(f"There is no {play.pack.conditions[key].name} to spend")
    for who in command.who:
        for option in command.options:
            if reaction := damage.damage_options(play.pack)[option].action:
                do(play, Do((who,), reaction))
        damage.deal(play, who, amounts, command.options, command.attacker, fields=fields)
        for key in command.spend:
            conditions.clear(play, who, key)
    if command.attacker:
        play.fire("action", Scope(command.attacker), {"attack"})
    return f"{damage.amount_words(amounts)} to {listed(map(play.name, command.who))}"
