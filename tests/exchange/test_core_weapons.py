"""The core book's weapons on an imported mech. Kite has no Grit, and the Ogre has Evasion 10 and E-Defense 6."""

import pytest

from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.derived.abilities import extras_for, uses_left
from tablecompanion.core.model.commands import Answer
from tablecompanion.exchange.compcon import core_book
from tests.exchange.samples import PLAYED

WEAPONS = [key for key, item in core_book.items().items() if key.startswith("mw_") and "no_attack" not in item.tags]


def taken(table):
    return 60 - table["Ogre"].hp


def left(table, name):
    (deed,) = (each for each in table["Kite"].combatant.attacks if each.name == name)
    return uses_left(table["Kite"].combatant, deed)


def answer_all_with_high_rolls(table):
    """A d20 shows 15 and the dice beside it 1. Any other die shows its highest face."""
    while table.encounter.prompts:
        prompt = table.encounter.prompts[0]
        if 20 in prompt.sides:
            reply = table.session.dispatch(Answer(prompt.id, faces=(15, *[1] * (len(prompt.sides) - 1))))
        elif prompt.sides:
            reply = table.session.dispatch(Answer(prompt.id, faces=tuple(prompt.sides)))
        else:
            reply = table.session.dispatch(Answer(prompt.id, choice=prompt.outcomes[0].id))
        assert reply.ok, reply.says


@pytest.mark.parametrize("key", WEAPONS)
def test_every_profile_of_every_weapon_fires_and_deals_what_its_dice_say(flying, key):
    weapon = core_book.items()[key]
    for profile in weapon.profiles or (weapon,):
        table = flying([key])
        name = f"{weapon.name}, {profile.name}" if weapon.profiles else weapon.name
        table.do(f'use Kite "{name[:60]}" Ogre' + ("" if profile.damage or not profile.variable else " damage=4"))
        answer_all_with_high_rolls(table)
        words = profile.damage.replace("{grit}", "0").split() or ["4" if profile.variable else "0", "kinetic"]
        most = {"hp": 0, "heat": 0}
        for amount, kind in zip(words[::2], words[1::2], strict=True):
            most["heat" if kind == "heat" else "hp"] += parse_amount(amount).bounds[1]
        assert (taken(table), table["Ogre"].heat) == (most["hp"], most["heat"]), name


def test_the_core_book_has_all_its_weapons_and_frames():
    kinds = [key.partition("_")[0] for key in core_book.items()]
    counts = {"mw": 85, "ms": 124, "mf": 29, "wm": 8, "cb": 30, "t": 29, "pg": 37}
    assert {kind: kinds.count(kind) for kind in counts} == counts


@pytest.mark.parametrize(
    ("key", "name", "rolls", "dealt"),
    [
        ("mw_autopod", "Autopod", "", 3),
        ("mw_vorpal_gun", "Vorpal Gun", "roll 12; roll 3,4", 7),
        ("mw_autogun", "Autogun", "roll 12", 3),
        ("mw_gravity_gun", "Gravity Gun", "roll 2; roll 4", 4),
    ],
)
def test_the_weapons_that_make_no_plain_attack_fire_in_their_own_way(flying, key, name, rolls, dealt):
    table = flying([key])
    table.do(f'use Kite "{name}" Ogre; {rolls}')
    assert taken(table) == dealt


def test_accurate_adds_a_d6_and_inaccurate_takes_one_away(flying):
    table = flying(["mw_vijaya_rockets"], ["mw_heavy_machine_gun"])
    table.do('use Kite "Vijaya Rockets" Ogre; roll 8,2; roll 3')
    assert taken(table) == 3
    table.do('use Kite "Heavy Machine Gun" Ogre; roll 11,2')
    assert (taken(table), table.prompts) == (3, [])


def test_ap_ignores_armor(flying):
    table = flying(["mw_thermal_rifle"], ["mw_shotgun"])
    table.do('set Ogre armor=2; use Kite "Thermal Rifle" Ogre; roll 12; roll 1; use Kite Shotgun Ogre; roll 12; roll 3')
    assert taken(table) == (1 + 2) + (3 - 2)


def test_smart_is_against_e_defense(flying):
    table = flying(["mw_nexus_hunter_killer"])
    table.do("use Kite Nexus Ogre; roll 6; roll 4")
    assert taken(table) == 4


def test_seeking_ignores_cover(flying):
    table = flying(["mw_swarm_hive_nanites"], ["mw_shotgun"])
    table.do("apply Ogre hard-cover; use Kite Shotgun Ogre")
    assert table.dice == [20, 6, 6]
    table.do("undo; use Kite Swarm Ogre")
    assert table.dice == [20]


