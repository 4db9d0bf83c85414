"""A deed as it is being set up. Until it becomes a command, it has changed nothing."""

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.formula import holds
from tablecompanion.core.derived.abilities import needs_target, user_rolls
from tablecompanion.core.derived.formula_names import names_for
from tablecompanion.core.derived.odds import options_for
from tablecompanion.core.derived.own_actions import actions_of
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.actions import rolled_by
from tablecompanion.core.model.commands import Batch, Command, Do, Use
from tablecompanion.core.model.pack import Action, Field, Pack
from tablecompanion.core.model.state import Ability, Aim, Facts
from tablecompanion.core.views.deeds import Deed


class Plan(Struct, frozen=True, kw_only=True):
    """`ability` is the deed's as the GM has altered it, and `options` are its action's. `user` can be nobody."""

    deed: Deed
    user: str
    ability: Ability | None
    aims: tuple[Aim, ...] = ()
    options: Facts = {}
    roll: Aim = Aim("")  # For the roll of an action that has no target.
    public: bool = False
    forced: bool = False


def command_of(plan: Plan) -> Command:
    deed = plan.deed
    if plan.ability is None:
        aim = plan.aims[0] if plan.aims else plan.roll
        return Do(
            (plan.user,), deed.action, aim.who, plan.options | ({"edge": aim.edge} if aim.edge else {}), aim.spend
        )
    use = Use(plan.user, plan.ability.name if deed.own else "", plan.aims, plan.ability, plan.public)
    return Batch((Do((plan.user,), deed.action), use)) if deed.action else use


def action_in(user: Sheet | None, plan: Plan) -> Action | None:
    """None for a plan that has an ability."""
    if plan.ability or user is None:
        return None
    return actions_of(user).get(plan.deed.action) or user.pack.actions.get(plan.deed.action)


def most_targets(ability: Ability | None, action: Action | None) -> int | None:
    """None is any number."""
    if ability is None:
        return int(action is not None and action.target != "none")
    if not needs_target(ability):
        return 0
    return 1 if ability.targets == "one" else None


def asks_nothing(action: Action) -> bool:
    """Whether it can be done as soon as its target, if it has one, is known."""
    return not action.options and not rolled_by(action)


def is_per_target(field: Field) -> bool:
    return field.per_target or field.value.startswith("target_")


def is_on_each_row(pack: Pack, field: Field, targets: int) -> bool:
    """With no dice, a use is settled by its options, so those of a lone target are kept together with the rest."""
    return is_per_target(field) and (pack.has_dice or targets > 1)


def with_aims(pack: Pack, plan: Plan, aims: tuple[Aim, ...]) -> Plan:
    """What was set for a lone target stays its own as others join it, and is in view again once they have gone."""
    if plan.ability and not pack.has_dice:
        if len(plan.aims) <= 1 < len(aims):
            return _with_options_on_rows(pack, plan, plan.ability, aims)
        if len(aims) <= 1 < len(plan.aims):
            return _with_options_together(plan, plan.ability, aims)
    return replace(plan, aims=aims)


def _with_options_on_rows(pack: Pack, plan: Plan, ability: Ability, aims: tuple[Aim, ...]) -> Plan:
    per_target = {key for key, field in pack.roll_options.items() if is_per_target(field)}
    own = {key: value for key, value in ability.options.items() if key in per_target}
    written = plan.deed.ability.options if plan.deed.ability else {}
    shared = written | {key: value for key, value in ability.options.items() if key not in per_target}
    first = {aim.who for aim in plan.aims}
    aims = tuple(replace(aim, options=own) if aim.who in first else aim for aim in aims)
    return replace(plan, ability=replace(ability, options=shared), aims=aims)


def _with_options_together(plan: Plan, ability: Ability, aims: tuple[Aim, ...]) -> Plan:
    options = ability.options | (aims[0].options if aims else {})
    alone = tuple(replace(aim, options={}) for aim in aims)
    return replace(plan, ability=replace(ability, options=options), aims=alone)


def roll_options(pack: Pack, ability: Ability, user: Sheet | None, target: Sheet | None) -> dict[str, Field]:
    """Those that matter between these two. Where the target rolls in the attacker's place, its own are added."""
    if ability.roll not in pack.rolls:
        return {}
    roller, other = (user, target) if user_rolls(pack, ability) else (target, user)
    fields = _shown(options_for(pack, ability.roll), roller, other)
    turned = pack.rolls[ability.roll].turned
    if turned and holds(turned.when, names_for(roller, other, {})):
        known = options_for(pack, ability.roll)
        for key, field in _shown(options_for(pack, turned.roll), other, roller).items():
            if key not in known and not key.startswith("against-"):  # The app sets that one itself.
                fields[key] = field
    return fields


def _shown(fields: dict[str, Field], roller: Sheet | None, other: Sheet | None) -> dict[str, Field]:
    names = names_for(roller, other, {})
    return {key: field for key, field in fields.items() if holds(field.when, names)}


def goal_option(pack: Pack, roll: str) -> str:
    """The option, such as a DC, that is a roll's number to meet."""
    return next((str(goal.number) for goal in pack.rolls[roll].goals if goal.number in pack.roll_options), "")


def goal_name(pack: Pack, roll: str) -> str:
    option = goal_option(pack, roll)
    return pack.roll_options[option].name if option else "Number to meet"


def blank_goal_words(pack: Pack, roll: str) -> str:
    """What a save must meet if its ability gives no number."""
    value = next((goal.value for goal in pack.rolls[roll].goals if goal.value), "")
    return f"Blank is the user's {pack.values[value].name}" if value else "Blank is the game's usual"
