"""Unique names that give no secret away.

Players would notice a gap in the numbering, so only visible combatants are numbered. A secret namesake holds a letter
until it is revealed, and nobody on show is ever renamed for it. The true name behind an alias counts as secret.
"""

import re
from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import folded
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.happenings import Aliased, GapInNumbers, Renamed, Revealed
from tablecompanion.core.model.state import Combatant


def clean(name: str) -> str:
    if '"' in name:
        # Straight quotes delimit names in commands, so a name keeps typographic ones.
        name = re.sub(r'"([^"]*)"', r"“\1”", name).replace('"', "”")
    return limits.clean_name(name)


def family_of(combatant: Combatant) -> str:
    return combatant.family or _stem(combatant.name)


def _stem(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def _with_tail(stem: str, tail: str) -> str:
    return f"{stem[: limits.NAME_LENGTH - len(tail) - 1].rstrip()} {tail}"


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def _taken(play: Play, but: str, visible_only: bool) -> set[str]:
    returning = (each for each in play.encounter.reserves if each.withdrawn)
    others = [each for each in (*play.encounter.combatants, *returning) if each.id != but]
    if visible_only:
        return {folded(each.public_name) for each in others if not each.secret}
    return {folded(each.name) for each in others}


def _lettered(play: Play, stem: str, who: str) -> str:
    taken = _taken(play, who, visible_only=False)
    return next(name for letter in _letters() if folded(name := _with_tail(stem, letter)) not in taken)


def name_for(play: Play, wanted: str, secret: bool, several: bool = False, who: str = "") -> tuple[str, str]:
    """A free name, and the family that it keeps until it is revealed."""
    stem = wanted if several else _stem(wanted)
    if secret:
        namesake = any(folded(family_of(each)) == folded(stem) for each in play.encounter.combatants if each.id != who)
        clash = folded(wanted) in _taken(play, who, visible_only=False)
        return (_lettered(play, stem, who), stem) if several or namesake or clash else (wanted, "")
    taken = _taken(play, who, visible_only=True)
    if not several and folded(wanted) not in taken:
        return wanted, ""
    first = 2 if folded(stem) in taken and not several else 1
    return next(name for number in count(first) if folded(name := _with_tail(stem, str(number))) not in taken), ""


def make_way(play: Play, newcomer: Combatant) -> None:
    """Give a letter to each secret combatant that has just gained a namesake."""
    for each in play.encounter.combatants:
        if (each.secret or each.alias) and each.id != newcomer.id:
            related = not each.family and folded(family_of(each)) == folded(family_of(newcomer))
            if related or folded(each.name) == folded(newcomer.name):
                stem = family_of(each)
                play.change(each.id, name=_lettered(play, stem, each.id), family=stem)
                if play.name(each.id) != each.name:
                    play.tell(Renamed(was=each.name), each.id, secret=True)


def rename(play: Play, who: str, wanted: str) -> None:
    wanted, secret = clean(wanted), play.get(who).secret or bool(play.get(who).alias)
    if folded(wanted) in _taken(play, who, visible_only=not secret):
        raise Unreadable(f"There is already a combatant called {wanted}")
    play.change(who, name=wanted, family="")
    if not secret:
        make_way(play, play.get(who))


def take_name(play: Play, who: str, wanted: str) -> None:
    """Like `rename`, but a name that is taken gets a number or a letter."""
    old = play.get(who)
    name, family = name_for(play, wanted, old.secret or bool(old.alias), who=who)
    if name != old.name:
        play.change(who, name=name, family=family)
        make_way(play, play.get(who))
        play.tell(Renamed(was=old.name), who)


def set_alias(play: Play, who: str, wanted: str) -> None:
    old = play.get(who)
    play.change(who, alias=wanted.strip() and clean(wanted))
    if not old.secret:
        _go_public(play, who)
    new = play.get(who)
    play.tell(Aliased(new.public_name), who, secret=True)
    # One who is named after it, as "Kite's pilot" is, would give the true name away.
    for each in play.encounter.combatants:
        if each.acts_with == who and old.public_name in each.public_name:
            alias = each.public_name.replace(old.public_name, new.public_name)[: limits.NAME_LENGTH]
            set_alias(play, each.id, "" if alias == each.name else alias)


def mention_gap(play: Play, gone: Combatant) -> None:
    """Tell the GM if a name that has left the players' screen was one of a numbered row."""
    visible = (each for each in play.encounter.combatants if not each.secret)
    if any(_stem(each.public_name) == _stem(gone.public_name) for each in visible):
        play.tell(GapInNumbers(gone.public_name), gone.id, secret=True)


def reveal(play: Play, who: str) -> None:
    was = play.name(who)
    play.change(who, secret=False, shows_on_turn=False)
    _go_public(play, who)
    play.tell(Revealed(was=was if was != play.name(who) else ""), who)


def _go_public(play: Play, who: str) -> None:
    """Whichever name players are about to see takes a number if it must."""
    combatant = play.get(who)
    if combatant.alias:
        play.change(who, alias=name_for(play, combatant.alias, False, who=who)[0])
    else:
        play.change(
            who,
            name=name_for(play, combatant.family or combatant.name, False, bool(combatant.family), who)[0],
            family="",
        )
        make_way(play, play.get(who))
