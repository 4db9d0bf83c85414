from tablecompanion.core.model.commands import FormGroup
from tests.table import Table


def test_setting_a_value_fires_no_trigger_but_derived_conditions_follow(duel):
    duel.do("set Kite hp=0 heat=9")
    assert (duel["Kite"].structure, duel["Kite"].stress, duel.prompts) == (4, 4, [])
    assert "danger-zone" in duel["Kite"]


def test_reviving_gives_back_one_of_what_ran_out(duel):
    duel.do("damage Brute 10; set Brute out=no")
    assert (duel["Brute"].out, duel["Brute"].hp, duel["Brute"].structure) == (False, 1, 1)


def test_reversing_damage_keeps_later_play(duel):
    duel.do("damage Kite 4; damage Brute 3; apply Brute prone; reverse Kite")
    assert (duel["Kite"].hp, duel["Brute"].hp, "prone" in duel["Brute"]) == (10, 7, True)
    assert "no damage or condition" in duel.refusal("reverse Kite")


def test_reversing_a_lost_structure_withdraws_its_prompt(duel):
    duel.do("damage Kite 13; reverse Kite")
    assert (duel["Kite"].hp, duel["Kite"].structure, duel.prompts) == (10, 4, [])


def test_reversing_names_what_it_cannot_take_back(duel):
    duel.do("damage Kite 13; skip")
    assert "Not reversed: whatever came of the Structure check" in duel.do("reverse Kite")


def test_reversing_a_clear_restores_both_halves_of_a_mutual_condition(duel):
    duel.do("apply Kite engaged with=Brute; clear Kite engaged; reverse Kite")
    assert duel["Kite"].held == duel["Brute"].held == {"engaged"}


def test_force_overrules_the_rules_and_is_logged(duel):
    duel.do("apply Kite stunned")
    assert "Overruled: Kite is Stunned" in duel.do("do Kite overcharge force")
    assert duel["Kite"].heat == 1


def test_a_new_mob_never_joins_an_old_one():
    table = Table("lancer", "add Rat kind=npc count=4")
    for pair in (("Rat 1", "Rat 2"), ("Rat 3", "Rat 4")):
        table.session.dispatch(FormGroup(tuple(table[name].id for name in pair)))
    assert [each.group for each in table.encounter.combatants] == ["Rat mob", "Rat mob", "Rat mob 2", "Rat mob 2"]


def test_setting_the_round_before_the_start_still_rolls_initiative():
    table = Table("dnd5e", "add Hero; round 3")
    assert (table.round, table.prompts, table.active) == (3, ["Initiative"], None)


def test_naming_a_counter_keeps_it_and_an_unknown_attack_cannot_be_removed():
    table = Table("lancer", "add Kite; counter Kite Ammo 5; counter Kite Ammo; weapon Kite Gun")
    assert table["Kite"].combatant.counters[0].value == 5
    assert "Gun" in table.refusal("weapon Kite Gnu remove")
