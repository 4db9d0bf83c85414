"""Making a failed save a pass, with an ability that is kept for that."""

from tablecompanion.core.base.words import counted
from tablecompanion.core.derived.abilities import ability_objection, uses_left
from tablecompanion.core.derived.budget import cost_of_ability
from tablecompanion.core.fight import budget, limited_uses, open_uses, story
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import ask
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.happenings import Overturned, Used
from tablecompanion.core.model.state import Ability, OpenUse, Outcome, Prompt, Scope, UseRow


def _usable(play: Play, who: str) -> Ability | None:
    own = (each for each in play.get(who).attacks if each.passes_saves)
    return next((each for each in own if not ability_objection(play.sheet(who), each)), None)


def offer(play: Play, use: OpenUse, row: UseRow) -> None:
    """The question holds the use open, so that nothing comes of the failure before it is answered."""
    who, spec = row.aim.who, play.pack.rolls[use.ability.roll]
    ability = _usable(play, who)
    if ability is None or "save" not in spec.tags or spec.has_effects:
        return
    detail = "It failed" if row.total is None else f"It failed with {row.total}"
    if left := uses_left(play.get(who), ability):
        detail += f", and has {counted(left, 'use')} left"
    answers = (
        Outcome("pass", "Make it a pass", effects=(RunProcedure("use-pass", (use.id, who)),)),
        Outcome("fail", "Let it fail"),
    )
    with play.within(use.id, who):
        ask(play, Prompt("", "choice", ability.name, Scope(who), answers, detail=detail, audience="gm"))


def take(play: Play, _: Scope, words: tuple[str, ...]) -> None:
    key, who = words
    use, ability = open_uses.find(play.encounter, key), _usable(play, who)
    if use is None or ability is None:
        return
    for row in use.rows:
        if row.aim.who == who and row.result == "fail":
            play.tell(Used(ability.name), who)
            limited_uses.spend(play, who, ability)
            budget.pay(play, who, cost_of_ability(play.sheet(who), ability))
            open_uses.keep_row(play, key, UseRow(row.aim, "pass"))
            story.overturned(play, use.user, who, "fail", "pass")
            play.tell(Overturned(use.ability.name, play.name(who), "pass"), secret=True)
