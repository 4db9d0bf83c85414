"""The wording of attacks and saves, played out."""

import pytest

from tests.table import Table

HEAD = "Newt\nAC 12\nHP 40\nSpeed 30 ft.\nSTR 10 DEX 10 CON 10 INT 10 WIS 10 CHA 10\nCR 1\n"
HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage"
SAVE = "The target must succeed on a DC 12 Wisdom saving throw or"


@pytest.fixture
def newt(importing):
    def table(*lines, section="Actions"):
        made = Table("dnd5e", "add Wren hp=50 initiative=5")
        made.said = made.do(importing(HEAD + "\n".join([section, *lines]), "newt.txt"))
        made.own = {each.name: each for each in made["Newt"].combatant.attacks}
        made.do("set Newt initiative=20")
        return made

    return table


@pytest.mark.parametrize(
    ("words", "condition", "until"),
    [
        ("be frightened until the end of its next turn.", "frightened", "end:bearer"),
        ("be stunned until the start of the newt's next turn.", "stunned", "start:source"),
        ("fall unconscious for 10 minutes.", "unconscious", "10minutes"),
        ("be pushed 10 feet away from the fen newt and knocked prone.", "prone", ""),
        ("be poisoned for 1 minute (save ends at end of turn).", "poisoned", "1minutes,save"),
        ("gain one level of exhaustion.", "exhaustion", ""),
        (
            "be charmed for 1 minute. The target can repeat the saving throw at the end of each of its turns, "
            "ending the effect on itself on a success.",
            "charmed",
            "1minutes,save",
        ),
    ],
)
def test_a_condition_comes_with_its_end(newt, words, condition, until):
    table = newt(f"Glare. {SAVE} {words}")
    (rider,) = table.own["Glare"].riders
    assert (rider.effect.until, "text" in table.said.replace("block text", "")) == (until, False)
    table.do("use Newt Glare Wren; roll 11")
    assert condition in table["Wren"]


def test_a_repeated_save_ends_the_condition(newt):
    table = newt(
        "Glare. Wisdom Saving Throw: DC 12, one creature. Failure: The target has the Paralyzed condition and repeats "
        "the save at the end of each of its turns, ending the effect on itself on a success. After 1 minute, it "
        "succeeds automatically."
    )
    table.do("start; use Newt Glare Wren; roll 11; next; next")
    assert "paralyzed" in table["Wren"]
    table.do("roll 12")
    assert "paralyzed" not in table["Wren"]


def test_restraint_ends_with_the_grapple(newt):
    table = newt(f"Coil. {HIT}, and the target is grappled (escape DC 13). Until this grapple ends, it is restrained.")
    table.do("use Newt Coil Wren; roll 15; roll 1")
    assert {"grappled", "restrained"} <= table["Wren"].held
    table.do("clear Wren grappled")
    assert "restrained" not in table["Wren"]


@pytest.mark.parametrize(
    "more",
    [
        ", plus 3 (1d6) fire damage if the attack roll had Advantage.",
        ", or 2 (1d4) piercing damage if the newt has half of its hit points or fewer.",
        " and 3 (1d6) acid damage at the start of each of its turns.",
        ". If the newt moved 20 feet straight toward it, the target has the Prone condition.",
        ". If the target is undead, it must succeed on a DC 12 Wisdom saving throw or be frightened.",
        ", and the target is swallowed.",
        ". The target's hit point maximum is reduced by the same amount.",
    ],
)
def test_what_holds_only_sometimes_is_named_and_not_applied(newt, more):
    table = newt(f"Bite. {HIT}{more}")
    bite = table.own["Bite"]
    assert (bite.damage, bite.riders, bite.text) == ("1d6+2 piercing", (), HIT + more)
    assert "part of Bite is only text" in table.said


def test_a_limit_of_size_is_named(newt):
    table = newt(f"Bite. {HIT}. If the target is a Medium or smaller creature, it has the Prone condition.")
    assert table.own["Bite"].riders[0].effect.condition == "prone"
    assert "only for one that is a Medium or smaller creature" in table.said


@pytest.mark.parametrize(("die", "left"), [(11, 50 - 3 - 8), (12, 50 - 3)])
def test_a_save_after_a_hit_avoids_its_damage(newt, die, left):
    table = newt(
        f"Sting. {HIT}, and the target must succeed on a DC 12 Constitution saving throw or take 8 poison damage."
    )
    table.do(f"use Newt Sting Wren; roll 15; roll 1; roll {die}")
    assert table["Wren"].hp == left


