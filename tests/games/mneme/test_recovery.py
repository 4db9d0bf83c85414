import pytest

from tablecompanion.core.model.panels import Meter
from tablecompanion.games.mneme.healing import Ward
from tablecompanion.games.mneme.recovery_panel import panel

REGIMENS = [(activity, care) for activity in ("moderate", "light", "rest") for care in ("no", "yes")]


@pytest.mark.parametrize(
    ("damage", "in_six_days"), [(25, (0, 2, 3, 6, 6, 12)), (55, (0, 0, 2, 3, 3, 6))], ids=("wounded", "serious")
)
def test_the_healing_table(crew, damage, in_six_days):
    for (activity, care), healed in zip(REGIMENS, in_six_days, strict=True):
        crew.do(f"set Ana upp=WWW777 damage={damage} activity={activity} care={care}; wait 6 days")
        assert damage - crew["Ana"].damage == healed


@pytest.mark.parametrize(
    ("damage", "extra"), [(21, ""), (40, "apply Ana stabilized until=cleared")], ids=("critical", "dying")
)
@pytest.mark.parametrize(("care", "healed"), [("no", 3), ("yes", 7)])
def test_the_worst_off_can_only_rest(crew, damage, extra, care, healed):
    crew.do(f"set Ana damage={damage} care={care}; {extra}; wait 3 weeks")
    assert damage - crew["Ana"].damage == healed


def test_doing_too_much_loses_the_day_and_the_progress(crew):
    crew.do("set Ana damage=3; wait 1 day; do Ana exert level=moderate; wait 2 days")
    assert crew["Ana"].damage == 3
    crew.do("wait 1 day")
    assert crew["Ana"].damage == 2


def test_wounds_heal_before_exhaustion_and_therapy_comes_last(crew):
    crew.do("set Ana damage=1 exhaustion=1 activity=rest int_damage=2 edu_damage=1 therapy=int; wait 1 day")
    assert (crew["Ana"].damage, crew["Ana"].exhaustion) == (0, 1)
    crew.do("wait 3 days")
    assert (crew["Ana"].exhaustion, crew["Ana"].int_damage) == (0, 2)
    crew.do("wait 1 week")
    assert (crew["Ana"].int_damage, crew["Ana"].edu_damage) == (0, 1)


def test_a_week_is_one_step_with_a_summary(crew):
    crew.do("set Ana damage=8 activity=rest")
    assert crew.do("wait 1 week").splitlines()[:2] == [
        "Time passes: 7 days. It is Day 8, 00:00:00",
        "Ana: Damage 8 → 3",
    ]
    crew.do("undo")
    assert crew["Ana"].damage == 8


def test_a_summary_leaves_out_a_state_that_was_only_passed_through(crew):
    crew.do("set Ana damage=8 activity=rest")
    assert crew.do("wait 3 weeks").splitlines()[1:] == ["Ana: Damage 8 → 0", "Seriously Wounded ends on Ana"]


def test_a_long_wait_stops_at_the_first_roll_and_carries_on_after_it(crew):
    said = crew.do("damage Ana 20; wait 1 week")
    assert (crew["Ana"].damage, crew.encounter.clock, crew.prompts) == (22, 126, ["Dying roll"])
    assert "The wait stops for Dying roll" in said
    crew.do("choose pass")
    assert (crew.encounter.clock, crew.prompts) == (132, ["Dying roll"])
    crew.do("do Doc first-aid Ana; skip")
    crew.do("choose pass")
    assert (crew.encounter.clock, crew.prompts, "dying" in crew["Ana"]) == (7 * 86_400, [], False)


def test_a_wait_can_be_called_off(crew):
    crew.do("set Ana damage=22; wait 1 day; wait stop; choose pass")
    assert (crew.encounter.clock, crew.prompts) == (6, [])


@pytest.mark.parametrize(("dice", "healed"), [("4,3", 1), ("6,5", 4), ("3,3", 0)])
def test_first_aid_heals_its_effect_and_at_least_one(crew, dice, healed):
    crew.do(f"damage Ana 9; do Doc first-aid Ana; roll {dice}")
    assert (crew["Ana"].damage, "bleeding" in crew["Ana"]) == (9 - healed, not healed)


def test_first_aid_on_oneself_is_harder_and_a_trauma_kit_helps(crew):
    crew.do("set Doc kit=3; do Doc first-aid")
    assert (crew.encounter.prompts[0].against, crew.encounter.prompts[0].dice.flat) == (10, 4)


def test_first_aid_heals_once_for_each_set_of_new_wounds(crew):
    aid = "do Doc first-aid Ana; roll 5,4"
    crew.do(f"damage Ana 6; {aid}; {aid}")
    assert crew["Ana"].damage == 4
    crew.do(f"set Ana damage=5; {aid}")
    assert crew["Ana"].damage == 3


