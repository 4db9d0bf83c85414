"""What a wound does beyond its damage."""

from tablecompanion.core.base.formula import identifier
from tablecompanion.core.base.words import counted
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import roll_unasked
from tablecompanion.core.model.effects import Adjust, Apply, Consult, Defeat, Test
from tablecompanion.core.model.happenings import ValueSet
from tablecompanion.core.model.state import PLAYERS, Scope

DYING_ROLL = "Dying roll"
FIRM_GROUND = ("open", "light-foliage")


def locate(play: Play, scope: Scope, words: tuple[str, ...]) -> None:
    who, sheet = scope.actor, play.sheet(scope.actor)
    place, dealt = words[0] if words else str(scope.facts.get("at", "")), int(scope.facts["dealt_damage"])
    if place == "random":
        play.run([Consult("location")], scope)
    elif place in ("head", "vitals") and dealt >= sheet.read("tenth"):
        play.run([Apply("stunned") if place == "head" else Apply("bleeding", when="not bleeding")], Scope(who))
    elif (key := identifier(f"hurt_{place}")) in sheet.values:
        threshold = sheet.read("serious" if place.endswith(("arm", "leg")) else "tenth")
        total = sheet.read(key) + dealt
        play.store(who, **{key: total})
        play.tell(ValueSet(play.pack.values[key].name, str(total - dealt), f"{total}, crippled at {threshold}"), who)
        if total >= threshold:
            play.run([Apply("crippled", when="not crippled")], Scope(who))


def knock_back(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    who, sheet = scope.actor, play.sheet(scope.actor)
    spaces = 2 * int(scope.facts["raw_bludgeoning"]) // sheet.read("serious")
    play.run([Apply("knocked-back")], Scope(who))
    firm = sheet.values["terrain"] in FIRM_GROUND
    text = f"{sheet.combatant.name} is driven {counted(spaces, 'space')} ({spaces * 1.5:g} m) from the blow"
    if firm:
        play.remind(who, f"{text}, and Knocked Down if its footing is bad")
    else:
        play.remind(who, text)
        play.run([Consult("footing", when="posture < 2")], Scope(who))


def dying_roll(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """The app rolls for an NPC who is not of the party, so that it holds up neither a turn nor a wait."""
    dying = play.get(scope.actor)

    def call_for_it() -> None:
        play.run([Test("dying", DYING_ROLL, failure=(Defeat("a failed Dying roll"),))], Scope(dying.id))

    if dying.kind == "npc" and dying.side != PLAYERS:
        roll_unasked(play, call_for_it)
    else:
        call_for_it()


def note_healing(play: Play, scope: Scope, words: tuple[str, ...]) -> None:
    """No more can have been treated, or lie in one place, than there is damage. A crippled limb keeps its total."""
    sheet = play.sheet(scope.actor)
    limbs = [] if "crippled" in sheet.held else [key for key in sheet.values if key.startswith("hurt_")]
    most = sheet.read("damage")
    play.store(scope.actor, treated=min(most, sheet.read("treated")))
    play.store(scope.actor, **{key: 0 if words else min(most, sheet.read(key)) for key in limbs})


def stat_damage(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    stat = scope.facts["stat"]
    play.run([Adjust(f"{stat}_damage", f"min({stat}, {stat}_damage + points)")], scope)
