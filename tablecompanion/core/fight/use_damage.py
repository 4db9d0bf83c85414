"""A use's damage and healing. The dice are asked for once, and then each target takes its own share."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice, parse_amount
from tablecompanion.core.base.formula import evaluate
from tablecompanion.core.base.words import folded
from tablecompanion.core.derived.formula_names import names_for
from tablecompanion.core.derived.sheet import Held, Sheet
from tablecompanion.core.fight import damage, open_uses, rerolls
from tablecompanion.core.fight.answers import ANY
from tablecompanion.core.fight.damage_text import damage_of
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import ask, cue, dice_words
from tablecompanion.core.model.commands import DamageParts
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.event_parts import DamagePart, DamageStep
from tablecompanion.core.model.fields import option_facts
from tablecompanion.core.model.happenings import Said
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Ability, Blow, Crits, OpenUse, Outcome, Prompt, Scope, Throw, UseRow
from tablecompanion.core.model.value_specs import Track

_AVOIDED = ("miss", "pass")
Landing = tuple[DamagePart, ...]


class _Due(Struct, frozen=True):
    """`key` tells which of a use's throws it is, whoever was crit."""

    key: tuple[str, int]
    title: str
    dice: Dice


def own_parts(pack: Pack, ability: Ability) -> DamageParts:
    """None if its roll deals the damage by a procedure of the game's."""
    if ability.roll and pack.rolls[ability.roll].deals:
        return ()
    parts = damage_of(pack, ability)[0]
    for extra in ability.extras:
        usual_type = next((kind for _, kind in parts), "")
        parts += tuple((dice, kind or usual_type) for dice, kind in damage_of(pack, extra)[0])
    for extra in (each for each in ability.extras if each.converts):
        own_type = next((kind for _, kind in damage_of(pack, extra)[0]), "")
        parts = tuple((dice, own_type if own_type and kind in extra.converts else kind) for dice, kind in parts)
    return parts