def test_reliable_deals_its_least_on_a_miss_and_on_a_low_roll(flying):
    table = flying(["mw_assault_rifle"])
    table.do('use Kite "Assault Rifle" Ogre; roll 2')
    assert taken(table) == 2
    table.do('use Kite "Assault Rifle" Ogre; roll 12; roll 1')
    assert taken(table) == 2 + 2


def test_each_copy_of_a_loading_weapon_fires_once_until_it_is_reloaded(flying):
    table = flying(["mw_hand_cannon", "mw_hand_cannon"])
    table.do('use Kite "Hand Cannon 1" Ogre; roll 2')
    assert "reload" in table.refusal('use Kite "Hand Cannon 1" Ogre').lower()
    assert table.allows('use Kite "Hand Cannon 2" Ogre')
    table.do("do Kite stabilize cool reload")
    assert table.allows('use Kite "Hand Cannon 1" Ogre')


def test_limited_gains_half_of_engineering_and_is_refilled_by_a_full_repair_only(flying):
    table = flying(["mw_daisy_cutter"], mechSkills=[0, 0, 0, 3])
    table.do('use Kite "Daisy Cutter" Ogre; roll 2;' * (2 + 1))
    assert not table.allows('use Kite "Daisy Cutter" Ogre')
    table.do("do Kite rest")
    assert left(table, "Daisy Cutter") == 0
    table.do("do Kite full-repair")
    assert left(table, "Daisy Cutter") == 3


def test_ammo_feeds_add_two_uses_and_the_sheet_says_how_many_are_left(flying):
    table = flying([{"id": "mw_daisy_cutter", "uses": 1}], core_bonuses=["cb_integrated_ammo_feeds"], mech=PLAYED)
    assert left(table, "Daisy Cutter") == 1
    table.do("do Kite full-repair")
    assert left(table, "Daisy Cutter") == 2 + 2


def test_heat_self_is_taken_on_a_miss_too_and_once_for_many_targets(flying):
    table = flying(["mw_thermal_lance"])
    table.do('add Imp kind=npc; use Kite "Thermal Lance" Ogre,Imp; roll 2; roll 2')
    assert table["Kite"].heat == 2


def test_overkill_rolls_each_1_again_for_a_heat(flying):
    table = flying(["mw_segment_knife"])
    table.do('use Kite "Segment Knife" Ogre; roll 12; roll 1; roll 1; roll 3')
    assert (taken(table), table["Kite"].heat) == (3 + 1, 2)


def test_variable_damage_takes_the_type_that_is_picked(flying):
    table = flying(["mw_ghoul_nexus"])
    table.do('set Ogre resist=energy; use Kite "Ghoul Nexus" Ogre type=energy; roll 12; roll 2')
    assert taken(table) == (2 + 2) / 2
    table.do('use Kite "Ghoul Nexus" Ogre type=explosive; roll 12; roll 2')
    assert taken(table) == 2 + 4
    assert not table.allows('use Kite "Ghoul Nexus" Ogre type=burn')


def test_a_condition_follows_a_hit_and_a_failed_save(flying):
    table = flying(["mw_impaler_nailgun"])
    table.do('use Kite "Impaler Nailgun" Ogre; roll 12')
    while table.prompts:
        table.do("roll 2")
    assert (taken(table), table["Ogre"].held) == (2 + 1, {"immobilized"})


def test_a_condition_for_a_critical_hit_follows_no_plain_hit(flying):
    table = flying(["mw_chain_axe"])
    table.do('start; next Kite; use Kite "Chain Axe" Ogre; roll 19; roll 3')
    assert "shredded" not in table["Ogre"]
    table.do('use Kite "Chain Axe" Ogre; roll 20; roll 3,4')
    assert "shredded" in table["Ogre"]


def test_an_auxiliary_weapon_follows_its_mount_for_free_and_a_superheavy_takes_the_whole_turn(flying):
    table = flying(["mw_shotgun", "mw_pistol"], ["mw_cyclone_pulse_rifle"], ["mw_mortar"])
    table.do("start; next Kite; use Kite Shotgun Ogre; roll 2")
    after_one = table["Kite"].combatant.spent
    table.do("use Kite Pistol Ogre; roll 2")
    assert table["Kite"].combatant.spent == after_one
    assert "That takes 2 quick actions, with only 1 left for Kite" in table.do("use Kite Cyclone Ogre")


def test_a_mod_and_a_mount_s_bonus_reach_only_their_own_weapon(flying):
    mount = {
        "mount_type": "Main",
        "slots": [{"weapon": {"id": "mw_shotgun", "mod": {"id": "wm_nanocomposite_adaptation"}}}],
        "bonus_effects": ["cb_auto_stabilizing_hardpoints"],
    }
    table = flying(mount, ["mw_assault_rifle"], core_bonuses=["cb_auto_stabilizing_hardpoints"])
    table.do("use Kite Shotgun Ogre; roll 4,2; roll 5")
    assert taken(table) == 5
    table.do('use Kite "Assault Rifle" Ogre')
    assert table.dice == [20]


