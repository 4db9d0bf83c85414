"""The creatures that come with 5E. Expected figures are those of the SRD 5.2."""

import pytest

from tablecompanion.core.base.dice import parse_amount
from tests.table import SHELF, Table

HIT_DIE = {"Tiny": 4, "Small": 6, "Medium": 8, "Large": 10, "Huge": 12, "Gargantuan": 20}
SCORES = ("str", "dex", "con", "int", "wis", "cha")


@pytest.fixture(scope="module")
def creatures():
    return SHELF.creatures("dnd5e")


def facing(creature):
    """The creature, called Foe, has the first turn against Wren."""
    return Table(
        "dnd5e",
        f'add Wren hp=200 ac=14 initiative=1; fetch "{creature}" name=Foe; set Foe initiative=20; start',
    )


def test_all_of_the_srd_is_there_and_can_be_filtered(creatures):
    assert len({each.name for each in creatures.values()}) == 331
    for each in creatures.values():
        assert (each.kind, each.source) == ("npc", "SRD 5.2")
        assert each.role.startswith(each.filters["Size"])
        assert each.filters["Type"].lower() in each.role


def test_hit_points_follow_from_size_and_constitution(creatures):
    for each in creatures.values():
        values = each.at(1).values
        dice = parse_amount(values["hit_dice"])
        (pool,) = dice.pools
        assert pool.sides == HIT_DIE[each.filters["Size"]], each.name
        assert dice.flat == pool.count * ((values["con"] - 10) // 2), each.name
        assert values["hp"] == max(1, pool.count * (pool.sides + 1) // 2 + dice.flat), each.name


def test_a_save_of_its_own_adds_the_proficiency_bonus(creatures):
    for each in creatures.values():
        values = each.at(1).values
        proficiency = max(2, 2 + (int(values["cr"]) - 1) // 4)
        for score in (score for score in SCORES if f"{score}_save" in values):
            assert values[f"{score}_save"] == (values[score] - 10) // 2 + proficiency, (each.name, score)


def test_abilities_are_whole(creatures):
    for each in creatures.values():
        abilities = [ability for part in each.at(1).parts for ability in part.abilities]
        assert len({ability.name for ability in abilities}) == len(abilities), each.name
        assert any(ability.cost == "legendary" for ability in abilities) == ("legendary" in each.at(1).values)
        for ability in (ability for ability in abilities if ability.roll):
            assert ability.reach, (each.name, ability.name)
            assert ability.against if ability.roll.endswith("-save") else ability.damage or ability.riders


def test_a_goblin_adds_a_d4_only_with_advantage():
    table = facing("Goblin Warrior")
    table.do("use Foe Scimitar Wren; roll 10; roll 3")
    assert table["Wren"].hp == 195
    table.do('use Foe Scimitar Wren extra="Hit with Advantage"; roll 10; roll 3; roll 4')
    assert table["Wren"].hp == 186


def test_a_breath_is_halved_by_a_save_and_must_recharge():
    table = facing("Adult Red Dragon")
    table.do('use Foe "Fire Breath" Wren; roll total=21')
    assert table.dice == [6] * 17
    table.do("roll total=59")
    assert table["Wren"].hp == 171
    assert "recharged" in table.refusal('use Foe "Fire Breath" Wren')


def test_multiattack_takes_one_action_and_a_legendary_attack_one_use():
    table = facing("Adult Red Dragon")
    table.do("use Foe Rend Wren; choose miss;" * 3)
    assert table["Foe"].combatant.spent == {"action": 1}
    assert table["Foe"].combatant.attacks_paid == 0
    table.do("next; use Foe Pounce Wren; roll 10; roll 5; roll total=4")
    assert table["Wren"].hp == 200 - (5 + 8) - 4
    assert table["Foe"].combatant.spent["legendary"] == 1


def test_a_ghouls_paralysis_allows_a_save_and_ends_with_the_victims_turn():
    table = facing("Ghoul")
    table.do("use Foe Claw Wren; choose hit; roll 1; roll total=10")
    assert "paralyzed" not in table["Wren"]
    table.do("use Foe Claw Wren; choose hit; roll 1; roll total=9; next")
    assert "paralyzed" in table["Wren"]
    table.do("next")
    assert "paralyzed" not in table["Wren"]


def test_a_crocodile_restrains_for_as_long_as_it_grapples():
    table = facing("Crocodile")
    table.do("use Foe Bite Wren; choose hit; roll 1")
    assert {"grappled", "restrained"} <= table["Wren"].held
    assert "escape DC 12" in [mark.note for mark in table["Wren"].combatant.marks]
    table.do("clear Wren grappled")
    assert not table["Wren"].held


def test_a_charge_adds_damage_and_knocks_prone():
    table = facing("Boar")
    table.do("use Foe Gore Wren extra=Charge; choose hit; roll 2; roll 5")
    assert table["Wren"].hp == 192
    assert "prone" in table["Wren"]


def test_two_reactions_share_their_three_uses():
    table = facing("Mage")
    table.do('use Foe "Protective Magic, Counterspell" Wren; choose pass;' * 2 + 'use Foe "Protective Magic, Shield"')
    assert table["Foe"].ac == 20
    assert not table.allows('use Foe "Protective Magic, Counterspell" Wren')


@pytest.mark.parametrize(
    ("creature", "kind", "lost"),
    [("Skeleton", "bludgeoning", 8), ("Skeleton", "poison", 0), ("Swarm of Rats", "slashing", 2)],
)
def test_defences(creature, kind, lost):
    table = facing(creature)
    table.do(f"damage Foe 4 {kind}")
    assert table["Foe"].hp_max - table["Foe"].hp == lost


def test_an_oni_regenerates():
    table = facing("Oni")
    table.do("damage Foe 25; next; next")
    assert table["Foe"].hp == 119 - 25 + 10


def test_a_fallen_zombie_is_owed_its_save_unless_the_damage_was_radiant():
    assert "Con save of 25" in facing("Zombie").do("damage Foe 20 slashing")
    assert "Con save" not in facing("Zombie").do("damage Foe 20 radiant")


def test_a_magmin_bursts_as_it_dies():
    table = facing("Magmin")
    assert "Death Burst" in table.do("damage Foe 50 cold")
    table.do('use Foe "Death Burst" Wren force; roll total=10; roll total=7')
    assert table["Wren"].hp == 193
