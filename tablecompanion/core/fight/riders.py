"""An ability's effects: on use, on each result of its test, and after a further save."""

import re

from msgspec.structs import replace

from tablecompanion.core.fight import last_hits, open_uses, rolls
from tablecompanion.core.fight.ability_lists import save_to_repeat
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.roll_prompts import ask_roll
from tablecompanion.core.model.commands import Roll
from tablecompanion.core.model.effects import Apply, Clear, Effect, Remind, RunProcedure, Say, Tag
from tablecompanion.core.model.pack import Condition, Pack
from tablecompanion.core.model.state import Ability, OpenUse, Result, Rider, Scope

_BARE_SAVE = re.compile(r"(?<![^,])save(?![^,])", re.IGNORECASE)
_SAVED_AGAINST = Rider("use", Clear())
"""It does nothing, and keeps the place by which a waiting save knows each later rider."""


def riders_of(ability: Ability) -> tuple[Rider, ...]:
    """Its own, and then what its extras do on a hit."""
    added = [rider for extra in ability.extras for rider in extra.riders if not _is_once(rider)]
    return (*ability.riders, *(replace(rider, when="hit") if rider.when == "use" else rider for rider in added))


def _is_once(rider: Rider) -> bool:
    """Whether it happens to the user once for the whole use, and not once for each target."""
    return rider.when == "use" and rider.effect.on == "self" and not rider.save


def _follows(rider: Rider, result: Result | None) -> bool:
    return rider.when in ("use", result) or (rider.when, result) == ("hit", "crit")


def _bound(pack: Pack, ability: Ability, rider: Rider) -> Effect:
    """With its end tied to the ability's own save, and to this casting's concentration."""
    effect = rider.effect
    if not isinstance(effect, Apply | Tag):
        return effect
    spec = pack.conditions[effect.condition] if isinstance(effect, Apply) else Condition()
    if spec.gives:
        return effect
    roll, against = save_to_repeat(pack, ability, rider)
    own_save = f"save:{roll}" if against is None else f"save:{roll}:{against}"
    ends = [_BARE_SAVE.sub(lambda _: own_save, effect.until or spec.until)]
    if ability.concentration:
        ends.append(f"while:source:{pack.concentration}")
    return replace(effect, until=",".join(filter(None, ends)))


def on_user(play: Play, use: OpenUse) -> None:
    play.run([_bound(play.pack, use.ability, each) for each in use.ability.riders if _is_once(each)], Scope(use.user))


def on_targets(play: Play, use: OpenUse) -> None:
    """When a hit is taken again, its user has already had its own share."""
    for row in open_uses.settled_rows(play, use):
        who = row.aim.who
        after_saves: dict[tuple[str, int | None], list[str]] = {}
        play.refill_budget()
        with play.within(use.id, who):
            for at, rider in enumerate(riders_of(use.ability)):
                repeated = use.stage == "again" and rider.effect.on == "self"
                if _is_once(rider) or repeated or not _follows(rider, row.result):
                    continue
                if rider.save:
                    after_saves.setdefault((rider.save, rider.against), []).append(str(at))
                else:
                    play.run([_bound(play.pack, use.ability, rider)], Scope(use.user, who))
            for (roll, against), places in after_saves.items():
                if not play.get(who).out and not play.get(use.user).out:
                    save = Roll(who, roll, "" if who == use.user else use.user, against=against, public=use.public)
                    words = (use.id, who, *places)
                    passed, failed = RunProcedure("use-rider-saved", words), RunProcedure("use-rider", words)
                    ask_roll(play, rolls.prepare(play, save), (passed,), (failed,))


def after_passed_save(play: Play, _: Scope, words: tuple[str, ...]) -> None:
    key, who, *places = words
    _keep_with_the_hit(play, key, who, dict.fromkeys(map(int, places), _SAVED_AGAINST))


def after_failed_save(play: Play, scope: Scope, words: tuple[str, ...]) -> None:
    key, who, *places = words
    use = open_uses.find(play.encounter, key)
    if use is None:
        return
    failed = {int(at): riders_of(use.ability)[int(at)] for at in places}
    play.run([_bound(play.pack, use.ability, rider) for rider in failed.values()], Scope(use.user, who))
    # A save that failed unrolled may have done so because of the hit, and other effects may roll dice of their own.
    if "total" in scope.facts and all(isinstance(each.effect, Apply | Tag | Remind | Say) for each in failed.values()):
        plain = replace(use.ability, concentration=False)  # That end is added whenever the effect lands.
        certain = {at: Rider(rider.when, _bound(play.pack, plain, rider)) for at, rider in failed.items()}
        _keep_with_the_hit(play, key, who, certain)


def _keep_with_the_hit(play: Play, key: str, who: str, settled: dict[int, Rider]) -> None:
    """If the hit is taken again, these stand in for the riders in their places, so the save is not asked for twice."""
    hit = last_hits.hit_on(play.encounter, who)
    if hit and hit.use and hit.use.id == key:
        riders = tuple(settled.get(at, rider) for at, rider in enumerate(riders_of(hit.use.ability)))
        ability = replace(hit.use.ability, riders=riders, extras=())
        last_hits.keep(play, replace(hit, use=replace(hit.use, ability=ability)))
