"""What 5E's creatures do about a roll: Shield, Parry, Legendary Resistance, and extras that depend on Advantage."""

import pytest

from tests.exchange import stat_block_samples as samples
from tests.table import Table

WREN = "add Wren hp=90 ac=10 initiative=30; ability Wren Jab attack=melee bonus=9 damage=7 type=piercing"


@pytest.mark.parametrize(
    ("answer", "lost"), [("roll 10", 0), ("roll 11", 7), ("roll 19", 7), ("roll 20", 7), ("choose hit", 0)]
)
def test_shield_undoes_only_a_hit_that_would_now_miss(open_window, answer, lost):
    gm = open_window(f"new dnd5e; {WREN}; fetch Mage")
    assert gm["Mage"].ac == 15
    gm.do(f"use Wren Jab Mage; {answer}")
    gm.click(gm.view.board.viewport(), gm.overlays("Mage")["Shield"])
    assert (gm["Mage"].hp_max - gm["Mage"].hp, gm["Mage"].ac) == (lost, 20)


@pytest.mark.parametrize(("die", "lost"), [(10, 0), (11, 7)])
def test_parry_adds_its_own_number(die, lost):
    table = Table("dnd5e", f"{WREN}; fetch Knight; use Wren Jab Knight; roll {die}")  # AC 18, and 2 for the Parry.
    said = table.do("use Knight Parry after")
    assert (table["Knight"].hp_max - table["Knight"].hp, "still hits" in said) == (lost, bool(lost))


def test_a_natural_20_hits_whatever_the_ac():
    table = Table("dnd5e", "add Wren; ability Wren Jab attack=melee bonus=-3 damage=7; fetch Mage")
    table.do('use Wren Jab Mage; roll 20; use Mage "Protective Magic, Shield" after')
    assert table["Mage"].hp == table["Mage"].hp_max - 7


def test_shield_is_not_offered_against_a_save(open_window):
    gm = open_window("new dnd5e; add Wren; fetch Mage; ability Wren Burst save=dex-save dc=15 damage=9")
    gm.do("use Wren Burst Mage; roll 2")
    assert "Shield" not in gm.overlays("Mage")


@pytest.mark.parametrize(("answer", "held", "left"), [("Make it a pass", False, [2]), ("Let it fail", True, [])])
def test_legendary_resistance_is_offered_after_a_save_with_no_damage(open_window, answer, held, left):
    gm = open_window(f'new dnd5e; {WREN}; fetch "Adult Red Dragon"; learn Wren "Hold Monster" dc=17; start rolled')
    gm.press("Hold Monster")
    gm.target("Adult Red Dragon")
    gm.enter("2")
    assert "paralyzed" not in gm["Adult Red Dragon"]
    gm.press(answer, gm.sheet)
    dragon = gm["Adult Red Dragon"]
    assert ("paralyzed" in dragon, [each.value for each in dragon.combatant.counters]) == (held, left)
    assert not gm.encounter.uses


def test_legendary_resistance_halves_damage_even_while_paralyzed_until_it_runs_out():
    table = Table("dnd5e", 'add Wren; fetch "Adult Red Dragon"; apply Adult paralyzed')
    table.do("ability Wren Burst save=dex-save dc=15 damage=20 type=cold on-pass=half")
    for _ in range(3):
        table.do("use Wren Burst Adult; choose pass")
    table.do("use Wren Burst Adult")
    assert (table["Adult Red Dragon"].hp, table.prompts) == (256 - 3 * 10 - 20, [])


def test_an_imported_legendary_resistance_is_offered_too(tmp_path):
    path = tmp_path / "tyrant.txt"
    trait = "Legendary Resistance (2/Day). It can turn a failed saving throw into a success.\nActions\n"
    path.write_text(samples.TEXT_2014.replace("Actions\n", trait, 1), encoding="utf-8")
    table = Table("dnd5e", f'add Wren; import "{path}"; learn Wren Bane dc=15; use Wren Bane Bog; roll 2')
    assert table.prompts == ["Legendary Resistance"]


def test_each_ray_says_how_many_are_left(open_window):
    gm = open_window(f'new dnd5e; {WREN}; fetch "Adult Red Dragon"; start rolled')
    for words in ("2 more attacks with Fiery Rays", "1 more attack with Fiery Rays", ""):
        gm.right_click("Adult Red Dragon")
        gm.pick("Fiery Rays")
        gm.target("Wren")
        gm.enter("10")
        gm.enter("7")
        assert words in gm.message
    assert "more attack" not in gm.message
    assert (gm["Wren"].hp, gm["Adult Red Dragon"].combatant.spent) == (90 - 3 * 7, {"legendary": 1})


@pytest.fixture
def goblin(open_window):
    gm = open_window(
        'new dnd5e; add Wren hp=90 ac=10 initiative=-9; fetch "Goblin Warrior"; start rolled; apply Wren prone'
    )
    gm.press("Scimitar")
    gm.target("Wren")
    return gm


def test_a_goblins_extra_die_ticks_itself_with_advantage(goblin):
    assert goblin.control("Hit with Advantage +1d4").isChecked()
    assert goblin.row("Wren").forecast.text() == "A hit deals 4–12"
    for dice in ("3 15", "5", "4"):
        goblin.enter(dice)
    assert goblin["Wren"].hp == 90 - (5 + 2 + 4)


def test_the_extra_die_can_be_unticked_after_the_hit(goblin):
    goblin.enter("3 15")
    goblin.press("Hit with Advantage +1d4")
    goblin.do("roll 5")
    assert goblin["Wren"].hp == 90 - (5 + 2)


def test_advantage_that_is_cancelled_adds_no_die():
    table = Table("dnd5e", 'add Wren hp=90; fetch "Goblin Warrior"; apply Wren prone; apply Goblin poisoned')
    table.do("use Goblin Scimitar Wren; roll 15; roll 5")
    assert (table["Wren"].hp, table.prompts) == (90 - (5 + 2), [])


def test_shield_stops_magic_missile_as_it_is_cast_and_for_as_long_as_it_lasts(open_window):
    gm = open_window(f"""new dnd5e; {WREN}; learn Wren "Magic Missile" level=2; fetch Mage; set Mage initiative=5;
        ability Wren Blast damage=6 type=force; start""")
    mage = gm["Mage"].hp

    def cast():
        gm.press(next(name for name in gm.deeds if name.startswith("Magic Missile")))
        gm.target("Mage")
        forecast = gm.row("Mage").row.forecast
        gm.enter("12")
        return forecast

    assert (cast(), gm["Mage"].hp) == ("Takes 8–20", mage - 12)
    gm.click(gm.view.board.viewport(), gm.overlays("Mage")["Shield"])
    assert (cast(), gm["Mage"].hp) == ("Takes 0 (immune)", mage)
    gm.do("use Wren Blast Mage")
    assert gm["Mage"].hp == mage - 6
    gm.do("next; next")
    assert (cast(), gm["Mage"].hp) == ("Takes 8–20", mage - 6 - 12)
