"""The resolution phase. The order of its steps is the app's own, and the encounter's settings can change it."""

from msgspec.structs import replace

from tablecompanion.core.base.words import capital, listed
from tablecompanion.core.derived.order import members_of
from tablecompanion.core.derived.sheet import Held, Sheet
from tablecompanion.core.fight import pending_box
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import ask
from tablecompanion.core.fight.roster import defeat
from tablecompanion.core.model.effects import Apply, Clear, RunProcedure
from tablecompanion.core.model.happenings import Reminded, Revived
from tablecompanion.core.model.state import Cue, Mark, Outcome, Prompt, Scope

BY_HAND = ("stun", "blinded", "immobilized", "painted", "evasive", "fortified")
"""The markers for which no end is known."""


def removable(sheet: Sheet) -> list[Held]:
    return [] if sheet.combatant.out else [sheet.held[key] for key in BY_HAND if key in sheet.held]


def resolve(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    if owed := next((each for each in play.encounter.prompts if each.kind == "damaged"), None):
        play.forbid(f"{play.name(owed.scope.actor)} still has a damaged marker to place")
    models = [each.id for each in play.encounter.combatants if not each.out]
    old_fire = {who: play.sheet(who).read("burning") for who in models}
    for who in models:
        play.run([Clear(("stun",), when="fortified and shed_stun_first")], Scope(who))
        pending_box.activate_all(play, who)
    for who in models:
        sheet = play.sheet(who)
        if fire := sheet.read("burning") if sheet.read("new_fire_at_once") else old_fire[who]:
            marker = "stun" if sheet.read("fortified and fortified_fire_stuns") else "damaged"
            play.say(who, f"{sheet.combatant.name} burns")
            play.run([Apply(marker, fire, active=True)], Scope(who))
    # Losses come first, so that nobody places damage on a model that is about to go.
    for who in sorted(models, key=lambda who: not _lost(play.sheet(who))):
        assess(play, Scope(who), ())
    for who in models:
        play.run([Clear(("stun",), when="fortified and shed_stun_last and not out")], Scope(who))
    if names := dict.fromkeys(held.spec.name for who in models for held in removable(play.sheet(who))):
        play.tell(Reminded(f"Remove by hand whatever has run its course: {listed(names)}"))


def _lost(sheet: Sheet) -> bool:
    return bool(sheet.read("annihilated or destroyed or damaged >= fatal_marker"))


def assess(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """Let the active damaged, destroyed and annihilated markers bite. Doing so twice changes nothing."""
    who, sheet = scope.actor, play.sheet(scope.actor)
    others = [each.id for each in members_of(play.encounter, sheet.combatant.group) if each.id != who]
    if sheet.combatant.out and "annihilated" not in sheet.held:
        return
    if "annihilated" in sheet.held:
        defeat(play, who, "annihilated")
        for other in others:
            defeat(play, other, f"{sheet.combatant.name} was annihilated")
    elif _lost(sheet):
        defeat(play, who, "" if "destroyed" in sheet.held else "no attribute is left to damage")
        for other in others:
            play.run([Apply("stun", active=True)], Scope(other))
    elif _unplaced(sheet) and not any((p.kind, p.scope.actor) == ("damaged", who) for p in play.encounter.prompts):
        free = [key for key in sheet.held["damaged"].spec.variants if not sheet.read(f"damaged_{key}")]
        outcomes = tuple(
            Outcome(key, f"{key.capitalize()} {sheet.number(key):g}", effects=(RunProcedure("place-damage", (key,)),))
            for key in free
        )
        detail = "Its owner picks the attribute that drops to 0"
        told = Cue("Damaged marker", "", asks="Pick the attribute that drops to 0", choices=tuple(map(capital, free)))
        ask(play, Prompt("", "damaged", "Damaged marker", Scope(who), outcomes, detail=detail, cue=told))


def return_to_play(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    if play.get(scope.actor).out and not _lost(play.sheet(scope.actor)):
        play.change(scope.actor, out=False)
        play.tell(Revived(), scope.actor)


def _unplaced(sheet: Sheet) -> Mark | None:
    marks = sheet.held["damaged"].marks if "damaged" in sheet.held else ()
    return next((mark for mark in marks if not mark.note), None)


def place_damage(play: Play, scope: Scope, attribute: tuple[str, ...]) -> None:
    """The marker itself remembers its attribute, so removing it gives the attribute back."""
    who = scope.actor
    if pile := _unplaced(play.sheet(who)):
        placed = replace(pile, id=play.new_id("m"), count=1, note=attribute[0])
        rest = [replace(pile, count=pile.count - 1)] if pile.count > 1 else []
        play.change(who, marks=(*(mark for mark in play.get(who).marks if mark.id != pile.id), placed, *rest))
        assess(play, scope, ())
