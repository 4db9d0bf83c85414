"""A happening's facts as the pieces of English that fill its sentence in `narration`."""

from msgspec.structs import asdict

from tablecompanion.core.base.words import counted, listed
from tablecompanion.core.derived.ends import clock_words, ending_words, span_words
from tablecompanion.core.fight.counters import state_words
from tablecompanion.core.fight.damage import amount_words
from tablecompanion.core.model import happenings as did
from tablecompanion.core.model.event_parts import (
    DamagePart,
    DamageStep,
    MemberChanges,
    PartyReason,
    Remnant,
    TargetResult,
)
from tablecompanion.core.model.fields import difference_words
from tablecompanion.core.model.happenings import Happening
from tablecompanion.core.model.objectives import verdict_words
from tablecompanion.core.model.state import Result

Pieces = dict[str, object]

MOST_NAMED = 12
RESULTS: dict[Result, str] = {"hit": "hit", "crit": "crit", "miss": "miss", "pass": "passed", "fail": "failed"}
_DAMAGE_STEPS = {
    "converted": "taken as {by}",
    "immune": "immune",
    "halved": "halved",
    "vulnerable": "doubled by vulnerability",
    "multiplied": "×{number} by {by}",
    "armor": "-{number} armor",
    "armor-skipped": "no armor ({by})",
    "resisted": "halved by {by}",
    "resistance-skipped": "no resistance ({by})",
    "absorbed": "{number} of it on {by}",
    "raised": "but at least {number}",
    "added": "{number:+} by {by}",
    "thresholds": "counted by its thresholds",
}
_REMNANTS = {
    "answer": "whatever came of the {name}",
    "ties": "any prompt, timer or mutual condition that ended when it went out",
    "later-defeat": "{name} going out later",
    "pip": "1 {name}, which later damage would have cost",
    "value": "{amount:g} {name}, which has changed since",
    "ended-condition": "what a condition did before it ended",
    "partner-gone": "a mutual condition whose other party has left play",
    "arrival": "whatever {name} set off when it arrived",
}
_PARTY_NOTICES: dict[PartyReason, str] = {
    "fight-paused": "{title} is still under way. The party takes its harm from there once you end that scene",
    "changed-during-fight": (
        "Since this fight began, {members} changed in another encounter. "
        "Where this fight changes the same, its result replaces that"
    ),
    "changed-after-scene": (
        "Since this scene ended, {members} changed in another encounter. "
        "Changes to them here do not reach the party. Start brings them up to date"
    ),
    "cannot-go-back": "The party has moved on since {title}, so {members} cannot go back",
    "fights-clash": "The party takes {members} as this fight left them, not as a later one did",
    "change-stays-behind": "The party has moved on from this scene, so the change to {members} stays here",
    "old-scene-replaces": "The party takes {members} as this old scene has them, and loses what happened since",
    "reset-takes-back": "A reset takes back what {title} did to {members}",
    "deleted-unfinished": "{title} has not ended, so the party never gets what it did to {members}",
}


def wording(happening: Happening) -> dict[str, str]:
    """An empty piece is left out, and so is the part of the sentence that needs it."""
    if text := _whole_text(happening):
        return {"text": text}
    for word in (_of_the_encounter, _of_a_condition, _of_a_deed):
        if pieces := word(happening):
            break
    else:
        pieces = asdict(happening)  # Its facts are names and numbers that can stand as they are.
    return {key: str(piece) for key, piece in pieces.items() if piece not in ("", None)}


