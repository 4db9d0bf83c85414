"""Load, activity, drugs and the environment."""

import pytest


@pytest.mark.parametrize(
    ("kilograms", "condition", "dm", "speeds", "light_hours"),
    [
        (14, None, 0, (4, 10, 15), 1),
        (28, "medium-load", -1, (3, 7, 10), 2),
        (42, "heavy-load", -2, (3, 7, 10), 3),
        (84, "maximum-load", -2, (1, 0, 0), 4),
        (210, "push-drag", -2, (2, 0, 0), 3),
    ],
)
def test_the_load_table_at_each_limit(crew, kilograms, condition, dm, speeds, light_hours):
    crew.do(f"set Ana load={kilograms} gravity=zero-g zero_g_skill=0; do Ana exert")
    ana = crew["Ana"]
    assert (ana.held - {"zero-g"}, (ana.move, ana.dash, ana.run), ana.exerted) == (
        {condition} - {None},
        speeds,
        light_hours,
    )
    assert (crew.odds("check Ana str").bonus, crew.odds("check Ana soc").bonus) == (dm, 0)
    crew.do(f"set Ana load={kilograms}.5")
    assert crew["Ana"].burden == ana.burden + 1


def test_load_uses_the_average_with_end_if_that_is_higher(crew):
    crew.do("set Ana end=10 load=17; set Doc end=2 load=14")
    assert crew["Ana"].held == crew["Doc"].held == set()


def test_a_maximum_load_allows_only_its_one_space(crew):
    crew.do("set Ana load=84")
    assert (crew.allows("do Ana move"), crew.allows("do Ana defend"), crew.allows("attack Ana Thug")) == (1, 0, 0)


@pytest.mark.parametrize(("values", "speeds"), [("", (2, 5, 7)), ("load=20", (1, 3, 5))])
def test_crouching_halves_speed(crew, values, speeds):
    crew.do(f"set Ana stance=crouched {values}")
    assert (crew["Ana"].move, crew["Ana"].dash, crew["Ana"].run) == speeds


def test_speed_fractions_multiply(crew):
    crew.do("set Ana load=20 damage=7")
    assert crew["Ana"].move == 2


@pytest.mark.parametrize(("level", "hours"), [("light", 12), ("moderate", 6), ("strenuous", 4), ("intense", 3)])
def test_a_day_holds_twice_end_in_light_hours(crew, level, hours):
    crew.do(f"set Ana end=6; do Ana exert hours=24 level=rest; do Ana exert hours={hours} level={level}")
    assert crew.prompts == []
    crew.do("do Ana exert hours=1")
    assert crew.encounter.prompts[0].against == 7


@pytest.mark.parametrize(("total", "exhaustion"), [(7, 0), (6, 1), (5, 1), (4, 2), (1, 3)])
def test_exhaustion_is_one_plus_a_third_of_the_fail_effect(crew, total, exhaustion):
    crew.do(f"do Ana exert hours=15; roll total={total}")
    assert crew["Ana"].exhaustion == exhaustion


def test_hours_over_are_rolled_one_at_a_time_and_the_count_restarts_each_day(crew):
    crew.do("do Ana exert hours=17")
    for difficulty in (7, 8, 9):
        assert [prompt.against for prompt in crew.encounter.prompts] == [difficulty]
        crew.do("choose pass")
    crew.do("wait 1 day; do Ana exert hours=14")
    assert crew.prompts == []


def test_exhaustion_counts_toward_the_states_with_a_penalty_of_its_own_and_no_bleeding(crew):
    crew.do("set Ana damage=2 armor=5; damage Ana 8 exhaustion")
    assert (crew["Ana"].held, crew.odds("check Ana int").bonus) == ({"seriously-wounded", "exhausted"}, -2)


def test_a_psionic_point_is_an_hour_of_moderate_activity(crew):
    crew.do("do Ana psionics points=3")
    assert crew["Ana"].exerted == 6


