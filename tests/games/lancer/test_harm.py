"""The damage pipeline, burn, structure and stress."""

import pytest


@pytest.mark.parametrize(
    ("values", "damage", "lost"),
    [
        ("armor=2", "5", 3),
        ("armor=2", "1", 0),
        ("armor=2", "5 ap", 5),
        ("armor=2", "5 burn", 5),
        ("armor=2", "3 kinetic 3 energy", 4),
        ("armor=2 resist=kinetic", "4 kinetic 4 energy", 4),
        ("resist=energy", "5 energy", 3),
        ("armor=1 resist=kinetic", "9 half", 2),
        ("armor=2 resist=kinetic", "5 final", 5),
        ("immune=burn", "5 burn", 0),
        ("overshield=3 armor=1", "6", 2),
        ("heat_cap=0 armor=1", "4 heat", 3),
    ],
)
def test_the_pipeline(duel, values, damage, lost):
    duel.do(f"set Kite {values}; damage Kite {damage}")
    assert duel["Kite"].hp == 10 - lost


def test_each_stage_explains_itself(duel):
    said = duel.do("set Kite armor=2 resist=energy; apply Kite exposed; damage Kite 5 energy")
    assert "Kite takes 4 energy: 5, doubled by Exposed, -2 armor, halved by resistance" in said


def test_overshield_keeps_the_higher_and_goes_with_the_scene(duel):
    duel.do("apply Kite overshield count=5; apply Kite overshield count=3; damage Kite 2 heat")
    assert (duel["Kite"].overshield, duel["Kite"].heat) == (5, 2)
    duel.do("finish")
    assert duel["Kite"].overshield == 0


def test_burn_is_resisted_once_and_checked_before_impaired_runs_out(duel):
    duel.do("set Kite resist=burn; damage Kite 4 burn; start; apply Kite impaired until=end:Kite; next Kite; next")
    assert (duel.dice, duel["Kite"].held) == ([20, 6], {"burn"})
    duel.do("roll 12,3")
    assert (duel["Kite"].hp, duel["Kite"].burn) == (6, 2)


@pytest.mark.parametrize(("damage", "structure", "hp", "checks"), [(9, 4, 1, 0), (10, 3, 10, 1), (27, 2, 3, 2)])
def test_damage_carries_over_into_the_next_structure(duel, damage, structure, hp, checks):
    duel.do(f"damage Kite {damage}")
    assert (duel["Kite"].structure, duel["Kite"].hp, len(duel.prompts)) == (structure, hp, checks)


@pytest.mark.parametrize(
    ("left", "answers", "result"),
    [
        (3, "roll 5", "impaired"),
        (3, "roll 4; roll 3", "weapon-destroyed"),
        (3, "roll 2; roll 4", "system-destroyed"),
        (3, "roll 2; choose neither", "stunned"),
        (3, "roll 1", "stunned"),
        (2, "roll 6,1; roll 10", "stunned"),
        (2, "roll 6,1; roll 9", "out"),
        (2, "roll 1,1", "out"),
        (1, "roll 6,5,6", "impaired"),
        (1, "roll 6,1,6", "out"),
        (0, "", "out"),
    ],
)
def test_the_structure_table(duel, left, answers, result):
    duel.do(f"set Kite structure={left + 1}; damage Kite 10; {answers}")
    assert ({"out"} if duel["Kite"].out else duel["Kite"].held, duel.prompts) == ({result}, [])


@pytest.mark.parametrize(("heat", "stress", "left"), [(6, 4, 6), (7, 3, 1), (12, 3, 6), (13, 2, 1)])
def test_heat_past_the_cap_costs_stress(duel, heat, stress, left):
    duel.do(f"damage Kite {heat} heat")
    assert (duel["Kite"].stress, duel["Kite"].heat) == (stress, left)


@pytest.mark.parametrize(
    ("left", "answers", "result"),
    [
        (3, "roll 6", "impaired"),
        (3, "roll 2", "exposed"),
        (3, "roll 1", "exposed"),
        (2, "roll 1,4; roll 10", "exposed"),
        (2, "roll 1,4; roll 9; roll 3", "reactor-failing"),
        (2, "roll 1,1", "meltdown"),
        (1, "roll 1,4,4", "meltdown"),
        (0, "", "meltdown"),
    ],
)
def test_the_overheat_table(duel, left, answers, result):
    duel.do(f"set Kite stress={left + 1}; damage Kite 7 heat; {answers}")
    assert (duel["Kite"].held, duel.prompts) == ({result}, [])


def test_a_meltdown_comes_at_the_end_of_the_next_turn(duel):
    duel.do("set Kite stress=1; start; next Brute; damage Kite 7 heat; next Kite")
    assert not duel["Kite"].out
    assert "4d6 explosive" in duel.do("next")
    assert duel["Kite"].out


def test_a_countdown_can_be_averted(duel):
    duel.do("set Kite stress=3; damage Kite 7 heat; roll 1,2; choose fail; roll 2; do Kite avert-meltdown; roll 10")
    assert duel["Kite"].held == set()


def test_an_nhp_cascades_on_a_1(duel):
    duel.do("set Kite nhp=yes; damage Kite 10; skip; roll 1")
    assert "cascade" in duel["Kite"]


def test_a_plain_npc_is_destroyed_at_0_hp_and_exposed_past_its_cap(duel):
    duel.do("damage Brute 9 heat")
    assert (duel["Brute"].heat, duel["Brute"].stress, "exposed" in duel["Brute"]) == (6, 1, True)
    duel.do("damage Brute 5")
    assert (duel["Brute"].out, duel.prompts) == (True, [])


def test_npc_templates(duel):
    duel.do("add Mook kind=npc template=grunt; add Ace kind=npc template=elite; add Boss kind=npc template=ultra")
    assert (duel["Ace"].structure, duel["Ace"].activations, duel["Boss"].hp, duel["Boss"].stress) == (2, 2, 15, 4)
    duel.do("damage Mook 1 heat; damage Ace 10; roll 1; damage Boss 15; roll 1,6")
    assert (duel["Mook"].out, duel["Ace"].out, duel["Boss"].held) == (True, True, {"impaired"})


@pytest.mark.parametrize(
    ("face", "hp", "down", "dead"), [(6, 1, False, False), (3, 0, True, False), (1, 0, False, True)]
)
def test_a_pilot_at_0_hp(duel, face, hp, down, dead):
    duel.do(f"add Ida kind=pilot; damage Ida 20; roll {face}")
    assert (duel["Ida"].hp, "down-and-out" in duel["Ida"], duel["Ida"].out) == (hp, down, dead)
