"""The GM's window, and phones and a TV in a real Chromium."""

import pytest
from playwright.sync_api import sync_playwright

from tests.random_play import GAMES, demo_session
from tests.table import SHELF
from tests.ui.browser.devices import TABLET, TV, Device, launch, until
from tests.ui.driver import Gm

FIGHT = (
    "new lancer; add Kite hp=15; add Moth hp=12; add Brute kind=npc hp=20 evasion=8; "
    "ability Kite,Moth Rifle attack=ranged damage=1d6 type=kinetic; start"
)
STALE = "Not connected"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def device(browser, loopback_only):
    opened = []

    def at(link, *size):
        opened.append(Device(browser, link, *size))
        return opened[-1]

    yield at
    for each in opened:
        each.context.close()
        assert each.errors == []


def status(gm):
    return gm.window.player_screen.shared.status


def share(gm):
    gm.press("Share")
    gm.press("Close", gm.form)
    return status(gm).link


def seated(gm, device, name):
    """Scan, pick a name, and one click by the GM."""
    phone = device(status(gm).link)
    phone.tap(name)
    until(lambda: status(gm).waiting)
    gm.press("Let it in")
    phone.control("Rules")
    return phone


def take_the_turn_and_shoot(phone, total):
    phone.tap("Take my turn")
    phone.wait_for("Your turn")
    phone.use("Rifle", "Brute")
    phone.send("Rifle on Brute", total)


def test_a_round_is_played_through_a_reload_a_drop_and_a_restart(open_window, device, tmp_path):
    gm = open_window(FIGHT, tmp_path / "fight.tcamp")
    share(gm)
    kite, moth = seated(gm, device, "Kite"), seated(gm, device, "Moth")
    take_the_turn_and_shoot(kite, "12")
    kite.wait_for("Kinetic damage")
    kite.page.reload()
    kite.send("Kinetic damage", "4")
    kite.wait_for("Kite hits Brute: 4 kinetic")
    kite.tap("End turn")
    until(lambda: gm.active is None)

    moth.context.set_offline(True)
    moth.page.evaluate("sockets.at(-1).close()")
    moth.wait_for(STALE)
    until(lambda: gm.control("Share").text() == "1 dropped")
    gm.do("next Brute; damage Moth 5; next")
    moth.context.set_offline(False)
    moth.wait_for("Moth takes 5")
    assert not moth.shows(STALE)

    gm.window.close()
    moth.wait_for(STALE)
    gm = open_window(path=tmp_path / "fight.tcamp")
    share(gm)
    until(lambda: not moth.shows(STALE))
    take_the_turn_and_shoot(moth, "9")
    moth.send("Kinetic damage", "6")
    moth.wait_for("Moth hits Brute: 6 kinetic")
    assert gm["Brute"].hp == 20 - 4 - 6
    moth.tap("End turn")
    kite.wait_for("Round 2")


def test_a_doubled_or_stale_tap_changes_nothing(open_window, device):
    gm = open_window(FIGHT)
    share(gm)
    kite = seated(gm, device, "Kite")
    kite.tap("Damage or heal", "3")
    kite.control("Take damage").evaluate("(key) => { key.click(); key.click(); }")
    kite.wait_for("Kite takes 3")
    gm.do("next Kite; use Kite Rifle Brute")
    kite.wait_for("Rifle on Brute")
    kite.tap("1", "9")
    send = kite.control("Send")
    gm.do("choose hit")
    send.tap()  # The window has not run since, so the phone still shows the attack.
    kite.wait_for("The fight has moved on")
    assert (gm["Kite"].hp, gm["Brute"].hp, len(gm.prompts)) == (15 - 3, 20, 1)


def test_the_gm_rules_on_a_seat_that_asks_first_and_can_take_it_back(open_window, device):
    gm = open_window(FIGHT)
    share(gm)
    kite = seated(gm, device, "Kite")
    gm.press("Share")
    gm.activate(gm.form)
    gm.control("Steps from Kite", gm.form).setFocus()
    gm.keys("Down")
    kite.tap("Take my turn")
    kite.wait_for("Sent: Kite takes the turn")
    assert gm.active is None
    gm.press("Allow")
    kite.wait_for("Your turn")
    gm.press("Take back Kite", gm.form)
    kite.wait_for("This link no longer works")


def test_a_tv_types_the_short_address_and_is_admitted_with_a_click(open_window, device):
    gm = open_window(FIGHT)
    share(gm)
    tv = device(f"http://{status(gm).short}", TV)
    until(lambda: status(gm).waiting)
    tv.wait_for(status(gm).waiting[0].words.split()[4])
    assert not tv.shows("Kite")
    gm.press("Let it in")
    gm.do("next Kite")
    tv.wait_for("Kite's turn")


def test_a_page_that_is_woken_reconnects_though_its_socket_gave_no_error(open_window, device):
    gm = open_window(FIGHT)
    screen = device(share(gm), TABLET)
    screen.wait_for("Brute")
    screen.page.evaluate("sockets.at(-1).onmessage = null")
    gm.do("damage Kite 2")
    screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert screen.page.evaluate("sockets.length") == 2
    screen.wait_for("Kite takes 2")


