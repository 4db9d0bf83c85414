import pytest

from tests.web.guests import Host

MECHS = (
    "add Kite hp=15; add Moth hp=12; add Brute kind=npc hp=20 evasion=8 alias=Waiter; "
    "ability Kite Rifle attack=ranged bonus=1 damage=1d6 type=kinetic; start"
)


@pytest.fixture
def share(loopback_only, monkeypatch):
    """A test's clients are quicker than any thumb, so only the test of floods keeps the limit on messages."""
    monkeypatch.setattr("tablecompanion.web.room.AFTER_THE_WINDOW", 0)
    monkeypatch.setattr("tablecompanion.web.limits.MESSAGES", (10_000, 10_000))
    hosts = []

    def shared(game="", lines="", session=None):
        hosts.append(Host(game, lines, session))
        return hosts[-1]

    yield shared
    for host in hosts:
        host.close()


@pytest.fixture
def host(share):
    return share("lancer", MECHS)
