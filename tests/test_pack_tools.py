import re
import shutil
import sys
from pathlib import Path

import pytest

from tablecompanion import pack_tools
from tablecompanion.cli import main
from tablecompanion.core.base.refusal import PackFault
from tablecompanion.core.model.campaign_commands import SetRule
from tablecompanion.core.model.pack import Condition, ValueChange
from tablecompanion.session import Session
from tablecompanion.storage.drawings import vetted
from tablecompanion.storage.folders import data_folder
from tablecompanion.storage.packs import Shelf
from tests.table import Table


@pytest.fixture
def folder():
    return pack_tools.new("heist")


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("game", Shelf([]).shipped)
def test_a_shipped_pack_has_no_fault(game):
    assert pack_tools.check(Shelf([]).shipped[game]) == []


def test_a_new_pack_checks_clean_and_plays(capsys):
    assert (main(["pack", "new", "heist"]), main(["pack", "check", "heist"])) == (0, 0)
    assert Table(session=Session.demo("heist"))["Goblin 1"].held == {"battered"}
    assert (main(["pack", "new", "heist"]), "exists" in capsys.readouterr().err) == (2, True)


def test_the_tutorial_s_game_plays_as_the_page_says():
    page = (Path(__file__).parent.parent / "docs" / "writing-a-game.md").read_text(encoding="utf-8")
    folder, files = pack_tools.new("duel"), {}
    for name, text in re.findall(r"```\w+\n# (\S+)\n(.*?)```", page, re.DOTALL):
        files[name] = files.get(name, "") + text
        (folder / name).write_text(files[name])
    assert pack_tools.check(folder) == []
    duel = Table(session=Session.demo("duel"))
    assert (duel["Blue"].guard, duel["Blue"].vigour, duel.allows("attack Blue Red")) == (6, 4, False)


def test_check_names_every_fault_by_file_and_key_with_the_nearest_word(folder):
    rewrite(folder / "conditions.toml", "stacks_to", "stack_to")
    rewrite(folder / "game.toml", '"ranked"\n', '"rankd"\n')
    assert pack_tools.check(folder) == [
        "heist/conditions.toml: conditions.ablaze.stack_to: there is no such key. Did you mean stacks_to?",
        'heist/game.toml: turn_order: it cannot be "rankd". Did you mean ranked?',
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("add = -2", 'add = "1 / armor"', "divide by zero"),
        ("add = -2", 'add = "9 ** 9 ** 9"', "may use only"),
        ("add = -2", "add = \"__import__('os')\"", "may use only"),
        ("add = -2", 'add = "armour"', "Did you mean armor"),
        ('name = "Dazed"', 'name = "Dazed"\nimplies = ["dazed"]', "circle"),
        ('on = "turn-start"', 'on = "damaged"', "keep setting each other off"),
        ('["movement"]', '["movment"]', "Did you mean movement"),
        ("lancer/stunned", "lancer/stuned", "Did you mean lancer/stunned"),
        ('"lancer/stunned"', '"../../secret"', "art is the id of a token"),
    ],
)
def test_an_unsafe_rule_is_named(folder, old, new, cause):
    rewrite(folder / "conditions.toml", old, new)
    rewrite(folder / "conditions.toml", 'amount = "count"', "amount = 0")
    assert cause in pack_tools.check(folder)[0]


def test_a_pack_reads_and_writes_nothing_outside_its_folder(folder, tmp_path):
    (folder / "demo.txt").write_text(f'new heist\nexport log "{tmp_path}/out.md"')
    assert "may not read or write" in pack_tools.check(folder)[0]


@pytest.mark.skipif(sys.platform == "win32", reason="Making a link takes a privilege there")
def test_a_pack_cannot_link_to_a_file_outside_its_folder(folder, tmp_path):
    (tmp_path / "private.toml").write_text("password = 1")
    (folder / "more.toml").symlink_to(tmp_path / "private.toml")
    assert pack_tools.check(folder) == ["heist/more.toml is not a file inside the pack's folder"]


