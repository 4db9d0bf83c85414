"""Places in a ranked order: rolling for one, arriving late, and being dragged to another."""

from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice, Pool
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.derived import order, turn_orders
from tablecompanion.core.derived.secrets import is_players_roll
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight import naming, rolls
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import RANK, answer, ask
from tablecompanion.core.model.commands import Answer, Reorder, Start
from tablecompanion.core.model.effects import Adjust, Effect, RunProcedure, Test
from tablecompanion.core.model.happenings import Reordered, TurnShared
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import PLAYERS, Combatant, Cue, Outcome, Prompt, Scope


def is_rolled(pack: Pack, combatant: Combatant) -> bool:
    """Whether its place in the order is rolled afresh for each fight."""
    return pack.asks_for_rank and pack.kinds[combatant.kind].rolls_rank


def _is_unranked(play: Play, who: str) -> bool:
    combatant = play.get(who)
    unranked = is_rolled(play.pack, combatant) and play.sheet(who).values[play.pack.rank_by[0]] is None
    return unranked and bool(order.turns_of(play.rules, play.encounter, combatant))


def call_for(play: Play, who: str, namesakes: tuple[str, ...] = ()) -> None:
    """Its `namesakes` take the same total."""
    asked = any((each.kind, each.scope.actor) == (RANK, who) for each in play.encounter.prompts)
    if _is_unranked(play, who) and not asked:
        keep: tuple[Effect, ...] = (Adjust(play.pack.rank_by[0], "total", silent=True),)
        if namesakes:
            keep += (RunProcedure("share-rank", namesakes),)
        if deck := play.pack.rank_deck:
            dealt, dice = Outcome("rolled", effects=keep), Dice((Pool(1, len(deck)),))
            prompt = Prompt("", RANK, "Initiative", Scope(who), (dealt,), dice=dice, detail="A card", cards=deck)
            ask(play, replace(prompt, cue=Cue(prompt.title, "a card")))
        else:
            rolls.test(play, Test(play.pack.rank_roll, success=keep), Scope(who))


def call_for_all(play: Play, everyone: list[str], command: Start) -> None:
    rollers: dict[object, list[str]] = {}
    for each in map(play.get, everyone):
        if _is_unranked(play, each.id):
            alike = (naming.family_of(each), each.kind, each.side)
            grouped = command.grouped and each.side != PLAYERS
            rollers.setdefault(alike if grouped else each.id, []).append(each.id)
    for first, *namesakes in rollers.values():
        call_for(play, first, tuple(namesakes))
    if command.rolled:
        for prompt in play.encounter.prompts:
            if prompt.kind == RANK and not is_players_roll(play.pack, play.encounter, prompt):
                answer(play, Answer(prompt.id))


def share_rank(play: Play, scope: Scope, namesakes: tuple[str, ...]) -> None:
    key = play.pack.rank_by[0]
    for who in namesakes:
        if play.encounter.find(who) and _is_unranked(play, who):
            play.store(who, **{key: play.get(scope.actor).values[key]})


def undecided(play: Play) -> bool:
    """Whether the first turn still waits for a roll."""
    encounter = play.encounter
    return any(each.kind == RANK for each in encounter.prompts) and not any(c.acted for c in encounter.combatants)


def forget(play: Play, who: str) -> None:
    if is_rolled(play.pack, play.get(who)):
        play.store(who, **{play.pack.rank_by[0]: None})
    play.change(who, place=())


def forget_reserves(play: Play) -> None:
    """Those who withdrew from a fight roll afresh for the next, as the rest do."""
    reserves = []
    for each in play.encounter.reserves:
        if each.withdrawn and is_rolled(play.pack, each):
            each = replace(each, values=each.values | {play.pack.rank_by[0]: None})
        reserves.append(each)
    play.edit(reserves=tuple(reserves))


def arrive(play: Play, who: str) -> None:
    if play.pack.rank_by and play.encounter.turn.round:
        if play.get(who).group and (leader := order.leader_of(play.encounter, play.get(who))):
            _share_with_group(play, leader.id)
        call_for(play, who)
        _miss_the_round(play, who)


def _share_with_group(play: Play, who: str) -> None:
    """So that a mob keeps its place in the order when the member who leads it falls."""
    leader, key = play.get(who), play.pack.rank_by[0]
    if not leader.group or order.leader_of(play.encounter, leader):
        return
    for each in order.members_of(play.encounter, leader.group):
        if each.id != who and is_rolled(play.pack, each):
            play.store(each.id, **{key: leader.values.get(key)})
            play.change(each.id, place=leader.place)


def _miss_the_round(play: Play, who: str) -> None:
    """A newcomer whose place has already gone by acts in the next round."""
    newcomer = play.get(who)
    if who == play.encounter.turn.active or who in play.encounter.turn.overtaken:
        return
    if turn_orders.has_come(play.rules, play.encounter, order.sort_key(play.rules, newcomer), ignoring=who):
        play.change(who, acted=max(newcomer.acted, order.turns_of(play.rules, play.encounter, newcomer)))


def follow(play: Play, before: Sheet, after: Sheet) -> None:
    """A new rank undoes a drag, and answers the prompt for one."""
    key, who = next(iter(play.pack.rank_by), ""), after.combatant.id
    if not key or before.base[key] == after.base[key]:
        return
    if after.combatant.group and order.leader_of(play.encounter, after.combatant):
        return
    play.change(who, place=())
    _share_with_group(play, who)
    play.edit(prompts=tuple(each for each in play.encounter.prompts if (each.kind, each.scope.actor) != (RANK, who)))
    if before.base[key] is None:
        _miss_the_round(play, who)


def reorder(play: Play, command: Reorder) -> str:
    """The new place is a key of its own between its neighbours', so no other edit disturbs it."""
    who, encounter = command.who, play.encounter
    if not play.pack.rank_by:
        raise Refusal(f"{play.pack.name} has no fixed order: pick who acts next instead")
    others = [c for c in order.in_order(play.rules, encounter) if c.id != who and not order.leader_of(encounter, c)]
    before = command.before and (order.leader_of(encounter, play.get(command.before)) or play.get(command.before)).id
    if not others or before == who:
        return ""
    keys = [order.sort_key(play.rules, each) for each in others]
    at = next((index for index, each in enumerate(others) if each.id == before), len(others))
    *ranks, tie = keys[min(at, len(keys) - 1)]
    earlier = keys[at - 1][-1] if at and list(keys[at - 1][:-1]) == ranks else tie - 1
    play.change(who, place=(*ranks, (earlier + tie) / 2 if before else tie + 0.5), acts_with="")
    _share_with_group(play, who)
    play.tell(Reordered(play.name(before) if before else ""), who, secret=True)
    return f"Move {play.name(who)}"


def share_turn(play: Play, who: str, owner: str) -> None:
    """With no `owner`, it takes turns of its own again."""
    leader = (order.leader_of(play.encounter, play.get(owner)) or play.get(owner)) if owner else None
    if who in (owner, leader and leader.id):
        raise Refusal(f"{play.name(who)} cannot share its own turn")
    for each in play.encounter.combatants:
        if each.id == who or (leader and each.acts_with == who):
            play.change(each.id, acts_with=leader.id if leader else "")
    play.tell(TurnShared(leader.name if leader else ""), who, secret=True)