def test_stabilizing_lasts_end_hours_or_until_new_wounds(crew):
    crew.do("set Ana end=5 damage=30; do Doc first-aid Ana; choose pass; wait 299 minutes")
    assert (crew.prompts, "stabilized" in crew["Ana"]) == ([], True)
    assert "needs intensive care" in crew.do("wait 1 minute")
    crew.do("do Doc first-aid Ana; choose pass; damage Ana 1")
    assert "stabilized" not in crew["Ana"]


def test_timed_first_aid_takes_30_rounds_less_each_effect_and_pauses_dying_rolls(crew):
    crew.do("set Ana damage=25 initiative=5; set Doc initiative=9; do Doc first-aid Ana timed; start; roll 6,6; next")
    crew.do("wait 24 rounds")
    assert crew.prompts == []
    crew.do("wait 1 round")
    assert crew.prompts == ["First Aid on Ana"]


@pytest.mark.parametrize(
    ("total", "damage", "minutes"), [(11, 4, 30), (8, 10, 30), (7, 10, 30), (4, 10, 90), (3, 18, 120)]
)
def test_surgery(crew, total, damage, minutes):
    crew.do(f"set Ana damage=10; do Doc surgery Ana; roll total={total}")
    assert (crew["Ana"].damage, crew.encounter.clock) == (damage, 0)
    crew.do(f"undo; skip; set Ana damage=7 str=7; do Doc surgery Ana timed; apply Ana stabilized; roll total={total}")
    assert crew.encounter.clock + crew.encounter.waiting == 60 * minutes


def test_surgery_needs_a_serious_wound_and_a_sickbay(crew):
    assert "not Seriously Wounded" in crew.refusal("do Doc surgery Ana")
    crew.do("set Ana damage=9; scene facility=none")
    assert "sickbay" in crew.refusal("do Doc surgery Ana")


@pytest.mark.parametrize("setting", ["scene facility=ai-sickbay", "set Doc medic=2"])
def test_proper_intensive_care_takes_no_roll(crew, setting):
    crew.do(f"{setting}; set Ana damage=30 care=yes; wait 6 days")
    assert (crew["Ana"].damage, crew.prompts) == (28, [])


def test_makeshift_intensive_care_rolls_daily_and_a_failure_means_a_dying_roll(crew):
    crew.do("scene facility=none; set Doc medic=2 carer=yes; set Ana damage=30 care=yes")
    crew.do("wait 4 days; roll 3,3; roll 3,3; roll 3,3; roll 3,2")
    assert (crew["Ana"].damage, crew.prompts) == (29, ["Dying roll"])


@pytest.mark.parametrize(("ana", "doc", "supply"), [(-3, 0, 8), (-3, 1, 16), (0, 1, 24), (0, 2, 48), (1, 3, 96)])
def test_capacity_doubles_with_each_level_and_under_supervision(crew, ana, doc, supply):
    crew.do(f"set Ana medic={ana} carer=yes; set Doc medic={doc} carer=yes")
    assert Ward(*crew.session.fight, "players").supply == supply


@pytest.mark.parametrize(("damage", "units"), [(0, 0), (6, 1), (7, 2), (14, 4), (22, 8)])
def test_care_levels(crew, damage, units):
    crew.do(f"set Ana damage={damage} care=yes")
    assert Ward(*crew.session.fight, "players").demand == units


def test_with_too_few_medics_the_worst_off_get_the_care(crew):
    crew.do("set Doc medic=0 carer=yes; set Ana damage=6 care=yes; add Hurt count=2 damage=20 care=yes; wait 6 days")
    assert (crew["Hurt 1"].damage, crew["Hurt 2"].damage, crew["Ana"].damage) == (18, 18, 3)


def test_the_chart_foretells_the_day_that_a_patient_is_fit(crew):
    # 3 days for one point while Critical, 7 days for 7 while Serious, and 3 days for the last 6.
    crew.do("set Ana damage=14 activity=rest care=yes")
    meters = [cell for cell in panel(*crew.session.fight)[1].rows[0] if isinstance(cell, Meter)]
    assert meters[0].text.startswith("13 days")
    crew.do("wait 12 days")
    assert crew["Ana"].damage == 2


@pytest.mark.parametrize(
    "trouble", ["apply Ana bleeding", "set Doc medic=2 carer=yes; apply Doc unconscious", "set Doc carer=yes"]
)
def test_care_that_cannot_work_holds_off_no_dying_roll(crew, trouble):
    crew.do(f"set Ana damage=25 care=yes; {trouble}; wait 1 day")
    assert (crew.encounter.clock, crew.prompts) == (6, ["Dying roll"])


@pytest.mark.parametrize(("climate", "healed"), [("uncomfortable", 6), ("difficult", 2), ("extreme", 0)])
def test_heat_or_cold_counts_as_activity_for_healing(crew, climate, healed):
    crew.do(f"scene climate={climate} exposure=never; set Ana damage=6 activity=rest care=yes; wait 6 days")
    assert 6 - crew["Ana"].damage == healed


def test_a_drug_goes_to_the_named_patient(crew):
    crew.do("do Doc painkiller A level=2")
    assert (crew["Ana"].count("painkiller"), crew["Doc"].held) == (2, set())


