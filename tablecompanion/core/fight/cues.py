"""Putting a feature's text before the GM at the moment that it matters."""

from collections.abc import Collection

from tablecompanion.core.derived.gear import cued
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.happenings import Cued


def remind(play: Play, who: str, tags: Collection[str]) -> None:
    for feature in cued(play.sheet(who), tags):
        play.tell(Cued(play.name(who), feature.name, feature.text), who, secret=True)
