import csv
import json

import pytest
from msgspec.structs import replace

from tablecompanion.core.model.campaign_commands import Receive, SetPicture
from tablecompanion.session import Session
from tests.random_play import GAMES
from tests.table import SHELF, Table


@pytest.mark.parametrize("game", GAMES)
def test_an_encounter_file_round_trips_whole(game, tmp_path):
    mine = Table(session=Session.demo(game, SHELF))
    mine.session.dispatch(SetPicture((mine.encounter.combatants[0].id,), b"a portrait"))
    mine.do(f'add Late arrives=5; export encounter "{tmp_path}/fight.tcenc"')
    theirs = Table()
    assert theirs.session.dispatch(Receive((theirs.session.read(tmp_path / "fight.tcenc", game),), game)).ok
    assert replace(theirs.encounter, id="") == replace(mine.encounter, id="")
    assert theirs.session.history.campaign.pictures == mine.session.history.campaign.pictures


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.update(table_companion_encounter=99), "newer"),
        (lambda file: file["encounter"]["combatants"][0].update(kind="dragon"), "dragon"),
        (lambda file: file["encounter"]["combatants"][0].update(id="c2"), "ids"),
        (lambda file: file["encounter"]["combatants"][0]["values"].update(hp="lots"), "HP"),
        (lambda file: file["encounter"].pop("title"), "title"),
    ],
)
def test_a_spoiled_encounter_file_is_refused_by_name(duel, tmp_path, spoil, cause):
    path = tmp_path / "fight.tcenc"
    duel.do(f'export encounter "{path}"')
    spoil(file := json.loads(path.read_text()))
    path.write_text(json.dumps(file))
    message = duel.refusal(f'import "{path}"')
    assert "fight.tcenc" in message
    assert cause in message


def test_importing_again_updates_and_keeps_the_harm_unless_told_to_add(duel, tmp_path):
    path = tmp_path / "roster.csv"
    path.write_text("name,hp,evasion\nKite,14,11\nMoth,8,9\n")
    duel.do(f'damage Kite 3; damage Kite 2 heat; import "{path}"')
    assert (duel.names, duel["Kite"].hp, duel["Kite"].evasion, duel["Kite"].heat) == (
        ["Kite", "Brute", "Moth"],
        11,
        11,
        2,
    )
    duel.do(f'import "{path}" again')
    assert duel.names[3:] == ["Kite 2", "Moth 2"]


def test_the_players_log_has_no_secret_or_enemy_number(duel, tmp_path):
    duel.do("title *Raid*; add Spy kind=npc secret; set Brute alias=Waiter hp=77 evasion=13; start; next Spy")
    duel.do("apply Kite exposed secret; apply Kite slowed until=end:Spy; damage Kite 2")
    duel.do("attack Kite Brute damage=41; roll 15")
    duel.do(f'export log "{tmp_path}/gm.md"; export players-log "{tmp_path}/players.md"')
    gm, players = ((tmp_path / name).read_text(encoding="utf-8") for name in ("gm.md", "players.md"))
    for secret in ("Spy", "Brute", "Exposed", "77", "13", "41"):
        assert (secret in gm, secret in players) == (True, False)
    assert players.startswith("# \\*Raid\\*\n")
    assert "- Kite: Ranged attack on Waiter: Hit\n- Waiter takes damage\n" in players


def test_an_export_that_cannot_be_written_says_where(duel, tmp_path):
    assert "absent" in duel.refusal(f'export log "{tmp_path}/absent/log.md"')


@pytest.mark.parametrize("game", GAMES)
def test_a_roster_round_trips(game, tmp_path):
    mine, theirs = Table(session=Session.demo(game, SHELF)), Table(game)
    mine.do(f'add "=SUM(A1)" note="@cmd, Zoë"; export roster "{tmp_path}/roster.csv"')
    theirs.do(f'import "{tmp_path}/roster.csv"')

    def facts(table):
        rules, encounter = table.session.fight
        return [
            (c.name, c.kind, c.side, c.group, c.secret, c.out, c.note, applied(rules.sheet(c)), shown(rules.sheet(c)))
            for c in encounter.combatants
        ]

    def applied(sheet):
        return {held.spec.name: held.count for held in sheet.held.values() if held.marks and not held.spec.hidden}

    def shown(sheet):
        return {
            key: sheet.own()[key] for key, spec in sheet.pack.values_of(sheet.combatant.kind).items() if spec.settable
        }

    assert facts(theirs) == facts(mine)
    last = list(csv.reader((tmp_path / "roster.csv").read_text(encoding="utf-8-sig").splitlines()))[-1]
    assert (last[0], last[-1]) == ("'=SUM(A1)", "'@cmd, Zoë")


