"""What the players are told has happened, who is next, and how the fight went."""

import pytest
from hypothesis import given

from tablecompanion.core.views.player_parts import Flash
from tests.random_play import GAMES, demo_session, dice, random_line
from tests.table import Table


@pytest.fixture
def mechs():
    return Table("lancer", "add Kite hp=15; add Moth; add Ogre kind=npc hp=30 armor=3; start; next Kite")


def story(table):
    return [line.words for line in table.players.story]


def tile(table, name):
    return next(each for each in (*table.players.party, *table.players.others) if each.name == name)


def test_a_crit_and_its_damage_are_one_line_and_show_on_the_card(mechs):
    mechs.do("attack Kite Ogre damage=1d6 type=kinetic; choose crit")
    assert (story(mechs), tile(mechs, "Ogre").flash) == (["Kite crits Ogre"], Flash("Crit", "", "crit"))
    mechs.do("roll 2 6")
    assert (story(mechs), mechs["Ogre"].hp) == (["Kite crits Ogre: 6 kinetic"], 30 - 3)
    assert tile(mechs, "Ogre").flash == Flash("−6", "Crit", "crit")


def test_the_moment_leaves_the_card_with_the_turn_and_stays_in_the_story(mechs):
    mechs.do("attack Kite Ogre; choose miss")
    assert tile(mechs, "Ogre").flash.big == "Miss"
    mechs.do("next Ogre")
    assert (story(mechs), tile(mechs, "Ogre").flash) == (["Kite misses Ogre"], None)


def test_what_got_through_is_told_only_where_the_numbers_are_shown(mechs):
    mechs.do("set Kite armor=2; damage Kite 7; damage Ogre 7; heal Ogre 20")
    assert story(mechs) == ["Kite takes 5 kinetic", "Ogre takes 7 kinetic", "Ogre heals 20"]
    mechs.do("health enemies numbers")
    assert story(mechs)[1:] == ["Ogre takes 4 kinetic", "Ogre heals 4"]


def test_a_structure_result_is_named_with_what_it_brought(mechs):
    mechs.do("damage Kite 16; roll 5")
    assert story(mechs)[-1] == "Kite: Glancing Blow (Structure check) · Impaired"


def test_those_who_fare_alike_share_a_line_and_a_passed_save_halves_what_is_told():
    table = Table(
        "dnd5e",
        """add Osk; add Orc kind=npc count=4 hp=12; set Orc3 resist=fire; learn Osk Fireball dc=15;
        use Osk Fireball Orc1,Orc2,Orc3,Orc4; choose fail; choose fail; choose pass; choose fail; roll total=21""",
    )
    assert story(table)[-2:] == ["Orc 3 takes 10 fire", "Orc 1, 2 and 4 take 21 fire · Dead"]


def test_a_reaction_or_a_reversal_takes_its_line_and_its_totals_back(mechs):
    mechs.do("damage Ogre 9; reverse Ogre; next Ogre; attack Ogre Kite damage=8; choose hit; do Kite brace after")
    assert "Ogre hits Kite: 4 kinetic" in story(mechs) and not any("9" in line or "8" in line for line in story(mechs))
    mechs.do("finish")
    assert mechs.players.recap.table[1] == ("Kite", "0", "4", "0", "11/15 HP, 4/4 Structure")


def test_the_recap_counts_what_was_dealt_and_the_closest_call(mechs, tmp_path):
    mechs.do("attack Kite Ogre damage=8; choose crit; damage Ogre 5; damage Ogre 3 heat")
    mechs.do("next Ogre; damage Kite 13; heal Kite 10; damage Kite 1; finish; damage Kite 1")
    assert mechs.players.recap.table[1:] == (
        ("Kite", "13", "14", "1", "2/15 HP, 4/4 Structure"),
        ("Moth", "0", "0", "0", "–"),
    )
    mechs.do(f'set Moth name="A|B"; export summary "{tmp_path}/out.md"')
    assert "| A\\|B | 0 | 0 | 0 | – |" in (tmp_path / "out.md").read_text(encoding="utf-8")


