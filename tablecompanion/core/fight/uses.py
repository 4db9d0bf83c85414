"""Using an ability: its cost, a test for each target, and then, as the answers come in, its damage and effects."""

from msgspec.structs import replace

from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import listed, match
from tablecompanion.core.derived import abilities
from tablecompanion.core.derived.budget import cost_of_ability
from tablecompanion.core.derived.odds import work_out
from tablecompanion.core.derived.permissions import out_words
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight import (
    budget,
    conditions,
    limited_uses,
    open_uses,
    riders,
    rolls,
    roster,
    second_chances,
    story,
    use_damage,
)
from tablecompanion.core.fight.ability_lists import playable
from tablecompanion.core.fight.creation import starting_values
from tablecompanion.core.fight.damage_text import damage_of
from tablecompanion.core.fight.durations import remind_that_it_holds_nobody
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.roll_prompts import ask_roll
from tablecompanion.core.fight.settle import settle
from tablecompanion.core.model.commands import DropUse, Give, Overturn, Remove, Retarget, Roll, Use
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.event_parts import TargetResult
from tablecompanion.core.model.happenings import AttacksLeft, Overturned, UseCalledOff, Used, UseEnded
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Ability, Aim, Combatant, OpenUse, Result, Scope, UseRow

_RESULTS: dict[str, Result] = {"hit": "hit", "crit": "crit", "miss": "miss", "pass": "pass", "fail": "fail"}
_WITH_EDGE = "edge"
_OPPOSITES: dict[Result, Result] = {"hit": "miss", "crit": "miss", "miss": "hit", "pass": "fail", "fail": "pass"}


def use(play: Play, command: Use) -> str:
    ability = _as_played(play, command)
    aims = (Aim(command.who),) if ability.targets == "self" and not command.targets else command.targets
    _check_targets(play, command.who, ability, aims)
    rows = tuple(map(UseRow, aims))
    opened = OpenUse(play.new_id("u"), command.who, ability, rows, improvised=not command.name, public=command.public)
    if command.name:
        _pay(play, opened)
    elif abilities.is_attack(play.pack, ability):
        budget.pay_for_attack(play, command.who)
    play.edit(uses=(*play.encounter.uses, opened))
    for aim in aims:
        _ask_test(play, opened, aim)
    play.forced = False  # The GM overruled the use, and not each target's immunities.
    with play.within(opened.id):
        riders.on_user(play, opened)
    return f"{ability.name} ({play.name(command.who) if command.who else listed(play.name(a.who) for a in aims)})"


def _as_played(play: Play, command: Use) -> Ability:
    if command.name:
        own = abilities.ability_named(play.get(command.who), command.name)
        ability = replace(command.instead or own, name=own.name)
        if abilities.is_follow_up(play.get(command.who), own) and abilities.FOLLOW_UP not in ability.tags:
            ability = replace(ability, tags=(*ability.tags, abilities.FOLLOW_UP))
    elif command.instead:
        ability = command.instead
    else:
        raise Unreadable("Say which ability is used")
    return _checked(play, command.who, ability)


def _checked(play: Play, user: str, ability: Ability) -> Ability:
    ability = playable(play.pack, ability)
    rolls.refuse_early_reactions(play.pack, damage_of(play.pack, ability)[1])
    if ability.adds_to:
        raise Unreadable(f"{ability.name} adds to a hit. Choose an attack, and tick it on the sheet")
    if not user and (abilities.user_rolls(play.pack, ability) or ability.riders or ability.brings or ability.extras):
        raise Unreadable(f"Say who uses {ability.name}")
    return replace(ability, extras=tuple(_extra(play, user, ability, each.name) for each in ability.extras))


def _extra(play: Play, user: str, ability: Ability, name: str) -> Ability:
    fitting = {each.name: each for each in abilities.extras_for(play.sheet(user), ability)}
    if abilities.FOLLOW_UP in ability.tags and name not in fitting:
        raise Refusal(f"{ability.name} follows another weapon for free, so it deals no bonus damage")
    extra = playable(play.pack, match(name, fitting, f"extra for {ability.name}"))
    if cause := abilities.ability_objection(play.sheet(user), extra):
        play.forbid(cause)
    return extra


