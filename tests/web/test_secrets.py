"""Two fights that differ only in secrets send the same bytes."""

import pytest

from tablecompanion.core.seats.ruling import NO_TARGET
from tests.web.conftest import MECHS

SECRETS = (
    "add Lurker kind=npc secret; add Spy secret",
    "set Brute evasion=3 armor=2 note=Traitor; set Kite note=Bugged",
    "apply Moth impaired secret; apply Brute exposed secret",
)


def twins(share, own_data_folder, play):
    """All that a screen and a seat hear, with no secrets and with some. `play` is told to slip more in."""
    heard = []
    for secrets in ((), SECRETS):
        (own_data_folder / "sharing.json").unlink(missing_ok=True)
        host = share("lancer", MECHS)
        screen, kite = host.open(), host.seat("Kite")
        for line in secrets:
            host.do(line)
            kite.catch_up()

        def gm(lines, only_in_secret=False, host=host, kite=kite, secrets=secrets):
            if secrets or not only_in_secret:
                host.do(lines)
                kite.catch_up()

        play(gm, kite)
        for page in ("log", "reference"):
            kite.send({"type": "Reading", "page": page})
            kite.next_of(page.capitalize())
        screen.catch_up()
        heard.append((screen.heard, kite.heard))
    return heard


def test_a_turn_with_its_refusals_reads_the_same(share, own_data_folder):
    def play(gm, kite):
        kite.ask("TakeTurn", who="Kite")
        gm("check Lurker agility; skip; damage Lurker 2", only_in_secret=True)
        for name in ("Lurker", "Brute", "Nobody"):
            assert kite.ask("Deed", who="Kite", deed="Rifle", targets=[name]) == NO_TARGET
        kite.ask("Harm", who="Spy", amount=1)
        kite.ask("Deed", who="Kite", deed="Rifle", targets=["Waiter"])
        kite.catch_up()
        gm("choose miss; damage Kite 4")

    plain, secretive = twins(share, own_data_folder, play)
    assert plain == secretive and len(plain[0]) > 3


@pytest.mark.parametrize("secret", ["apply Kite impaired secret", "apply Brute prone secret"])
def test_a_roll_that_a_secret_changes_is_asked_and_taken_in_the_same_words(share, own_data_folder, secret):
    def play(gm, kite):
        gm(secret, only_in_secret=True)
        gm("next Kite; use Kite Rifle Brute")
        assert kite.sheet["prompts"][0]["ask"]["dice"] == "d20 + 1"
        gm("seat Kite ask")
        assert kite.ask("Answer", numbers=[12]) == "Sent"
        kite.catch_up()

    plain, secretive = twins(share, own_data_folder, play)
    assert plain == secretive


def test_the_gm_is_told_when_a_secret_changes_a_roll_that_a_phone_has_sent(host):
    kite = host.seat("Kite")
    host.do("apply Kite impaired secret; next Kite; use Kite Rifle Brute")
    kite.ask("Answer", numbers=[12])
    assert ("A secret changes this roll" in host.waiting[0].doubt, len(host.prompts)) == (True, 1)