def test_first_aid_breaks_off_when_the_medic_falls(crew):
    crew.do("do Doc first-aid Ana timed; apply Doc unconscious")
    assert crew["Ana"].held == set()


def test_a_shouted_pass_in_surgery_asks_for_the_effect(crew):
    crew.do("set Ana damage=10; do Doc surgery Ana; choose pass; roll 2")
    assert crew["Ana"].damage == 6


def test_an_ai_sickbay_takes_none_of_the_medics_capacity(crew):
    crew.do("set Doc medic=-3 carer=1; scene facility=ai-sickbay")
    crew.do("damage Ana 6,6; damage Ana 6,6; set Ana care=1; wait 3 days")
    assert (crew["Ana"].damage, crew.prompts) == (23, [])


def test_care_for_lesser_wounds_does_not_hold_off_dying_rolls(crew):
    crew.do("set Ana care=1; damage Ana 6,6; damage Ana 6,6")
    assert "intensive-care" not in crew["Ana"]


def test_therapy_starts_afresh_on_another_characteristic(crew):
    crew.do("set Ana int_damage=1 dex_damage=1 therapy=int; wait 2 days; set Ana therapy=dex; wait 2 days")
    assert (crew["Ana"].int_damage, crew["Ana"].dex_damage) == (1, 1)


def test_care_from_outside_is_medic_2_whatever_the_patients_wounds(crew):
    crew.do("scene facility=none; set Ana damage=30 care=yes; wait 1 day")
    assert (crew.encounter.prompts[0].dice.flat, crew.encounter.prompts[0].against) == (2, 8)


def test_botched_surgery_is_no_attack_so_it_neither_bleeds_nor_is_massive(crew):
    crew.do("set Ana damage=7; do Doc surgery Ana; roll total=-4")
    assert (crew["Ana"].damage, "bleeding" in crew["Ana"], crew.prompts) == (7 + 2 * 11, False, [])


def test_a_days_healing_is_counted_from_the_wound_even_in_the_next_encounter(crew):
    crew.do("set Ana activity=rest; keep Ana party; wait 23 hours; damage Ana 3; wait 20 hours; new mneme")
    crew.do("wait 239 minutes")
    assert crew["Ana"].damage == 3
    crew.do("wait 1 minute")
    assert crew["Ana"].damage == 2


@pytest.mark.parametrize("fight", ["damage Ana 3; start; finish", "start; damage Ana 3; finish"])
def test_a_day_with_a_fight_heals_nothing(crew, fight):
    crew.do(f"set Ana activity=rest; {fight}; wait 1 day")
    assert crew["Ana"].damage == 3
    crew.do("wait 1 day")
    assert crew["Ana"].damage == 2


def test_hours_exposed_count_as_activity_through_an_interrupted_wait(crew):
    # Difficult heat is moderate activity, so 7 hours use up End 7's 14 light hours. The eighth is 2 over.
    crew.do("remove Doc; scene climate=difficult; wait 3 hours")
    assert crew["Ana"].exerted == 0
    crew.do("wait 9 hours exposed")
    assert (crew.encounter.clock, crew["Ana"].exerted, crew["Thug"].exerted) == (11 * 3600, 16, 0)
    assert crew.encounter.prompts[0].against == 6 + 1
    crew.do("choose pass; choose pass")
    assert (crew["Ana"].exerted, crew.encounter.prompts[0].against) == (18, 6 + 3)


def test_a_stimulant_wakes_the_critically_wounded(crew):
    crew.do("set Ana damage=14; do Doc stimulant Ana; do Doc stimulant")
    assert ("unconscious" in crew["Ana"], "awakened" in crew["Ana"], "awakened" in crew["Doc"]) == (False, True, False)


def test_an_enemy_left_bleeding_holds_up_no_wait(crew):
    crew.do("damage Thug 9; wait 1 day")
    assert (crew.encounter.clock, crew.prompts, crew["Thug"].out) == (86_400, [], True)


def test_an_unconscious_npcs_turn_passes_by_itself_and_its_timers_run(crew):
    crew.do("set Ana initiative=9; set Thug initiative=6 damage=14; set Doc initiative=3; start")
    crew.do("apply Ana stunned until=end:Thug; next")
    assert (crew.active, "stunned" in crew["Ana"]) == ("Doc", False)


def test_a_fight_of_nobody_but_the_unconscious_stops_at_each_turn(crew):
    crew.do("remove Ana,Doc; set Thug damage=14; start; next")
    assert (crew.round, crew.active) == (2, "Thug")


def test_a_dying_roll_is_withdrawn_once_the_patient_is_healed(crew):
    crew.do("set Ana damage=22; wait 1 round; heal Ana 15")
    assert crew.prompts == []


def test_intensive_care_that_nobody_can_give_is_declined_at_once(crew):
    assert "Medic 2" in crew.do("set Doc carer=yes; set Ana damage=25; set Ana care=yes")
    assert "intensive-care" not in crew["Ana"]
