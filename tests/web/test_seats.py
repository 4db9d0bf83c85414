"""What a seat can do, and what waits for the GM."""

import pytest

from tablecompanion.core.seats.ruling import TOO_LATE
from tests.random_play import GAMES, demo_session
from tests.table import Table


def test_a_phone_picks_a_name_and_one_click_gives_it_a_seat(host):
    phone = host.open()
    assert phone.shown["free"] == ["Kite", "Moth"]
    phone.send({"type": "Claiming", "name": "Moth"})
    host.until(lambda: host.waiting)
    host.do("share allow")
    seat = host.open(f"{host.root}/k/{phone.next_of('Go')['key']}/")
    assert [each["name"] for each in seat.sheet["characters"]] == ["Moth"]


def test_a_tv_shows_digits_and_nothing_else_until_the_gm_admits_it(host):
    tv = host.open(f"{host.root}/")
    host.do("damage Kite 3")
    tv.catch_up()
    assert (len(tv.heard), tv.first["digits"] in host.waiting[0].words) == (1, True)
    host.do("share allow")
    screen = host.open(f"{host.root}/k/{tv.next_of('Go')['key']}/")
    assert (screen.shown["fight"]["party"][0]["bars"][0]["now"], screen.shown["free"]) == (12, [])


def test_a_seat_plays_a_whole_turn_in_steps_that_the_gm_can_undo(host):
    kite = host.seat("Kite")
    assert kite.ask("TakeTurn", who="Kite") == "Sent"
    kite.ask("Deed", who="Kite", deed="Rifle", targets=["Waiter"])
    (owed,) = kite.sheet["prompts"]
    assert (owed["ask"]["dice"], owed["ask"]["needs"]) == ("d20 + 1", None)
    kite.ask("Answer", numbers=[8])
    kite.ask("Answer", numbers=[5])
    assert host["Brute"].hp == 20 - 5
    kite.ask("EndTurn", who="Kite")
    assert host.active is None
    host.do("undo; undo")
    assert (host.active, host["Brute"].hp) == ("Kite", 20)
    assert "Brute" not in "".join(kite.heard)


def test_a_seat_changes_its_own_tracks_and_conditions(host):
    kite = host.seat("Kite")
    kite.ask("Harm", who="Kite", amount=6, kind="energy")
    kite.ask("Mend", who="Kite", amount=2)
    kite.ask("SetTrack", who="Kite", track="heat", amount=3)
    kite.ask("Condition", who="Kite", condition="prone", held=True)
    assert (host["Kite"].hp, host["Kite"].heat, "prone" in host["Kite"]) == (15 - 6 + 2, 3, True)
    kite.ask("Condition", who="Kite", condition="prone", held=False)
    assert "prone" not in host["Kite"]


def test_a_repeated_request_is_carried_out_once(host):
    kite = host.seat("Kite")
    harm = kite.request("Harm", who="Kite", amount=4)
    assert [kite.reply_to(harm), kite.reply_to(harm), host["Kite"].hp] == ["Sent", TOO_LATE, 11]


def test_an_answer_that_the_gm_has_overtaken_does_not_land_on_the_next_roll(host):
    kite = host.seat("Kite")
    host.do("next Kite; use Kite Rifle Brute")
    late = kite.request("Answer", numbers=[17])
    host.do("choose hit")
    assert (kite.reply_to(late), host["Brute"].hp, len(host.prompts)) == (TOO_LATE, 20, 1)


def test_a_late_tap_on_end_turn_does_not_end_a_later_turn(host):
    kite = host.seat("Kite")
    host.do("next Kite")
    late = kite.request("EndTurn", who="Kite")
    host.do("next Brute; next Moth; next Brute; next Kite")
    assert (kite.reply_to(late), host.active) == (TOO_LATE, "Kite")


def test_a_seat_that_asks_first_waits_for_the_gm_and_blocks_nothing(host):
    kite = host.seat("Kite ask")
    kite.ask("Mend", who="Kite", amount=3)
    kite.ask("Harm", who="Kite", amount=9)
    host.do("damage Kite 5; share allow; share deny")
    assert (host["Kite"].hp, host.waiting) == (15 - 5 + 3, ())
    assert "turned down" in kite.shown["seat"]["notice"]


def test_the_gm_can_answer_what_a_phone_has_sent_and_the_request_lapses(host):
    kite = host.seat("Kite ask")
    host.do("next Kite; use Kite Rifle Brute")
    kite.ask("Answer", numbers=[19])
    host.do("choose miss")
    assert (kite.sheet["prompts"], host.waiting) == ([], ())


def test_what_a_secret_forbids_goes_to_the_gm_who_can_force_it(host):
    kite = host.seat("Kite")
    host.do("next Kite; apply Kite jammed secret")
    assert kite.ask("Deed", who="Kite", deed="Rifle", targets=["Waiter"]) == "Sent"
    assert ([each.forced for each in host.waiting], host.prompts) == ([True], [])
    host.do("share allow")
    assert len(kite.sheet["prompts"]) == 1


