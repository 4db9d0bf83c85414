"""An encounter's opening is how it stood when its fight began. A reset returns to it, but undoes only the fight."""

from msgspec.structs import replace

from tablecompanion.core.base.words import folded
from tablecompanion.core.fight import missions
from tablecompanion.core.fight.naming import family_of
from tablecompanion.core.model.state import Combatant, Encounter


def with_later_choices(opening: Encounter, now: Encounter) -> Encounter:
    """The opening, with the names, secrets, portraits and ties to the party that the GM has given since.

    Whatever was hidden at either time is hidden.
    """
    later = {each.id: each for each in (*now.combatants, *now.reserves)}
    taken = {folded(each.name) for each in opening.combatants}

    def brought_up(old: Combatant) -> Combatant:
        new = later.get(old.id)
        if new is None:
            return old
        if family_of(new) != family_of(old) and folded(new.name) not in taken:
            taken.add(folded(new.name))
            old = replace(old, name=new.name, family=new.family)
        if new.secret and not old.secret:
            old = replace(old, secret=True, shows_on_turn=new.shows_on_turn)
        hidden = {mark.id for mark in new.marks if mark.secret}
        marks = tuple(replace(mark, secret=True) if mark.id in hidden else mark for mark in old.marks)
        return replace(
            old, alias=new.alias or old.alias, marks=marks, portrait=new.portrait, member=new.member, boss=new.boss
        )

    return replace(
        opening,
        combatants=tuple(map(brought_up, opening.combatants)),
        reserves=tuple(map(brought_up, opening.reserves)),
        title=now.title,
        public_title=now.public_title or opening.public_title,
        note=now.note,
        health=now.health,
        auto_roll=now.auto_roll,
        mission=now.mission and missions.fresh(now.mission.objective),
    )