def _spread(pack: Pack, use: OpenUse, amounts: damage.Amounts) -> damage.Amounts:
    """One amount for each of its parts, as one blow."""
    if use.ability.extras and len(use.rows) > 1 and pack.damage.halves_spread_extras:
        own, up = len(damage_of(pack, use.ability)[0]), int(pack.damage.rounding == "up")
        amounts = [*amounts[:own], *(((amount + up) // 2, kind) for amount, kind in amounts[own:])]
    return damage.merged(pack, amounts)


def _takers(play: Play, use: OpenUse) -> list[UseRow]:
    return [row for row in open_uses.settled_rows(play, use) if use.ability.half or row.result not in _AVOIDED]


def crits_among(play: Play, use: OpenUse) -> Crits:
    return _share(play.pack, [row.result == "crit" for row in _takers(play, use)])


def _share(pack: Pack, critical: list[bool]) -> Crits:
    """As far as the dice go."""
    if not any(critical) or pack.dice.crit == "plain":
        return "none"
    return "all" if all(critical) else "some"


def _throws_due(pack: Pack, use: OpenUse) -> list[_Due]:
    """In order: each part that has dice, then the extra dice of each if some were crit, and then the healing."""
    rolled = [(dice, f"{kind} damage".strip()) for dice, kind in own_parts(pack, use.ability) if dice.pools]
    due = []
    for at, (dice, what) in enumerate(rolled):
        if use.crits == "all":
            due.append(_Due(("part", at), f"Critical {what}", damage.critical_dice(pack, dice)))
        else:
            due.append(_Due(("part", at), what.capitalize(), dice))
    if use.crits == "some":
        for at, (dice, what) in enumerate(rolled):
            due.append(_Due(("extra", at), f"Extra {what} for the crit", Dice(dice.pools)))
    if use.ability.heals and (healing := parse_amount(use.ability.heals)).pools:
        due.append(_Due(("healing", 0), "Healing", healing))
    return due


def _as_players_expect(play: Play, use: OpenUse, due: _Due) -> _Due | None:
    """From the targets and the crits that they know of. None if they expect no such throw."""
    seen = [row for row in _takers(play, use) if play.audience(row.aim.who) != "gm"]
    known = replace(use, crits=_share(play.pack, [row.result == "crit" and not row.secret_crit for row in seen]))
    return next((each for each in _throws_due(play.pack, known) if seen and each.key == due.key), None)


def ask_next_throw(play: Play, use: OpenUse) -> bool:
    """Whether there was one to ask for."""
    due = _throws_due(play.pack, use)
    if use.asked > len(use.throws) or use.asked >= len(due) or not _takers(play, use):
        return False
    title, dice = due[use.asked].title, due[use.asked].dice
    open_uses.keep(play, replace(use, asked=use.asked + 1))
    outcome = Outcome("rolled", low=-ANY, high=ANY, effects=(RunProcedure("use-throw", (use.id,)),))
    scope, detail = Scope(use.user), f"{dice_words(dice)} for {use.ability.name}"
    prompt = Prompt("", "damage", title, scope, (outcome,), dice=dice, detail=detail, audience="gm")
    if known := _as_players_expect(play, use, due[use.asked]):
        told = replace(cue(play, known.title, scope, known.dice), veiled=known.dice != dice)
        prompt = replace(prompt, audience="all", cue=told)
    ask(play, prompt)
    return True


def note_throw(play: Play, scope: Scope, words: tuple[str, ...]) -> None:
    if use := open_uses.find(play.encounter, words[0]):
        thrown = replace(use, throws=(*use.throws, Throw(scope.totals[0], scope.faces)))
        open_uses.keep(play, thrown)
        rerolls.follow_throw(play, thrown, _last_dice(play.pack, thrown))


def note_reroll(play: Play, scope: Scope, words: tuple[str, ...]) -> None:
    if use := open_uses.find(play.encounter, words[0]):
        rerolls.take_reroll(play, use, _last_dice(play.pack, use), scope.totals[0])


def _last_dice(pack: Pack, use: OpenUse) -> Dice:
    return _throws_due(pack, use)[len(use.throws) - 1].dice


def _amounts(pack: Pack, use: OpenUse, critical: bool) -> damage.Amounts:
    parts = own_parts(pack, use.ability)
    with_dice = [at for at, (dice, _) in enumerate(parts) if dice.pools]
    throws = dict(zip(with_dice, use.throws, strict=False))
    extras = dict(zip(with_dice, use.throws[len(with_dice) :], strict=False))
    amounts = []
    for at, (dice, kind) in enumerate(parts):
        if not dice.pools:
            amounts.append((dice.flat, kind))
        elif critical and use.crits == "some":
            amounts.append((_critical_total(pack, dice, throws[at], extras[at]), kind))
        else:
            amounts.append((throws[at].total, kind))
    return _spread(pack, use, amounts)


def _critical_total(pack: Pack, dice: Dice, first: Throw, extra: Throw) -> int:
    """The best dice can be picked only from faces. From two called totals, the better one stands."""
    if pack.dice.crit == "twice":
        return first.total + extra.total
    if not first.faces or not extra.faces:
        return max(first.total, extra.total + dice.flat)
    faces: list[int] = []
    start = 0
    for pool in dice.pools:
        faces += first.faces[start : start + pool.count] + extra.faces[start : start + pool.count]
        start += pool.count
    return damage.critical_dice(pack, dice).total(faces)


def least_damage(user: Sheet | None, target: Sheet, ability: Ability) -> int:
    """What an attack deals, hit or miss."""
    spec = target.pack.rolls.get(ability.roll)
    if spec is None or not spec.attack or spec.deals:
        return 0
    facts = option_facts(target.pack.roll_options, ability.options)
    return int(evaluate(spec.minimum_damage, names_for(user, target, facts)))


def blow_for(pack: Pack, use: OpenUse, row: UseRow, amounts: damage.Amounts, least: int) -> Blow | None:
    """What one target is dealt, given the amounts that were rolled for it."""
    ability, avoided = use.ability, row.result in _AVOIDED
    halvings = int(avoided and ability.half)
    total = sum(amount for amount, _ in amounts)
    if avoided and (not ability.half or total < 2 * least):
        first_type = next((kind for _, kind in own_parts(pack, ability)), "")
        amounts, halvings = damage.merged(pack, [(least, first_type)] if least else []), 0
    elif amounts and total < least:
        amounts = [(amounts[0][0] + least - total, amounts[0][1]), *amounts[1:]]
    if not amounts:
        return None
    return Blow(
        tuple(amounts),
        options=tuple(dict.fromkeys(key for each in (ability, *ability.extras) for key in damage_of(pack, each)[1])),
        source=use.user,
        fields={"critical": int(row.result == "crit")},
        unresisted=ability.unresisted,
        halvings=halvings,
        from_save=row.result in ("pass", "fail"),
    )


def _ward_against(target: Sheet, ability: Ability) -> Held | None:
    """A name can hold more than the ward's words, such as the level at which it is cast."""
    for held in target.held.values():
        if any(folded(name) in folded(ability.name) for name in held.spec.wards):
            return held
    return None


def _bound(pack: Pack, use: OpenUse, row: UseRow, dice: Dice, thrown: Throw | None, end: int) -> int:
    """The least that one part can come to, or with `end` at 1 the most."""
    if thrown is None:
        return (damage.critical_dice(pack, dice) if row.result == "crit" else dice).bounds[end]
    if row.result != "crit" or use.crits != "some":
        return thrown.total
    faces = tuple(pool.sides if end else 1 for pool in dice.pools for _ in range(pool.count))
    return _critical_total(pack, dice, thrown, Throw(Dice(dice.pools).bounds[end], faces))


def forecast(user: Sheet | None, target: Sheet, use: OpenUse, row: UseRow) -> tuple[Landing, Landing] | None:
    """What a target would take at the least and at the most. Dice that have been answered count as they fell."""
    pack, parts = target.pack, own_parts(target.pack, use.ability)
    least, landings = least_damage(user, target, use.ability), []
    for end in (0, 1):
        amounts = []
        throws = list(use.throws)
        for dice, kind in parts:
            thrown = throws.pop(0) if dice.pools and throws else None
            amounts.append((_bound(pack, use, row, dice, thrown, end), kind))
        blow = blow_for(pack, use, row, _spread(pack, use, amounts), least)
        if blow is None:
            return None
        if _ward_against(target, use.ability):
            landings.append(tuple(DamagePart(n, kind, 0, kind, (DamageStep("immune"),)) for n, kind in blow.amounts))
        else:
            landings.append(damage.would_take(target, blow))
    return landings[0], landings[1]


def emptied_by(target: Sheet, landing: Landing) -> Track | None:
    """The track that this would bring down to 0."""
    pack, lost = target.pack, Counter[str]()
    for part in landing:
        absorbed = sum(step.number for step in part.steps if step.what == "absorbed")
        lost[pack.damage.types[part.taken_type].into] += part.taken - int(absorbed)
    for value, amount in lost.items():
        track = pack.track_of(value)
        if not track.fills and not target.combatant.player_tracked and 0 < target.number(value) <= amount:
            return track
    return None


def _strike(play: Play, ability: Ability, who: str, blow: Blow) -> int:
    sheet = play.sheet(who)
    ward = _ward_against(sheet, ability)
    if ward is None:
        return damage.strike(play, who, blow)
    secret = any(mark.secret for mark in sheet.combatant.marks)  # The ward may be one of those, or follow from one.
    play.tell(Said(f"{sheet.cause(ward)}: no damage from {ability.name}"), who, secret=secret, about=blow.source)
    return 0


def land(play: Play, use: OpenUse) -> None:
    """If any of its dice were skipped, only the least damage of a miss is dealt."""
    complete = len(use.throws) == len(_throws_due(play.pack, use))
    for row in open_uses.settled_rows(play, use):
        who = row.aim.who
        amounts = _amounts(play.pack, use, row.result == "crit") if complete else []
        least = least_damage(play.sheet_if_present(use.user), play.sheet(who), use.ability)
        play.refill_budget()
        with play.within(use.id, who):
            if blow := blow_for(play.pack, use, row, amounts, least):
                open_uses.keep_row(play, use.id, replace(row, taken=_strike(play, use.ability, who, blow)))
            if use.ability.heals and complete and row.result not in _AVOIDED and not play.get(who).out:
                healing = parse_amount(use.ability.heals)
                damage.restore(play, who, use.throws[-1].total if healing.pools else healing.flat)
