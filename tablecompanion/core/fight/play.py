"""The working copy on which one command runs. If the command is refused, it is thrown away."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Never, Unpack
from zlib import crc32

import msgspec
from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice, Roller
from tablecompanion.core.base.formula import Names, holds
from tablecompanion.core.base.refusal import Illegal, PackFault, Unreadable
from tablecompanion.core.derived import secrets
from tablecompanion.core.derived.beats import beat_of
from tablecompanion.core.derived.formula_names import names_for
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Held, Sheet
from tablecompanion.core.model.changes import CombatantChanges, EncounterChanges
from tablecompanion.core.model.effects import Effect
from tablecompanion.core.model.event_parts import EventKind
from tablecompanion.core.model.events import Event, Reversal
from tablecompanion.core.model.happenings import Forced, Happening, Reminded, Said, texts_in
from tablecompanion.core.model.pack import Moment, Trigger
from tablecompanion.core.model.state import Audience, Combatant, Encounter, Facts, Scope, Value
from tablecompanion.core.model.story import Beat


class NeedsDice(Exception):
    """A preview reached a roll, and previews never roll."""

    def __init__(self, dice: Dice) -> None:
        super().__init__(str(dice))
        self.dice = dice


class Play:
    def __init__(
        self,
        rules: Rules,
        encounter: Encounter,
        roller: Roller | None,
        perform: Callable[["Play", Effect, Scope], None],
    ) -> None:
        self.rules, self.pack = rules.at(encounter), rules.pack
        self.encounter = encounter
        self.roller = roller
        self.stored_prompts = encounter.prompts
        self.events: list[Event] = []
        self.beats: list[Beat] = []
        """What this step adds to the players' story."""
        self.forced = False
        self.overriding = False
        self.depth = self._nesting = 0
        self.hushed = False
        """Whether what happens now was set off by a secret condition."""
        self.use = self.row = ""
        """The open use, and the target within it, to which a prompt that is asked now belongs."""
        self.holding_dice = False
        """Whether the app's habit of rolling unasked is put off."""
        self.would_roll = False
        """Whether this preview has left a prompt waiting that the app would roll unasked."""
        self.led_to: list[str] = []
        """The prompts that were asked directly, and not by a trigger."""
        self.unsettled: dict[str, Sheet] = {}
        """Each combatant that has changed, as it stood when its conditions last had their say."""
        self._perform, self._culprit = perform, ""
        self.refill_budget()

    def refill_budget(self) -> None:
        self._budget = limits.EFFECTS_PER_COMBATANT * (len(self.encounter.combatants) + 1)

    def get(self, who: str) -> Combatant:
        if combatant := self.encounter.find(who):
            return combatant
        raise Unreadable("That combatant is no longer in the encounter")

    def sheet(self, who: str) -> Sheet:
        return self.rules.sheet(self.get(who))

    def sheet_if_present(self, who: str) -> Sheet | None:
        combatant = self.encounter.find(who)
        return self.rules.sheet(combatant) if combatant else None

    def name(self, who: str) -> str:
        return self.get(who).name

    def names(self, scope: Scope) -> Names:
        if not scope.actor and not scope.target:
            return {**self.rules.scene_names, **scope.facts}
        return names_for(self.sheet_if_present(scope.actor), self.sheet_if_present(scope.target), scope.facts)

    def new_id(self, prefix: str) -> str:
        self.edit(serial=self.encounter.serial + 1)
        return f"{prefix}{self.encounter.serial}"

    def edit(self, **changes: Unpack[EncounterChanges]) -> None:
        self.encounter = replace(self.encounter, **changes)

    def change(self, who: str, **changes: Unpack[CombatantChanges]) -> None:
        self.put(replace(self.get(who), **changes))

    def put(self, new: Combatant) -> None:
        """In place of the combatant with its id."""
        old = self.get(new.id)
        if new != old:
            self._unsettle(old)
            self.edit(combatants=tuple(new if each is old else each for each in self.encounter.combatants))

    def _unsettle(self, combatant: Combatant) -> None:
        if combatant.id not in self.unsettled:
            self.unsettled[combatant.id] = self.rules.sheet(combatant)

    def set_scene(self, values: dict[str, Value]) -> None:
        for each in self.encounter.combatants:
            self._unsettle(each)
        self.edit(values=self.encounter.values | values)
        self.rules = self.rules.at(self.encounter)

    def store(self, who: str, **values: Value) -> None:
        self.change(who, values=self.get(who).values | values)

    def audience(self, who: str) -> Audience:
        combatant = self.encounter.find(who)
        if combatant is None or (secrets.is_open(self.pack, combatant.side) and not combatant.secret):
            return "all"
        return "gm" if combatant.secret else "outline"

    def tell(
        self, kind: Happening | EventKind, who: str = "", /, *, secret: bool = False, about: str = "", **facts: Never
    ) -> None:
        """Log a happening. `about` is a second combatant that it names.

        A bare kind with its `facts` as keywords is the first release's form. It still works, and mypy refuses it.
        """
        happening = kind if isinstance(kind, Happening) else None
        given: dict[str, object] = dict(facts)
        words = {key: str(value) for key, value in given.items() if value != ""}
        hidden = secret or self.hushed or self.audience(about) == "gm"
        name = self.name(who) if who else ""
        event = Event(
            kind.kind if isinstance(kind, Happening) else kind,
            who=name,
            facts=words,
            audience="gm" if hidden else self.audience(who),
            round=self.encounter.turn.round,
            aliases=self._aliases(name, happening or words),
            resets=self.encounter.resets,
            happening=happening,
        )
        self.events.append(event)
        if event.audience != "gm" and (beat := beat_of(happening, who, about)):
            self.beats.append(beat)

    def _aliases(self, name: str, facts: object) -> dict[str, str]:
        """What the players call each name that an event holds."""
        masks = secrets.disguises(self.encounter)
        if not masks:
            return {}
        said = " ".join(texts_in(facts))
        return {true: public for true, public in masks.items() if true == name or true in said}

    @contextmanager
    def set_aside(self) -> Iterator[list[Event]]:
        """What happens inside goes to a list of its own, for the caller to sum up."""
        logged, self.events = self.events, []
        try:
            yield self.events
        finally:
            self.events = logged

    @contextmanager
    def within(self, use: str, row: str = "") -> Iterator[None]:
        outer = self.use, self.row
        self.use, self.row = use, row
        yield
        self.use, self.row = outer

    def say(self, who: str, text: str) -> None:
        self.tell(Said(text), who)

    def remind(self, who: str, text: str) -> None:
        """For the GM's eyes only."""
        self.tell(Reminded(text), who, secret=True)

    def forbid(self, cause: str) -> None:
        """Refuse by the rules, unless the GM insists."""
        if not self.forced:
            raise Illegal(cause)
        self.tell(Forced(cause), secret=True)

    def roll(self, dice: Dice) -> list[int]:
        if dice.pools and self.roller is None:
            raise NeedsDice(dice)
        return [self.roller(sides) for sides in dice.sides] if self.roller else []

    def run(self, effects: Iterable[Effect], scope: Scope) -> None:
        for effect in effects:
            self.spend_budget()
            if holds(effect.when, self.names(scope)):
                self._nesting += 1
                self._perform(self, effect, scope)
                self._nesting -= 1

    def spend_budget(self) -> None:
        self._budget -= 1
        if self._budget < 0 or self._nesting > limits.TRIGGER_DEPTH:
            raise PackFault(
                f"Triggers in {self.pack.name} keep setting each other off{self._culprit}, so nothing was changed"
            )

    def fire(self, moment: Moment, scope: Scope, tags: Iterable[str] = (), only: Held | None = None) -> None:
        """Run the triggers that the actor has for this moment, or just those of one condition."""
        present = set(tags)
        for traits, held in [(only.spec, only)] if only else list(self.sheet(scope.actor).traits()):
            for trigger in traits.triggers:
                if trigger.on == moment and not (trigger.tags and present.isdisjoint(trigger.tags)):
                    self.trip(trigger, held, scope)

    def trip(self, trigger: Trigger, held: Held | None, scope: Scope) -> None:
        partner = next((mark.partner for mark in reversed(held.marks)), "") if held else ""
        own: Facts = {"count": held.count, "condition": held.spec.name} if held else {"count": 1}
        inner = Scope(scope.actor, partner or scope.target, scope.facts | own)
        if holds(trigger.when, self.names(inner)) and self._is_fresh(trigger, held, scope.actor):
            hushed = self.hushed
            if held:
                self._culprit = f" (among them {held.spec.name}'s)"
            self.hushed |= self._only_by_secrets(trigger, held, inner)
            self.depth += 1
            self.run(trigger.effects, inner)
            self.depth -= 1
            self.hushed = hushed

    def _is_fresh(self, trigger: Trigger, held: Held | None, who: str) -> bool:
        """One that runs once a round is noted as having run. Outside a fight there are no rounds to count."""
        turn = self.encounter.turn
        if not trigger.once_a_round or not turn.round:
            return True
        key = f"{who} {held.id if held else ''} {crc32(msgspec.json.encode(trigger))}"  # A trigger has no id.
        if key in turn.tripped:
            return False
        self.edit(turn=replace(turn, tripped=(*turn.tripped, key)))
        return True

    def _only_by_secrets(self, trigger: Trigger, held: Held | None, scope: Scope) -> bool:
        """Whether the trigger would not have run without the actor's secret conditions."""
        actor = self.get(scope.actor)
        if not any(mark.secret for mark in actor.marks):
            return False
        known = self.rules.sheet(replace(actor, marks=tuple(mark for mark in actor.marks if not mark.secret)))
        unseen = held is not None and held.id in self.sheet(scope.actor).held and held.id not in known.held
        return unseen or not holds(trigger.when, names_for(known, self.sheet_if_present(scope.target), scope.facts))

    @contextmanager
    def reversible(self, who: str, what: str) -> Iterator[None]:
        """Note on the first event inside what all of them did to one combatant."""
        before, asked, first = self.sheet(who), self.encounter.prompts, len(self.events)
        yield
        old, new = before.combatant, self.get(who)
        if len(self.events) == first or new == old:
            return
        shifts = {
            key: value - was
            for key, value in new.values.items()
            if isinstance(value, int | float) and isinstance(was := before.base[key], int | float) and value != was
        }
        reversal = Reversal(
            self.new_id("r"),
            who,
            what,
            shifts,
            gained=tuple(mark for mark in new.marks if mark not in old.marks),
            lost=tuple(mark for mark in old.marks if mark not in new.marks),
            defeated=new.out and not old.out,
            prompts={prompt.id: prompt.title for prompt in self.encounter.prompts if prompt not in asked},
        )
        self.events[first] = replace(self.events[first], reversal=reversal)


Procedure = Callable[[Play, Scope, tuple[str, ...]], None]
"""A rule that is written in Python. It gets its scope, and the words of the effect that calls it."""
