import pytest

from tablecompanion.core.derived.order import in_order
from tests.table import Table


def order(table):
    return [each.name for each in in_order(*table.session.fight)]


def test_success_deals_effect_plus_one_rolls_with_armor_off_each(crew):
    crew.do("set Ana weapon=1d6+1; set Thug armor=2 competence=1; attack Ana Thug skill=2; roll 5,4")
    assert crew.dice == [6, 6, 6]
    crew.do("roll 5,2,7")
    assert crew["Thug"].damage == 3 + 0 + 5


def test_rate_of_attack_keeps_the_highest_and_a_great_effect_always_harms(crew):
    crew.do("set Ana rate=2; attack Ana Thug; roll 6,5; roll 1,4,2,3")
    assert crew["Thug"].damage == 7
    crew.do("set Thug armor=9 damage=0; attack Ana Thug skill=2; roll 6,6; roll 3,3")
    assert crew["Thug"].damage == 1


def test_a_failure_is_softened_by_conditions_cover_and_skill(crew):
    crew.do("set Thug competence=3 weapon=2")
    said = crew.do("attack Ana Thug skill=2 own-cover=mostly hindrance=3; roll 1,1")
    assert "no harm: Fail Effect 7, less 3 for conditions, 2 for cover (which takes 2 rolls) and 2 for skill" in said
    crew.do("attack Ana Thug skill=2 own-cover=partial; roll 1,1")
    assert crew["Ana"].damage == 4 * 2


def test_a_costly_success_and_a_reckless_attack(crew):
    crew.do("set Ana,Thug weapon=1; attack Ana Thug at-any-cost; roll 3,3")
    assert (crew["Thug"].damage, crew["Ana"].damage) == (1, 7)
    crew.do("set Ana,Thug damage=0; attack Ana Thug reckless; roll 3,4")
    assert (crew["Thug"].damage, crew["Ana"].damage) == (2, 2)


def test_an_npcs_attack_is_the_pcs_defend_roll(crew):
    crew.do("set Thug competence=2; set Ana dex=9; attack Thug Ana damage=3")
    assert (crew.prompts, crew.encounter.prompts[0].scope.actor) == (["Defend against Thug"], crew["Ana"].id)
    crew.do("roll 4,3")
    assert crew["Ana"].damage == 2 * 3


def test_defending_doubles_skill_for_the_roll(crew):
    crew.do("set Ana weapon_skill=2; do Ana defend")
    assert (crew.odds("check Ana defend").bonus, crew.odds("check Ana defend doubles=cover").bonus) == (4, 2)


def test_an_adversarys_wounds_lower_the_difficulty(crew):
    crew.do("set Thug competence=3 damage=6")
    assert crew.odds("attack Ana Thug").against == 9


@pytest.mark.parametrize(
    ("options", "difficulty"),
    [
        ("range=under-3m", 5),
        ("range=50m", 11),
        ("range=1km", 16),
        ("cover=partial", 9),
        ("cover=mostly concealment=partial", 11),
        ("cover=full concealment=full", 12),
        ("stance=crouched", 9),
        ("stance=crawling", 10),
        ("stance=flat", 11),
        ("superiority=-2", 6),
        ("aimed-at=head", 11),
    ],
)
def test_what_changes_the_difficulty_of_a_shot(crew, options, difficulty):
    assert crew.odds(f"attack Ana Thug {options}").against == difficulty


def test_an_attack_remembers_its_settings_and_asking_the_odds_does_not(crew):
    crew.odds("attack Ana Thug range=300m")
    crew.do("attack Ana Thug cover=mostly aim=3; skip")
    assert (
        crew.odds("attack Ana Thug").against,
        crew.odds("attack Ana Thug").bonus,
        crew.odds("attack Doc Thug").bonus,
    ) == (10, 3, 0)


def test_only_pcs_roll_initiative_and_the_first_turn_waits_for_them(crew):
    crew.do("set Doc dex=9; start; roll 4,4")
    assert (crew.prompts, crew.active) == (["Initiative"], None)
    crew.do("roll 4,3")
    assert (order(crew), crew.active) == (["Doc", "Ana", "Thug"], "Doc")


def test_ambushers_take_12_plus_dex_dm_and_the_others_are_unaware(crew):
    crew.do("set Doc dex=4; start; do Ana ambush")
    assert (crew["Ana"].initiative, crew["Doc"].initiative, crew["Thug"].held, crew.active) == (
        12,
        11,
        {"unaware"},
        "Ana",
    )


def test_a_dragged_place_survives_edits_and_a_restart(tmp_path):
    table = Table(
        "mneme", "add A initiative=9; add B initiative=7; add C initiative=5; order C before B", tmp_path / "c"
    )
    table.do("set C damage=3 name=See; add D initiative=6; add E initiative=8; order A last")
    table.session.close()
    again = Table(path=tmp_path / "c")
    assert order(again) == ["E", "See", "B", "D", "A"]
    again.do("set See initiative=1")
    assert order(again)[-1] == "See"


def test_a_late_arrival_whose_place_has_gone_by_waits_for_the_next_round():
    table = Table(
        "mneme", "add A initiative=9; add B initiative=5; start; add Late; roll 6,6; add Soon kind=npc initiative=7"
    )
    seen = []
    for _ in range(3):
        table.do("next")
        seen.append((table.round, table.active))
    assert seen == [(1, "Soon"), (1, "B"), (2, "Late")]


def test_an_npc_can_act_on_a_pcs_turn(crew):
    crew.do("set Ana initiative=9; set Doc initiative=5; set Thug acts-with=Ana; apply Thug stunned; start")
    assert (order(crew), crew["Thug"].card.active) == (["Ana", "Thug", "Doc"], True)
    crew.do("next")
    assert (crew.active, crew["Thug"].held) == ("Doc", set())


def test_more_damage_rolls_than_the_effect_gave_stand_with_a_reminder(crew):
    assert "called for 2 damage rolls, not 3" in crew.do("attack Ana Thug; roll 5,4; roll 1,2,3")
    assert crew["Thug"].damage == 6


def test_a_defender_does_not_pay_for_an_npcs_recklessness(crew):
    plain = crew.do("attack Thug Ana; roll 1,1")
    assert "Fail Effect" in plain
    crew.do("undo; undo")
    assert crew.do("attack Thug Ana reckless; roll 1,1") == plain
