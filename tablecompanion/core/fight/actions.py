"""A combatant's actions, and damage as the result of an attack."""

from tablecompanion.core.base.formula import holds
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import listed
from tablecompanion.core.derived.formula_names import names_for
from tablecompanion.core.derived.inference import likely_target
from tablecompanion.core.derived.own_actions import actions_of
from tablecompanion.core.derived.permissions import action_tags, objection, out_words, unmet, wrong_kind
from tablecompanion.core.derived.sheet import Sheet, remembered
from tablecompanion.core.fight import budget, conditions, cues, damage, rolls
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.roll_prompts import PRIVATE_NUMBER
from tablecompanion.core.model.commands import Damage, Do, Roll
from tablecompanion.core.model.effects import Test
from tablecompanion.core.model.fields import option_facts
from tablecompanion.core.model.happenings import Acted
from tablecompanion.core.model.pack import Action
from tablecompanion.core.model.state import Blow, Facts, Scope


@remembered
def on_offer(sheet: Sheet) -> list[str]:
    """The actions that the game and a combatant's conditions put forward, if it can take them."""
    offered = dict.fromkeys([*sheet.pack.offers, *(key for held in sheet.held.values() for key in held.spec.offers)])
    defaults = {key: option_facts(sheet.pack.actions[key].options, {}) for key in offered}
    return [key for key, facts in defaults.items() if not action_objection(key, sheet, None, facts)]


def rolled_by(action: Action) -> str:
    """The roll that an action calls for, if any."""
    return next((effect.roll for effect in action.effects if isinstance(effect, Test)), "")


def roller_of(action: Action, actor: Sheet | None, target: Sheet | None) -> Sheet | None:
    """Who makes an action's roll: in a game whose players roll everything, that can be its target."""
    names = names_for(actor, target, {})
    turned = any(isinstance(each, Test) and each.on == "target" and holds(each.when, names) for each in action.effects)
    return target if turned else actor


def action_of(actor: Sheet, key: str) -> Action:
    if action := actions_of(actor).get(key) or actor.pack.actions.get(key):
        return action
    raise Unreadable(f"{actor.combatant.name} has no such action")


def action_objection(key: str, actor: Sheet, target: Sheet | None, facts: Facts) -> str | None:
    action = action_of(actor, key)
    if actor.combatant.out and not action.while_out:
        return out_words(actor)
    if key not in actions_of(actor):
        own = key in actor.combatant.actions
        return f"{action.name} is not on {actor.combatant.name}'s list" if own else wrong_kind(actor, action.name)
    if not actor.combatant.out and (cause := objection(actor, target, action_tags(key, action), action.name)):
        return cause
    if target is None and action.target == "required":
        return None
    return unmet(action.requires, names_for(actor, target, facts))


def do(play: Play, command: Do) -> str:
    action = action_of(play.sheet(command.who[0]), command.action)
    if action.roll:
        return [rolls.roll(play, Roll(who, action.roll, command.target)) for who in command.who][-1]
    if action.target == "required" and not command.target:
        raise Unreadable(f"{action.name} needs a target")
    facts = option_facts(action.options, command.options)
    spend = command.spend or tuple(str(facts.pop("spend", "")).split())  # The first release had it as an option.
    if any(option.private for option in action.options.values()):
        facts[PRIVATE_NUMBER] = 1
    for actor in command.who:
        who = actor
        if action.target == "required" and command.target == who:
            raise Unreadable(f"{action.name} needs a target other than {play.name(who)}")
        aimed = "" if command.target == who else command.target
        if action.target == "optional" and not command.target:
            aimed = likely_target(play.sheet(who), command.action)
        if action.administered and aimed:
            who, aimed = aimed, ""
        target = play.sheet(aimed) if aimed else None
        if cause := action_objection(command.action, play.sheet(who), target, facts):
            play.forbid(cause)
        play.tell(Acted(action.name, command.target and play.name(command.target)), actor, about=command.target)
        budget.pay_for_action(play, actor, command.action, action)
        if not action.options and not rolled_by(action):  # Any other has had its cues on the sheet.
            cues.remind(play, actor, (command.action,))
        _carry_out(play, command.action, Scope(who, aimed, facts, spend=spend))
    return f"{action.name} ({listed(map(play.name, command.who))})"


def _carry_out(play: Play, key: str, scope: Scope) -> None:
    """An action has resolved once its effects have run, or once its roll is answered."""
    action = action_of(play.sheet(scope.actor), key)
    tags = action_tags(key, action) | ({"hostile"} if play.names(scope).get("hostile") else set())
    waiting = False
    for effect in action.effects:
        if isinstance(effect, Test) and holds(effect.when, play.names(scope)):
            turned = effect.on == "target"
            rolls.test(play, effect, scope.turned if turned else scope, (rolls.acted(tags, on_target=turned),))
            waiting = True
        else:
            play.run([effect], scope)
    if not waiting:
        play.run([rolls.acted(tags)], scope)


def deal_damage(play: Play, command: Damage) -> str:
    damage.need_tracks(play.pack)
    amounts = damage.merged(play.pack, [(damage.rolled(play, dice), kind) for dice, kind in command.parts])
    fields = option_facts(play.pack.damage.fields, command.fields)
    for key in command.spend:
        if not any(key in play.sheet(who).held for who in command.who):
            raise Refusal(f"There is no {play.pack.conditions[key].name} to spend")
    for who in command.who:
        for option in command.options:
            if reaction := damage.damage_options(play.pack)[option].action:
                do(play, Do((who,), reaction))
        for key in command.spend:
            conditions.clear(play, who, key)
        blow = Blow(tuple(amounts), command.options, command.attacker, fields=fields, unresisted=command.unresisted)
        damage.strike(play, who, blow)
    if command.attacker:
        play.fire("action", Scope(command.attacker), {"attack"})
    return f"{damage.amount_words(amounts)} to {listed(map(play.name, command.who))}"
