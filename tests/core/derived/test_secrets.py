"""What is hidden stays out of everything that players can get."""

import random

import msgspec
import pytest

from tablecompanion.core.model import campaign_commands as asks
from tablecompanion.core.model import commands
from tablecompanion.language.players_log import players_log
from tests.random_play import GAMES, demo_session, random_line
from tests.table import Table

PLAY = (
    "damage",
    "apply",
    "do",
    "do",
    "next",
    "next",
    "attack",
    "check",
    "roll",
    "choose",
    "start",
    "finish",
    "resolve",
)


def log_for_players(session):
    events = [line.event for line in session.history.log_page(None, 10**6)]
    return "\n".join(words for _, words in players_log(events, session.encounter))


def all_that_players_get(session):
    """Each new way to reach the players belongs here."""
    return msgspec.json.encode(session.player_view()).decode() + log_for_players(session)


class Disguiser:
    """Plays the GM who hides people. Each of them has true names that nothing else contains."""

    def __init__(self, game, rng, folder):
        self.session, self.rng, self.folder = demo_session(game), rng, folder
        self.first_step = self.session.history.cursor
        self.at_step = {self.first_step: ({}, frozenset())}
        """The true names that each id has had, and the ids that are hidden."""

    def step(self, number):
        names, hidden = self.at_step[self.session.history.cursor]
        encounter, name = self.session.encounter, f"Zq{number}x"
        ours = [each for each in encounter.combatants if each.id in names]
        who = self.rng.choice(ours) if ours else None
        moves = ["add", "play", "play", "play", "undo", "reset", "deploy"]
        moves += ["alias", "alias", "secret", "rename", "remove", "hold", "import"] if who else []
        move = self.rng.choice(moves)
        if move == "undo":
            if self.session.history.cursor > self.first_step:
                self.session.dispatch("undo")
            return
        before = self.session.history.cursor
        self.session.dispatch(self.command(move, who, name, number))
        if self.session.history.cursor == before:
            return
        if move == "add":
            names = names | {self.session.encounter.combatants[-1].id: (name,)}
        elif move == "rename":
            names = names | {who.id: (*names[who.id], name)}
        elif move in ("alias", "secret", "import"):
            hidden |= {who.id}
        self.at_step[self.session.history.cursor] = names, hidden

    def command(self, move, who, name, number):
        match move:
            case "add":
                return commands.Add(name, side=self.rng.choice(["players", "enemies"]))
            case "alias":
                return commands.Edit((who.id,), alias=f"Stranger{number}")
            case "secret":
                return commands.Edit((who.id,), secret=True)
            case "rename":
                return commands.Edit((who.id,), name=name)
            case "remove":
                return commands.Remove((who.id,))
            case "hold":
                return commands.HoldBack((who.id,), -1)
            case "deploy":
                return commands.Deploy(tuple(each.id for each in self.session.encounter.reserves))
            case "reset":
                return asks.Reset(self.session.encounter.id) if self.rng.random() < 0.4 else commands.Start()
            case "import":
                column, cell = self.rng.choice([("Secret", "yes"), ("Name for players", f"Stranger{number}")])
                (self.folder / "again.csv").write_text(f"Name,{column}\n{who.name},{cell}\n")
                return f'import "{self.folder}/again.csv"'
        return random_line(self.session, self.rng, PLAY)

    @property
    def forbidden(self):
        names, hidden = self.at_step[self.session.history.cursor]
        return [name for who in hidden for name in names[who]]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", GAMES)
def test_no_true_name_reaches_the_players(game, seed, tmp_path):
    gm, checked = Disguiser(game, random.Random(seed), tmp_path), 0
    for number in range(70):
        gm.step(number)
        known = all_that_players_get(gm.session)
        assert [name for name in gm.forbidden if name in known] == [], gm.session.history.undo_name
        checked += len(gm.forbidden)
    assert checked


@pytest.mark.parametrize(
    "then", ["remove Vampire", "hold Vampire", "set Vampire name=Count", "hold Vampire; deploy Vampire"]
)
def test_the_players_log_keeps_the_alias_of_one_who_has_gone_or_changed(duel, then):
    duel.do(f"start; add Vampire kind=npc; set Vampire alias=Barkeep; {then}")
    log = log_for_players(duel.session)
    assert ("Barkeep joins" in log, "Vampire" in log, "Count" in log) == (True, False, False)


def test_the_players_log_leaves_out_a_play_test(duel):
    duel.do("start; add Dragon kind=npc; encounter reset; start; next Kite")
    assert log_for_players(duel.session).split() == ["Round", "1", "Kite's", "turn"]


