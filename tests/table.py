"""A session driven by typed commands, with short ways to read the result."""

from pathlib import Path

from tablecompanion.core.views.cards import card_of
from tablecompanion.session import Session
from tablecompanion.storage.packs import Shelf

SHELF = Shelf([Path(__file__).parent / "packs"])


class Who:
    """A combatant as it stands: `who.hp`, `"prone" in who`, `who.count("burn")`."""

    def __init__(self, rules, encounter, combatant):
        self.sheet, self.card = rules.sheet(combatant), card_of(rules, encounter, combatant)
        self.id, self.out, self.combatant = combatant.id, combatant.out, combatant
        self.held = set(self.sheet.held)

    def __getattr__(self, value):
        return self.sheet.values[value]

    def __contains__(self, condition):
        return condition in self.held

    def count(self, condition):
        return self.sheet.held[condition].count if condition in self else 0


class Table:
    def __init__(self, game="", lines="", path=None, session=None):
        self.session = session or Session(path, seed=1, shelf=SHELF)
        self.do(f"new {game}; {lines}" if game else lines)

    def do(self, lines):
        """Run commands separated by semicolons. Each must be accepted. Returns all that they said."""
        said = []
        for line in filter(None, map(str.strip, lines.split(";"))):
            reply = self.session.dispatch(line)
            assert reply.ok, f"{line}: {reply.says}"
            said += reply.says
        return "\n".join(said)

    def refusal(self, line):
        before = self.session.history.campaign
        reply = self.session.dispatch(line)
        assert not reply.ok, f"{line} was accepted: {reply.says}"
        assert self.session.history.campaign is before
        return reply.says[0]

    def allows(self, line):
        return self.session.preview(line).ok

    def odds(self, line):
        reply = self.session.dispatch(f"odds {line}")
        assert reply.ok, reply.says
        return reply.odds

    def __getitem__(self, name):
        (combatant,) = (each for each in self.encounter.combatants if each.name == name)
        return Who(*self.session.fight, combatant)

    @property
    def encounter(self):
        return self.session.encounter

    @property
    def names(self):
        return [each.name for each in self.encounter.combatants]

    @property
    def active(self):
        combatant = self.encounter.find(self.encounter.turn.active)
        return combatant and combatant.name

    @property
    def round(self):
        return self.encounter.turn.round

    @property
    def prompts(self):
        return [prompt.title for prompt in self.encounter.prompts]

    @property
    def dice(self):
        return self.encounter.prompts[0].sides

    @property
    def players(self):
        return self.session.player_view()
