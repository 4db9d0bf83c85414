import pytest

from tablecompanion.core.derived.order import side_colour
from tablecompanion.games.entropic import panels
from tests.table import Table


@pytest.fixture
def game():
    return Table(
        "entropic",
        "add Red side=enemies move=6 attack=3 defend=2 command=2 waypoints=2;"
        "add Blue move=5 attack=2 defend=2 command=2;"
        "add Legs of=Walker move=4 defend=3 command=1; add Gun of=Walker attack=4 defend=1 command=1; start",
    )


def pending(who):
    return {key: held.count for key, held in who.sheet.pending.items()}


def scores(game, options=""):
    odds = game.odds(f"attack Red Blue {options}")
    return odds.bonus, odds.against


def test_stun_above_command_needs_a_point_bars_uncommon_actions_and_helps_attackers(game):
    game.do("apply Blue stun count=2 active")
    assert (scores(game), game.allows("do Blue cloak")) == ((3, 2), True)
    game.do("apply Blue stun active")
    assert (scores(game), game.allows("do Blue move"), game.allows("attack Blue Red")) == ((4, 2), True, True)
    assert "Overstunned" in game.refusal("do Blue cloak")
    assert "real command point" in game.do("next Blue")


def test_each_model_has_its_own_list_of_common_actions(game):
    game.do(
        'apply Blue,Red stun count=3 active; action Blue cloak common; action Blue attack; action Blue "Dig in" common'
    )
    assert [game.allows(line) for line in ("do Blue cloak", "do Red cloak", "attack Blue Red", "do Blue digin")] == [
        1,
        0,
        0,
        1,
    ]
    game.do("action Red attack remove")
    assert "not on Red's list" in game.refusal("attack Red Blue")


def test_components_count_their_stun_apart_and_share_one_activation(game):
    game.do("apply Gun stun count=2 active; next Gun")
    assert (game["Gun"].held, game["Legs"].held) == ({"stun", "overstunned"}, set())
    assert game["Gun"].card.active and game["Legs"].card.active
    assert "no turn left" in game.refusal("next Walker")
    assert "no Move" in game.refusal("do Gun move")


@pytest.mark.parametrize(
    ("marker", "barred", "allowed"),
    [("blinded", "attack Blue Red", "do Blue move"), ("immobilized", "do Blue move", "do Blue attack Red")],
)
def test_a_marker_forbids_only_once_it_is_active(game, marker, barred, allowed):
    game.do(f"apply Blue {marker}")
    assert game.allows(barred)
    game.do("resolve")
    assert marker in game.refusal(barred).lower()
    assert game.allows(allowed)


@pytest.mark.parametrize(("marker", "expected"), [("painted", (4, 2)), ("evasive", (3, 3)), ("cloaked", (3, 3))])
def test_a_marker_changes_a_score_once(game, marker, expected):
    game.do(f"apply Blue {marker} active; apply Blue {marker} active")
    assert (scores(game), game["Blue"].count(marker)) == (expected, 1)


@pytest.mark.parametrize(
    ("options", "expected"),
    [("nearest close", (5, 2)), ("path obscured", (3, 4)), ("long", (3, 4)), ("bid=2 counter=1", (5, 3))],
)
def test_circumstances_and_bids(game, options, expected):
    assert scores(game, options) == expected


@pytest.mark.parametrize(("options", "hit"), [("long bid=1", {"stun": 1}), ("too-far bid=9", {}), ("long too-far", {})])
def test_shooting_beyond_range_stuns_the_attacker_once(game, options, hit):
    game.do(f"attack Red Blue {options}")
    assert (pending(game["Red"]), pending(game["Blue"])) == ({"stun": 1}, hit)


@pytest.mark.parametrize(
    ("score", "result", "fortified"),
    [
        (1, "nothing", "nothing"),
        (2, "stunned", "nothing"),
        (4, "damaged", "stunned"),
        (5, "destroyed", "damaged"),
        (6, "destroyed", "damaged"),
        (7, "annihilated", "destroyed"),
    ],
)
def test_the_damage_table(game, score, result, fortified):
    game.do(f"set Red attack={score}")
    assert game.odds("attack Red Blue").result == result
    game.do("apply Blue fortified active")
    assert game.odds("attack Red Blue").result == fortified


def test_the_odds_say_how_many_more_points_reach_each_better_result(game):
    assert game.do("odds attack Red Blue").splitlines()[-2:] == ["2 more for Destroyed", "4 more for Annihilated"]
    game.do("set Red attack=0; set Blue defend=0")
    assert [(rung.id, rung.short_by) for rung in game.odds("attack Red Blue").ladder] == [
        ("stunned", 0),
        ("annihilated", 1),
    ]


def test_a_cloak_halves_move_and_leaves_only_the_bases_to_target(game):
    game.do("do Blue cloak")
    assert (game["Blue"].move, "by its bases" in game.do("do Blue move")) == (2.5, True)
    assert "only its bases" in game.refusal("attack Red Blue path")
    assert "sight must reach a base" in game.do("odds attack Red Blue")


@pytest.mark.parametrize(
    ("deed", "stun"),
    [
        ("do Red overshoot", 1),
        ("do Red miss-waypoints missed=2", 3),
        ("attack Red Blue", 0),
        ("do Red jam", 0),
        ("result Blue stunned from=Red", 0),
    ],
)
def test_what_ends_a_cloak(game, deed, stun):
    game.do("action Red Jam affects-others; action Red Wait; do Red cloak; do Red wait")
    assert "cloaked" in game["Red"]
    game.do(deed)
    assert (game["Red"].held, pending(game["Red"]).get("stun", 0)) == (set(), stun)