@pytest.mark.parametrize("name", ["campaign", "other.TCAMP"])
def test_an_export_never_takes_a_campaign_s_place(tmp_path, name):
    table = Table("lancer", "add Kite", tmp_path / "campaign")
    assert "campaign's name" in table.refusal(f'export log "{tmp_path / name}"')
    table.session.close()
    assert Table(path=tmp_path / "campaign").names == ["Kite"]


def test_a_file_name_that_starts_with_a_tilde_is_just_a_name(duel):
    assert "~$roster.xlsx" in duel.refusal("import ~$roster.xlsx")


def test_a_stranger_s_reinforcement_is_no_member_of_this_party(tmp_path):
    Table("lancer", f'add Stranger; keep Stranger party; hold Stranger; export encounter "{tmp_path}/s.tcenc"')
    mine = Table("lancer", f'add Mine; keep Mine party; import "{tmp_path}/s.tcenc"')
    mine.do("deploy Stranger; start; finish; new lancer")
    assert mine.names == ["Mine"]


def test_numbered_copies_of_the_longest_name_can_be_imported(tmp_path):
    Table("lancer", f'add {"N" * 60} count=2; export encounter "{tmp_path}/s.tcenc"')
    assert Table("lancer", f'import "{tmp_path}/s.tcenc"').names == [f"{'N' * 58} {n}" for n in (1, 2)]


def test_the_players_log_disguises_whole_names_and_mobs_and_nothing_else(tmp_path):
    table = Table("lancer", 'add Ogre kind=npc alias=Shade; add "Ogre Mage" kind=npc; add Ogreish')
    table.do("add Assassin kind=npc count=2 mob alias=Guard; start; next AssassinA")
    table.do(f'apply Ogre,OgreMage,Ogreish impaired; export players-log "{tmp_path}/p.md"')
    log = (tmp_path / "p.md").read_text(encoding="utf-8")
    assert "Assassin" not in log
    assert "- Shade is Impaired\n- Ogre Mage is Impaired\n- Ogreish is Impaired\n" in log


def test_a_roster_keeps_its_secrets_and_a_label_s_comma(tmp_path):
    mine = Table("lancer", 'add Spy kind=npc alias=Waiter; apply Spy prone secret; label Spy "Slow, tired"')
    mine.do(f'export roster "{tmp_path}/r.csv"')
    theirs = Table("lancer", f'import "{tmp_path}/r.csv"')
    (card,) = theirs.players.cards
    assert (card.name, [chip.name for chip in card.chips], "prone" in theirs["Spy"]) == (
        "Waiter",
        ["Slow, tired"],
        True,
    )


def test_a_roster_keeps_its_reinforcements_and_does_not_double_them(duel, tmp_path):
    duel.do(f'add Guard count=2 arrives=3; hold Brute; export roster "{tmp_path}/r.csv"')
    other = Table("lancer", f'import "{tmp_path}/r.csv"; import "{tmp_path}/r.csv"')
    waiting = [(each.name, each.arrives) for each in other.encounter.reserves]
    assert (other.names, waiting) == (["Kite"], [("Guard", 3), ("Guard", 3), ("Brute", -1)])


def test_a_typed_export_says_when_it_replaces_a_file(duel, tmp_path):
    line = f'export log "{tmp_path}/log.md"'
    assert ["replacing" in duel.do(line) for _ in range(2)] == [False, True]


@pytest.mark.parametrize("cell", ["#DIV/0!", "12/lots", "7,5", "1/2/3"])
def test_a_cell_that_cannot_be_read_is_quoted_as_it_was_written(duel, tmp_path, cell):
    (tmp_path / "r.csv").write_text(f"Name;HP\nOgre;{cell}\n")
    assert f'"{cell}"' in duel.refusal(f'import "{tmp_path}/r.csv"')