@pytest.mark.parametrize(("end", "level", "overdose"), [(7, 1, 0), (7, 2, 1), (9, 2, 0), (2, 2, 2)])
def test_stimulants_beyond_end_dm_plus_one_exhaust(crew, end, level, overdose):
    crew.do(f"set Ana end={end} exhaustion=3; do Ana stimulant level={level}")
    assert (crew["Ana"].exhaustion, crew["Ana"].exhaustion_penalty) == (3 + overdose, 0)


def test_the_third_dose_in_a_month_risks_withdrawal_for_the_fail_effect_in_days(crew):
    crew.do("do Ana stimulant; wait 1 day; do Ana stimulant; wait 1 day")
    assert (crew["Ana"].exhaustion, crew.prompts) == (0, [])
    crew.do("do Ana stimulant; roll 2,3; wait 71 hours")
    assert crew.odds("check Ana int").bonus == -1
    crew.do("wait 1 hour")
    assert crew.odds("check Ana int").bonus == 0


@pytest.mark.parametrize(
    ("climate", "weight"),
    [("comfortable", 0), ("uncomfortable", 1), ("difficult", 2), ("extreme", 3), ("inhospitable", 4)],
)
def test_heat_and_cold_count_as_activity(crew, climate, weight):
    crew.do(f"scene climate={climate}; do Ana exert hours=1 level=rest")
    assert crew["Ana"].exerted == weight


@pytest.mark.parametrize(
    ("exposure", "wait", "exhaustion"), [("hourly", "3 hours", 3), ("daily", "3 hours", 0), ("daily", "1 day", 1)]
)
def test_extreme_exposure_exhausts_those_without_shelter(crew, exposure, wait, exhaustion):
    crew.do(f"scene climate=extreme exposure={exposure}; set Doc climate=comfortable; wait {wait}")
    assert (crew["Ana"].exhaustion, crew["Doc"].exhaustion) == (exhaustion, 0)


def test_zero_g_hinders_the_untrained_caps_skill_and_makes_recoil_matter(crew):
    crew.do("scene gravity=zero-g; set Doc zero_g_skill=1 weapon_skill=3")
    assert (crew.odds("check Ana dex").edge, crew.odds("check Ana int").edge) == (-1, 0)
    shots = [crew.odds(f"attack Doc Thug {options}") for options in ("", "recoilless", "recoilless unrestrained")]
    assert [(each.edge, each.bonus) for each in shots] == [(-1, 1), (0, 1), (-1, 3)]
    crew.do("apply Ana anchored")
    assert crew.odds("attack Ana Thug").edge == 0


@pytest.mark.parametrize(
    ("terrain", "move", "shelter"),
    [
        ("open", 4, (0, 0, 0)),
        ("broken", 2, (0, 0, 1)),
        ("light-foliage", 2, (1, 1, 1)),
        ("heavy-foliage", 2, (2, 2, 2)),
        ("ankle-water", 2, (0, 0, 0)),
        ("knee-water", 1, (0, 0, 1)),
        ("chest-water", 1, (0, 1, 1)),
        ("slope", 4, (0, 0, 0)),
    ],
)
def test_the_terrain_table(crew, terrain, move, shelter):
    crew.do(f"scene terrain={terrain}")
    assert crew["Ana"].move == move
    for stance, level in zip(("standing", "crouched", "crawling"), shelter, strict=True):
        crew.do(f"set Ana stance={stance}")
        assert (crew["Ana"].all_cover, crew["Ana"].all_concealment) == (level, level)


def test_a_slope_must_be_climbed_and_a_dash_on_broken_ground_is_a_hazard(crew):
    assert "has to climb" in crew.do("set Doc terrain=slope; do Doc move")
    crew.do("scene terrain=broken; do Ana dash; roll 1,1; choose falls; set Doc terrain=scene")
    assert ("knocked-down" in crew["Ana"], crew["Doc"].terrain) == (True, "broken")


def test_an_npc_that_attacks_in_zero_g_is_hindered_as_a_pc_would_be(crew):
    crew.do("scene gravity=zero-g; apply Ana anchored")
    assert crew.odds("attack Thug Ana melee").edge == 1
    crew.do("set Thug zero_g_skill=1")
    attacks = ("melee", "ranged", "ranged recoilless")
    assert [crew.odds(f"attack Thug Ana {each}").edge for each in attacks] == [0, 1, 0]
