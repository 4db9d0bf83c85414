"""What a formula can read about the parties to a roll or an effect."""

from tablecompanion.core.base.formula import Names
from tablecompanion.core.derived.sheet import Held, Sheet
from tablecompanion.core.model.state import Facts


def names_for(actor: Sheet | None, target: Sheet | None, facts: Facts) -> Names:
    """What formulas can read: the facts, the actor's names, and the target's with `target_` in front."""
    names = {**(actor.names if actor else {}), **(target.as_target if target else {})}
    if actor and target:
        names.update(hostile=actor.combatant.side != target.combatant.side, target=1)
    names.update(facts)
    return names


def held_facts(held: Held | None, other: Sheet | None) -> Facts:
    """A condition's `count`, and `at_source` if the other party is who it came from."""
    sources = {who for mark in held.marks for who in (mark.source, mark.partner) if who} if held else set()
    return {"count": held.count if held else 1, "at_source": int(other is not None and other.combatant.id in sources)}