def _check_targets(play: Play, user: str, ability: Ability, aims: tuple[Aim, ...]) -> None:
    targets = [aim.who for aim in aims]
    if not targets and abilities.needs_target(ability):
        raise Unreadable(f"{ability.name} needs a target")
    if len(set(targets)) < len(targets):
        raise Unreadable(f"{ability.name} has the same target twice")
    if ability.targets == "self" and targets != [user]:
        play.forbid(f"{ability.name} affects only its user")
    if ability.targets == "one" and len(targets) > 1:
        play.forbid(f"{ability.name} has one target, not {len(targets)}")
    for who in targets:
        if play.get(who).out and not ability.roll:  # A roll has this objection of its own.
            play.forbid(out_words(play.sheet(who)))


def _pay(play: Play, use: OpenUse) -> None:
    user, ability = use.user, use.ability
    if cause := abilities.ability_objection(play.sheet(user), ability):
        play.forbid(cause)
    targets = [play.get(row.aim.who) for row in use.rows if row.aim.who != user]
    play.tell(Used(ability.name, tuple(each.name for each in targets)), user, secret=any(t.secret for t in targets))
    if not abilities.is_repeat(play.get(user), ability):
        limited_uses.spend(play, user, ability)
    cost = cost_of_ability(play.sheet(user), ability)
    if ability.name in play.get(user).follow_ups:
        _take_follow_up(play, user, ability)
    elif abilities.is_attack(play.pack, ability):
        budget.pay_for_attack(play, user, cost)
        if play.encounter.turn.round:
            play.change(user, follow_ups=play.get(user).follow_ups + abilities.follow_ups_to(play.sheet(user), ability))
    else:
        budget.pay(play, user, cost)
    if ability.concentration:
        conditions.clear(play, user, play.pack.concentration)
        conditions.give(play, Give((user,), play.pack.concentration, note=ability.name))


def _take_follow_up(play: Play, user: str, ability: Ability) -> None:
    """A light weapon follows once, by whichever of its profiles."""
    left = list(play.get(user).follow_ups)
    left.remove(ability.name)
    others = {each.name for each in play.get(user).attacks if each.item == ability.item != ""} - {ability.name}
    play.change(user, follow_ups=tuple(name for name in left if name not in others))


def _spend_extras(play: Play, use: OpenUse) -> None:
    if any(row.result in ("hit", "crit") for row in use.rows):
        for extra in use.ability.extras:
            play.tell(Used(extra.name), use.user)
            limited_uses.spend(play, use.user, extra)
            riders.on_user(play, replace(use, ability=extra))


def roll_for(pack: Pack, user: str, ability: Ability, aim: Aim, public: bool = False) -> Roll:
    """The test for one target."""
    roll = Roll(
        aim.who,
        ability.roll,
        other="" if user == aim.who else user,
        bonus=ability.bonus,
        bonus_dice=ability.bonus_dice,
        edge=ability.edge + aim.edge,
        against=ability.against,
        options={key: value for key, value in ability.options.items() if key in pack.roll_options} | aim.options,
        spend=aim.spend,
        public=public,
    )
    if not abilities.user_rolls(pack, ability):
        return replace(roll, options={f"against-{tag}": 1 for tag in ability.tags} | roll.options)
    plain = ability.name == pack.rolls[ability.roll].name
    parts = damage_of(pack, ability)[0] if pack.rolls[ability.roll].deals else ()
    options = dict.fromkeys(ability.tags, 1) | roll.options  # An option that is set counts as a tag of the roll.
    weapon = "" if plain else ability.name
    return replace(roll, who=user, other=aim.who, options=options, weapon=weapon, damage=parts)


def _ask_test(play: Play, use: OpenUse, aim: Aim) -> None:
    if not use.ability.roll:
        return
    asked = roll_for(play.pack, use.user, use.ability, aim, use.public)
    attempt = rolls.prepare(play, asked)
    won, lost = ("hit", "miss") if abilities.is_attack(play.pack, use.ability) else ("pass", "fail")
    if attempt.command.who != asked.who:
        won, lost = lost, won  # The target rolls in the attacker's place.
    if attempt.odds.ladder and attempt.odds.result != play.pack.rolls[asked.roll].results[0].id:
        lost = won  # With no dice there is one way for it to go.

    edge = (_WITH_EDGE,) if attempt.command.who == use.user and attempt.odds.edge > 0 else ()

    def noting(result: str) -> tuple[RunProcedure]:
        return (RunProcedure("use-result", (use.id, aim.who, result, *edge)),)

    with play.within(use.id, aim.who):
        ask_roll(play, attempt, noting(won), noting(lost), noting("crit" if won == "hit" else won))


