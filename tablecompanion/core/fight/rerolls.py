"""Damage dice that are rolled again on a 1, at a price to the attacker."""

from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice, Pool
from tablecompanion.core.base.formula import holds
from tablecompanion.core.fight import open_uses
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import ask, dice_words
from tablecompanion.core.model.action_specs import Rerolling
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.fields import option_facts
from tablecompanion.core.model.state import OpenUse, Outcome, Prompt, Scope, Throw

MOST_CALLED = 6
"""The most rerolls that a button is offered for, when only a total was called."""


def _rule(play: Play, use: OpenUse) -> Rerolling | None:
    spec = play.pack.rolls.get(use.ability.roll)
    if spec is None or spec.rerolls is None:
        return None
    facts = option_facts(play.pack.roll_options, use.ability.options)
    return spec.rerolls if holds(spec.rerolls.when, play.names(Scope(use.user, facts=facts))) else None


def follow_throw(play: Play, use: OpenUse, dice: Dice) -> None:
    """A called total is taken to be the final one, so all that is left to learn is how many 1s came before it."""
    rule, throw = _rule(play, use), use.throws[-1]
    if rule is None:
        return
    if not throw.faces:
        answers = tuple(
            Outcome(str(count), str(count), effects=(RunProcedure("use-rerolled", (use.id, str(count))),))
            for count in range(MOST_CALLED + 1)
        )
        ask(play, Prompt("", "choice", f"{rule.name}: how many 1s?", Scope(use.user), answers))
    elif (at := _first_one(dice, throw)) is not None:
        die, title = Dice((Pool(1, dice.sides[at]),)), f"{rule.name}: roll the 1 again"
        again = Outcome("rolled", low=1, high=dice.sides[at], effects=(RunProcedure("use-reroll", (use.id,)),))
        ask(play, Prompt("", "damage", title, Scope(use.user), (again,), dice=die, detail=dice_words(die)))


def _first_one(dice: Dice, throw: Throw) -> int | None:
    return next((at for at, face in enumerate(throw.faces) if face == 1 and dice.sides[at] > 1), None)


def take_reroll(play: Play, use: OpenUse, dice: Dice, face: int) -> None:
    faces, at = list(use.throws[-1].faces), _first_one(dice, use.throws[-1])
    if at is None:
        return
    faces[at] = face
    open_uses.keep(play, replace(use, throws=(*use.throws[:-1], Throw(dice.total(faces), tuple(faces)))))
    pay(play, Scope(use.user), (use.id, "1"))
    if going_on := open_uses.find(play.encounter, use.id):
        follow_throw(play, going_on, dice)


def pay(play: Play, _: Scope, words: tuple[str, ...]) -> None:
    use, count = open_uses.find(play.encounter, words[0]), int(words[1])
    if use and count and (rule := _rule(play, use)):
        play.run(rule.effects, Scope(use.user, facts={"count": count}))
