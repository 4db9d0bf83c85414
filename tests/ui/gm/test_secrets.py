"""What the GM's window keeps from the players."""

import pytest

from tablecompanion.core.views.card_parts import Chip


def test_a_quick_label_obeys_the_trays_eye(gm):
    gm.window.fight.giving_secretly = True
    gm.select("Brute")
    gm.press("Quick label")
    gm.activate(gm.form)
    gm.type("Carrying the bomb")
    gm.keys("Return")
    assert [chip.name for chip in gm["Brute"].card.chips] == ["Carrying the bomb"]
    assert not any(card.chips for card in gm.players.cards)


def test_one_more_of_a_secret_marker_is_secret_too(open_window):
    gm = open_window("new entropic; add Tank; apply Tank stun secret")
    gm.click_part("Tank", lambda part: isinstance(part, Chip))
    gm.pick("One more")
    assert [chip.count for chip in gm["Tank"].card.chips] == [2]
    assert not gm.players.cards[0].chips


@pytest.mark.parametrize(("last", "warned"), [("next Ghost", True), ("next Ghost; undo; remove Ghost", False)])
def test_the_gm_hears_when_the_players_expect_another_side(open_window, last, warned):
    gm = open_window("new lancer; add Kite; add Moth; add Brute kind=npc; add Ghost kind=npc secret; start")
    gm.do(f"next Kite; next Brute; next Moth; {last}; next")
    assert ("players' screen says: enemies next" in gm.view.turn.detail.text()) == warned


def test_adding_another_kind_starts_from_its_own_numbers_and_name(gm):
    gm.type_one_in()
    gm.activate(gm.form)
    gm.fill("Name", "Wren", gm.form)
    gm.fill("Name for players", "A stranger", gm.form)
    gm.press("Carries an NHP", gm.form)
    gm.press("Add and keep open", gm.form)
    gm.fill("Name", "Rook", gm.form)
    gm.control("Kind", gm.form).setCurrentText("NPC")
    gm.press("Add", gm.form)
    assert [(gm[name].nhp, gm[name].combatant.alias) for name in ("Wren", "Rook")] == [(1, "A stranger"), (0, "")]
