"""A cache never changes a result."""

import random
import sys

import pytest

from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import derive
from tablecompanion.core.views.cards import cannot, card_of
from tests.random_play import EVERYTHING, GAMES, demo_session, random_line
from tests.table import Table


def forget_memoised():
    for name, module in list(sys.modules.items()):
        for each in vars(module).values() if name.startswith("tablecompanion.core") else ():
            if hasattr(each, "cache_info"):
                each.cache_clear()


class Forgetful(dict):
    def setdefault(self, key, default):
        return default


def switch_caches_off(monkeypatch):
    monkeypatch.setattr(Rules, "sheet", lambda rules, combatant: derive(rules.pack, combatant, rules.scene))
    monkeypatch.setattr(Rules, "at", lambda rules, at: Rules(rules.pack, rules.game, at.values, rules.shipped))
    monkeypatch.setattr(Rules, "listings", property(lambda _: Forgetful(), lambda *_: None), raising=False)


def everything_shown(session):
    rules, encounter = session.fight
    return (
        session.history.campaign,
        session.player_view(),
        [(card_of(rules, encounter, each), cannot(rules.sheet(each))) for each in encounter.combatants],
        [make(rules, encounter) for make in rules.panels.values()],
    )


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_a_fight_is_the_same_with_every_cache_off(game, seed, monkeypatch):
    rng, session, played = random.Random(seed), demo_session(game), []
    for _ in range(40):
        line = random_line(session, rng, EVERYTHING)
        played.append((line, session.dispatch(line).says, everything_shown(session)))
    switch_caches_off(monkeypatch)
    session = demo_session(game)
    for step, (line, says, shown) in enumerate(played):
        if step % 10 == 0:
            forget_memoised()
        assert (session.dispatch(line).says, everything_shown(session)) == (says, shown), line


def test_looking_at_the_resolution_first_does_not_double_a_damaged_marker():
    table = Table("entropic", "add Tank move=3; start; apply Tank damaged; phase resolution")
    rules, encounter = table.session.fight
    rules.panels["Resolution"](rules, encounter)
    table.do("resolve; choose move")
    assert table["Tank"].count("damaged") == 1
