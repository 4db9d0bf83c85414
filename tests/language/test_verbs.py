import pytest

from tablecompanion.language.verbs import VERBS


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("damage Kyte 3", "Did you mean Kite?"),
        ("damage Kite -3", "negative"),
        ("damage Kite 9999d9999", "number of dice"),
        ("damage Kite 3 fire", "damage type"),
        ("damage Kite", "amount is missing"),
        ("apply Kite stuned", "Stunned"),
        ("apply Kite s", "could be"),
        ("apply Kite prone until=never", "is no end"),
        ("set Kite hp=many", "whole number"),
        ("add X count=100000", "from 1 to 500"),
        ('add "Open', "quote"),
        ('add " "', "empty"),
        ("wait 0 rounds", "from one round"),
        ("start now", "one word too many"),
        ("roll", "No roll or choice"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(duel, line, cause):
    assert cause.lower() in duel.refusal(line).lower()


def test_names_forgive_case_spaces_and_prefixes(duel):
    duel.do('add "Mad Dog" count=2; DAMAGE maddog1,"mad dog 2",bru 3')
    assert [duel[name].hp for name in duel.names] == [10, 7, 7, 7]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("dam", "damage"),
        ("apply k", "apply Kite"),
        ("apply Kite,b", "apply Kite,Brute"),
        ("do Kite overc", "do Kite overcharge"),
    ],
)
def test_completion(duel, typed, line):
    assert duel.session.complete(typed) == [line]


def test_help_covers_commands_and_conditions(duel):
    assert len(duel.do("help").splitlines()) == len(VERBS)
    assert duel.do("help prone").startswith("Prone: ")


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("add Big Ogre", 'add "Big Ogre"'),
        ("add The Big Ogre hp=9", 'add "The Big Ogre" hp=9'),
        ("set Kite name=Red Kite", 'set Kite name="Red Kite"'),
        ("label Kite Out of ammo until=scene", 'label Kite "Out of ammo" until=scene'),
        ("counter Kite Spare cells 3", 'counter Kite "Spare cells" 3'),
        ("damage Old Tom 5", 'damage "Old Tom" 5'),
    ],
)
def test_a_name_with_spaces_is_shown_how_to_quote(duel, line, mended):
    duel.do('add "Old Tom"')
    assert duel.refusal(line).endswith(mended)


def test_curly_quotes_hold_a_name_together_and_a_nickname_keeps_its_own(duel):
    duel.do('add “Big Ogre” alias=“Small Man”; add "“Ace” Li"; damage “Big Ogre”,“Ace” 2; note Say “run”')
    assert (duel["Big Ogre"].card.alias, duel["“Ace” Li"].hp, duel.encounter.note) == ("Small Man", 8, "Say “run”")


def test_a_newer_command_takes_no_short_form_from_an_older_one(duel):
    duel.do("b Kite Shield; damage Kite 3; u")
    assert ([each.name for each in duel["Kite"].combatant.counters], duel["Kite"].hp) == (["Shield"], 10)