def _whole_text(happening: Happening) -> str:
    """For the kinds whose sentence is nothing but their `text`."""
    match happening:
        case did.WasReset(title):
            return f"{title} is reset to how it stood when the fight began"
        case did.WaitCalledOff():
            return "The rest of the wait is called off"
        case did.StatisticsShown(name):
            return f"Players see {name}'s statistics" if name else "The statistics are off the player display"
        case did.SentBySeat(seat):
            return f"From the phone of {seat}"
        case did.HealthShown(side, how):
            return f"Players see the health of the {side} as: {how}"
        case did.ReservesHeldUp(count, limit):
            return f"{counted(count, 'reinforcement')} must wait: an encounter holds {limit} combatants"
        case did.ReserveUpdated(name):
            return f"The reinforcement {name} is brought up to date"
        case did.GapInNumbers(name):
            return f"Players may notice that {name} is missing from the numbering"
        case did.EndIgnored(condition):
            return f"{condition} is a number, which takes no end of its own"
        case did.Uncounted(source, note):
            return f"{source}: did you count {note}?"
        case did.KeptForLater(names, in_party):
            return f"Kept {listed(names)} in the {'party' if in_party else 'library'}"
        case did.Imported(source, description):
            return f"Imported {source}: {description}"
        case did.Overturned(ability, name, result):
            return f"{ability} on {name} is changed to a {result}"
        case did.UseCalledOff(ability):
            return f"The rest of {ability} is called off"
        case did.Retaken(name, reaction):
            return f"{name} answers that hit with {reaction}"
        case did.HitCancelled(name, reaction):
            return f"It now does nothing to {name}, thanks to {reaction}"
        case did.HitStands(name, reaction):
            return f"It still hits {name}, despite {reaction}"
        case did.AttacksLeft(name, ability, count):
            return f"{name} has {counted(count, 'more attack')} with {ability}: use it again, at no cost"
        case did.Overspent(name, slot, 1, _) | did.Overspent(name, slot, _, 0):
            return f"No {slot} left for {name}"
        case did.Overspent(name, slot, needed, left):
            return f"That takes {counted(needed, slot)}, with only {left} left for {name}"
        case did.BudgetCounted(side, on):
            return f"The actions of the {side} are {'counted' if on else 'no longer counted'}"
        case did.ObjectiveSet(""):
            return "The mission is dropped"
        case did.ObjectiveSet(name, rounds):
            return f"Mission: {name}, for {counted(rounds, 'round')}" if rounds else f"Mission: {name}"
        case did.Scored(side, points, score):
            return f"Score of the {side}: {points:+}, to {score}"
        case did.ClockMoved(name, filled, size):
            return f"{name}: {filled} of {size}"
        case did.MissionDecided(name, winner):
            return f"{name}: {verdict_words(winner).lower() or 'undecided again'}"
        case did.Rebuilt(name, words, changes):
            return ": ".join(filter(None, (f"{name} is now {words or 'without templates'}", difference_words(changes))))
        case did.Cued(name, feature, text):
            return f"{name}'s {feature}: {text}"
        case did.HouseRuleSet(name, change):
            return f"House rule {change}: {name}"
        case did.PartyNotice(reason, members, title):
            return _PARTY_NOTICES[reason].format(members=listed(map(_member, members)), title=title)
    return ""


def _member(member: MemberChanges) -> str:
    return f"{member.name} ({listed(member.parts)})" if member.parts else member.name


def _of_the_encounter(happening: Happening) -> Pieces:
    match happening:
        case did.InitiativeGiven(side):
            return {"side": side or "nobody"}
        case did.Waited(seconds, round_seconds, now):
            return {"span": span_words(seconds, round_seconds), "now": "" if now is None else clock_words(now)}
        case did.WaitInterrupted(left, round_seconds, prompt):
            return {"cause": prompt or "a breath, after thousands of events", "left": span_words(left, round_seconds)}
        case did.ChangedOverTime(changes) | did.Updated(changes):
            return {"changes": difference_words(changes)}
        case did.Reordered(before):
            return {"place": f"before {before}" if before else "last"}
        case did.TurnShared(owner):
            return {"place": f"on {owner}'s turn" if owner else "on its own turn"}
        case did.ActionListed(action, removed=True):
            return {"action": action, "change": "removed"}
        case did.ActionListed(action, flags):
            return {"action": action, "change": f"listed: {listed(flags).lower()}" if flags else "listed"}
        case did.CounterSet(counter):
            return {"name": counter.name, "state": state_words(counter)}
        case did.CounterRemoved(name):
            return {"name": name, "state": "removed"}
        case did.AbilityListed(ability, removed):
            return {"action": ability, "change": "removed" if removed else "saved"}
        case did.BoxesReadied(names) | did.UsesRestored(names):
            return {"name": f"each of {listed(names)}" if len(names) > 1 else listed(names), "state": "ready"}
        case did.AutoRollOn(rolls) | did.AutoRollOff(rolls):
            return {"kind": rolls}
        case did.NotReversed(remnants):
            return {"kept": listed(map(_remnant, remnants))}
    return {}