def test_the_curtain_covers_screens_and_seats(host):
    kite, screen = host.seat("Kite"), host.open()
    harm = kite.request("Harm", who="Kite", amount=4)
    host.do("curtain down")
    assert "Kite" not in str(screen.shown) and kite.sheet["characters"] == []
    assert (kite.reply_to(harm), host["Kite"].hp) == (TOO_LATE, 15)


def test_a_seat_survives_a_restart_and_a_request_from_before_it_does_not(host):
    link = host.seat_link("Kite")
    early = host.open(link).request("Harm", who="Kite", amount=4)
    host.do("share off; share on")
    assert (host.open(link).reply_to(early), host["Kite"].hp) == (TOO_LATE, 15)


def test_a_seat_follows_its_character_through_a_change_of_name(host):
    kite = host.seat("Kite")
    host.do("set Kite name=Harrier")
    assert kite.shown["seat"]["name"] == "Harrier"


def test_a_seat_never_passes_to_whoever_has_its_characters_id_in_another_campaign(host):
    kite = host.seat("Kite")
    host.room.attach(Table("mneme", "add Doc").session)
    assert (kite.shown["seat"]["name"], kite.sheet["characters"]) == ("Kite", [])


def test_a_seat_never_passes_to_whoever_gets_an_id_that_undo_has_freed(host):
    host.do("add Wren")
    wren = host.seat("Wren")
    host.do("undo; add Osk")
    assert wren.sheet["characters"] == []


def test_a_total_that_the_dice_cannot_give_goes_to_the_gm(host):
    kite = host.seat("Kite")
    host.do("next Kite; use Kite Rifle Brute; choose hit")
    kite.ask("Answer", numbers=[99])
    assert (host["Brute"].hp, host.waiting[0].doubt) == (20, "d6 cannot come to that by itself")


def test_a_seat_is_told_when_it_has_no_action_left_for_a_deed(host):
    kite = host.seat("Kite")
    host.do("next Kite; do Kite boost")
    assert "left" not in kite.sheet["characters"][0]["deeds"][0]["aside"]
    host.do("do Kite hide")
    assert kite.sheet["characters"][0]["deeds"][0]["aside"].endswith("no quick action left")


def test_the_gm_is_warned_when_a_phone_asks_for_a_seat_that_is_taken(host):
    host.seat_link("Kite")
    host.open().send({"type": "Claiming", "name": "Kite"})
    host.until(lambda: host.waiting)
    assert "Another phone has that seat" in host.waiting[0].doubt


def test_the_gm_sees_who_has_dropped(host):
    kite = host.seat("Kite")
    host.seat_link("Moth")
    host.wait(kite.socket.close())
    host.until(lambda: not host.room.status().guests[0].here)
    assert [(each.name, each.was_here) for each in host.room.status().guests] == [("Kite", True), ("Moth", False)]


def test_sharing_is_no_step_and_its_keys_stay_out_of_the_campaign(host, tmp_path):
    steps = host.session.history.cursor
    key = host.seat_link("Kite").split("/")[-2]
    assert host.session.history.cursor == steps
    host.seat("Kite").ask("Harm", who="Kite", amount=1)
    host.session.history.save_copy(tmp_path / "copy.tcamp")
    assert len(key) * 6 >= 128 and key.encode() not in (tmp_path / "copy.tcamp").read_bytes()


def test_entropic_bids_stay_secret_until_both_are_in(share):
    ships = "add Arrow side=players attack=3 defend=3 command=4; add Maw side=enemies attack=3 defend=3 command=4"
    host = share("entropic", f"{ships}; start; next Arrow")
    arrow, maw, screen = host.seat("Arrow"), host.seat("Maw"), host.open()
    attack = next(each for each in arrow.sheet["characters"][0]["deeds"] if each["least"])
    (own_bid,) = (each["key"] for each in attack["settings"] if "bid" in each["key"])
    before = screen.shown
    arrow.ask("Deed", who="Arrow", deed=attack["name"], targets=["Maw"], settings={own_bid: 3})
    (bidding,) = maw.shown["seat"]["bids"]
    assert screen.shown == before and "3" not in bidding["title"] + host.waiting[0].words
    maw.ask("Bid", token=bidding["token"], amount=1)
    assert "bids 3 to 1" in str(screen.shown["fight"]["story"])


@pytest.mark.parametrize("game", GAMES)
def test_every_deed_that_a_seat_is_offered_can_be_sent(share, game):
    host = share(session=demo_session(game))
    name = host.encounter.combatants[0].name
    seat = host.seat(f'"{name}"')
    (me, *_), targets = seat.sheet["characters"], [each["name"] for each in seat.sheet["targets"]]
    offered = [each for each in me["deeds"] if not each["barred"]]
    host.do(f'seat "{name}" ask')
    for deed in offered:
        assert seat.ask("Deed", who=me["name"], deed=deed["name"], targets=targets[: deed["least"]]) == "Sent", deed
        host.do("share deny")
    assert offered
