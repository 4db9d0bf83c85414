"""5E's ready-made spells and weapons. Every expected figure is from SRD 5.2."""

import pytest

from tests.table import SHELF, Table

READY = SHELF.ready_made("dnd5e")
CAST = """add Wren hp=40 ac=12 initiative=20; add Osk hp=40 ac=15 initiative=15;
    add Orc kind=npc hp=200 ac=13 initiative=10; start"""


def knowing(*keys, level=1):
    table = Table("dnd5e", CAST)
    for key in keys:
        table.do(f'learn Wren "{READY[key].ability.name}" dc=15 bonus=5 modifier=3 level={level}')
    return table


def test_every_entry_can_be_learned_at_each_of_its_levels():
    table = Table("dnd5e", "add Wren")
    for entry in READY.values():
        for level, ability in ({0: entry.ability} | entry.at_level).items():
            assert (ability.against, ability.bonus) == (None, 0), ability.name
            assert table.allows(f'learn Wren "{ability.name}" dc=15 bonus=5 modifier=-1 level={level}'), ability.name


@pytest.mark.parametrize("key", READY)
def test_every_entry_can_be_used_and_does_something(key):
    table, ability = knowing(key), READY[key].ability
    if ability.adds_to:
        table.do("weapon Wren Sword melee; apply Wren concentrating")
        table.do(f'use Wren Sword Orc extra="{ability.name}"; choose hit')
    elif key == "spare-the-dying":
        table.do(f'damage Osk 40; use Wren "{ability.name}" Osk')
    else:
        table.do("set Orc hp=150; apply Orc poisoned" if key == "lesser-restoration" else "set Orc hp=150")
        table.do(f'use Wren "{ability.name}" {"" if ability.targets == "self" else "Orc"}')
        if ability.roll:
            table.do("choose fail" if ability.roll.endswith("save") else "choose hit")
    while table.prompts:
        prompt = table.encounter.prompts[0]
        table.do(f"choose {prompt.outcomes[0].id}" if prompt.kind == "choice" else "roll")
    assert not table.encounter.uses
    given = {each.effect.condition for each in ability.riders if hasattr(each.effect, "condition")}
    assert given <= table["Orc"].held | table["Osk"].held | table["Wren"].held
    assert not ability.damage or table["Orc"].hp < (200 if ability.adds_to else 150)
    assert not ability.heals or table["Orc"].hp > 150
    assert not ability.concentration or "concentrating" in table["Wren"]


@pytest.mark.parametrize(
    ("key", "level", "field", "expected"),
    [
        ("fire-bolt", 11, "damage", "3d10 fire"),
        ("eldritch-blast", 17, "attacks", 4),
        ("cure-wounds", 3, "heals", "6d8+{modifier}"),
        ("magic-missile", 3, "damage", "5d4+5 force"),
        ("scorching-ray", 4, "attacks", 5),
        ("hold-person", 3, "targets", "several"),
        ("ice-storm", 5, "damage", "3d10 bludgeoning 4d6 cold"),
        ("flame-strike", 7, "damage", "7d6 fire 7d6 radiant"),
        ("disintegrate", 7, "damage", "13d6+40 force"),
        ("heal", 9, "heals", "100"),
    ],
)
def test_a_spell_grows_with_its_level(key, level, field, expected):
    assert getattr(READY[key].at_level[level], field) == expected


def test_spells_leave_the_common_tokens_alone():
    assert not any(each.tray for each in SHELF.pack("dnd5e").conditions.values() if "spell" in each.tags)


def test_fireball_is_halved_by_a_save():
    table = knowing("fireball")
    table.do("use Wren Fireball Osk,Orc; roll 15; roll 14")
    assert list(table.dice) == [6] * 8
    table.do("roll total=29")
    assert (table["Osk"].hp, table["Orc"].hp) == (40 - 14, 200 - 29)


def test_a_greatsword_doubles_its_dice_and_not_its_modifier():
    table = knowing("greatsword")
    table.do("use Wren Greatsword Orc; roll 20; roll 1 2 3 4")
    assert table["Orc"].hp == 200 - 13


def test_scorching_ray_is_three_attacks_for_one_action():
    table = knowing("scorching-ray")
    said = table.do('use Wren "Scorching Ray" Orc; roll 8; roll 3 4;' * 3)
    assert (table["Orc"].hp, "No action left" in said) == (200 - 21, False)
    assert "No action left" in table.do('use Wren "Scorching Ray" Orc')


def test_hold_person_ends_on_a_repeated_save():
    table = knowing("hold-person")
    table.do('use Wren "Hold Person" Orc; roll 14; next; next; next; roll 14')
    assert "paralyzed" in table["Orc"]
    table.do("next; next; next; roll 15")
    assert "paralyzed" not in table["Orc"]


def test_bless_and_bane_add_a_die_and_share_one_concentration():
    table = knowing("bless", "bane")
    table.do("use Wren Bless Wren,Osk")
    assert table.odds("attack Osk Orc melee").chance == pytest.approx((8 + 2.5) / 20)
    table.do("use Wren Bane Orc; choose fail")
    assert "blessed" not in table["Osk"]
    assert table.odds("attack Orc Wren melee").chance == pytest.approx((9 - 2.5) / 20)


