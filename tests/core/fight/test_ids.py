"""A command object with an id that means nothing is refused by name, as a typed line is."""

import pytest

from tablecompanion.core.base.dice import Dice
from tablecompanion.core.model import campaign_commands as asks
from tablecompanion.core.model import commands
from tablecompanion.core.model.state import Counter, End
from tablecompanion.language.requests import AskOdds

KITE, ONE = ("c1",), ((Dice(flat=1), ""),)


@pytest.mark.parametrize(
    "command",
    [
        *(kind("x") for kind in (asks.Open, asks.Copy, asks.Reset, asks.Delete, asks.New)),
        *(kind(("x",)) for kind in (asks.Fetch, asks.Forget, commands.Remove, commands.Duplicate, commands.Deploy)),
        *(kind(()) for kind in (commands.FormGroup, commands.Remove, asks.Fetch, asks.Receive)),
        asks.Rename("x", "Title"),
        asks.Keep(("x",), True),
        asks.SetRule("x", None),
        asks.SetPicture(("x",), b"picture"),
        commands.Add("Ana", kind="x"),
        commands.Add("Ana", templates=("x",)),
        commands.Add("Ana", values={"x": 1}),
        commands.Edit(KITE, {"x": 1}),
        commands.EditScene(values={"x": 1}),
        commands.Give(KITE, "x"),
        commands.Give(KITE, "engaged", partner="x"),
        commands.Give(KITE, "prone", end=End("end", "x", 1)),
        commands.Take(KITE, "x"),
        commands.Shift(KITE, "x", True),
        commands.Damage(KITE, ((Dice(flat=1), "x"),)),
        commands.Damage(KITE, ONE, options=("x",)),
        commands.Damage(KITE, ONE, spend=("x",)),
        commands.Damage(KITE, ONE, attacker="x"),
        commands.Do(KITE, "x"),
        commands.Do((), "boost"),
        commands.Roll("c1", "x"),
        commands.Roll("c1", "ranged", "x"),
        commands.Inflict(KITE, "ranged", "x"),
        commands.AutoRoll("x", True),
        commands.Answer("x"),
        commands.EnterPhase("x"),
        commands.Wait(6, ("x",)),
        commands.PutCounter("x", Counter("Ammo")),
        commands.Batch((commands.Start(), commands.Next("x"))),
        AskOdds(commands.Roll("c1", "x")),
    ],
    ids=str,
)
def test_an_unknown_id_is_refused(duel, command):
    assert duel.refusal(command)
