"""Keeping the players' story as the fight goes: its beats, and each character's totals."""

from msgspec.structs import replace

from tablecompanion.core.derived import secrets
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.event_parts import DamagePart
from tablecompanion.core.model.state import Blow, Facts, Outcome, Prompt, Scope
from tablecompanion.core.model.story import Beat, BeatKind, CloseCall, Credit, Tally

STEPS_KEPT, MOST_BEATS = 5, 40
SECRET_CRITS = "secret_crits"
"""The fact that a secret makes every hit of an attack critical."""
_RESULTS: dict[str, BeatKind] = {"hit": "hit", "crit": "crit", "miss": "miss", "pass": "pass", "fail": "fail"}


def _seen(play: Play, who: str) -> bool:
    return play.encounter.find(who) is not None and play.audience(who) != "gm"


def _is_character(play: Play, who: str) -> bool:
    return _seen(play, who) and play.audience(who) == "all"


def _count(play: Play, who: str, dealt: int = 0, taken: int = 0, crits: int = 0) -> None:
    """What follows the end of the scene is no part of the fight."""
    if (dealt or taken or crits) and not play.encounter.finished:
        old = play.encounter.tallies.get(who, Tally())
        _keep(play, who, replace(old, dealt=old.dealt + dealt, taken=old.taken + taken, crits=old.crits + crits))


def _keep(play: Play, who: str, tally: Tally) -> None:
    play.edit(tallies=play.encounter.tallies | {who: tally})


def answered(play: Play, prompt: Prompt, outcome: Outcome) -> None:
    """An enemy's own checks are its own business, but not the saves that someone forces on it."""
    actor, target, kind = prompt.scope.actor, prompt.scope.target, _RESULTS.get(outcome.result)
    is_named = outcome.counts_as and outcome.id != outcome.counts_as
    if prompt.audience == "gm" or play.hushed or not _seen(play, actor):
        return
    if prompt.kind == "attack" and kind:
        use = next((each for each in play.encounter.uses if each.id == prompt.use), None)
        if is_named and _seen(play, target):
            play.beats.append(Beat("result", actor, words=outcome.label, harmless=True))
        attacked(play, actor, target, kind, use.ability.name if use and not use.improvised else "")
    elif prompt.kind == "check" and (prompt.audience == "all" or prompt.use) and prompt.cue:
        title = prompt.cue.title.rpartition(" ")[0] if prompt.cue.about else prompt.cue.title
        if kind and not is_named:
            play.beats.append(Beat(kind, actor, words=title))
        elif outcome.label:
            play.beats.append(Beat("result", actor, words=outcome.label, about=title, harmless=bool(is_named)))
    elif prompt.kind in play.pack.tables and prompt.dice.pools and outcome.label:
        play.beats.append(Beat("result", actor, words=outcome.label, about=play.pack.tables[prompt.kind].name))


def attacked(play: Play, by: str, who: str, result: BeatKind, weapon: str) -> None:
    if _seen(play, who) and _seen(play, by):
        play.beats.append(Beat(result, who, by, weapon))
        if result == "crit" and _is_character(play, by):
            _count(play, by, crits=1)


def made_critical(play: Play, by: str, who: str) -> None:
    """A hit that has just been told is a critical one, for a reason that the players know."""
    for at, beat in enumerate(play.beats):
        if (beat.kind, beat.by, beat.who) == ("hit", by, who):
            play.beats[at] = replace(beat, kind="crit")
            _count(play, by, crits=int(_is_character(play, by)))


def is_secret_crit(play: Play, scope: Scope) -> bool:
    """Whether the players take the attack's critical hit for a plain one."""
    if not scope.facts.get(SECRET_CRITS):
        return False
    told = reversed((*play.encounter.story, *play.beats))
    hits = (
        each for each in told if (each.by, each.who) == (scope.actor, scope.target) and each.kind in ("hit", "crit")
    )
    return next((each.kind for each in hits), "hit") == "hit"


def reveal_bids(play: Play, by: str, options: Facts) -> None:
    """They go with the result that has just been told."""
    bids = [options.get(key, 0) for key, field in play.pack.roll_options.items() if field.sealed]
    if any(bids) and play.beats and (play.beats[-1].kind, play.beats[-1].by) == ("result", by):
        play.beats[-1] = replace(play.beats[-1], about=f"bids {' to '.join(map(str, bids))}")


def overturned(play: Play, by: str, who: str, old: str, new: BeatKind) -> None:
    """The new result takes the place of the old one."""
    beats = list(play.encounter.story)
    at = next((at for at in reversed(range(len(beats))) if (beats[at].who, beats[at].kind) == (who, old)), None)
    if at is None:
        return
    gone = beats.pop(at)
    play.edit(story=tuple(beats))
    play.beats.append(replace(gone, kind=new))
    if old == "crit" and _is_character(play, by):
        _count(play, by, crits=-1)