def test_a_reset_keeps_what_was_hidden_after_the_start(duel):
    duel.do("title Treason; add Spy; apply Kite prone; start; set Brute alias=Barkeep; set Spy secret")
    duel.do("change Kite prone secret; remove Brute; health players nothing")
    duel.session.dispatch(commands.EditScene(public_title="A quiet night"))
    duel.do("encounter reset")
    cards = [(each.name, each.bars, each.chips) for each in duel.players.cards]
    assert (duel.players.title, cards) == ("A quiet night", [("Kite", (), ()), ("Barkeep", (), ())])


def test_a_title_for_players_reaches_a_curtain_that_is_down(duel):
    duel.do("title Treason; curtain down")
    duel.session.dispatch(commands.EditScene(public_title="A quiet night"))
    assert duel.players.title == "A quiet night"


def test_a_pilot_who_is_already_out_takes_its_mechs_alias(duel):
    duel.do("do Kite dismount; set Kite alias=Stranger")
    assert [each.name for each in duel.players.cards] == ["Stranger", "Stranger's pilot", "Brute"]


def test_importing_again_applies_what_the_row_says_and_nothing_else(tmp_path):
    table = Table("dnd5e", "add Vampire hp=50 ac=16 note=Old")
    (tmp_path / "r.csv").write_text(
        "Name,Side,Secret,Name for players,Conditions,Note\nVampire,foes,y,Butler,Prone,New"
    )
    table.do(f'import "{tmp_path}/r.csv"')
    vampire = table["Vampire"]
    assert (vampire.card.side, vampire.card.secret, vampire.card.alias) == ("enemies", True, "Butler")
    assert (vampire.held, vampire.card.note, vampire.hp, vampire.ac) == ({"prone"}, "Old\nNew", 50, 16)
    (tmp_path / "r.csv").write_text("Name,Secret\nVampire,no")
    table.do(f'import "{tmp_path}/r.csv"')
    assert [each.name for each in table.players.cards] == ["Butler"]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("check Maren wis-save dc=17 source=Ghoul", False),
        ("check Maren wis-save difficulty=17 source=Ghoul", False),
        ("apply Maren grappled source=Ghoul; do Maren escape dc=17", False),
        ("check Maren wis-save dc=17 source=Ghoul public", True),
        ("check Maren wis-save dc=17", False),
        ("add Ally; check Maren wis-save dc=17 source=Ally", True),
        ("check Maren wis dc=17", True),
    ],
)
def test_an_enemys_number_stays_with_the_gm_unless_they_show_it(line, shown):
    (roll,) = Table("dnd5e", f"add Maren; add Ghoul kind=npc; {line}").players.rolls
    assert ("17" in roll) == shown


@pytest.mark.parametrize("setting", ["add Ghoul count=3", "add Ghoul count=2", "add Ghoul count=3 arrives=2"])
def test_importing_again_reaches_every_one_of_a_counted_row(tmp_path, setting):
    (tmp_path / "r.csv").write_text("Name,Count,Name for players\nGhoul,3,Beggar")
    table = Table("dnd5e", f'add Ana initiative=1; {setting} initiative=5; import "{tmp_path}/r.csv"')
    table.do("deploy Ghoul" if table.encounter.reserves else "")
    assert sorted(each.name.split()[0] for each in table.players.cards) == ["Ana", "Beggar", "Beggar", "Beggar"]


def test_an_alias_that_leaves_a_gap_in_the_numbers_says_so(duel):
    duel.do("add Cultist kind=npc count=3")
    assert "Cultist 2 is missing from the numbering" in duel.do("set Cultist2 alias=Priest")
    assert "numbering" not in duel.do("set Brute alias=Waiter; set Cultist1,Cultist3 alias=Monk")


def test_a_secret_combatants_deeds_are_for_the_gm_alone(duel):
    duel.do("add Spy kind=npc secret; start")
    for line in ("damage Spy 2", "apply Kite slowed secret", "do Kite lock-on Spy"):
        assert {event.audience for event in duel.session.dispatch(line).events} == {"gm"}


def test_what_only_a_secret_condition_implies_is_left_out_of_the_players_log(duel):
    duel.do("start; apply Kite prone secret; clear Kite prone")
    assert "Slowed" not in log_for_players(duel.session)
    duel.do("apply Kite prone")
    assert "Slowed" in log_for_players(duel.session)


def test_players_get_their_own_title_on_the_display_and_in_their_log(duel, tmp_path):
    duel.do("title Treason")
    duel.session.dispatch(commands.EditScene(public_title="A quiet night"))
    duel.do(f'export players-log "{tmp_path}/p.md"')
    assert (duel.players.title, (tmp_path / "p.md").read_text().splitlines()[0]) == ("A quiet night", "# A quiet night")


@pytest.mark.parametrize("outcome", ["hit", "crit"])
def test_a_damage_roll_names_its_target_as_players_know_it(duel, outcome):
    duel.do(f"set Brute alias=Waiter; attack Kite Brute ranged damage=2d6; choose {outcome}")
    (owed,) = duel.players.rolls
    assert "to Waiter" in owed
    assert "Brute" not in owed