def note_result(play: Play, scope: Scope, words: tuple[str, ...]) -> None:
    key, who, result, *more = words
    use = open_uses.find(play.encounter, key)
    total = scope.totals[0] if scope.totals else None
    if use is None:
        return
    if _WITH_EDGE in more and result in ("hit", "crit"):
        open_uses.keep(play, replace(use, ability=abilities.with_edge_extras(play.sheet(use.user), use.ability)))
    margin = None if total is None else int(scope.facts.get("margin", 0))
    for row in use.rows:
        if row.aim.who == who:
            secret = result == "crit" and story.is_secret_crit(play, scope)
            if result == "crit" and not secret:
                story.made_critical(play, use.user, who)
            noted = replace(row, result=_RESULTS[result], total=total, margin=margin, secret_crit=secret)
            open_uses.keep_row(play, key, replace(noted, label=str(scope.facts.get("outcome", ""))))
            if result == "fail":
                second_chances.offer(play, use, noted)


def as_it_would_hit(user: Sheet | None, target: Sheet | None, use: OpenUse, row: UseRow) -> Ability:
    """With the extras that the roll which is still to be made would add by itself."""
    if user is None or target is None or row.result or not abilities.is_attack(user.pack, use.ability):
        return use.ability
    with_extras = abilities.with_edge_extras(user, use.ability)
    if with_extras == use.ability:
        return use.ability
    odds = work_out(roll_for(user.pack, use.user, use.ability, row.aim), user, target)
    return with_extras if odds.edge > 0 else use.ability


def _open(play: Play, key: str) -> OpenUse:
    if use := open_uses.find(play.encounter, key):
        return use
    raise Refusal("That use is already over")


def retarget(play: Play, command: Retarget) -> str:
    old = _open(play, command.use)
    if old.stage == "dice" and not old.throws and command.targets == tuple(row.aim for row in old.rows):
        old = _before_its_dice(play, old)
    if old.stage != "tests":
        raise Refusal(f"The rolls to hit or save for {old.ability.name} are done. Undo to change them")
    ability = _checked(play, old.user, replace(command.instead or old.ability, name=old.ability.name))
    answered = {row.aim.who: row for row in old.rows if row.result}
    rows = {aim.who: UseRow(aim) for aim in command.targets} | answered
    _check_targets(play, old.user, ability, tuple(row.aim for row in rows.values()))
    new = replace(old, ability=ability, rows=tuple(rows.values()))

    def waiting(use: OpenUse) -> dict[str, Roll]:
        aims = [row.aim for row in use.rows if not row.result]
        return {aim.who: replace(roll_for(play.pack, use.user, use.ability, aim), weapon="") for aim in aims}

    was, now = waiting(old), waiting(new)
    stale = [who for who in was if was[who] != now.get(who)]
    play.edit(prompts=tuple(each for each in play.encounter.prompts if each.use != old.id or each.row not in stale))
    open_uses.keep(play, new)
    for who in now:
        if now[who] != was.get(who):
            _ask_test(play, new, rows[who].aim)
    play.forced = False
    return f"Change {ability.name}"


def other_result(pack: Pack, use: OpenUse, row: UseRow) -> Result | None:
    """None once anything has come of its result. A roll with effects of its own has had them at once."""
    spec = pack.rolls.get(use.ability.roll)
    if spec is None or spec.has_effects or row.result is None:
        return None
    return _OPPOSITES[row.result] if use.stage in ("tests", "dice") and not use.throws else None


def _before_its_dice(play: Play, use: OpenUse) -> OpenUse:
    """Its damage will be asked for afresh, as who takes it and what is added to it decide the dice."""
    play.edit(prompts=tuple(each for each in play.encounter.prompts if each.use != use.id or each.row))
    open_uses.keep(play, earlier := replace(use, stage="tests", asked=0))
    return earlier


