"""Rolls, and the actions that have rules of their own."""

import pytest


def test_each_attack_has_its_own_bonus_and_defence(duel):
    duel.do("set Kite grit=2 tech_attack=5; set Brute evasion=11 e_defense=7")
    rolls = [duel.odds(f"attack Kite Brute {kind}") for kind in ("ranged", "melee", "tech", "ranged smart")]
    assert [(each.bonus, each.against) for each in rolls] == [(2, 11), (2, 11), (5, 7), (2, 7)]


def test_cover_hinders_ranged_attacks_and_does_not_stack(duel):
    duel.do("apply Brute soft-cover")
    options = ("ranged", "ranged cover=hard", "ranged seeking", "melee")
    assert [duel.odds(f"attack Kite Brute {each}").edge for each in options] == [-1, -2, 0, 0]


def test_accuracy_adds_only_its_highest_die(duel):
    duel.do("attack Kite Brute edge=2 damage=1; roll 3,4,4")
    assert duel["Brute"].hp == 10


def test_a_save_is_against_its_source(duel):
    duel.do("set Brute save_target=13")
    assert (duel.odds("check Kite hull").against, duel.odds("check Kite hull source=Brute").against) == (10, 13)


def test_a_crit_doubles_the_dice_and_keeps_the_best(duel):
    duel.do("set Brute hp=20; attack Kite Brute damage=2d6+1; roll 20; roll 1,6,2,5")
    assert duel["Brute"].hp == 8


@pytest.mark.parametrize("attack", ["Kite Brute tech", "Brute Kite ranged"])
def test_tech_attacks_and_npcs_never_crit(duel, attack):
    duel.do(f"attack {attack} damage=2d6; roll 20")
    assert duel.dice == [6, 6]


def test_reliable_damage_lands_on_a_miss(duel):
    duel.do("attack Kite Brute reliable=2 damage=1d6; choose miss")
    assert duel["Brute"].hp == 8


def test_the_overcharge_ladder(duel):
    duel.do("set Kite heat_cap=50; do Kite overcharge")
    for die, face, heat in ((3, 2, 3), (6, 5, 8), (6, 1, 13), (6, 6, 23)):
        duel.do("do Kite overcharge")
        assert duel.dice == [die]
        duel.do(f"roll {face}")
        assert duel["Kite"].heat == heat


def test_stabilize_takes_one_choice_from_each_group(duel):
    duel.do("set Kite hp=2 heat=2 repairs=1 burn=2; apply Kite exposed; apply Kite impaired")
    duel.do("do Kite stabilize cool clear=burn")
    assert (duel["Kite"].heat, duel["Kite"].held) == (0, {"impaired"})
    duel.do("do Kite stabilize repair clear=impaired")
    assert (duel["Kite"].hp, duel["Kite"].held) == (10, set())
    assert "no Repairs" in duel.refusal("do Kite stabilize repair")


def test_stabilize_clears_no_status_and_nothing_from_its_own_gear(duel):
    duel.do("apply Kite prone; apply Kite shredded origin=own-gear")
    assert "status" in duel.refusal("do Kite stabilize clear=prone")
    assert "own gear" in duel.refusal("do Kite stabilize clear=shredded")


def test_brace_halves_one_hit_and_costs_most_of_the_next_turn(duel):
    duel.do("start; next Brute; damage Kite 5 kinetic 3 heat brace; damage Kite 2; next Kite")
    assert (duel["Kite"].hp, duel["Kite"].heat, duel.odds("attack Brute Kite").edge) == (5, 2, -1)
    assert [duel.allows(f"do Kite {each}") for each in ("skirmish", "move", "barrage", "overcharge")] == [1, 0, 0, 0]
    duel.do("next")
    assert duel["Kite"].held == set()


def test_npcs_neither_brace_nor_overcharge(duel):
    assert "NPC" in duel.refusal("do Brute brace")
    assert "NPC" in duel.refusal("do Brute overcharge")