def test_a_later_secret_is_taken_out_of_the_story(mechs):
    mechs.do("apply Moth prone; next Ogre; attack Ogre Kite damage=2; choose hit; set Ogre alias=Waiter")
    assert story(mechs) == ["Moth is Prone", "Waiter hits Kite: 2 kinetic"]
    mechs.do("set Ogre secret; change Moth prone secret=yes")
    assert story(mechs) == ["Kite takes 2 kinetic"]


def test_a_long_wait_is_one_line():
    table = Table("mneme", "add Ana; damage Ana 4; wait 2 days; wait 1 day")
    assert story(table)[-1] == "Time passes: 3 days"


@pytest.mark.parametrize("game", GAMES)
@given(rng=dice)
def test_whatever_befalls_a_secret_combatant_adds_nothing(game, rng):
    session = demo_session(game)
    for _ in range(rng.randrange(15)):
        session.dispatch(random_line(session, rng))
    pack = session.fight[0].pack
    assert session.dispatch("add Lurker side=enemies secret").ok
    before = session.player_view()
    for line in ("damage Lurker 1", "heal Lurker 1", f"apply Lurker {rng.choice(pack.givable)}", "counter Lurker X 1"):
        session.dispatch(line)
        assert session.player_view() == before, line


@pytest.mark.parametrize("end", ["turn", "end:Doc", "round", "1round"])
def test_a_secret_turn_does_not_show_through_the_end_of_a_condition(end):
    plain = Table("mneme", "add Ana initiative=9; add Doc initiative=5; start")
    haunted = Table("mneme", "add Ana initiative=9; add Doc initiative=5; add Spy kind=npc initiative=1 secret; start")
    for table in (plain, haunted):
        table.session.turn_timer = 0
        table.do("next; apply Ana blind until=turn" if end == "turn" else f"apply Ana blind until={end}; next")
    before = haunted.players
    assert before == plain.players
    haunted.do("next")
    assert (haunted.active, haunted.players) == ("Spy", before)
    haunted.do("next")
    plain.do("next")
    assert haunted.players == plain.players


def test_a_round_that_only_looks_finished_has_lost_its_conditions_too():
    lines = "add Kite; add Ogre kind=npc; start; next Kite; apply Kite jammed until=round; next Ogre; next"
    haunted = Table("lancer", lines.replace("start", "add Spy kind=npc secret; start"))
    assert ("jammed" in haunted["Kite"], haunted.players) == (True, Table("lancer", lines).players)


def seats(table):
    return [(each.name, each.state, each.count) for each in table.players.ribbon]


def test_the_ribbon_of_a_ranked_order_runs_on_into_the_next_round():
    table = Table(
        "dnd5e", "add Wren initiative=20; add Osk initiative=15; add Orc kind=npc count=3 initiative=9; start; next"
    )
    assert seats(table) == [("Osk", "now", 1), ("Orc", "waiting", 3), ("Wren", "done", 1)]


def test_the_ribbon_of_sides_starts_with_the_side_that_is_next(mechs):
    mechs.do("set Ogre activations=2")
    assert seats(mechs) == [("Kite", "now", 1), ("Ogre", "waiting", 2), ("Moth", "waiting", 1)]


def test_namesakes_fold_the_fallen_shrink_and_the_boss_leads():
    table = Table("dnd5e", "add Wren; add Orc kind=npc count=3; add Rat kind=npc count=2; add Chief kind=npc")
    table.do("damage Orc1 6; apply Orc2 prone; damage Rat1,Rat2 10; start rolled grouped; roll rest; apply Wren prone")
    view = table.players
    assert [(each.name, each.boss) for each in view.others] == [("Chief", True), ("Orc ×3", False)]
    assert (view.others[1].health, view.fallen) == ("1 bloodied, 2 unhurt", ("Dead: Rat ×2",))
    assert ("Prone", "no. 2") in [(chip.name, chip.aside) for chip in view.others[1].chips]
    table.do("set Chief boss=no; set Orc3 boss")
    assert [(each.name, each.boss) for each in table.players.others] == [
        ("Orc 3", True),
        ("Orc ×2", False),
        ("Chief", False),
    ]


