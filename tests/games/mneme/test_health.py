import pytest

STATES = ("wounded", "seriously-wounded", "critically-wounded", "dying")


@pytest.mark.parametrize(
    ("hp", "starts"),
    [(20, (1, 6, 13, 21)), (21, (1, 7, 14, 22)), (22, (1, 7, 14, 23)), (23, (1, 7, 15, 24)), (24, (1, 8, 16, 25))],
)
def test_each_health_state_starts_at_its_threshold(crew, hp, starts):
    for damage in range(hp + 3):
        crew.do(f"set Ana str={hp - 14} damage={damage}")
        reached = [state for state, start in zip(STATES, starts, strict=True) if damage >= start]
        assert crew["Ana"].held.intersection(STATES) == set(reached[-1:])


def test_a_upp_sets_every_characteristic(crew):
    crew.do("set Ana upp=687b9c-4")
    ana = crew["Ana"]
    assert (ana.str, ana.dex, ana.end, ana.int, ana.edu, ana.soc, ana.psi, ana.hp_max) == (6, 8, 7, 11, 9, 12, 4, 21)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add X upp=77777", "6 characters"),
        ("add X upp=7777I7", '"I"'),
        ("set Ana load=-1", "Load"),
        ("set Ana move=9", "worked out"),
        ("set Ana weapon=sharp", "dice"),
        ("wait 1000000 years", "ten years"),
        ("do Ana exert hours=25", "0 to 24"),
        ("damage Ana 3 at=tail", "tail"),
    ],
)
def test_impossible_input_names_its_cause(crew, line, cause):
    assert cause in crew.refusal(line)


@pytest.mark.parametrize(
    ("score", "dm"), [(0, -2), (2, -2), (3, -1), (6, 0), (8, 0), (9, 1), (14, 2), (15, 3), (33, 9), (40, 9)]
)
def test_characteristic_dms(crew, score, dm):
    crew.do(f"set Ana int={score}")
    assert crew.odds("check Ana int").bonus == dm


def test_six_damage_is_minus_two_and_a_painkiller_cancels_its_level_for_six_hours(crew):
    crew.do("damage Ana 6")
    assert (crew.odds("check Ana str").bonus, crew.odds("check Ana edu").bonus) == (-2, -2)
    crew.do("do Ana painkiller level=1")
    assert crew["Ana"].wound_penalty == -1
    crew.do("do Ana painkiller level=2")
    assert crew["Ana"].wound_penalty == 0
    crew.do("wait 6 hours")
    assert crew["Ana"].wound_penalty == -2


def test_the_seriously_wounded_move_three_spaces_and_cannot_dash(crew):
    crew.do("set Ana damage=7")
    assert "3 (4.5 m)" in [stat.shown for stat in crew["Ana"].card.defences]
    assert all("Seriously Wounded" in crew.refusal(f"do Ana {action}") for action in ("dash", "run"))


@pytest.mark.parametrize(("damage", "bleeds"), [("9", True), ("8", True), ("7", False), ("7,6", False), ("2,8", True)])
def test_one_roll_of_a_third_after_armor_starts_bleeding(crew, damage, bleeds):
    crew.do(f"set Ana armor=1; damage Ana {damage}")
    assert ("bleeding" in crew["Ana"]) is bleeds


def test_bleeding_ticks_every_ten_rounds_from_the_wound(crew):
    crew.do("wait 4 rounds; damage Ana 9; wait 9 rounds")
    assert crew["Ana"].damage == 9
    crew.do("set Ana,Doc initiative=5; start; next; next; next")
    assert crew["Ana"].damage == 10


def test_the_critically_wounded_are_out_cold_until_a_shot_and_then_violence_makes_them_bleed(crew):
    crew.do("set Ana damage=14")
    assert {"unconscious", "helpless", "immobile"} <= crew["Ana"].held
    crew.do("do Ana wake; do Ana move")
    assert (crew["Ana"].held, crew["Ana"].wound_penalty) == ({"critically-wounded", "awakened"}, -4)
    crew.do("attack Ana Thug; choose miss")
    assert "bleeding" in crew["Ana"]


@pytest.mark.parametrize(("dice", "dead"), [("6,5", False), ("5,5", True)])
def test_the_dying_roll_is_end_against_4_with_wound_penalties(crew, dice, dead):
    crew.do(f"set Ana damage=22 initiative=9; set Doc initiative=1; start; roll {dice}")
    assert crew["Ana"].out is dead


@pytest.mark.parametrize(("damage", "prompts"), [("21", []), ("22", ["Massive Damage"]), ("8,8,6", ["Massive Damage"])])
def test_massive_damage_is_more_than_hp_in_one_attack(crew, damage, prompts):
    crew.do(f"damage Ana {damage}")
    assert crew.prompts == prompts


def test_massive_damage_is_end_against_8_and_survivors_are_dying(crew):
    crew.do("set Ana,Doc str=1 dex=1 end=12; damage Ana,Doc 15; roll 6,5; roll 5,5")
    assert ("dying" in crew["Ana"], crew["Ana"].out, crew["Doc"].out) == (True, False, True)


@pytest.mark.parametrize(("raw", "said"), [(3, ""), (4, "1 space (1.5 m)"), (7, "2 spaces (3 m)"), (11, "3 spaces")])
def test_knockback_ignores_armor(crew, raw, said):
    assert said in crew.do(f"set Ana armor=20; damage Ana {raw} bludgeoning")
    assert ("knocked-back" in crew["Ana"]) is bool(said)


def test_bad_footing_asks_whether_the_blow_knocks_down(crew):
    crew.do("scene terrain=broken; damage Ana 4 bludgeoning; choose falls")
    assert {"knocked-down", "prone"} <= crew["Ana"].held
    crew.do("do Ana stand-up")
    assert "prone" not in crew["Ana"]


@pytest.mark.parametrize(
    ("place", "threshold", "result"),
    [
        ("off-leg", 7, "crippled-leg"),
        ("main-foot", 2, "crippled-leg"),
        ("main-arm", 7, "crippled-hand"),
        ("off-hand", 2, "crippled-hand"),
    ],
)
def test_a_running_total_cripples_a_limb(crew, place, threshold, result):
    crew.do(f"damage Ana {threshold - 1} at={place}; damage Ana 1 at=chest")
    assert "crippled" not in crew["Ana"]
    crew.do(f"damage Ana 1 at={place}")
    assert {"crippled", result} <= crew["Ana"].held
    crew.do("clear Ana crippled")
    assert result not in crew["Ana"]


def test_a_crippled_leg_crawls_and_two_crippled_hands_cannot_attack(crew):
    crew.do("apply Ana crippled-leg; damage Doc 2 at=main-hand")
    assert (crew["Ana"].move, crew.allows("attack Doc Thug")) == (1, True)
    crew.do("damage Doc 2 at=off-hand")
    assert "hands" in crew.refusal("attack Doc Thug")


@pytest.mark.parametrize(
    ("dice", "result"), [("roll 6,6", "stunned"), ("roll 1,1", "bleeding"), ("roll 1,2; roll 4", "crippled-leg")]
)
def test_a_random_hit_location(crew, dice, result):
    crew.do(f"damage Ana 2 at=random; {dice}")
    assert result in crew["Ana"]


def test_characteristic_damage_lowers_the_dm_and_not_hp(crew):
    crew.do("do Ana stat-damage stat=end points=2")
    assert (crew.odds("check Ana end").bonus, crew["Ana"].hp_max) == (-1, 21)
