"""Remembering a hit for as long as its victim could still react to it."""

from msgspec.structs import replace

from tablecompanion.core.derived.abilities import reactions_to
from tablecompanion.core.fight import open_uses
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.state import Blow, Combatant, Encounter, Hit, Prompt


def hit_on(encounter: Encounter, who: str) -> Hit | None:
    return next((each for each in encounter.hits if each.who == who), None)


def before(hit: Hit, victim: Combatant) -> Combatant:
    return replace(victim, values=hit.values, marks=hit.marks, out=False)


def came_of(hit: Hit, prompt: Prompt) -> bool:
    return prompt.scope.actor == hit.who and int(prompt.id[1:]) > hit.serial


def about_to_land(play: Play, who: str, blow: Blow) -> Hit | None:
    """None if nothing could be done about it. What a use's effects add is part of the hit that they follow."""
    victim, earlier = play.get(who), hit_on(play.encounter, who)
    if play.depth or victim.out or blow.source == who or not reactions_to(play.sheet(who), blow):
        return None
    if earlier and earlier.use and earlier.use.id == play.use:
        return None
    ties = tuple(
        (each.id, mark)
        for each in play.encounter.combatants
        for mark in each.marks
        if each.id != who and who in (mark.partner, mark.source, mark.end.anchor, *(t.who for t in mark.end.tethers))
    )
    use = open_uses.find(play.encounter, play.use)
    if use:
        use = replace(use, rows=tuple(row for row in use.rows if row.aim.who == who), stage="again")
    return Hit(who, blow, victim.values, victim.marks, play.encounter.serial, ties=ties, use=use)


def keep(play: Play, hit: Hit) -> None:
    forget(play, hit.who)
    play.edit(hits=(*play.encounter.hits, hit))


def forget(play: Play, who: str) -> None:
    play.edit(hits=tuple(each for each in play.encounter.hits if each.who != who))


def forget_stale(play: Play, old: Encounter) -> None:
    """After a step: an earlier hit is no longer the last thing that happened to its victim, if this step was."""
    for hit in old.hits:
        was, now = old.find(hit.who), play.encounter.find(hit.who)
        current = hit_on(play.encounter, hit.who)
        if current is None or current.blow is not hit.blow or was is None or now is None:
            continue
        if current.use is not hit.use:
            if not _only_saved(play, old, current, was, now):
                forget(play, hit.who)
            continue
        answered = [each for each in old.prompts if came_of(hit, each) and each not in play.encounter.prompts]
        if (was.values, was.marks, was.out) != (now.values, now.marks, now.out):
            forget(play, hit.who)
        elif answered:
            _keep_past_checks(play, old, hit, answered)
        elif hit.ties:
            # A tie that this step ended was not ended by the hit.
            ended = _mark_ids(old) - _mark_ids(play.encounter)
            kept = replace(hit, ties=tuple((bearer, mark) for bearer, mark in hit.ties if mark.id not in ended))
            play.edit(hits=tuple(kept if each is hit else each for each in play.encounter.hits))


def _keep_past_checks(play: Play, old: Encounter, hit: Hit, answered: list[Prompt]) -> None:
    """A check that came to nothing, as one to keep concentrating may, has not happened to the victim."""
    led_on = any(came_of(hit, each) and each not in old.prompts for each in play.encounter.prompts)
    checks = tuple(each.title for each in answered if each.kind == "check" and not each.use)
    if len(checks) < len(answered) or led_on or _mark_ids(old) != _mark_ids(play.encounter):
        forget(play, hit.who)
    else:
        keep(play, replace(hit, passed=hit.passed + checks))


def is_passed_already(hit: Hit, prompt: Prompt) -> bool:
    """The hit is no harder the second time, so what was passed stays passed."""
    return came_of(hit, prompt) and prompt.kind == "check" and prompt.title in hit.passed


def _only_saved(play: Play, old: Encounter, hit: Hit, was: Combatant, now: Combatant) -> bool:
    """Whether all that this step did to the victim was a further save, which the hit can repeat as it went."""
    gone = [each for each in old.prompts if each not in play.encounter.prompts]
    if not all(_is_kept_save(hit, each) for each in gone if hit.who in (each.scope.actor, each.row)):
        return False
    return (was.values, was.out) == (now.values, now.out) and all(mark in now.marks for mark in was.marks)


def _is_kept_save(hit: Hit, prompt: Prompt) -> bool:
    for effect in (effect for outcome in prompt.outcomes for effect in outcome.effects):
        if isinstance(effect, RunProcedure) and effect.name == "use-rider" and hit.use:
            key, _, place, *_ = effect.words
            return key == hit.use.id and not hit.use.ability.riders[int(place)].save
    return False


def _mark_ids(encounter: Encounter) -> set[str]:
    return {mark.id for each in encounter.combatants for mark in each.marks}