def test_a_crowd_of_strangers_keeps_whoever_is_acting():
    table = Table(
        "mneme", ";".join(f"add Q{chr(97 + n // 26)}{chr(97 + n % 26)} kind=npc" for n in range(30)) + "; start"
    )
    for _ in range(30):
        view = table.players
        assert ([each.name for each in view.others if each.active], view.unseen) == ([table.active], 6)
        table.do("next")


def test_a_roll_comes_with_its_reasons_in_words_and_signs():
    table = Table("dnd5e", "add Wren; add Orc kind=npc; apply Wren poisoned; apply Orc prone; attack Wren Orc bonus=4")
    (ask,) = table.players.asks
    assert [(each.change, each.source, each.sign) for each in ask.reasons][:2] == [
        ("Disadvantage", "from Poisoned", -1),
        ("Advantage", "against Prone", 1),
    ]
    assert (ask.dice, [each.name for each in table.players.glosses]) == ("d20 + 4", ["Prone", "Poisoned"])
    assert tile(table, "Orc").to_hit == "melee: Advantage; ranged: Disadvantage"


@pytest.mark.parametrize(
    ("end", "words"),
    [
        ("start:Moth", "until its next turn"),
        ("end:Ogre", "until Ogre's next turn ends"),
        ("turn", "until this turn ends"),
    ],
)
def test_an_end_cannot_be_taken_for_a_start(mechs, end, words):
    mechs.do(f"apply Moth stunned until={end}")
    assert tile(mechs, "Moth").chips[0].lasts == words


def test_a_card_tells_of_its_peril_and_its_death_saves():
    table = Table("dnd5e", "add Wren hp=20")
    perils = []
    for amount in (9, 1, 5, 5):
        table.do(f"damage Wren {amount}")
        perils.append((tile(table, "Wren").peril, tile(table, "Wren").dying))
    assert perils == [(0, False), (1, False), (2, False), (2, True)]
    table.do("damage Wren 1")
    assert [(each.name, each.filled, each.size) for each in tile(table, "Wren").pips] == [
        ("Saves", 0, 3),
        ("Fails", 1, 3),
    ]


def test_mneme_tells_its_penalties_its_date_and_the_days_until_fit():
    table = Table("mneme", "add Ana; damage Ana 3; damage Ana 3 exhaustion")
    card = tile(table, "Ana")
    assert [(each.change, each.source) for each in card.penalties] == [
        ("-1", "Wound penalty"),
        ("-1", "Exhaustion penalty"),
    ]
    assert (table.players.date, card.notes[0].startswith("Fit in ")) == ("Day 1, 00:00", True)
    table.do("health players word")
    assert (tile(table, "Ana").notes, tile(table, "Ana").penalties) == ((), ())


def test_entropic_tells_its_command_points_and_what_a_damaged_marker_asks():
    table = Table("entropic", "add Ant command=3; add Bee command=2; add Cat side=enemies command=4; start")
    assert table.players.bulletin == ("Players: 5 real and 2 dummy points", "Enemies: 4 real and 1 dummy points")
    table.do("apply Cat damaged; resolve")
    assert (table.players.asks[0].who, table.players.asks[0].choices) == (
        "Cat",
        ("Move", "Attack", "Defend", "Command"),
    )