def test_ram_knocks_down_nothing_larger(duel):
    duel.do("set Brute size=2; do Brute ram Kite; roll 7")
    assert "prone" in duel["Kite"]
    assert "larger" in duel.refusal("do Kite ram Brute")


def test_the_smaller_party_to_a_grapple_is_immobilized_until_it_breaks_free(duel):
    duel.do("set Brute size=2; do Kite grapple Brute; choose hit")
    assert (duel["Kite"].held, duel["Brute"].held) == ({"grappled", "engaged", "immobilized"}, {"grappling", "engaged"})
    assert "Grappling" in duel.refusal("do Brute boost")
    duel.do("do Kite break-grapple Brute; roll 12; roll 12")
    assert duel["Kite"].held == duel["Brute"].held == set()


def test_invade_heats_and_an_npcs_does_not_slow(duel):
    duel.do("do Kite invade Brute; choose hit; do Brute invade Kite; choose hit")
    assert (duel["Brute"].heat, duel["Brute"].held, duel["Kite"].held) == (2, {"impaired", "slowed"}, {"impaired"})


def test_a_pilot_on_foot_shares_the_turn_of_a_stunned_mech_and_acts_freely(duel):
    duel.do("set Kite grit=2; apply Kite stunned; do Kite dismount; start; next Kite")
    pilot = duel["Kite's pilot"]
    assert (pilot.hp, pilot.card.active, duel.allows("do Kite's fight")) == (8, True, True)
    duel.do("do Kite mount")
    assert "inside a mech" in duel.refusal("attack Brute Kite's")


def test_ejecting_impairs_the_mech_until_a_full_repair(duel):
    duel.do("do Kite eject; do Kite mount; do Kite rest")
    assert "impaired" in duel["Kite"]
    assert "Ejector" in duel.refusal("do Kite eject")
    duel.do("do Kite full-repair")
    assert duel["Kite"].held == set()


def test_a_rest_spends_repairs(duel):
    duel.do("set Kite repairs=5 hp=1 structure=2 heat=4 overcharges=2; apply Kite exposed")
    duel.do("do Kite rest repair-hp repair-structure=1")
    kite = duel["Kite"]
    assert (kite.repairs, kite.hp, kite.structure, kite.heat, kite.overcharges, kite.held) == (2, 10, 3, 0, 2, set())
    duel.do("set Kite stress=3")
    assert "Repairs" in duel.refusal("do Kite rest repair-structure=1 repair-stress=1")


def test_a_full_repair_restores_a_wreck(duel):
    duel.do("set Kite overcharges=3 stress=1; damage Kite 40; do Kite full-repair")
    kite = duel["Kite"]
    assert (kite.out, kite.hp, kite.structure, kite.stress, kite.overcharges) == (False, 10, 4, 4, 0)


def test_an_attack_cannot_brace_for_its_target(duel):
    assert "Brace comes after the hit" in duel.refusal("attack Brute Kite damage=6 brace")


def test_an_empty_mech_acts_with_a_reminder_unless_it_has_an_nhp(duel):
    assert "Nobody is at" not in duel.do("do Kite dismount")
    assert "Nobody is at Kite's controls" in duel.do("do Kite boost")
    assert "Nobody is at" not in duel.do("set Kite nhp=yes; do Kite boost")


def test_a_prompt_names_the_statistic_that_is_rolled(duel):
    assert "Systems, d20, contested by Brute's Agility" in duel.do("apply Brute hidden; do Kite search Brute")


def test_mixed_damage_says_which_part_was_changed(duel):
    assert "5 energy and 3 burn: 6 energy, -1 armor" in duel.do("set Kite armor=1; damage Kite 6 energy 3 burn")


@pytest.mark.parametrize(("total", "outcome"), [(21, "Miss"), (22, "Crit")])
def test_a_total_of_20_or_more_is_a_crit_only_if_it_hits(duel, total, outcome):
    duel.do("set Brute evasion=22; attack Kite Brute bonus=5")
    assert duel.do(f"roll {total - 5}").endswith(outcome)