@pytest.mark.parametrize(
    "svg",
    [
        '<svg><image href="picture.png"/></svg>',
        '<svg><g id="a"><use href="#a"/></g></svg>',
        "<svg><script>1</script></svg>",
        '<svg><path fill="url(other.svg#a)"/></svg>',
        '<svg><path stroke-dasharray="0.0001"/></svg>',
        '<!DOCTYPE svg [<!ENTITY a "aaaa">]><svg>&a;</svg>',
        f"<svg>{'<g>' * 99}{'</g>' * 99}</svg>",
        "<html/>",
    ],
)
def test_a_hostile_drawing_is_refused(svg):
    with pytest.raises(PackFault, match=r"token\.svg"):
        vetted("token.svg", svg.encode())


def test_a_broken_pack_stops_no_other_and_reloads_once_mended(folder):
    rewrite(folder / "game.toml", "[dice]", "[dice")
    table = Table(session=Session())
    assert "heist/game.toml" in table.refusal("new heist")
    table.do("new lancer")
    rewrite(folder / "game.toml", "[dice", "[dice]")
    table.do("reload; new heist")
    assert table.encounter.game == "heist"


def test_what_was_previewed_before_a_reload_is_played_by_the_new_rules(folder):
    table = Table("heist", "add Hero", session=Session())
    assert "Dazed" in table.session.preview("apply Hero dazed").says[0]
    rewrite(folder / "conditions.toml", '"Dazed"', '"Groggy"')
    assert "Groggy" in table.do("reload; apply Hero dazed")


def test_a_campaign_opens_whole_when_its_pack_has_changed_or_gone(folder, tmp_path):
    table = Table("heist", "add Hero hp=14; apply Hero dazed; damage Hero 3", session=Session(tmp_path / "c"))
    stored = table.session.history.campaign
    rewrite(folder / "conditions.toml", "conditions.dazed", "conditions.groggy")
    assert "the condition dazed" in table.refusal("reload")
    table.session.close()
    shutil.move(folder, tmp_path / "heist")
    again = Table(session=Session(tmp_path / "c"))
    assert (again.session.history.campaign, "not installed" in again.session.notice) == (stored, True)
    again.do("damage Hero 1")
    pack_tools.install(tmp_path / "heist")
    again.session.dispatch("reload")
    assert (again["Hero"].hp, again["Hero"].defence, "dazed" in again["Hero"]) == (10, 11, True)


def test_a_default_above_its_maximum_is_named(folder):
    rewrite(folder / "game.toml", "default = 10, maximum", "default = 11, maximum")
    assert "kinds.hero: with its defaults, HP must be from 0 to 10" in pack_tools.check(folder)[0]


def test_an_unknown_key_hides_no_other_fault(folder):
    rewrite(folder / "conditions.toml", "stacks_to", "stack_to")
    rewrite(folder / "conditions.toml", '"defence"', '"defense"')
    assert ["stack_to" in each or "defense" in each for each in pack_tools.check(folder)] == [True, True]


def test_house_rules_for_a_game_of_one_s_own_export_with_it(folder, tmp_path):
    table = Table("heist", "add Hero", session=Session())
    rusty = Condition(name="Rusty", category="harm", values=(ValueChange(value="defence", add=-3),))
    table.session.dispatch(SetRule("", rusty))
    table.do("apply Hero rusty")
    assert "still on Hero" in table.session.dispatch(SetRule("rusty", None)).says[0]
    pack_tools.install(pack_tools.export_house_rules(table.session, tmp_path / "Our Table"))
    assert Table("our-table", "add Hero; apply Hero rusty; apply Hero ablaze", session=Session())["Hero"].defence == 8


def test_installing_a_pack_keeps_the_one_that_it_replaces(folder, tmp_path):
    old = (folder / "game.toml").read_text()
    shutil.copytree(folder, newer := tmp_path / "new" / "heist")
    (newer / "game.toml").write_text(f"# Newer\n{old}")
    pack_tools.install(newer)
    assert (folder / "game.toml").read_text().startswith("# Newer")
    assert (data_folder() / "backups" / "packs" / "heist 1" / "game.toml").read_text() == old