def test_statistics_show_without_secrets_and_a_counter_stays_public(mechs):
    mechs.do("set Ogre evasion=13 alias=Waiter; apply Ogre stunned secret; reveal Ogre stats")
    assert (mechs.players.dossier.name, dict(mechs.players.dossier.numbers)["Evasion"]) == ("Waiter", "13")
    mechs.do("reveal Ogre stats=no; counter Ogre Shields 3 public; counter Ogre Shields -1; counter Ogre Plan 1")
    assert (mechs.players.dossier, tile(mechs, "Waiter").notes) == (None, ("Shields 2",))
    assert "secret" in Table("lancer", "add Spy kind=npc secret").refusal("reveal Spy stats")


def asked(table):
    return [(each.title, each.dice) for each in table.players.asks]


def test_a_mob_keeps_its_place_in_the_order_when_its_first_member_falls():
    table = Table("dnd5e", "add Ana; add Bo; add Rat kind=npc hp=2 count=3 mob; start; roll 20; roll 5; roll 12")
    table.do("damage Rat1 9; next")
    assert table.players.active == "Rat mob"
    table.do("damage Rat2 9; next; next; next")
    assert (table.round, table.players.active) == (2, "Rat mob")


def test_a_hit_that_only_a_secret_makes_critical_asks_for_the_plain_dice():
    table = Table("dnd5e", "add Ana; add Ogre kind=npc hp=60; apply Ogre paralyzed secret")
    table.do("attack Ana Ogre damage=1d8 type=slashing; choose hit")
    assert (asked(table), table.dice) == ([("Slashing to Ogre", "d8")], [8, 8])
    table.do("roll 4 5; ability Ana Axe attack=melee damage=1d8 type=slashing; use Ana Axe Ogre; choose hit")
    assert (asked(table), table.dice) == ([("Slashing damage", "d8")], [8, 8])
    table.do("roll 4 5; use Ana Axe Ogre; choose crit")
    assert asked(table) == [("Critical slashing damage", "2d8")]


def test_a_crit_on_a_secret_target_asks_the_players_for_no_extra_dice():
    table = Table("dnd5e", "add Ana; add Ogre kind=npc hp=60; add Imp kind=npc hp=60 secret")
    table.do("ability Ana Sweep attack=melee damage=1d8; use Ana Sweep Ogre,Imp; choose hit; choose crit; roll 4")
    assert (asked(table), table.dice) == ([], [8])


def test_heat_is_not_shown_as_lost_health(mechs):
    mechs.do("damage Kite 3 heat")
    assert tile(mechs, "Kite").flash == Flash("+3", "Heat", "harm")


def test_a_crowd_leaves_the_other_side_its_seats_in_the_ribbon():
    foes = "; ".join(f"add {name} kind=npc" for name in ["Asp", "Boa", "Cat", "Dog", "Eel", "Fox", "Gnu", "Hog", "Imp"])
    table = Table("lancer", f"add Kite; add Moth; {foes}; start; next Kite")
    assert [(each.name, each.count) for each in table.players.ribbon] == [
        *((name, 1) for name in ("Kite", "Asp", "Boa", "Cat", "Dog")),
        ("Others", 5),
        ("Moth", 1),
    ]


def test_what_helps_against_one_of_several_namesakes_names_that_one(mechs):
    mechs.do("add Drone kind=npc count=3; apply Drone2 prone")
    assert [(each.sign, each.source) for each in tile(mechs, "Drone ×3").openings] == [(1, "on no. 2")]


def test_at_an_open_table_no_model_stands_out_unless_it_is_named():
    table = Table("entropic", "add Ace; add Ghost side=enemies; add Trooper side=enemies count=3; start")
    assert not any(each.boss for each in table.players.others)
    table.do("set Ghost boss")
    assert [each.name for each in table.players.others if each.boss] == ["Ghost"]


def test_nobody_becomes_a_boss_by_outliving_another():
    table = Table("dnd5e", "add Osk; add Ogre kind=npc; add Ghoul kind=npc; add Orc kind=npc count=3")
    table.do("set Ghoul out=yes")
    assert not any(each.boss for each in table.players.others)
