"""The closed set of things that a trigger, an action or a prompt's outcome can do.

Each is declared here, as `declarations` explains, and carried out by `fight.perform`. Open prompts store these, so
their tags and fields are part of the campaign format.
"""

from typing import Annotated, Literal, Self

from tablecompanion.core.base.words import listed
from tablecompanion.core.model.declarations import (
    Amount,
    ConditionId,
    ConditionIds,
    DamageTypeId,
    DiceText,
    EndText,
    FormulaText,
    Key,
    OptionalAmount,
    OriginId,
    Record,
    RollId,
    Sentence,
    Terms,
    ValueId,
)

Whom = Literal["self", "target"]

_WHOM_AND_WHEN = {"on": "Applies to", "when": "Only when"}


class BaseEffect(Record, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do"):
    """An effect is one thing that happens. Its `do` key, which it needs, says which of those below it is.

    Every effect also takes these keys.
    """

    on: Annotated[Whom, Key(choices={"self": "The bearer", "target": "The other party"})] = "self"
    """Whom it affects, or who rolls: the combatant whose rule or action this is, or the other party. Formulas go on
    reading the first one's names. Example: `"target"`"""
    when: FormulaText = ""
    """The effect happens only if this is true. Example: `"hp < 5"`"""

    def deed(self, terms: Terms) -> str:
        """What it does, with no subject, as in "gains Prone". It is "" if a condition's summary should not say."""
        raise NotImplementedError

    def phrase(self, terms: Terms) -> str:
        deed = self.deed(terms)
        if deed and self.on == "target":
            return f"the other party {deed}"
        return deed


class Apply(BaseEffect, frozen=True, tag="apply"):
    """Gives a condition. If the rules keep it off, for example by immunity, the GM's log says why."""

    condition: ConditionId
    """The condition to give. Example: `"prone"`"""
    count: Amount = 1
    """How many stacks. Below 1, nothing is given. Example: `2`"""
    until: EndText = ""
    """When it ends, in place of the condition's own `until`. Example: `"end:source"`"""
    turns: Amount = 1
    """Multiplies the end: with 3, `end:bearer` is the third next turn and `1hour` is 3 hours. Example: `3`"""
    origin: OriginId = ""
    """Where it comes from, in place of the condition's own `origin`. Example: `"magic"`"""
    note: Sentence = ""
    """A note on its chip, or one of the condition's `variants`. Example: `"left arm"`"""
    active: bool = False
    """In a game with `pending_markers`, it skips the pending box and works at once. Example: `true`"""

    heading = "Give a condition"
    form = {"condition": "Condition", "count": "Stacks", "until": "Until", **_WHOM_AND_WHEN}

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls(terms.first("condition"))

    def deed(self, terms: Terms) -> str:
        return f"gains {terms.conditions([self.condition])}"


class Tag(BaseEffect, frozen=True, tag="label"):
    """Gives a quick label: a small condition that the game need not have."""

    text: str
    """Its name. Example: `"Blessed"`"""

    until: EndText = ""
    """When it ends. Without this, it lasts until it is cleared. Example: `"scene"`"""

    edge: int = 0
    """Steps of advantage on the bearer's rolls, or below 0 of disadvantage. Example: `1`"""

    bonus: Annotated[str, Key(holds="bonus dice")] = ""
    """A number or dice to add to the bearer's rolls. Example: `"1d4"`"""

    rolls: Annotated[tuple[str, ...], Key(holds="roll tags")] = ()
    """`edge` and `bonus` apply only to rolls with any of these tags. Example: `["attack"]`"""

    edge_against: int = 0
    """Steps of advantage on attacks against the bearer, or below 0 of disadvantage. Example: `-1`"""

    resist: tuple[str, ...] = ()
    """The types of damage that the bearer resists, or `all`. Example: `["all"]`"""

    def deed(self, terms: Terms) -> str:
        rolls = f"{terms.any_of(self.rolls)} rolls".strip()
        changes = []
        if self.edge:
            changes.append(f"{terms.edge(self.edge)} on its {rolls}")
        if self.bonus:
            changes.append(f"{self.bonus if self.bonus[0] in '+-' else '+' + self.bonus} on its {rolls}")
        if self.edge_against:
            changes.append(f"{terms.edge(self.edge_against)} on attacks against it")
        if self.resist:
            changes.append(f"resists {listed(self.resist)} damage")
        return f"gains {self.text} ({'; '.join(changes)})" if changes else f"gains {self.text}"


class Clear(BaseEffect, frozen=True, tag="clear"):
    """Ends conditions that were applied. One that is only implied by another stays."""

    conditions: ConditionIds = ()
    """The conditions to end. Example: `["prone", "slowed"]`"""
    tagged: str = ""
    """Also ends every condition that has this among its `tags`. Example: `"poison"`"""
    origin: OriginId = ""
    """Ends every condition that came from this origin, and none that did not. Example: `"magic"`"""
    count: OptionalAmount = None
    """Removes only this many stacks of each. Example: `1`"""
    shared: bool = False
    """Ends a paired condition only where the other party is its partner. Example: `true`"""
    caused: bool = False
    """Ends them on everyone who got them from this combatant, and not on the combatant itself. Example: `true`"""

    heading = "Clear conditions"
    form = {
        "conditions": "Conditions",
        "count": "Only this many stacks",
        **_WHOM_AND_WHEN,
        "caused": "Clear them from everyone who got them from the bearer",
    }

    def deed(self, terms: Terms) -> str:
        lost = terms.conditions(self.conditions) or self.tagged or "conditions"
        if self.count is None:
            return f"loses {lost}"
        return f"loses {self.count} of {lost}"


class Adjust(BaseEffect, frozen=True, tag="adjust"):
    """Sets one of a combatant's values, or the scene's. The change stays when the condition that made it ends."""

    value: ValueId
    """The value to set. Example: `"ammo"`"""
    to: Amount = 0
    """Its new number, which is kept between the value's `low` and its `maximum` or `high`. Example: `"ammo - 1"`"""
    silent: bool = False
    """Leaves the change out of the log. Example: `true`"""
    word: str = ""
    """For a value of the type `choice`: the choice to set, in place of `to`. Example: `"crouched"`"""

    heading = "Set a value"
    form = {"value": "Value", "to": "Becomes", **_WHOM_AND_WHEN}

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls(terms.first("value"))

    def deed(self, terms: Terms) -> str:
        return f"has {terms.name('value', self.value)} set to {self.word or self.to}"


class Harm(Record, frozen=True, forbid_unknown_fields=True):
    """One type of damage, in the `parts` of a `damage` effect."""

    type: DamageTypeId = ""
    """Its type. Without one, it is the game's first. Example: `"fire"`"""
    amount: Amount = 0
    """A fixed amount, which is added to any `dice`. Example: `"2 * count"`"""
    dice: DiceText = ""
    """Dice that a prompt asks for. Example: `"2d6"`"""

    heading = "Damage"
    form = {"amount": "Amount", "dice": "Plus dice", "type": "Type"}

    def phrase(self) -> str:
        amount = "+".join(str(each) for each in (self.dice, self.amount) if each)
        return f"{amount} {self.type}".strip()


class Hurt(BaseEffect, frozen=True, tag="damage"):
    """Deals damage, which goes through the game's damage stages."""

    parts: tuple[Harm, ...]
    """The damage of each type. All of it lands together. Example: `[{ type = "fire", dice = "1d6" }]`"""
    options: Annotated[tuple[str, ...], Key(names="damage option")] = ()
    """The damage options that apply. Every game has `final`, which skips each stage but `shield`.
    Example: `["final"]`"""
    at_least: Amount = 0
    """A lower total is raised to this, before armor and the other stages. Example: `2`"""
    marks: bool = True
    """With `false`, it does not add to the value that its damage type `marks`. Example: `false`"""
    critical: bool = False
    """Rolls its dice as a critical hit does, by the game's `dice.crit`. Example: `true`"""

    heading = "Deal damage"
    form = {"options": "Options", **_WHOM_AND_WHEN, "parts": "Type of damage"}

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls((Harm(terms.first("damage type"), 1),))

    def deed(self, terms: Terms) -> str:
        amounts = listed(part.phrase() for part in self.parts)
        options = (terms.name("damage option", each) for each in self.options)
        return " ".join(["takes", amounts, *filter(None, options)])


class Restore(BaseEffect, frozen=True, tag="heal"):
    """Heals the track that the game's first damage type harms."""

    amount: Amount
    """How much. Whatever would pass full health is lost. Example: `5`"""

    heading = "Heal"
    form = {"amount": "Amount", **_WHOM_AND_WHEN}

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls(1)

    def deed(self, terms: Terms) -> str:
        return f"heals {self.amount}"


class Defeat(BaseEffect, frozen=True, tag="defeat"):
    """Takes a combatant out of play."""

    because: Sentence = ""
    """The reason that the log gives. Example: `"no HP left"`"""

    heading = "Take out of play"
    form = {"because": "Reason shown", **_WHOM_AND_WHEN}

    def deed(self, terms: Terms) -> str:
        return "leaves play"


class Remind(BaseEffect, frozen=True, tag="remind"):
    """Reminds the GM of something that only the table can settle. Players do not see it."""

    text: Sentence
    """The reminder. Example: `"{name} is pushed 2 spaces"`"""

    heading = "Remind the GM"
    form = {"text": "Text", "when": "Only when"}

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls("")

    def deed(self, terms: Terms) -> str:
        return ""  # Players read the summary, and a reminder is the GM's own.


class Say(BaseEffect, frozen=True, tag="say"):
    """Writes a line in the log. Unlike a reminder, it is not kept for the GM alone."""

    text: Sentence
    """The line. Example: `"{name} catches fire"`"""

    def deed(self, terms: Terms) -> str:
        return ""


class Consult(BaseEffect, frozen=True, tag="table"):
    """Asks for a roll on one of the pack's tables, or for a choice from it."""

    table: Annotated[str, Key(names="table")]
    """The table. Example: `"wounds"`"""
    pick: str = ""
    """The `id` of a row whose effects happen at once, with no prompt. Example: `"graze"`"""

    heading = "Roll on a table"
    form = {"table": "Table", **_WHOM_AND_WHEN}

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls(terms.first("table"))

    def deed(self, terms: Terms) -> str:
        name = terms.name("table", self.table)
        return f"rolls on {name}" if name else ""


class Test(BaseEffect, frozen=True, tag="roll"):
    """Calls for one of the pack's attacks or checks."""

    roll: RollId
    """The roll to make. Example: `"agility"`"""
    title: str = ""
    """What the prompt calls it, in place of the roll's name. Example: `"Keep your footing"`"""
    versus: RollId = ""
    """Makes it a contest: the other party makes this roll, and wins by beating the total. Example: `"strength"`"""
    success: "tuple[Effect, ...]" = ()
    """What happens on a success. Example: `[{ do = "clear", conditions = ["grappled"] }]`"""
    failure: "tuple[Effect, ...]" = ()
    """What happens on a failure. Example: `[{ do = "apply", condition = "prone" }]`"""
    against: OptionalAmount = None
    """The number to meet, in place of the roll's `goals`. Example: `12`"""

    heading = "Call for a roll"
    form = {
        "roll": "Roll",
        "against": "Number to meet",
        "title": "Title",
        "when": "Only when",
        "success": "On a success",
        "failure": "On a failure",
    }

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls(terms.first("check"))

    def deed(self, terms: Terms) -> str:
        words = f"rolls {terms.any_of([self.roll])}"
        if self.against is not None:
            words += f" against {self.against}"
        for result, effects in (("success", self.success), ("failure", self.failure)):
            phrases = (effect.phrase(terms) for effect in effects)
            if deeds := listed(filter(None, phrases)):
                words += f" (on a {result}, {deeds})"
        return words


class Option(Record, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One answer, in the `options` of a `choose` effect."""

    label: str
    """The words on its button. Example: `"Drop prone"`"""
    effects: "tuple[Effect, ...]" = ()
    """What happens if it is chosen. Example: `[{ do = "apply", condition = "prone" }]`"""

    heading = "Answer"
    form = {"label": "Label", "effects": "Effect"}

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls("Another")


class Choose(BaseEffect, frozen=True, tag="choose"):
    """Asks a question, with a button for each answer."""

    title: str
    """The question. Example: `"Stand or flee?"`"""
    options: tuple[Option, ...]
    """The answers. Example: `[{ label = "Stand" }, { label = "Flee", effects = [{ do = "defeat" }] }]`"""

    heading = "Ask for a choice"
    form = {"title": "Question", "when": "Only when", "options": "Answer"}

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls("Choose", (Option("Yes"), Option("No")))

    def deed(self, terms: Terms) -> str:
        return f"chooses {listed((each.label for each in self.options), 'or')}"


class RunProcedure(BaseEffect, frozen=True, tag="step"):
    """Runs a procedure: a rule that is written in Python and comes with the app. A pack cannot add one."""

    name: Annotated[str, Key(names="procedure")]
    """A procedure of the game that the pack is or `extends`, or one of the app's own: `ready` readies the boxes
    named in `words`, `acted` sets off `action` triggers with `words` as the tags, and `reinforce` brings in the
    reinforcements that are due. `restore-uses` refills the abilities that come back with any of the `words`, which
    are among `long-rest`, `short-rest` and `reload`, and `restore-one` refills one of them. `pay` takes the
    `costs` in `words` from the budget. Example: `"ready"`"""
    words: tuple[str, ...] = ()
    """What is passed to the procedure. Example: `["Breath weapon"]`"""

    def deed(self, terms: Terms) -> str:
        return ""


Effect = Apply | Tag | Clear | Adjust | Hurt | Restore | Defeat | Remind | Say | Consult | Test | Choose | RunProcedure
