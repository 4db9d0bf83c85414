"""Mneme's ready-made opponents and weapons."""

import pytest

from tests.table import SHELF, Table

RACK = SHELF.ready_made("mneme")
OPPONENTS = Table("mneme").session.rules_of("mneme").designs


def facing(name):
    return Table("mneme", f'add Vale upp=777777 weapon=1d6+1 initiative=20; fetch "{name}" name=Foe; start')


def armed_with(key):
    table = facing("Thug")
    table.do(f'learn Vale "{RACK[key].ability.name}"')
    return table


@pytest.mark.parametrize("key", OPPONENTS)
def test_an_opponent_can_use_all_that_it_has_and_its_attacks_hurt(key):
    design = OPPONENTS[key]
    assert (design.filters.keys(), bool(design.role), bool(design.text)) == ({"Type", "Threat"}, True, True)
    for ability in (each for part in design.at(1).parts for each in part.abilities):
        table = facing(design.name)
        table.do(f'use Foe "{ability.name}" Vale')
        if ability.roll:
            table.do("roll 1 1; roll rest")
            assert table["Vale"].harm > 0
        assert not table.encounter.uses


@pytest.mark.parametrize("key", OPPONENTS)
def test_an_opponent_answers_a_failed_attack_with_its_first_weapon(key):
    foe = facing(OPPONENTS[key].name)["Foe"]
    assert foe.combatant.attacks[0].damage == f"{foe.weapon} {foe.weapon_type}"


@pytest.mark.parametrize("key", RACK)
def test_every_weapon_deals_its_damage(key):
    table = armed_with(key)
    table.do(f'set Foe armor=0; use Vale "{RACK[key].ability.name}" Foe; roll 6 6; roll rest')
    assert (table["Foe"].harm > 0, table.encounter.uses) == (True, ())


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        ("Unarmed", "1d2"),
        ("Dagger", "2d3-1"),
        ("Broadsword", "3d3-2"),
        ("10 mm Pistol", "1d6+1"),
        ("5 mm Assault Rifle", "3d6-2"),
        ("Hand Grenade", "7d3"),
    ],
)
def test_the_weapons_of_the_rules_keep_their_dice(name, dice):
    assert [each.ability.damage.split()[0] for each in RACK.values() if each.ability.name == name] == [dice]


def test_a_marine_is_faced_at_8_plus_its_competence_and_its_vest_counts_against_each_roll():
    table = facing("Marine")
    assert (table["Foe"].hp_max, table.odds("attack Vale Foe ranged").against) == (9 + 9 + 8, 8 + 2)
    table.do("attack Vale Foe ranged; roll 6 5; roll 7,5")
    assert table["Foe"].damage == (7 - 3) + (5 - 3)


def test_a_stunner_stuns_on_a_failed_end_roll():
    table = armed_with("stunner")
    table.do("set Foe competence=0; use Vale Stunner Foe; roll 4 4; roll 2; roll 3 4")
    assert (table["Foe"].exhaustion, "stunned" in table["Foe"]) == (2, True)
