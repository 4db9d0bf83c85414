"""Objectives: their limits, questions, scores, clocks and results."""

import json

import msgspec
import pytest

from tablecompanion.core.model.campaign_commands import MoveOn
from tablecompanion.core.views.aftermath import summary_of
from tablecompanion.exchange.compcon import core_book
from tests.exchange.samples import core_pilot
from tests.table import Table


def mission(name):
    return Table("lancer", f"add Kite; objective {name}; start")


def end_round(table, *answers):
    table.do("next Kite; next")
    for answer in answers:
        table.do(f'choose "{answer}"')
    assert table.prompts == []


def winner(table):
    return table.encounter.mission.winner


def test_control_scores_each_zone_with_one_more_for_all_four_and_the_higher_score_wins():
    table = mission("control")
    for held in [(4, 0), (1, 3), (2, 2), (0, 4), (3, 1)]:
        end_round(table, *held)
    assert (table.encounter.mission.score, winner(table)) == ({"players": 11, "enemies": 11}, "")
    end_round(table, 1, 2)
    assert winner(table) == "enemies"
    end_round(table)


def test_control_with_equal_scores_is_a_draw():
    table = mission("control rounds=1")
    end_round(table, 2, 2)
    assert winner(table) == "draw"


@pytest.mark.parametrize(("name", "rounds"), [("escort", 8), ("extraction", 10)])
def test_cargo_that_is_not_out_in_time_is_a_win_for_the_enemy(name, rounds):
    table = mission(name)
    for _ in range(rounds - 1):
        end_round(table, "Not yet")
    assert winner(table) == ""
    end_round(table, "Not yet")
    assert winner(table) == "enemies"
    table.do("undo; choose Extracted")
    assert winner(table) == "players"


@pytest.mark.parametrize(
    ("name", "rounds", "answer", "won"),
    [
        ("holdout", 6, 3, "players"),
        ("holdout", 6, 4, "enemies"),
        ("gauntlet", 8, "Yes", "players"),
        ("recon", 6, "No", "enemies"),
    ],
)
def test_some_ask_only_as_the_last_round_ends(name, rounds, answer, won):
    table = mission(name)
    for _ in range(rounds - 1):
        end_round(table)
    end_round(table, answer)
    assert winner(table) == won


def test_a_mission_of_ones_own_in_any_game_asks_who_won():
    table = Table(
        "dnd5e", 'add Osk initiative=9; objective "Hold the door" rounds=2; clock Ritual 1 size=4; start; next'
    )
    assert table.prompts == []
    table.do("clock Ritual +2; next")
    assert (table.prompts, table.encounter.mission.filled) == (["Who won Hold the door?"], {"Ritual": 3})
    table.do("choose players")
    assert winner(table) == "players"


def test_players_see_the_score_and_not_the_question():
    table = mission("control")
    table.do("score players 3; next Kite; next")
    shown = msgspec.json.encode(table.players).decode()
    assert (dict(table.players.objective.scores), "How many" in shown) == ({"players": 3, "enemies": 0}, False)


def test_a_reset_takes_the_score_back():
    table = mission("control")
    end_round(table, 2, 1)
    table.do("encounter reset")
    assert table.encounter.mission.score == {"players": 0, "enemies": 0}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("objective contrl", "control"),
        ("clock Alarm 9 size=4", "Alarm"),
        ("clock Alarm 1 size=99", "24"),
        ("objective X rounds=-1", "round limit"),
    ],
)
def test_bad_input_names_its_cause(line, cause):
    assert cause.lower() in mission("control").refusal(line).lower()


def test_a_mission_and_a_built_npc_travel_in_an_encounter_file(tmp_path):
    path = tmp_path / "one.tcenc"
    Table(
        "lancer", f'fetch Fusilier template=elite; objective control; clock Alarm 1 size=4; export encounter "{path}"'
    )
    table = Table("lancer", f'import "{path}"; set Fusilier template=none')
    assert (table.encounter.mission.filled, table["Fusilier"].structure) == ({"Alarm": 0}, 1)


def test_an_encounter_file_whose_clocks_do_not_agree_is_refused(tmp_path):
    path = tmp_path / "one.tcenc"
    Table("lancer", f'add Kite; objective control; clock Alarm 1 size=4; export encounter "{path}"')
    path.write_text(path.read_text().replace('"Alarm": 1', '"Siren": 1'))
    assert "do not agree" in Table("lancer").refusal(f'import "{path}"')


def test_a_mech_with_all_its_gear_travels_in_an_encounter_file(tmp_path):
    sheet, path = tmp_path / "kite.json", tmp_path / "one.tcenc"
    talents = [{"id": key, "rank": 3} for key in core_book.items() if key.startswith("t_")][:8]
    sheet.write_text(json.dumps(core_pilot(["mw_pistol"], systems=["ms_turret_drones"], talents=talents)))
    sent = Table("lancer", f'import "{sheet}"; export encounter "{path}"')["Kite"].combatant
    got = Table("lancer", f'import "{path}"')["Kite"].combatant
    assert (got.attacks, got.features) == (sent.attacks, sent.features)


def test_a_corrected_score_corrects_the_result_that_it_gave():
    table = mission("control rounds=1")
    end_round(table, 2, 2)
    assert table.players.up_next is None
    table.do("finish; score players +1")
    assert winner(table) == "players"


def test_the_summary_remembers_who_fell_after_they_are_rebuilt():
    table = Table("lancer", "add Kite repair_cap=5; start; set Kite structure=0 out; finish; do Kite rest rebuild")
    assert "Players: 1 of 1 out of the fight (Kite)" in summary_of(*table.session.fight).lines


def test_the_party_does_not_move_on_while_a_question_waits():
    table = Table("lancer", "add Kite; start; damage Kite 10 kinetic; finish")
    assert "Structure" in table.session.dispatch(MoveOn("")).says[0]
    table.do("skip")
    assert table.session.dispatch(MoveOn("")).ok


def test_a_long_rest_ends_concentration():
    assert Table("dnd5e", "add Osk; apply Osk concentrating; do Osk long-rest")["Osk"].held == set()
