import msgspec
import pytest
from hypothesis import given

from tablecompanion.core.views.player_view import player_view
from tablecompanion.session import Session
from tests.random_play import GAMES, dice, random_line, with_other_secrets
from tests.table import SHELF, Table


def shown(table):
    return msgspec.json.encode(table.players).decode()


def card(table, name):
    return next(each for each in table.players.cards if each.name == name)


@pytest.mark.parametrize("game", GAMES)
@given(rng=dice)
def test_encounters_that_differ_only_in_secrets_look_the_same(game, rng):
    session = Session.demo(game, SHELF)
    for _ in range(rng.randrange(25)):
        session.dispatch(random_line(session, rng))
    rules, encounter = session.fight
    assert player_view(rules, with_other_secrets(rules, encounter, rng)) == session.player_view()


def test_players_get_numbers_for_their_own_side_only(duel):
    duel.do("set Kite hp=4321; set Brute hp=8765 heat_cap=9753 heat=9000 evasion=97")
    assert "4321" in shown(duel)
    assert not any(number in shown(duel) for number in ("8765", "9753", "9000", "97"))


@pytest.mark.parametrize(
    ("how", "word", "bars", "chips"),
    [
        ("numbers", "", [(13, 40), (6, 6)], 1),
        ("bar", "", [(7, 20), (20, 20)], 1),
        ("word", "Battered", [], 1),
        ("nothing", "", [], 0),
    ],
)
def test_each_way_to_show_a_sides_health(duel, how, word, bars, chips):
    duel.do(f"set Brute hp_max=40 hp=13 heat=6; health enemies {how}")
    brute = card(duel, "Brute")
    assert (brute.health, [(bar.now, bar.limit) for bar in brute.bars], len(brute.chips)) == (word, bars, chips)


def test_a_condition_from_a_secret_source_shows_without_it_even_after_it_has_gone(duel):
    duel.do("add Spy kind=npc secret; apply Kite jammed source=Spy until=end:Spy")
    before = duel.players
    assert ("Jammed" in shown(duel), "Spy" in shown(duel)) == (True, False)
    duel.do("remove Spy")
    assert duel.players == before


def test_an_alias_hides_the_true_name_from_cards_chips_prompts_and_numbering(duel):
    duel.do("apply Kite engaged with=Brute; attack Kite Brute; set Brute alias=Waiter")
    assert ("Brute" in shown(duel), duel.players.rolls[0].startswith("Kite: Ranged attack on Waiter")) == (False, True)
    duel.do("add Brute kind=npc; add Waiter")
    assert [each.name for each in duel.players.cards] == ["Kite", "Waiter 2", "Waiter", "Brute"]


def test_a_combatant_can_be_revealed_by_its_first_turn(duel):
    duel.do("add Spy kind=npc shows-on-turn; start")
    assert "Spy" not in shown(duel)
    duel.do("next Spy")
    assert duel.players.active == "Spy"


def test_a_secret_turn_moves_nothing_even_across_a_round(duel):
    duel.do("add Spy kind=npc secret; start; next Spy; next Kite; next Brute")
    before = duel.players
    duel.do("next Spy")
    assert (duel.round, duel.players) == (2, before)


def test_a_round_that_waits_only_for_a_secret_turn_looks_finished(duel):
    duel.do("start; next Kite; next Brute; next")
    plain = duel.players
    duel.do("undo; add Spy kind=npc secret; next")
    assert (duel.round, duel.players) == (1, plain)
    duel.do("next Spy; next")
    assert duel.players == plain


def test_a_secret_combatant_that_goes_first_leaves_the_marker_on_the_first_who_is_seen():
    lines = "add Ana initiative=5; add Doc initiative=3; start"
    plain, haunted = Table("mneme", lines), Table("mneme", f"add Ghost initiative=9 secret; {lines}")
    assert (haunted.active, haunted.players) == ("Ghost", plain.players)


def test_a_players_prompt_shows_its_dice_and_no_hidden_number_or_secret_modifier(duel):
    duel.do(
        "apply Brute prone secret; apply Brute invisible secret; attack Kite Brute; check Kite hull; check Brute hull"
    )
    assert duel.players.rolls == ("Kite: Ranged attack on Brute. Roll d20", "Kite: Hull check. Roll d20, needs 10")


def test_an_adversarys_competence_stays_hidden():
    table = Table("mneme", "add Ana; add Thug kind=npc competence=3 cover=partial; attack Thug Ana")
    assert (table.players.rolls, card(table, "Thug").to_hit) == (
        ("Ana: Defend against Thug. Roll 2d6",),
        "+1 Difficulty",
    )


def test_enemies_show_the_public_modifiers_for_attacking_them(duel):
    duel.do("apply Brute prone; apply Brute hard-cover")
    assert card(duel, "Brute").to_hit == "ranged: +1 difficulty; melee, tech: +1 accuracy"


def test_a_crowd_keeps_whoever_is_acting_and_those_next_in_view():
    table = Table("mneme", "add Extra kind=npc count=50; start")
    for turn in range(50):
        names = [each.name for each in table.players.cards]
        at = names.index(f"Extra {turn + 1}")
        assert names[at : at + 10] == [f"Extra {(turn + later) % 50 + 1}" for later in range(10)]
        assert (len(names), table.players.more) == (30, 20)
        table.do("next")


def test_a_crowd_in_sides_keeps_the_acting_one_and_all_of_a_small_side():
    table = Table("lancer", "add Mech count=4; add Drone kind=npc count=60; start")
    for number in (60, 1, 33):
        table.do(f"next Drone{number}")
        assert {f"Drone {number}", "Mech 1", "Mech 4"} <= {each.name for each in table.players.cards}


def test_the_curtain_keeps_its_title_through_another_encounter_and_an_undo(duel):
    duel.do("title Tonight; curtain down; new lancer The traitor; add Judas; undo")
    assert (duel.players.title, duel.players.cards) == ("Tonight", ())


def test_what_a_secret_condition_sets_off_is_secret_too():
    lines = "add Ana initiative=5; start"
    assert (
        Table("mneme", lines.replace("start", "apply Ana bound secret; start")).players == Table("mneme", lines).players
    )


def test_an_alias_covers_a_pilot_and_a_whole_composite(duel):
    duel.do("set Brute alias=Stranger; do Brute eject")
    assert "Brute" not in shown(duel)
    assert "Doomsday" not in shown(
        Table("entropic", "add Body of=Doomsday alias=Truck; add Gun of=Doomsday; start; next Gun")
    )


def test_whoever_shares_a_secret_combatants_turn_gets_the_marker():
    table = Table("mneme", "add Ana initiative=9; add Spy kind=npc secret; add Pal kind=npc acts-with=Spy; start; next")
    assert table.players.active == "Pal"


def test_a_condition_that_is_a_number_cannot_be_secret(duel):
    assert "cannot be secret" in duel.refusal("apply Brute burn count=2 secret")
