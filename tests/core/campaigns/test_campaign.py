from tests.table import Table


def titles(table):
    return sorted(each.title for each in table.session.history.campaign.encounters.values())


def test_a_paused_encounter_is_not_disturbed_by_another(duel):
    duel.do("title First; start; next Kite; damage Kite 12")
    paused = duel.encounter
    duel.do("new mneme Second; add Ana; wait 1 day; encounter open First")
    assert duel.encounter == paused


def test_duplicate_reset_and_delete_all_have_a_way_back(duel):
    duel.do("title Raid; add Spy secret; start; reveal Spy; remove Brute; damage Kite 3")
    duel.do("encounter duplicate; encounter reset")
    assert (duel.round, duel.names, duel["Kite"].hp, duel["Spy"].card.secret) == (0, ["Kite", "Brute", "Spy"], 10, True)
    duel.do("encounter delete")
    assert (titles(duel), duel.encounter) == (["Raid (copy)"], None)
    duel.do("undo; undo")
    assert (duel.round, duel["Kite"].hp) == (1, 7)


def test_a_new_encounter_does_not_inherit_a_deleted_ones_log(duel):
    duel.do("encounter delete; new lancer")
    assert [line.event.kind for line in duel.session.history.log_page(None, 9)] == ["new"]


def test_the_party_carries_harm_and_lasting_conditions_to_an_encounter_prepared_earlier(duel):
    duel.do("title First; keep Kite party; new lancer Second; encounter open First; start")
    duel.do(
        "damage Kite 13; skip; apply Kite exposed; apply Kite slowed until=scene; apply Kite engaged with=Brute; finish"
    )
    duel.do("encounter open Second")
    assert (duel.names, duel["Kite"].hp, duel["Kite"].structure, duel["Kite"].held) == (["Kite"], 7, 3, {"exposed"})


def test_a_rest_after_the_fight_counts_and_an_old_encounter_no_longer_does(duel):
    duel.do("title First; keep Kite party; start; damage Kite 4; finish; heal Kite 1; new lancer Second")
    assert duel["Kite"].hp == 7
    duel.do("start; damage Kite 5; finish; encounter open First; heal Kite 3; new lancer Third")
    assert duel["Kite"].hp == 2


def test_a_timer_carries_over_as_the_time_that_remains():
    table = Table(
        "mneme", "add Ana damage=6; keep Ana party; do Ana painkiller; wait 5 hours; new mneme; wait 59 minutes"
    )
    assert "painkiller" in table["Ana"]
    table.do("wait 1 minute")
    assert "painkiller" not in table["Ana"]


def test_the_library_adds_six_unharmed_copies_in_one_step(duel):
    duel.do("set Brute armor=2; damage Brute 5; keep Brute library; new lancer; fetch Brute count=6")
    assert (len(duel.names), duel["Brute 6"].armor, duel["Brute 6"].hp) == (6, 2, 10)
    duel.do("undo")
    assert duel.names == []


def test_a_named_attack_brings_its_bonus_damage_and_options(duel):
    duel.do('set Kite armor=2; weapon Brute "Rail gun" ranged bonus=3 damage=5 type=energy ap')
    assert duel.odds("attack Brute Kite railgun bonus=1").bonus == 4
    duel.do("attack Brute Kite railgun; choose hit")
    assert duel["Kite"].hp == 5


def test_reinforcements_wait_outside_until_their_round(duel):
    before = duel.players
    duel.do("add Guard kind=npc count=2 arrives=2; add Boss kind=npc; hold Boss")
    assert duel.players == before
    duel.do("start; next Kite; next Brute")
    assert duel.names == ["Kite", "Brute"]
    duel.do("next; deploy Boss")
    assert duel.names[2:] == ["Guard 1", "Guard 2", "Boss"]


def test_a_mob_takes_one_turn_and_each_member_keeps_its_own_state():
    table = Table("mneme", "add Rat kind=npc count=3 mob; add Cat kind=npc; apply Rat2 stunned; damage Rat3 2; start")
    assert (table["Rat 2"].held, table["Rat 3"].damage, table["Rat 1"].damage) == ({"stunned"}, 2, 0)
    table.do("set Rat1 out=yes; next")
    assert (table.active, table["Rat 2"].held) == ("Cat", set())
    table.do("next")
    assert (table.round, table.active) == (2, "Rat 2")


def test_replaying_an_old_encounter_uses_today_s_party():
    table = Table("lancer", "title One; add Kite; keep Kite party; start; finish; new lancer Two; set Kite hp=15")
    table.do("encounter open One; encounter reset; start; finish; new lancer Three")
    assert table["Kite"].hp_max == 15


def test_overlapping_fights_say_which_the_party_keeps():
    table = Table("lancer", "title One; add Kite; keep Kite party; start; damage Kite 2")
    assert "later one" not in table.do("new lancer Two; start; damage Kite 5; finish")
    assert "not as a later one did" in table.do("encounter open One; finish")


def test_a_member_who_is_held_back_keeps_their_harm_and_cannot_be_doubled():
    table = Table("lancer", "add Kite hp=10; add Moth; keep Kite party; start; damage Kite 4; hold Kite")
    assert "only once" in table.refusal("fetch Kite")
    table.do("finish; new lancer")
    assert table["Kite"].hp == 6


def test_a_member_in_reserve_is_brought_up_to_date_with_the_rest():
    table = Table("lancer", "add Kite hp=10; keep Kite party; new lancer Later; hold Kite; encounter open Encounter1")
    table.do("start; damage Kite 4; finish; encounter open Later; deploy Kite")
    assert table["Kite"].hp == 6


def test_namesakes_in_a_campaign_are_told_apart():
    table = Table("lancer", "title Raid; add Kite; keep Kite party; keep Kite library; new lancer Raid")
    assert "Raid (1) or Raid (2)" in table.refusal("encounter delete Raid")
    assert "Kite (party) or Kite (library)" in table.refusal("fetch Kite")
    table.do('fetch "Kite (library)"')
    assert table.names == ["Kite", "Kite 2"]