def test_haste_ends_in_a_lost_turn():
    table = knowing("haste")
    table.do("use Wren Haste Osk")
    assert (table["Osk"].ac, table["Osk"].speed, table.odds("check Osk dex-save").edge) == (17, 60, 1)
    table.do("clear Wren concentrating; next")
    assert (table["Osk"].ac, table["Osk"].speed, "incapacitated" in table["Osk"]) == (15, 0, True)
    table.do("next")
    assert not table["Osk"].held


def test_slow_takes_speed_armor_and_reactions():
    table = knowing("slow")
    table.do("use Wren Slow Orc; choose fail")
    assert (table["Orc"].ac, table["Orc"].speed, table.odds("check Orc dex-save").bonus) == (11, 15, -2)
    assert "Slowed" in table.refusal("do Orc opportunity-attack")


def test_shield_cancels_the_hit_and_lasts_until_the_casters_turn():
    table = knowing("shield")
    said = table.do("weapon Orc Axe melee damage=9; next; next; use Orc Axe Wren; roll 13; use Wren Shield after")
    assert "It now does nothing to Wren, thanks to Shield" in said
    assert (table["Wren"].hp, table["Wren"].ac) == (40, 17)
    table.do("next")
    assert table["Wren"].ac == 12


def test_guiding_bolt_helps_one_attack_up_to_the_end_of_the_casters_next_turn():
    table = knowing("guiding-bolt")
    table.do('use Wren "Guiding Bolt" Orc; choose hit; roll; next; next; next')
    assert table.odds("attack Wren Orc melee").edge == 1
    table.do("attack Wren Orc melee; choose miss")
    assert table.odds("attack Wren Orc melee").edge == 0


def test_vicious_mockery_spoils_one_attack():
    table = knowing("vicious-mockery")
    table.do('use Wren "Vicious Mockery" Orc; choose fail; roll; next; next')
    assert table.odds("attack Orc Osk melee").edge == -1
    table.do("attack Orc Osk melee; choose miss")
    assert table.odds("attack Orc Osk melee").edge == 0


def test_hex_adds_its_die_to_a_hit():
    table = knowing("hex", "hex-damage", "eldritch-blast")
    table.do('use Wren Hex Orc; use Wren "Eldritch Blast" Orc extra="Hex Damage"; roll 10; roll 10; roll 6')
    assert table["Orc"].hp == 200 - 16


def test_divine_smite_takes_the_bonus_action():
    table = knowing("divine-smite", "longsword")
    table.do('use Wren Longsword Orc extra="Divine Smite"; roll 10; roll 4; roll 8 8')
    assert (table["Orc"].hp, table["Wren"].combatant.spent) == (200 - 23, {"action": 1, "bonus": 1})


def test_sleep_takes_two_failures_and_damage_ends_it():
    table = knowing("sleep")
    table.do("use Wren Sleep Orc; choose fail")
    assert table["Orc"].held == {"drowsy", "incapacitated"}
    table.do("next; next; next; choose Fail; next; next; next")
    assert ("unconscious" in table["Orc"], table.prompts) == (True, [])
    table.do("damage Orc 1")
    assert table["Orc"].held == {"prone"}


def test_hypnotic_pattern_spares_those_who_cannot_be_charmed_and_damage_ends_it():
    table = knowing("hypnotic-pattern")
    table.do('set Osk immune=charmed; use Wren "Hypnotic Pattern" Osk,Orc; choose fail; choose fail')
    assert (table["Osk"].held, table["Orc"].held) == (set(), {"entranced", "charmed", "incapacitated"})
    table.do("damage Orc 1")
    assert not table["Orc"].held


def test_invisibility_survives_its_own_casting_and_ends_with_the_next():
    table = knowing("invisibility", "misty-step")
    table.do("use Wren Invisibility Wren")
    assert "invisible" in table["Wren"]
    table.do('use Wren "Misty Step"')
    assert "invisible" not in table["Wren"]


def test_acid_arrow_burns_once_more():
    table = knowing("acid-arrow", level=3)
    table.do('use Wren "Acid Arrow" Orc; choose hit; roll 1 1 1 1 1; next; next; next; roll 4 4 4')
    assert (table["Orc"].hp, table["Orc"].held) == (200 - 17, set())


def test_aid_raises_both_numbers_for_a_time():
    table = knowing("aid", level=3)
    table.do("use Wren Aid Osk")
    assert (table["Osk"].hp, table["Osk"].hp_max) == (50, 50)
    table.do("clear Osk aided")
    assert (table["Osk"].hp, table["Osk"].hp_max) == (40, 40)


def test_false_life_gives_the_total_that_was_picked():
    table = knowing("false-life", level=2)
    table.do('use Wren "False Life"; choose 17')
    assert table["Wren"].temp_hp == 17


def test_disintegrate_leaves_no_death_saves():
    table = knowing("disintegrate")
    table.do("use Wren Disintegrate Osk,Orc force; choose fail; choose fail; roll total=50")
    assert (bool(table["Osk"].out), bool(table["Orc"].out)) == (True, False)