def overturn(play: Play, command: Overturn) -> str:
    use, name = _open(play, command.use), play.name(command.who)
    row = next((each for each in use.rows if each.aim.who == command.who), None)
    result = other_result(play.pack, use, row) if row else None
    if row is None or result is None:
        raise Refusal(f"{name} has no result of {use.ability.name} that can still be changed")
    _before_its_dice(play, use)
    open_uses.keep_row(play, use.id, UseRow(row.aim, result))
    story.overturned(play, use.user, command.who, row.result or "", result)
    play.tell(Overturned(use.ability.name, name, result), secret=True)
    return f"Change {name}'s result"


def drop(play: Play, command: DropUse) -> str:
    """Where a roll deals its own damage, a target whose row is finished has been hurt, and still gets the effects."""
    use = _open(play, command.use)
    waiting = {each.row for each in play.encounter.prompts if each.use == use.id}
    play.edit(prompts=tuple(each for each in play.encounter.prompts if each.use != use.id))
    spec = play.pack.rolls.get(use.ability.roll)
    landed = tuple(row for row in use.rows if row.result and row.aim.who not in waiting)
    if landed and spec and spec.deals and use.stage == "tests":
        open_uses.keep(play, replace(use, rows=landed))
    else:
        open_uses.close(play, use.id)
    play.tell(UseCalledOff(use.ability.name), secret=True)
    return f"Call off {use.ability.name}"


def advance(play: Play) -> None:
    """Take each use as far as it can go without an answer."""
    while play.encounter.uses:
        waiting = {prompt.use for prompt in play.encounter.prompts}
        use = next((each for each in play.encounter.uses if each.id not in waiting), None)
        if use is None:
            return
        with play.within(use.id):
            _step(play, use)
        settle(play)


def _step(play: Play, use: OpenUse) -> None:
    match use.stage:
        case "tests":
            open_uses.keep(play, replace(use, stage="dice", crits=use_damage.crits_among(play, use)))
        case "dice" if not use_damage.ask_next_throw(play, use):
            open_uses.keep(play, replace(use, stage="effects"))
            use_damage.land(play, use)
            _spend_extras(play, use)
        case "effects" | "again":
            open_uses.keep(play, replace(use, stage="done"))
            riders.on_targets(play, use)
            if use.stage == "effects":
                _finish(play, use)
        case "done":
            open_uses.close(play, use.id)
            if use.ability.expends_user and play.encounter.find(use.user):
                roster.remove(play, Remove((use.user,)))


def _brought_by(play: Play, user: Combatant, model: Combatant) -> Combatant:
    inherited = {key: user.values[key] for key in play.pack.kinds[model.kind].inherits if key in user.values}
    return replace(
        model,
        values=starting_values(play.pack, model.kind, {}) | inherited | model.values,
        side=user.side,
        secret=model.secret or user.secret,
        acts_with=user.acts_with or user.id,
        acted=user.acted,
    )


def _finish(play: Play, use: OpenUse) -> None:
    rows = open_uses.settled_rows(play, use)
    results = tuple(
        TargetResult(row.aim.who, play.name(row.aim.who), row.result, row.total, row.taken, label=row.label)
        for row in rows
        if row.result or row.taken is not None
    )
    if results:
        play.tell(UseEnded(use.ability.name, results), secret=True)
    user = play.encounter.find(use.user)
    if user is None:
        return
    if abilities.is_repeat(user, use.ability):
        play.tell(AttacksLeft(user.name, use.ability.name, user.follow_ups.count(use.ability.name)), secret=True)
    if use.ability.concentration and use.ability.riders and rows and all(row.result == "pass" for row in rows):
        remind_that_it_holds_nobody(play, user.id, use.ability.name)
    for model in use.ability.brings:
        roster.enter(play, _brought_by(play, user, model))
    target = next((row.aim.who for row in rows if row.aim.who != user.id), "")
    if target or not use.improvised:
        tags = abilities.ability_tags(play.sheet(user.id), use.ability)
        if any(play.get(row.aim.who).side != user.side for row in rows):
            tags.add("hostile")
        play.fire("action", Scope(user.id, target), tags)
