"""A reaction after the fact: the last hit is taken back, and lands again on the same dice."""

from msgspec.structs import replace

from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.derived.abilities import ability_named, needs_target
from tablecompanion.core.fight import actions, damage, last_hits, open_uses, riders, story, uses
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import Do, React, Use
from tablecompanion.core.model.happenings import HitCancelled, HitStands, Retaken
from tablecompanion.core.model.state import Ability, Aim, Hit


def react(play: Play, command: React) -> str:
    who, hit = command.who, last_hits.hit_on(play.encounter, command.who)
    if command.ability:
        ability = ability_named(play.get(who), command.ability)
        name, softens = ability.name, bool(ability.softens)
    else:
        name = actions.action_of(play.sheet(who), command.action).name
        softens = any(option.action == command.action for option in play.pack.damage.options.values())
    if not softens:
        raise Unreadable(f"{name} does nothing about a hit")
    if hit is None:
        raise Refusal(f"{play.name(who)} has no hit to answer with {name}. It must be the last thing that happened")
    play.tell(Retaken(play.name(who), name), who)
    _take_back(play, hit)
    if not command.ability:
        if hit.blow.from_save:
            play.forbid(f"{name} answers an attack, and that was a save")
        actions.do(play, Do((who,), command.action))
        _land_again(play, hit)
    else:
        # One that does something to another does it to whoever dealt the hit.
        aimed = (Aim(hit.blow.source),) if needs_target(ability) and hit.blow.source else ()
        uses.use(play, Use(who, ability.name, aimed))
        if _still_hits(play, hit, ability):
            play.tell(HitStands(play.name(who), name), who)
            _land_again(play, hit)
        elif ability.softens == "half":
            _land_again(play, replace(hit, blow=replace(hit.blow, halvings=hit.blow.halvings + 1)))
        else:
            play.tell(HitCancelled(play.name(who), name), who)
    return f"{name} ({play.name(who)})"


def _still_hits(play: Play, hit: Hit, reaction: Ability) -> bool:
    """Where no total was given, the GM has judged that it misses."""
    if not reaction.guards:
        return False
    if hit.blow.from_save:
        return True
    if hit.use is None:
        return False
    row, spec = hit.use.rows[0], play.pack.rolls.get(hit.use.ability.roll)
    if row.result == "crit" and spec and spec.natural_crit:
        return True
    return row.margin is not None and row.margin >= reaction.guards


def _take_back(play: Play, hit: Hit) -> None:
    """It never happened, so the conditions that now come and go set nothing off."""
    last_hits.forget(play, hit.who)
    story.take_back(play, hit.credit)
    play.edit(prompts=tuple(each for each in play.encounter.prompts if not last_hits.came_of(hit, each)))
    if hit.reversal:
        play.edit(reversed=(*play.encounter.reversed, hit.reversal))
    play.put(last_hits.before(hit, play.get(hit.who)))
    for bearer, mark in hit.ties:
        if other := play.encounter.find(bearer):
            play.change(bearer, marks=tuple({each.id: each for each in (*other.marks, mark)}.values()))
    play.unsettled.clear()
    _note_taken(play, hit, 0)


def _land_again(play: Play, hit: Hit) -> None:
    play.forced = False
    taken = damage.strike(play, hit.who, hit.blow)
    last_hits.forget(play, hit.who)
    play.edit(prompts=tuple(each for each in play.encounter.prompts if not last_hits.is_passed_already(hit, each)))
    if hit.use is None:
        return
    _note_taken(play, hit, taken)
    if open_uses.find(play.encounter, hit.use.id):  # Others' further saves are waiting, and this one's joins them.
        riders.on_targets(play, hit.use)
    elif riders.riders_of(hit.use.ability):
        play.edit(uses=(*play.encounter.uses, replace(hit.use, id=play.new_id("u"))))


def _note_taken(play: Play, hit: Hit, taken: int) -> None:
    if hit.use:
        open_uses.keep_row(play, hit.use.id, replace(hit.use.rows[0], taken=taken))
