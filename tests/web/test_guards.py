"""What the server refuses. None of it changes the fight."""

import json
import socket
import subprocess
import sys

import aiohttp
import pytest
from yarl import URL

from tablecompanion.core.seats.ruling import NOT_YOURS
from tablecompanion.web import limits
from tablecompanion.web.addresses import in_order


@pytest.fixture
def guarded(host):
    before = host.session.history.campaign
    yield host
    assert host.session.history.campaign is before
    assert host.open().shown["fight"]["round"] == 1


def refusal_of_socket(host, link, **headers):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        host.open(link, **headers)
    return refused.value.status


@pytest.mark.parametrize("key", ["x", "A" * 22, "%00", "é"])
def test_a_wrong_key_opens_nothing(guarded, key):
    link = f"{guarded.root}/k/{key}/"
    assert (guarded.get(link)[0], refusal_of_socket(guarded, link)) == (403, 403)


@pytest.mark.parametrize("way_in", ["no key", "the screen's key"])
def test_only_a_seat_can_act(guarded, way_in):
    harm = guarded.seat("Kite").request("Harm", who="Kite", amount=4)
    page = guarded.open(f"{guarded.root}/" if way_in == "no key" else guarded.link)
    assert page.reply_to(harm) == "Only a seat can ask for that"
    assert page.reply_to({"type": "Reading", "page": "log"}) == "Only a seat can ask for that"


def test_a_withdrawn_key_is_turned_out_and_stays_out(guarded):
    link = guarded.seat_link("Kite")
    kite = guarded.open(link)
    guarded.do("seat Kite off")
    assert kite.is_cut_off() and refusal_of_socket(guarded, link) == 403


def test_a_new_link_ends_the_old_one_and_leaves_the_seats(host):
    screen, kite = host.open(), host.seat("Kite")
    host.do("share new-link")
    assert screen.is_cut_off() and host.get(host.link)[0] == 403
    assert kite.ask("Mend", who="Kite", amount=1) == "Sent"


def test_a_seat_cannot_act_for_anyone_else(guarded):
    kite = guarded.seat("Kite")
    for who in ("Moth", "Waiter", "Brute", "c2"):
        assert kite.ask("Harm", who=who, amount=4) == NOT_YOURS
        assert kite.ask("TakeTurn", who=who) == NOT_YOURS


def test_a_seat_cannot_answer_another_seats_roll(host):
    kite, moth = host.seat("Kite"), host.seat("Moth")
    host.do("check Kite agility")
    moth.ask("Answer", prompt=kite.sheet["prompts"][0]["token"], numbers=[20])
    assert len(host.prompts) == 1


@pytest.mark.parametrize(
    "text",
    [
        "damage Brute 20",
        "{",
        "[" * 4000,
        '{"type": "Damage", "who": ["c3"]}',
        '{"type": "Request", "id": "1.0", "ask": {"type": "Force"}}',
        '{"type": "Request", "id": "1.0", "ask": {"type": "Harm", "who": "Kite", "amount": 1, "force": true}}',
        '{"type": "Request", "id": "1.0", "ask": {"type": "Harm", "who": "Kite", "amount": 1e99}}',
        json.dumps({"type": "Claiming", "name": "Kite"}) + " " * limits.MESSAGE_BYTES,
    ],
    ids=["line", "cut short", "deep", "command", "force", "field", "huge number", "oversized"],
)
def test_a_message_that_no_page_would_send_ends_the_connection(guarded, text):
    kite = guarded.seat("Kite")
    kite.send(text)
    assert kite.is_cut_off()


def test_a_foreign_host_or_origin_is_refused(guarded):
    assert guarded.get(guarded.link, Host="elsewhere.test")[0] == 403
    assert refusal_of_socket(guarded, guarded.link, Origin="http://elsewhere.test") == 403
    assert guarded.open(Origin=guarded.root).shown


@pytest.mark.parametrize("path", ["../packs/lancer/game.toml", "..%2f..%2fpyproject.toml", "%2e%2e", "game.toml"])
def test_no_path_leads_outside_the_pages_own_files(guarded, path):
    for folder in (f"{guarded.root}/app/", f"{guarded.link}picture/"):
        assert guarded.get(URL(folder + path, encoded=True))[0] == 404


def test_only_the_pictures_that_the_view_names_are_served(host):
    screen = host.open()
    host.do("apply Kite prone; apply Moth jammed secret")
    (chip,) = (each for each in screen.shown["fight"]["party"][0]["chips"] if each["id"] == "prone")
    named = f"{host.link}picture/lancer/{chip['token']['art']}"
    assert (host.get(named)[0], host.get(named.replace("prone", "jammed"))[0]) == (200, 404)


def test_a_page_may_load_nothing_from_elsewhere(host):
    assert host.get(host.link)[1]["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self'")


def test_a_flood_of_messages_ends_the_connection(guarded, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", (0, 5))
    flooder = guarded.open()
    for _ in range(6):
        flooder.send("ping")
    assert flooder.is_cut_off()


def test_a_flood_of_requests_is_refused(host, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", (0, 3))
    assert [host.get(host.link)[0] for _ in range(4)] == [200, 200, 200, 429]


def test_only_so_many_pages_can_wait_to_be_admitted(guarded):
    waiting = [guarded.open(f"{guarded.root}/") for _ in range(limits.PAIRINGS)]
    assert (refusal_of_socket(guarded, f"{guarded.root}/"), len(guarded.waiting)) == (503, len(waiting))


def test_a_client_that_never_reads_is_dropped_while_the_fight_goes_on(host):
    url, reader = URL(host.seat_link("Kite")), host.open()
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect((url.host, url.port))
        deaf.sendall(
            f"GET {url.path}socket HTTP/1.1\r\nHost: {url.host}:{url.port}\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        host.until(lambda: host.room.status().guests[0].here)
        for step in range(2000):
            host.do(f"set Kite hp={1 + step % 15}")
            assert reader.shown["fight"]["party"][0]["bars"][0]["now"] == 1 + step % 15
            if not host.room.status().guests[0].here:
                return
    pytest.fail("It was never dropped")


def test_an_address_that_is_not_this_computers_is_refused(host):
    assert "is not an address of this computer" in host.refusal("share on address=nowhere")


def test_a_home_network_is_offered_first_and_a_public_address_last():
    found = ["203.0.113.9", "127.0.0.1", "172.17.0.1", "192.168.1.20"]
    assert in_order(found) == ["192.168.1.20", "172.17.0.1", "127.0.0.1", "203.0.113.9"]


def test_until_the_gm_shares_no_socket_is_opened_and_none_of_this_is_imported(tmp_path):
    watched = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and print("SOCKET"))
from tablecompanion import cli
cli.main(["demo", "--screenshot", "demo.png"])
print([name for name in sys.modules if name.startswith(("aiohttp", "segno", "ifaddr", "tablecompanion.web"))])
"""
    done = subprocess.run([sys.executable, "-c", watched], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"