def struck(play: Play, who: str, blow: Blow, parts: tuple[DamagePart, ...]) -> Credit | None:
    """What was dealt is halved for a passed save, as the players know of that. Nothing else is taken off it."""
    if play.hushed or not _seen(play, who):
        return None
    pack, key = play.pack, f"{play.encounter.told}-{len(play.beats)}"
    rounding = 2**blow.halvings - 1 if pack.damage.rounding == "up" else 0
    dealt = [(part.dealt + rounding) // 2**blow.halvings for part in parts]
    by = blow.source if _seen(play, blow.source) and blow.source != who else ""
    types = tuple(dict.fromkeys(part.dealt_type for part in parts))
    taken = sum(part.taken for part in parts)
    play.beats.append(Beat("damage", who, by, dealt=sum(dealt), taken=taken, types=types, id=key))
    harmful = {kind for kind, spec in pack.damage.types.items() if spec.into == pack.tracks[0].value}
    credit = Credit(key, who)
    if _is_character(play, who):
        credit = replace(credit, taken=sum(part.taken for part in parts if part.taken_type in harmful))
    if dealer := _dealer(play, who, blow):
        amounts = (amount for amount, part in zip(dealt, parts, strict=True) if part.dealt_type in harmful)
        credit = replace(credit, by=dealer, dealt=sum(amounts))
    _count(play, who, taken=credit.taken)
    _count(play, credit.by, dealt=credit.dealt)
    return credit


def _dealer(play: Play, who: str, blow: Blow) -> str:
    """Damage that is called with no source goes to whoever is acting. What a drone deals goes to its owner."""
    dealer = play.encounter.find(blow.source or ("" if play.depth else play.encounter.turn.active))
    if dealer and play.pack.kinds[dealer.kind].passing:
        dealer = play.encounter.find(dealer.acts_with)
    if dealer is None or dealer.side == play.get(who).side or not _is_character(play, dealer.id):
        return ""
    return dealer.id


def note_close_call(play: Play, credit: Credit) -> None:
    old = play.encounter.tallies.get(credit.who)
    if old is None or not credit.taken or play.encounter.finished or play.get(credit.who).player_tracked:
        return
    now = _health(play.rules.sheet(secrets.as_known(play.get(credit.who), set())))
    if now and (old.closest is None or now.share < old.closest.share):
        _keep(play, credit.who, replace(old, closest=now, last=credit.id, before_last=old.closest))


def _health(sheet: Sheet) -> CloseCall | None:
    track, specs = sheet.pack.tracks[0], sheet.pack.values
    now, limit = int(sheet.number(track.value)), int(sheet.number(track.limit))
    if not limit:
        return None
    share, words = (limit - now if track.fills else now) / limit, f"{now}/{limit} {specs[track.value].name}"
    pips, most = (int(sheet.number(key)) for key in (track.pips, specs[track.pips].maximum)) if track.pips else (0, 0)
    if most > 1:
        share, words = (pips - 1 + share) / most, f"{words}, {pips}/{most} {specs[track.pips].name}"
    return CloseCall(share, words)


def take_back(play: Play, credit: Credit | None) -> None:
    if credit is None:
        return
    play.edit(story=tuple(each for each in play.encounter.story if each.id != credit.id))
    if credit.who in play.encounter.tallies:
        _count(play, credit.who, taken=-credit.taken)
    if credit.by in play.encounter.tallies:
        _count(play, credit.by, dealt=-credit.dealt)
    if (tally := play.encounter.tallies.get(credit.who)) and tally.last == credit.id:
        _keep(play, credit.who, replace(tally, closest=tally.before_last, last=""))


def close_step(play: Play) -> None:
    """Of a wait, only the wait itself and who fell in it are told."""
    beats, story = play.beats, play.encounter.story
    if seconds := sum(each.seconds for each in beats):
        if story and story[-1].kind == "wait":
            seconds, story = seconds + story[-1].seconds, story[:-1]
        beats = [*(each for each in beats if each.kind == "fall"), Beat("wait", seconds=seconds)]
    if not beats:
        return
    step, turn = play.encounter.told + 1, secrets.turn_seen(secrets.stripped(play.rules, play.encounter))
    kept = [each for each in story if each.step > step - STEPS_KEPT]
    kept += [replace(each, step=step, turn=turn) for each in beats]
    play.edit(story=tuple(kept[-MOST_BEATS:]), told=step)
