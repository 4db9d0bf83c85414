"""Each of the 15 statuses and conditions, rule by rule."""

import pytest

ATTACKS = ("ranged", "melee", "tech")


@pytest.mark.parametrize(
    ("cap", "heat", "holds"), [(6, 2, False), (6, 3, True), (5, 2, False), (5, 3, True), (0, 0, False)]
)
def test_danger_zone_starts_at_half_the_heat_cap(duel, cap, heat, holds):
    duel.do(f"set Kite heat_cap={cap} heat={heat}")
    assert ("danger-zone" in duel["Kite"]) is holds


def test_down_and_out_is_stunned_and_any_damage_kills(duel):
    duel.do("add Ida kind=pilot; damage Ida 6; roll 2")
    assert (duel["Ida"].held, duel["Ida"].evasion) == ({"down-and-out", "stunned"}, 5)
    duel.do("damage Ida 1")
    assert duel["Ida"].out


def test_a_rest_wakes_a_pilot_with_half_their_hp_rounded_up(duel):
    duel.do("add Ida kind=pilot hp=7; damage Ida 9; roll 5; do Ida rest")
    assert (duel["Ida"].hp, duel["Ida"].held) == (4, set())


def test_engaged_is_mutual_and_hinders_only_ranged_attacks(duel):
    duel.do("apply Kite engaged with=Brute")
    assert [duel.odds(f"attack Brute Kite {kind}").edge for kind in ATTACKS] == [-1, 0, 0]
    assert "Engaged" in duel.refusal("do Kite hide")
    duel.do("clear Brute engaged")
    assert "engaged" not in duel["Kite"]


def test_engaging_an_equal_or_larger_enemy_ends_the_move(duel):
    said = duel.do("set Brute size=2; apply Kite engaged with=Brute")
    assert "If Kite was moving" in said
    assert "If Brute was moving" not in said


@pytest.mark.parametrize(("kind", "hp"), [("kinetic", 4), ("energy", 4), ("explosive", 4), ("burn", 7), ("heat", 10)])
def test_exposed_doubles_three_types(duel, kind, hp):
    duel.do(f"apply Kite exposed; damage Kite 3 {kind}")
    assert (duel["Kite"].hp, duel["Kite"].heat) == (hp, 3 * (kind == "heat"))


def test_hidden_is_no_target_for_enemies_and_causes_no_engagement(duel):
    duel.do("add Moth; apply Kite hidden")
    for line in ("attack Brute Kite", "do Brute lock-on Kite", "do Brute ram Kite", "apply Brute engaged with=Kite"):
        assert "Hidden" in duel.refusal(line)
    assert duel.allows("attack Brute Kite area")
    assert duel.allows("do Moth bolster Kite")


@pytest.mark.parametrize(
    "deed",
    [
        "attack Kite Brute; choose miss",
        "damage Brute 1 from=Kite",
        "check Brute hull source=Kite; choose pass",
        "do Kite overwatch",
        "do Kite boost",
        "do Kite lose-cover",
        "do Kite lock-on Brute",
        "do Brute search Kite; roll 10; roll 10",
    ],
)
def test_hidden_ends_after(duel, deed):
    *first, last = deed.split(";")
    duel.do(";".join(["do Kite hide; do Kite move", *first]))
    assert "hidden" in duel["Kite"]
    duel.do(last)
    assert "hidden" not in duel["Kite"]


def test_a_search_fails_if_the_hider_rolls_higher(duel):
    duel.do("apply Kite hidden; do Brute search Kite; roll 10; roll 11")
    assert "hidden" in duel["Kite"]


@pytest.mark.parametrize("kind", ATTACKS)
def test_invisible_flips_a_coin_before_every_attack(duel, kind):
    duel.do(f"apply Brute invisible; attack Kite Brute {kind} damage=2")
    assert duel.odds(f"attack Kite Brute {kind}").chance == pytest.approx(13 / 20 / 2)
    duel.do(f"roll 1; attack Kite Brute {kind} damage=2; roll 2")
    assert (duel["Brute"].hp, duel.dice) == (10, [20])
    duel.do("roll 8")
    assert duel["Brute"].hp == 8


def test_the_invisible_hide_without_cover(duel):
    assert "needs cover" in duel.do("do Brute hide")
    assert "needs cover" not in duel.do("apply Kite invisible; do Kite hide; do Kite lose-cover")
    assert "hidden" in duel["Kite"]


