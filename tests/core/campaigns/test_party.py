"""No change to a member of the party is lost without the GM being told beforehand."""

import random

import pytest

from tablecompanion.core.model import campaign_commands as asks
from tablecompanion.core.model import commands
from tablecompanion.core.model.state import Counter
from tests.table import Table


def fact(combatant, part):
    if part in ("name", "armor"):
        return combatant.name if part == "name" else combatant.values["armor"]
    return next((each.value for each in combatant.counters if each.name == part), None)


class Ledger:
    """Every change that the GM has made to a member, as (member, part, value). No value is used twice."""

    def __init__(self):
        self.table, self.changes = Table("lancer", "add Kite; add Moth; keep Kite,Moth party"), set()

    @property
    def campaign(self):
        return self.table.session.history.campaign

    def held_by(self, copies):
        facts = {(copy.member, part, fact(copy, part)) for copy in copies for _, part, _ in self.changes}
        return self.changes & facts

    def in_the_party(self):
        return self.held_by(kept.combatant for kept in self.campaign.party.values())

    def in_a_fight(self):
        fights = [each for each in self.campaign.encounters.values() if each.turn.round]
        return self.held_by(copy for each in fights for copy in (*each.combatants, *each.reserves))

    def send(self, command, change=None, replaces=None):
        """A change is lost if the party drops it, or if a fight drops it before the party has it."""
        told, had = self.table.session.caution(command) is not None, self.in_the_party()
        if self.table.session.dispatch(command).ok and change:
            self.changes = (self.changes - {replaces}) | {change}
        lost = (self.changes - self.in_the_party() - self.in_a_fight()) | (had & self.changes - self.in_the_party())
        assert told or not lost, f"{command} lost {lost}"
        self.changes -= lost

    def change_someone(self, copy, rng, number):
        part = rng.choice(["name", "armor", f"Trophy {number}"])
        value = f"Pilot{number}" if part == "name" else number
        command = commands.PutCounter(copy.id, Counter(part, number))
        if part == "name":
            command = commands.Edit((copy.id,), name=value)
        elif part == "armor":
            command = commands.Edit((copy.id,), {"armor": value})
        # Outside a fight, a new name is meant to replace whichever the party has.
        known = self.campaign.party[copy.member].combatant if part == "name" and not self.table.round else copy
        self.send(command, (copy.member, part, value), replaces=(copy.member, part, fact(known, part)))


@pytest.mark.parametrize("seed", range(40))
def test_no_change_is_lost_untold(seed):
    rng, ledger = random.Random(seed), Ledger()
    for number in range(1, 90):
        encounter, some = ledger.campaign.encounter, rng.choice([*ledger.campaign.encounters, "none"])
        copy = rng.choice(encounter.combatants) if encounter and encounter.combatants else None
        choices = [asks.New("lancer"), asks.Copy(some), asks.Reset(some), asks.Delete(some)]
        choices += [asks.Open(some), commands.Start(), commands.Finish()] * 3
        choices += [asks.Fetch((rng.choice(list(ledger.campaign.party)),)), asks.Reset(ledger.campaign.open)]
        if copy:
            choices += [commands.Remove((copy.id,)), commands.HoldBack((copy.id,), 9), asks.Keep((copy.id,), True)]
        if copy and rng.random() < 0.35:
            ledger.change_someone(copy, rng, number)
        else:
            ledger.send(rng.choice(choices))
    for each in ledger.campaign.encounters.values():
        if each.turn.round:
            ledger.send(asks.Open(each.id))
            ledger.send(commands.Finish())
    ledger.send(asks.New("lancer"))
    brought = {each.member: each for each in ledger.table.encounter.combatants}
    assert all(fact(brought[member], part) == value for member, part, value in ledger.changes)


@pytest.fixture
def one():
    return Table("lancer", "title One; add Kite hp=30; add Brute kind=npc; keep Kite party")


def test_plain_play_is_never_warned_of(one):
    for line in (
        "start",
        "damage Kite 4",
        "remove Brute",
        "finish",
        "heal Kite 1",
        "new lancer Two",
        "start",
        "finish",
    ):
        assert not any(event.loss for event in one.session.dispatch(line).events)


@pytest.mark.parametrize(
    "replay", ['encounter duplicate One; encounter open "One (copy)"', "encounter open One; start"]
)
def test_an_old_encounter_is_fought_again_with_the_party_as_it_is_now(one, replay):
    one.do(f"start; finish; new lancer Two; set Kite hp=45; {replay}")
    assert one["Kite"].hp_max == 45


def test_a_reset_takes_the_fight_back_from_the_party_even_from_elsewhere(one):
    one.do("start; damage Kite 20; apply Kite exposed; finish; new lancer Two; encounter reset One")
    assert (one["Kite"].hp, one["Kite"].held) == (30, set())


def test_a_reset_leaves_a_party_that_has_moved_on_and_says_so(one):
    one.do("start; damage Kite 20; finish; new lancer Two; heal Kite 5; encounter open One")
    assert "moved on" in one.do("encounter reset")
    assert one["Kite"].hp == 15


def test_a_level_gained_beside_a_paused_fight_outlasts_it(one):
    one.do("start; damage Kite 4; new lancer Two; set Kite evasion=14 name=Hawk")
    assert "Hawk (Evasion) changed" in one.do("encounter open One")
    one.do("finish; new lancer Three")
    assert (one["Hawk"].hp, one["Hawk"].evasion) == (26, 14)


def test_a_new_name_reaches_an_encounter_prepared_earlier(one):
    one.do("new lancer Two; encounter open One; set Kite name=Hawk; encounter open Two")
    assert one.names == ["Hawk"]
    one.do("start; finish; new lancer Three")
    assert one.names == ["Hawk"]


def test_one_who_joined_the_party_mid_fight_is_still_a_member_after_a_reset():
    table = Table("lancer", "add Kite hp=30; start; damage Kite 9; keep Kite party; finish; encounter reset")
    assert table["Kite"].hp == 30
    table.do("start; damage Kite 4; finish; new lancer")
    assert table["Kite"].hp == 26


@pytest.mark.parametrize("leaving", ["remove Ana", "hold Ana; finish", "keep Ana party"])
def test_one_who_leaves_a_fight_keeps_its_wounds_and_not_its_initiative(leaving):
    table = Table("mneme", f"add Ana; add Doc; keep Ana party; start; roll 6,6; roll 1,1; damage Ana 4; {leaving}")
    table.do("new mneme; start")
    assert (table["Ana"].damage, table.prompts) == (4, ["Initiative"])


def test_initiative_belongs_to_one_fight():
    table = Table("dnd5e", "title One; add Ana initiative=18; keep Ana party; new dnd5e Two; set Ana initiative=3")
    table.do("new dnd5e; start")
    assert table.prompts == ["Initiative"]
    table.do("encounter open One; start")
    assert table["Ana"].initiative == 18
    assert "Initiative" not in table.do("finish; encounter reset; start; encounter delete")


def test_a_monster_kept_mid_fight_rolls_initiative_next_time():
    table = Table("dnd5e", "add Imp kind=npc; start; roll 17; keep Imp library; new dnd5e; fetch Imp; start")
    assert table.prompts == ["Initiative"]


def test_a_forgotten_member_is_no_longer_marked_as_one(one):
    one.do("forget Kite")
    assert not one["Kite"].card.in_party