@pytest.mark.parametrize(
    ("words", "half"),
    [
        (
            ", and the target must make a DC 12 Constitution saving throw, taking 7 (2d6) poison damage on a failed "
            "save, or half as much damage on a successful one.",
            True,
        ),
        (". Each creature near the target must succeed on a DC 12 Constitution save or take 2d6 poison damage.", False),
    ],
)
def test_any_other_save_after_a_hit_is_a_free_second_step(newt, words, half):
    table = newt(f"Sting. {HIT}{words}")
    save = table.own["Sting, save"]
    assert (save.roll, save.against, save.damage, save.half, save.cost) == ("con-save", 12, "2d6 poison", half, "free")
    assert not table.own["Sting"].riders
    assert "use “Sting, save”" in table.said


def test_a_weapon_has_an_ability_for_each_way_to_use_it(newt):
    table = newt(
        "Spear. Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 20/60 ft., one target. Hit: 5 (1d6 + 2) "
        "piercing damage, or 6 (1d8 + 2) piercing damage if used with two hands to make a melee attack, "
        "plus 1 cold damage."
    )
    assert [(each.name, each.roll, each.reach, each.damage) for each in table.own.values()] == [
        ("Spear", "melee", "reach 5 ft.", "1d6+2 piercing 1 cold"),
        ("Spear, two hands", "melee", "reach 5 ft.", "1d8+2 piercing 1 cold"),
        ("Spear, ranged", "ranged", "range 20/60 ft.", "1d6+2 piercing 1 cold"),
    ]


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        ("Recharge 6", (1, "recharge", 6)),
        ("Recharge 4—6", (1, "recharge", 4)),
        ("2/Day", (2, "long-rest", 0)),
        ("Recharges after a Short or Long Rest", (1, "short-rest", 0)),
    ],
)
def test_a_limit_is_read_from_the_name(newt, limit, expected):
    glare = newt(f"Glare ({limit}). {SAVE} be blinded.").own["Glare"]
    assert (glare.uses, glare.restored, glare.recharge) == expected


def test_options_share_one_recharge(newt):
    table = newt(
        "Breath Weapons (Recharge 5-6). The newt uses one of the following breath weapons.",
        f"Sour Breath. {SAVE} be poisoned.",
        f"Dull Breath. {SAVE} be deafened.",
        f"Bite. {HIT}.",
    )
    table.do('start; use Newt "Sour Breath" Wren; roll 20')
    assert (table.allows('use Newt "Dull Breath" Wren'), table.allows("use Newt Bite Wren")) == (False, True)
    table.do("next; next; roll 5")
    assert (table.prompts, table.allows('use Newt "Dull Breath" Wren')) == ([], True)


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("makes three attacks: one with its bite and two with its claws.", 3),
        ("makes one Bite attack and two Claw attacks.", 3),
        ("makes two melee attacks or three ranged attacks.", 2),
        ("can use its Glare. It then makes four attacks, using Bite or Claw in any combination.", 4),
        ("attacks twice.", 2),
        ("makes one Bite (Wolf Form Only) attack and two Claw (Hybrid Form Only) attacks.", 3),
        ("makes three attacks (one with its bite and two with its claws).", 3),
        ("makes as many bite attacks as it has heads.", 1),
    ],
)
def test_multiattack_gives_the_number_of_attacks(newt, words, count):
    table = newt(f"Multiattack. The newt {words}")
    assert table["Newt"].attacks == count
    assert ("Multiattack" in table.said) == any(word in words for word in ("ranged", "Glare", "heads"))


def test_a_legendary_action_spends_its_whole_cost(newt):
    table = newt(f"Glare (Costs 2 Actions). {SAVE} be deafened.", section="Legendary Actions")
    table.do("start; next; use Newt Glare Wren; roll 20")
    assert table["Newt"].combatant.spent == {"legendary": 2}
    assert table.own["Glare"].text.startswith("Costs 2 legendary uses.")
    assert "the usual 3 legendary uses" in table.said


def test_each_section_has_its_cost_and_other_text_is_a_feature(newt):
    table = newt(
        "Stubborn (3/Day). If the newt fails a saving throw, it succeeds instead.",
        "Slick. The newt is hard to hold.",
        "Actions",
        "Lick (1/Day). The target regains 7 (2d6) hit points.",
        "Bonus Actions",
        "Scuttle. The newt takes the Dash action.",
        "Reactions",
        f"Snap Back. Trigger: A creature misses the newt. Response: {HIT}.",
        section="Traits",
    )
    costs = {name: each.cost for name, each in table.own.items()}
    assert costs == {"Lick": "action", "Stubborn": "free", "Scuttle": "bonus", "Snap Back": "reaction"}
    assert (table.own["Lick"].heals, table.own["Snap Back"].trigger) == ("2d6", "A creature misses the newt.")
    assert ("Slick", "Trait") in [(each.name, each.kind) for each in table["Newt"].combatant.features]


def test_dice_beyond_the_limits_stay_text(newt):
    table = newt("Crush. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 700 (200d6) force damage.")
    assert not table.own
    assert "Crush is kept as text" in table.said