def test_names_full_of_html_stay_text(open_window, device):
    name = "<img src=x onerror=boom()><i>&amp;"
    gm = open_window()
    for line in ("new lancer", f'add "{name}"', "start", f'next "{name}"', f'damage "{name}" 1'):
        assert gm.session.dispatch(line).ok
    screen, phone = device(share(gm), TV), seated(gm, device, name)
    screen.wait_for(f"{name}'s turn")
    phone.tap("Log")
    phone.wait_for(f"{name} takes 1")
    assert [each.page.locator("img[src=x], i:has-text('&')").count() for each in (screen, phone)] == [0, 0]


@pytest.mark.parametrize("game", GAMES)
def test_each_game_fits_a_narrow_phone_and_every_control_has_a_name(open_window, qtbot, device, game):
    gm = Gm(demo_session(game))
    qtbot.addWidget(gm.window)
    share(gm)
    phone = device(gm.do(f'seat "{gm.encounter.combatants[0].name}"').split()[-1])
    for tab in ("Me", "More actions", "Back", "The fight", "Log", "Rules"):
        phone.tap(tab)
        unnamed = [line for line in phone.page.locator("body").aria_snapshot().splitlines() if _is_unnamed(line)]
        assert (tab, phone.overflows, unnamed) == (tab, False, [])


def test_a_real_keyboard_enters_a_roll(open_window, device):
    gm = open_window(FIGHT)
    share(gm)
    kite = seated(gm, device, "Kite")
    gm.do("next Kite; attack Kite Brute damage=3")
    kite.wait_for("Your total")
    kite.page.keyboard.type("14\n")
    until(lambda: gm["Brute"].hp == 20 - 3)


@pytest.mark.parametrize(
    ("game", "asked", "keys", "outcome"),
    [
        ("degrees", "Rapier on Troll", ["2", "4"], "Wren crits Troll"),
        ("exploding", "Pistol on Bandit 1", ["8"], "Raise"),
        ("pool", "Cosh on Guard 1", ["2"], "Strong hit"),
        ("percentile", "70 or under", ["3", "5"], "Hard"),
        ("tiers", "2d10 + 2", ["1", "2"], "Tier 2"),
        ("duality", "Hope d12 and Fear d12", ["3", "Next number", "9"], "Success with Fear"),
    ],
)
def test_each_starter_is_played_from_a_phone(open_window, qtbot, device, game, asked, keys, outcome):
    gm = Gm(demo_session(game))
    qtbot.addWidget(gm.window)
    share(gm)
    wren = seated(gm, device, "Wren")
    foe = next(each.name for each in gm.encounter.combatants if each.side == "enemies")
    wren.use(next((each.name for each in gm["Wren"].combatant.attacks), "Attack"), foe)
    wren.send(asked, keys)
    until(lambda: any(outcome in line.words for line in gm.players.story))
    assert not wren.overflows


def _attack_from(phone, gm, me, foe):
    """The phone rolls whatever is its own, and the GM the rest."""
    phone.wait_for("Your turn")
    phone.use(me.attacks[0].name if me.attacks else "Attack", foe.name)
    until(lambda: gm.encounter.uses)
    while gm.encounter.uses:
        step, prompt = gm.session.history.cursor, gm.encounter.prompts[0]
        if prompt.scope.actor == me.id and prompt.cue:
            phone.wait_for(prompt.cue.title)
            phone.tap("Roll for me")
            until(lambda step=step: gm.session.history.cursor > step)
        else:
            gm.keys("Ctrl+R")
    until(lambda: not phone.shows("Roll for me"))  # A tap is ignored until the last one has been answered.


@pytest.mark.parametrize("game", SHELF.starters)
def test_a_round_of_each_starter_is_played_by_two_phones_and_the_gm(open_window, qtbot, device, game):
    gm = Gm(demo_session(game))
    qtbot.addWidget(gm.window)
    share(gm)
    phones = {name: seated(gm, device, name) for name in ("Wren", "Osk")}
    played = []
    while gm.round == 1 and (waiting := [c for c in gm.encounter.combatants if c.name not in played and not c.out]):
        me = gm[gm.active].combatant if gm.active else waiting[-1]
        played.append(me.name)
        if me.name not in phones:
            gm.do("next" if gm.active else f'next "{me.name}" force; next')
            continue
        if gm.active is None:
            phones[me.name].tap("Take my turn")
        foe = next(each for each in gm.encounter.combatants if each.side != me.side and not each.out)
        _attack_from(phones[me.name], gm, me, foe)
        phones[me.name].tap("End turn")
        until(lambda me=me: gm.active != me.name)
    if gm.round == 1:
        gm.press("End the round")
    assert (set(phones) <= set(played), gm.round) == (True, 2)
    for name, phone in phones.items():
        phone.wait_for("Your turn" if gm.active == name else "Round 2")
        assert not phone.overflows


def _is_unnamed(line):
    return line.strip("- :") in ("button", "checkbox", "radio", "combobox", "textbox", "searchbox", "img")
