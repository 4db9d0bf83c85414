"""Classes, tiers and templates. The Fusilier has 12, 14 and 17 HP, and its rifle deals 5, 6 and 7."""

import pytest

from tablecompanion.core.packs.design_faults import design_faults
from tests.table import Table


@pytest.fixture
def table():
    return Table("lancer", "add Kite hp=30")


def test_the_game_ships_twelve_playable_classes_in_three_tiers(table):
    rules = table.session.fight[0]
    classes = {key: each for key, each in rules.designs.items() if not each.template}
    assert [len(each.tiers) for each in classes.values()] == [3] * 12
    assert list(design_faults(rules, classes)) == []


def test_a_new_tier_mid_fight_keeps_the_harm_and_the_gm_s_own_edits(table):
    table.do("fetch Fusilier; start; damage Fusilier 5 kinetic ap; set Fusilier speed=9; set Fusilier tier=3")
    npc = table["Fusilier"]
    assert (npc.hp_max, npc.hp, npc.speed) == (17, 17 - 5, 9)
    table.do('use Fusilier "Long Fusil" Kite; roll 10,1')
    assert table["Kite"].hp == 30 - 7


def test_templates_add_up_and_come_off_again(table):
    table.do("fetch Fusilier template=elite,veteran")
    assert (table["Fusilier"].structure, table["Fusilier"].stress, table["Fusilier"].activations) == (3, 3, 2)
    table.do("set Fusilier template=grunt")
    assert (table["Fusilier"].hp_max, table["Fusilier"].structure, table["Fusilier"].activations) == (1, 1, 1)
    table.do("set Fusilier template=none")
    assert (table["Fusilier"].hp, table["Fusilier"].grunt) == (12, 0)


def test_losing_a_template_never_destroys_an_npc(table):
    table.do("fetch Fusilier template=elite; set Fusilier structure=1; set Fusilier template=none")
    assert (table["Fusilier"].structure, table["Fusilier"].out) == (1, False)


@pytest.mark.parametrize(("players", "turns"), [(4, 2), (5, 3)])
def test_an_ultra_facing_five_has_three_turns(players, turns):
    table = Table("lancer", f"add Kite count={players}; fetch Tusker template=ultra; start")
    assert table["Tusker"].activations == turns


def test_an_npc_that_becomes_an_ultra_mid_fight_counts_its_foes_then():
    table = Table("lancer", "add Kite count=5; fetch Tusker; start; set Tusker template=ultra")
    assert table["Tusker"].activations == 3


def test_an_optional_feature_comes_and_goes(table):
    table.do('fetch Fusilier; set Fusilier features="Spike Bayonet"')
    assert table.allows('use Fusilier "Spike Bayonet" Kite')
    table.do("set Fusilier features=none")
    assert not table.allows('use Fusilier "Spike Bayonet" Kite')


def test_a_library_entry_keeps_its_recipe_and_can_be_built_again(table):
    table.do("fetch Fusilier template=elite name=Guard; keep Guard library; remove Guard; fetch Guard tier=2")
    assert (table["Guard"].hp, table["Guard"].structure) == (14, 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set Fusilier template=elit3", "elite"),
        ("set Kite template=elite", "Mech"),
        ("fetch Fusilier tier=4", "tier"),
        ("set Fusilier template=grunt,elite", "do not go together"),
        ("set Fusilier features=Wings", "Wings"),
    ],
)
def test_what_cannot_be_built_is_refused_with_its_cause(table, line, cause):
    table.do("fetch Fusilier")
    assert cause.lower() in table.refusal(line).lower()


def test_a_built_npc_can_be_changed_again_after_the_campaign_is_reopened(tmp_path):
    table = Table("lancer", "fetch Fusilier template=veteran; objective holdout", path=tmp_path / "a.tcamp")
    table.session.close()
    table = Table(path=tmp_path / "a.tcamp")
    table.do("set Fusilier template=none tier=2")
    assert (table["Fusilier"].hp, table["Fusilier"].structure, table.encounter.mission.score) == (14, 1, {"players": 4})