def _remnant(remnant: Remnant) -> str:
    return _REMNANTS[remnant.what].format(name=remnant.name, amount=remnant.amount)


def _of_a_condition(happening: Happening) -> Pieces:
    match happening:
        case did.Gained():
            return _gained(happening)
        case did.Pending(condition, count):
            return {"condition": condition, "count": _several(count)}
        case did.Implied(conditions) | did.ClearedSeveral(conditions):
            return {"condition": listed(conditions)}
        case did.Stays(condition, because):
            return {"condition": condition, "why": because or "another source remains"}
        case did.Amended(condition):
            return {"condition": condition, "change": _amendment(happening)}
        case did.Shifted(condition, count, to_pending):
            return {"condition": condition, "count": _several(count), "box": "pending" if to_pending else "active"}
    return {}


def _several(count: int) -> int | None:
    return count if count > 1 else None


def _gained(gained: did.Gained) -> Pieces:
    pieces: Pieces = {
        "condition": gained.condition,
        "verb": "has" if gained.noun else "is",
        "count": _several(gained.count),
        "partner": gained.partner,
        "note": gained.note,
    }
    if gained.until:
        short, long = ending_words(gained.until)
        pieces["until"] = long if short else ""
    return pieces


def _amendment(amended: did.Amended) -> str:
    changes = []
    if amended.until:
        changes.append(f"lasts until {ending_words(amended.until)[1]}")
    if amended.secret is not None:
        changes.append("is secret" if amended.secret else "is shown to the players")
    if amended.origin is not None:
        changes.append(f"comes from {amended.origin.lower() or 'no special origin'}")
    return listed(changes)


def _of_a_deed(happening: Happening) -> Pieces:
    match happening:
        case did.TookDamage(parts) | did.TookDamageElsewhere(parts):
            return {"taken": amount_words([(each.taken, each.taken_type) for each in parts]), "why": _working(parts)}
        case did.Used(ability, targets):
            named = listed(targets) if len(targets) <= MOST_NAMED else f"{len(targets)} targets"
            return {"action": ability, "target": named}
        case did.UseEnded(ability, results):
            return {"ability": ability, "results": "; ".join(f"{each.name} ({result_words(each)})" for each in results)}
        case did.Healed(amount, wasted):
            return {"amount": amount, "wasted": wasted or None}
        case did.Rolled(dice, faces, total):
            return {"dice": dice, "total": total, "faces": _with_commas(faces)}
        case did.Answered():
            return _answered(happening)
        case did.DamageDelegated(dice, kind):
            return {"title": f"{dice} {kind}"}
        case did.HealingDelegated(amount):
            return {"title": f"healing of {amount}"}
    return {}


def result_words(result: TargetResult) -> str:
    words = [result.label or RESULTS[result.result]] if result.result else []
    if result.taken is not None:
        words.append(f"took {result.taken}")
    return ", ".join(words)


def _with_commas(numbers: tuple[int, ...]) -> str:
    return ", ".join(map(str, numbers))


def _answered(answered: did.Answered) -> Pieces:
    total = _with_commas(answered.totals)
    if answered.faces and answered.faces != answered.totals:
        total += f" (dice {_with_commas(answered.faces)})"
    against = answered.against if total else None
    return {"title": answered.title, "total": total, "against": against, "outcome": answered.outcome}


def _working(parts: tuple[DamagePart, ...]) -> str:
    """How each amount that changed came to what was taken."""
    mixed = len({part.taken_type for part in parts}) > 1
    workings = []
    for part in parts:
        typed = mixed or part.dealt_type != part.taken_type
        start = f"{part.dealt} {part.dealt_type}" if typed else str(part.dealt)
        if part.steps:
            workings.append(", ".join([start, *map(step_words, part.steps)]))
    return "; ".join(workings)


def step_words(step: DamageStep) -> str:
    if step.what == "multiplied" and step.number == 2:
        return f"doubled by {step.by}"
    return _DAMAGE_STEPS[step.what].format(by=step.by or "resistance", number=step.number)