def test_each_burning_marker_damages_and_each_boost_puts_out_one_more(game):
    game.do("apply Blue burning count=5 active; do Blue extinguish; do Blue extinguish boost=1; resolve; choose defend")
    assert "outcome" in game.refusal("choose defend")
    game.do("choose move")
    assert (game["Blue"].count("burning"), game["Blue"].move, game["Blue"].defend, game["Blue"].attack) == (2, 0, 0, 2)


def test_removing_a_damaged_marker_gives_its_attribute_back(game):
    game.do("result Blue damaged; resolve; choose attack; clear Blue damaged")
    assert (game["Blue"].attack, game["Blue"].held) == (2, {"stun"})


@pytest.mark.parametrize(("setting", "markers", "out"), [("fifth", 4, False), ("fifth", 5, True), ("fourth", 4, True)])
def test_which_damaged_marker_destroys(game, setting, markers, out):
    game.do(f"scene fatal_marker={setting}; apply Blue damaged count={markers}; resolve")
    assert (game["Blue"].out, bool(game.prompts)) == (out, not out)


@pytest.mark.parametrize(
    ("settings", "held"),
    [
        ("new_fire=at-once", {"damaged": 1, "stun": 0}),
        ("new_fire=next-turn", {"damaged": 0, "stun": 0}),
        ("shed_stun=first", {"damaged": 1, "stun": 1}),
        ("shed_stun=first fortified_fire=stuns", {"damaged": 0, "stun": 2}),
    ],
)
def test_fortified_sheds_stun_and_the_settings_order_the_steps(game, settings, held):
    game.do(f"scene {settings}; apply Blue fortified active; apply Blue stun count=3 active")
    game.do("apply Blue stun; apply Blue burning; resolve")
    assert {key: game["Blue"].count(key) for key in held} == held


def test_a_destroyed_component_stuns_the_rest_and_an_annihilated_one_takes_them_along(game):
    game.do("result Legs destroyed")
    assert not game["Legs"].out
    game.do("resolve; next Walker")
    assert (game["Legs"].out, game["Gun"].count("stun"), game.active) == (True, 1, "Gun")
    game.do("undo; undo; result Legs annihilated; resolve")
    assert game["Gun"].out


def test_nothing_expires_by_itself_and_resolution_is_one_step(game):
    game.do("apply Blue stun; apply Blue painted; next Blue; next Red; next Walker; next")
    before = game.encounter
    assert game.round == 1
    assert "Remove by hand whatever has run its course: Stun and Painted" in game.do("resolve")
    game.do("undo")
    assert game.encounter == before
    game.do("resolve; resolve")
    assert (game.round, game["Blue"].held) == (3, {"stun", "painted"})


def test_markers_move_between_the_boxes_and_count_down(game):
    game.do("apply Blue stun count=4; change Blue stun active count=3; change Blue stun pending count=1")
    game.do("clear Blue stun pending count=1")
    assert (game["Blue"].count("stun"), pending(game["Blue"])) == (2, {"stun": 1})


def test_the_command_phase_counts_real_points_dummies_and_caps(game):
    game.do("apply Gun stun active; apply Blue stun")
    _, players, consoles, *_ = panels.command(*game.session.fight)
    assert players.cells[0].text == "Players: 3 real and 2 dummy points"
    assert [cells[2].text for cells in consoles.rows] == ["4", "2", "2"]


def test_players_see_both_sides_consoles(game):
    game.do("apply Red stun")
    red = next(card for card in game.players.cards if card.name == "Red")
    assert ([stat.shown for stat in red.stats], red.chips[0].pending) == (["6", "2", "3", "2", "2"], True)


def test_there_is_no_damage_to_count(game):
    assert "no damage" in game.refusal("damage Blue 3")


def test_counting_a_pile_up_leaves_it_where_it_lies(game):
    game.do("apply Blue burning active; apply Blue stun active; apply Blue burning active")
    assert [(chip.id, chip.count) for chip in game["Blue"].card.chips] == [("burning", 2), ("stun", 1)]


def test_a_second_cloak_cannot_wait_in_the_pending_box(game):
    game.do("do Blue cloak; apply Blue cloaked; do Blue overshoot; resolve")
    assert "cloaked" not in game["Blue"]


def test_taking_the_destroyed_marker_off_brings_the_model_back(game):
    game.do("apply Blue destroyed active; clear Blue destroyed")
    assert not game["Blue"].out


def test_a_shouted_result_on_a_fortified_model_is_queried(game):
    assert "did you count one step less" in game.do("apply Blue fortified active; result Blue destroyed")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attack Gun Legs", "part of Walker"),
        ("do Red miss-waypoints missed=3", "2 waypoints"),
        ("add Arm of=Walker side=enemies", "players"),
    ],
)
def test_impossible_moves(game, line, cause):
    assert cause in game.refusal(line)


def test_a_side_that_is_named_for_a_colour_has_it():
    table = Table("entropic", "add Tank side=Red; add Moth side=Blue; add Mule side=Raiders")
    assert [side_colour(table.encounter, each.side) for each in table.encounter.combatants] == ["red", "blue", "teal"]