def test_a_mod_s_bonus_damage_spends_its_own_use(flying):
    table = flying([{"id": "mw_tactical_melee_weapon", "mod": {"id": "wm_thermal_charge"}}], ["mw_shotgun"])
    table.do('use Kite "Tactical Melee Weapon" Ogre extra="Thermal Charge"; roll 12; roll 3; roll 4')
    assert (taken(table), left(table, "Thermal Charge")) == (3 + 2 + 4, 3 - 1)
    assert not table.allows('use Kite Shotgun Ogre extra="Thermal Charge"')


def test_a_weapon_that_the_sheet_has_as_destroyed_does_not_fire_until_it_is_repaired(flying):
    table = flying([{"id": "mw_shotgun", "destroyed": True}], mech=PLAYED)
    assert "destroyed" in table.refusal("use Kite Shotgun Ogre")
    table.do("do Kite rest repair-mounts=1")
    assert (table.allows("use Kite Shotgun Ogre"), table["Kite"].repairs) == (True, 5 - 1)


def test_system_trauma_takes_every_weapon_on_the_mount_that_the_owner_picks(flying):
    table = flying(["mw_pistol", "mw_tactical_knife"], ["mw_shotgun"], systems=["ms_personalizations"])
    table.do("damage Kite 12 kinetic; roll 3; roll 2")
    assert table.prompts == ["Which mount is destroyed?"]
    table.do('choose "Main mount 1"')
    firing = [table.allows(f'use Kite "{name}" Ogre') for name in ("Pistol", "Tactical Knife", "Shotgun")]
    assert firing == [False, False, True]
    table.do("do Kite rest repair-mounts=1; choose Pistol")
    assert [table.allows(f'use Kite "{name}" Ogre') for name in ("Pistol", "Tactical Knife")] == [True, False]


def test_system_trauma_passes_over_spent_gear_and_takes_the_other_kind(flying):
    table = flying(["mw_shotgun"], systems=[{"id": "ms_turret_drones", "uses": 0}], mech=PLAYED)
    table.do("damage Kite 10 kinetic; roll 3; roll 6")
    assert (table.allows("use Kite Shotgun Ogre"), "system-destroyed" in table["Kite"]) == (False, False)


def test_a_pilot_climbs_out_with_their_own_weapons_and_a_blade_is_melee(flying):
    table = flying(loadout={"weapons": [{"id": "pg_medium_a_c"}], "armor": [{"id": "pg_light_hardsuit"}]})
    table.do("do Kite dismount")
    (pilot,) = (each for each in table.encounter.combatants if each.kind == "pilot")
    assert [(each.roll, each.damage) for each in pilot.attacks] == [("melee", "2 kinetic")]
    assert pilot.values["hp_max"] == 6 + 3


def test_a_free_auxiliary_attack_deals_no_bonus_damage(flying):
    table = flying(["mw_pistol", "mw_pistol"], talents=[{"id": "t_gunslinger", "rank": 3}])
    table.do('start; next Kite; use Kite "Pistol 1" Ogre; roll 2')
    assert not table.allows('use Kite "Pistol 2" Ogre extra="I Kill With My Heart"')
    table.do('use Kite "Pistol 2" Ogre; roll 12')
    assert extras_for(table["Kite"].sheet, table.encounter.uses[0].ability) == []


def test_an_extra_can_make_the_whole_hit_ap(flying):
    table = flying(["mw_pistol"], talents=[{"id": "t_gunslinger", "rank": 3}])
    table.do('set Ogre armor=2; use Kite Pistol Ogre extra="I Kill With My Heart"; roll 12; roll 2; roll 3,4')
    assert taken(table) == 2 + 7


def test_an_extra_can_need_the_danger_zone_and_change_the_hit_s_type(flying):
    table = flying(["mw_shotgun"], talents=[{"id": "t_nuclear_cavalier", "rank": 2}])
    line = 'use Kite Shotgun Ogre extra="Fusion Hemorrhage"'
    assert "Danger Zone" in table.refusal(line)
    table.do(f"set Kite heat=3; set Ogre resist=kinetic; {line}; roll 12; roll 4; roll 2")
    assert taken(table) == 4 + 2


def test_a_prototype_weapon_rolls_its_uses_at_a_full_repair(flying):
    table = flying([{"id": "mw_prototype_1", "uses": 1, "maxUseOverride": 4}], mechSkills=[0, 0, 0, 2], mech=PLAYED)
    table.do("do Kite full-repair; roll 5")
    assert left(table, "Prototype Weapon I") == 5 + 2 + 1