def test_prone_helps_every_attack_and_slows(duel):
    duel.do("apply Brute prone")
    assert [duel.odds(f"attack Kite Brute {kind}").edge for kind in ATTACKS] == [1, 1, 1]
    assert duel.refusal("do Brute boost") == "Brute is Slowed, being Prone: no Boost"
    assert "difficult terrain: 2 spaces" in duel.do("do Brute move")


def test_standing_up_ends_prone_but_not_a_slow_from_elsewhere(duel):
    duel.do("apply Kite prone; apply Kite slowed; apply Kite immobilized")
    assert "Immobilized" in duel.refusal("do Kite stand-up")
    duel.do("clear Kite immobilized; do Kite stand-up")
    assert duel["Kite"].held == {"slowed"}


def test_shut_down_sheds_heat_exposed_cascade_and_tech_but_not_burn(duel):
    duel.do("set Kite burn=1; apply Kite exposed; apply Kite cascade; apply Kite shredded; do Brute lock-on Kite")
    duel.do("do Brute invade Kite; choose hit; do Kite shut-down")
    assert (duel["Kite"].heat, duel["Kite"].held) == (0, {"burn", "shredded", "shut-down", "stunned"})


def test_shut_down_is_beyond_all_tech_and_stunned_whatever_its_immunities(duel):
    duel.do("add Moth; set Kite immune=stunned; apply Kite shut-down")
    for line in ("attack Brute Kite tech", "do Moth bolster Kite", "clear Kite stunned"):
        assert "Shut Down" in duel.refusal(line)
    duel.do("do Kite boot-up")
    assert duel["Kite"].held == set()


def test_impaired_hinders_attacks_saves_and_checks(duel):
    duel.do("apply Kite impaired")
    rolls = [*(f"attack Kite Brute {kind}" for kind in ATTACKS), "check Kite hull", "check Kite systems source=Brute"]
    assert {duel.odds(roll).edge for roll in rolls} == {-1}


@pytest.mark.parametrize(
    ("condition", "barred", "allowed"),
    [
        ("immobilized", "move, boost, special-move", "skirmish, stabilize"),
        ("slowed", "boost, special-move", "move, skirmish"),
        (
            "jammed",
            "comms, skirmish, barrage, brace, overwatch, lock-on Brute, invade Brute, scan",
            "ram Brute, grapple Brute, improvised-attack Brute, boost, hide, stabilize",
        ),
        ("stunned", "overcharge, move, skirmish, protocol, brace, stabilize", "mount, dismount, eject"),
    ],
)
def test_what_a_condition_forbids(duel, condition, barred, allowed):
    duel.do(f"apply Kite {condition}")
    assert all(condition in duel.refusal(f"do Kite {action}").lower() for action in barred.split(", "))
    assert all(duel.allows(f"do Kite {action}") for action in allowed.split(", "))


def test_jammed_gets_no_help_from_tech_but_hostile_tech_works(duel):
    duel.do("add Moth; apply Kite jammed")
    assert "Jammed" in duel.refusal("do Moth bolster Kite")
    assert duel.allows("do Brute invade Kite")


def test_lock_on_is_spent_only_by_choice_and_only_by_an_enemy(duel):
    duel.do("add Thug kind=npc; do Kite lock-on Brute; attack Kite Brute; choose hit")
    assert (duel.odds("attack Kite Brute").edge, duel.odds("attack Kite Brute lock-on").edge) == (0, 1)
    assert "no Lock On to spend" in duel.refusal("attack Thug Brute lock-on")
    duel.do("attack Kite Brute lock-on; choose miss")
    assert "lock-on" not in duel["Brute"]


def test_shredded_loses_armor_and_resistance_but_not_overshield(duel):
    duel.do("set Kite armor=3 resist=energy overshield=1; apply Kite shredded; damage Kite 6 energy")
    assert duel["Kite"].hp == 5


@pytest.mark.parametrize(("evasion", "capped"), [(14, 5), (4, 4)])
def test_stunned_caps_evasion(duel, evasion, capped):
    duel.do(f"set Kite evasion={evasion}; apply Kite stunned")
    assert (duel["Kite"].evasion, duel["Kite"].e_defense) == (capped, 8)


def test_stunned_fails_hull_and_agility_outright(duel):
    duel.do("apply Kite stunned")
    chances = [duel.odds(f"check Kite {roll}").chance for roll in ("hull", "agility", "systems", "engineering")]
    assert chances == pytest.approx([0, 0, 0.55, 0.55])
