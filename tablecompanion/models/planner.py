"""What the GM is in the middle of: setting a deed up, answering a use, or taking initiative.

While targets are being picked, they are the selection.
"""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from tablecompanion.core.derived.abilities import abilities_of, is_attack, needs_target
from tablecompanion.core.derived.ends import save_name, saves_of
from tablecompanion.core.derived.secrets import is_open
from tablecompanion.core.fight.prompts import RANK
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.happenings import Overspent
from tablecompanion.core.model.pack import Action
from tablecompanion.core.model.state import Ability, Aim, Facts, OpenUse, Prompt, UseRow
from tablecompanion.core.views.ability_text import sentence
from tablecompanion.core.views.deeds import Deed, cues_for, given_up_for, text_of
from tablecompanion.core.views.plans import Plan, action_in, asks_nothing, command_of, most_targets, with_aims
from tablecompanion.language import narration
from tablecompanion.models.fight import Fight
from tablecompanion.models.sheet_rows import SheetRow, prompt_row, rank_rows, use_rows
from tablecompanion.session import Reply


class Worksheet(Struct, frozen=True, kw_only=True):
    """`use` is the open use, or for a plan the one that it would open. `expected` is what a plan would do at once."""

    key: object
    title: str
    text: str = ""
    rows: tuple[SheetRow, ...] = ()
    use: OpenUse | None = None
    action: Action | None = None
    objection: str = ""
    can_force: bool = False
    expected: tuple[str, ...] = ()
    needs_target: bool = False
    verb: str = "Use"
    cues: tuple[str, ...] = ()

    @property
    def prompts(self) -> list[Prompt]:
        return [row.prompt for row in self.rows if row.prompt]


class Planner(QObject):
    changed = Signal()
    rolls_announced = Signal()
    """What the players are told of a plan has changed."""
    plan_dropped = Signal(str)
    """The turn has passed while one was ready."""

    def __init__(self, fight: Fight, parent: QObject) -> None:
        super().__init__(parent)
        self.fight = fight
        self.plan: Plan | None = None
        self.sheet: Worksheet | None = None
        self.guessed = False
        """Whether the targets are only a guess, which the first click replaces."""
        self._aside: set[str] = set()
        self._turn: object = None
        self._shared: Facts = {}
        self._left_behind: tuple[int, Plan] | None = None
        """The plan that the latest step began or dropped, and the step before that one. Undo returns to it."""
        self._cursor = fight.session.history.cursor
        self._plans = 0
        self._busy = False
        fight.deed_chosen.connect(self.choose)
        fight.opened.connect(self._forget)
        fight.changed.connect(self._follow_fight)
        fight.selection_changed.connect(self._follow_selection)

    def _forget(self) -> None:
        self.plan, self._aside, self._shared = None, set(), {}
        self._left_behind = None

    # What is on the sheet

    def _follow_fight(self) -> None:
        if not self.fight.is_open:
            self._forget()
        elif self._turn != (turn := (self.fight.encounter.turn.round, self.fight.encounter.turn.active)):
            self._leave_with_the_turn()
            self._turn, self.plan = turn, None
        self._follow_undo()
        if self.plan and not self._still_stands(self.plan):
            self.plan = None
        if self.plan:
            self.plan = replace(self.plan, aims=tuple(aim for aim in self.plan.aims if self.fight.sheet(aim.who)))
        self._refresh()

    def _leave_with_the_turn(self) -> None:
        moved_on = self.fight.session.history.cursor > self._cursor
        if moved_on and self.plan and self.sheet and not self.sheet.needs_target:
            self._left_behind = (self._cursor, self.plan)
            self.plan_dropped.emit(f"{self.sheet.title} was not carried out. Undo brings its sheet back")

    def _follow_undo(self) -> None:
        """So that the number which corrects a first answer goes to the same row, and is not dealt as damage."""
        was, self._cursor = self._cursor, self.fight.session.history.cursor
        if self._left_behind is None or self._cursor == was:
            return
        step, plan = self._left_behind
        if self._cursor == step < was:
            self.plan, self.guessed = plan, False
            self._plans += 1
        elif was == step and self.plan and self.plan.deed is plan.deed:
            self.plan = None  # Redo has begun it again, or Undo has gone further back.
            self._select_quietly([plan.user])  # Or its targets would take the next number that is typed.
        if self._cursor < step:
            self._left_behind = None

    def _still_stands(self, plan: Plan) -> bool:
        user = self.fight.encounter.find(plan.user)
        if user is None:
            return not plan.user
        if plan.ability and plan.ability.roll and plan.ability.roll not in self.fight.pack.rolls:
            return False
        return not plan.deed.own or plan.deed.ability in abilities_of(user)

    def _refresh(self) -> None:
        old, self.sheet = self.sheet, self._with_cues(self._worksheet()) if self.fight.is_open else None
        if old is None and self.sheet is None:
            return
        user = self.fight.encounter.find(self.plan.user) if self.plan else None
        shown = self.sheet and user and is_open(self.fight.pack, user.side) and not self.sheet.objection
        coming = tuple(self.sheet.prompts) if self.sheet and shown else ()
        if coming != self.fight.session.coming:
            self.fight.session.coming = coming
            self.rolls_announced.emit()
        self.changed.emit()  # First, so that the sheet covers the inspector before its targets are selected.
        if self.picking:
            self._select_quietly([aim.who for aim in self.aims])
        elif self.sheet is None and not self.fight.selected_ids and self.fight.active:
            self._select_quietly([self.fight.active.id])

    def _select_quietly(self, ids: list[str]) -> None:
        """Without taking that for a pick of targets."""
        self._busy = True
        self.fight.select(ids)
        self._busy = False

    def _with_cues(self, sheet: Worksheet | None) -> Worksheet | None:
        if sheet is None:
            return sheet
        use, plan = sheet.use, self.plan
        if plan:
            user, aims = plan.user, plan.aims
        elif use:
            user, aims = use.user, tuple(row.aim for row in use.rows)
        else:
            return sheet
        targets = [each for each in (self.fight.sheet(aim.who) for aim in aims) if each]
        cues = cues_for(self.fight.sheet(user), targets, use.ability if use else None, plan.deed.action if plan else "")
        return replace(sheet, cues=tuple(cues))

    def _worksheet(self) -> Worksheet | None:
        if self.plan:
            return self._planned(self.plan)
        encounter = self.fight.encounter
        self._aside &= {RANK if each.kind == RANK else each.use for each in encounter.prompts}
        for use in reversed(encounter.uses):
            if use.id not in self._aside:
                rows = use_rows(self.fight, use, [each for each in encounter.prompts if each.use == use.id])
                title = self._title(use.user, use.ability.name)
                text = "" if use.improvised else f"{sentence(self.fight.pack, use.ability)} {use.ability.text}"
                return Worksheet(key=use.id, title=title, text=text.strip(), rows=tuple(rows), use=use)
        owed = [each for each in encounter.prompts if each.kind == RANK]
        if owed and RANK not in self._aside:
            return Worksheet(key=RANK, title=owed[0].title, rows=tuple(rank_rows(self.fight, owed)))
        return None

    def _title(self, user: str, name: str) -> str:
        return f"{self.fight.named((user,))}: {name}" if user else name

    def _planned(self, plan: Plan) -> Worksheet:
        action = action_in(self.fight.sheet(plan.user), plan)
        pack, ability = self.fight.pack, plan.ability
        use, name, verb = None, plan.deed.name, action.name if action else "Use"
        if ability:
            rows = tuple(map(UseRow, plan.aims))
            use = OpenUse("", plan.user, ability, rows, improvised=not plan.deed.own, public=plan.public)
            verb = "Attack" if is_attack(pack, ability) else verb
            if plan.user and not plan.deed.own and ability.roll in saves_of(pack):
                name = save_name(pack, ability.roll)
        title = self._title(plan.user, name)
        owner = self.fight.sheet(plan.user) if plan.deed.own else None
        text = text_of(owner, ability) if owner and ability else plan.deed.text
        sheet = Worksheet(key=self._plans, title=title, text=text, use=use, action=action, verb=verb)
        if not plan.aims and most_targets(ability, action) != 0 and not (action and action.target == "optional"):
            return replace(sheet, objection="" if plan.forced else plan.deed.barred, can_force=True, needs_target=True)
        return self._previewed(plan, sheet)

    def _previewed(self, plan: Plan, sheet: Worksheet) -> Worksheet:
        use = sheet.use
        reply = self.fight.session.preview(self._command(plan))
        if not reply.ok:
            sheet = replace(sheet, objection=reply.says[0], can_force=reply.override is not None)
        if reply.override:
            reply = self.fight.session.preview(reply.override)
        if use:
            rows = use_rows(self.fight, use, [each for each in reply.raised if each.use])
        else:
            rows = self._action_rows(plan, reply)
        if any(row.prompt for row in rows):
            foreseen = [each for each in reply.events if isinstance(each.happening, Overspent)]
        else:
            foreseen = [each for each in reply.events if each.kind != "outcome"]
        user = self.fight.sheet(plan.user)
        given_up = given_up_for(user, plan.ability) if user and plan.ability else []
        expected = () if sheet.objection else (*given_up, *map(narration.words, foreseen))
        return replace(sheet, rows=tuple(rows), expected=expected)

    def _action_rows(self, plan: Plan, reply: Reply) -> list[SheetRow]:
        aim = plan.aims[0] if plan.aims else plan.roll
        name = self.fight.named((aim.who or plan.user,))
        if not reply.raised:
            return [SheetRow(key=aim.who, name=name)] if aim.who else []
        prompt = reply.raised[0]
        row = prompt_row(self.fight, prompt, aim.who, name if prompt.kind in ("attack", "check") else prompt.title)
        return [replace(row, aim=aim if prompt.kind in ("attack", "check") else None)]

    def shows(self, prompt: Prompt) -> bool:
        """Whether a waiting prompt is on the sheet, and so needs no other place."""
        if self.sheet is None or self.plan:
            return False
        return self.sheet.key == (RANK if prompt.kind == RANK else prompt.use)

    # Picking targets

    @property
    def aims(self) -> tuple[Aim, ...]:
        if self.plan:
            return self.plan.aims
        return tuple(row.aim for row in self.sheet.use.rows) if self.sheet and self.sheet.use else ()

    @property
    def room(self) -> int | None:
        """How many targets can be picked. None is any number."""
        sheet = self.sheet
        if sheet is None or not (self.plan or (sheet.use and sheet.use.stage == "tests" and sheet.use.ability.roll)):
            return 0
        return most_targets(sheet.use.ability if sheet.use else None, sheet.action)

    @property
    def picking(self) -> bool:
        return self.room != 0

    def choose(self, deed: Deed) -> None:
        ability = deed.ability
        if ability and not deed.own:
            ability = replace(ability, options=self._shared)
        plan = Plan(deed=deed, user=deed.who, ability=ability)
        action = action_in(self.fight.sheet(deed.who), plan)
        deploying = ability is not None and bool(ability.brings) and not needs_target(ability) and not deed.barred
        if deploying or (action and action.target == "none" and asks_nothing(action)):
            self.cancel()
            self.fight.send(command_of(plan))
            return
        room = most_targets(ability, action)
        selected = () if self._is_selected(deed.who) else self.fight.selected_ids
        standing = [card.id for card in self.fight.selected if card.id in selected and not card.out]
        targets = (deed.targets or standing)[:room]
        if action and action.target == "optional":
            targets = deed.targets
        self.plan, self.guessed = replace(plan, aims=tuple(map(Aim, targets))), bool(targets)
        self._plans += 1
        self._refresh()

    def _is_selected(self, who: str) -> bool:
        """Itself, or another part of the same model."""
        user = self.fight.encounter.find(who)
        if user and user.group and self.fight.pack.composite_groups:
            return any(card.group == user.group for card in self.fight.selected)
        return who in self.fight.selected_ids

    def drop_guess(self) -> None:
        """Quietly, as a click is about to pick the first real target."""
        if self.guessed and self.plan:
            self.guessed = False
            self.plan = replace(self.plan, aims=())
            self._select_quietly([])

    def _follow_selection(self) -> None:
        if self._busy or not self.picking:
            return
        chosen, old = self.fight.selected_ids, {aim.who: aim for aim in self.aims}
        aims = [aim for aim in old.values() if aim.who in chosen] + [Aim(who) for who in chosen if who not in old]
        self.guessed = False
        self._aim(tuple(aims[-1:] if self.room == 1 else aims))

    def pick_finished(self) -> None:
        """An action that needs nothing but a target is done as soon as the GM has settled on one."""
        sheet = self.sheet
        if (
            self.plan
            and self.plan.aims
            and sheet
            and sheet.action
            and asks_nothing(sheet.action)
            and not sheet.objection
        ):
            self.go()

    def _aim(self, aims: tuple[Aim, ...]) -> None:
        if self.plan:
            self.plan = with_aims(self.fight.pack, self.plan, aims)
        elif self.sheet and self.sheet.use and aims != self.aims:
            self.fight.send(commands.Retarget(self.sheet.use.id, aims))
        self._refresh()

    # Altering it

    def set_aim(self, aim: Aim) -> None:
        if self.plan and not aim.who:
            self.revise(replace(self.plan, roll=aim))
        else:
            self._aim(tuple(aim if each.who == aim.who else each for each in self.aims))

    def alter(self, ability: Ability) -> None:
        fields = self.fight.pack.roll_options
        shared = {key: value for key, value in ability.options.items() if key in fields and fields[key].shared}
        self._shared = self._shared | shared  # A new dict, as an earlier plan holds the old one.
        if self.plan:
            self.revise(replace(self.plan, ability=ability))
        elif self.sheet and self.sheet.use and ability != self.sheet.use.ability:
            self.fight.send(commands.Retarget(self.sheet.use.id, self.aims, ability))

    def revise(self, plan: Plan) -> None:
        self.plan = plan
        self._refresh()

    # Carrying it out

    def _command(self, plan: Plan) -> Command:
        return commands.Force(command_of(plan)) if plan.forced else command_of(plan)

    def go(self) -> None:
        self._send(None)

    def answer(self, read: Callable[[], Command]) -> bool:
        """Only an answer can still be refused, as the plan itself was tried when it was drawn up."""
        if (plan := self.plan) and not self._objection():
            trial = self.fight.session.preview(lambda: commands.Batch((self._command(plan), read())))
            if not trial.ok:
                self.fight.replied.emit(Reply(False, trial.says))
                return False
        return self._send(read)

    def roll(self, gm_only: bool = False) -> None:
        """With nothing to roll, a plan is simply carried out."""
        prompts = tuple(each.id for each in self.sheet.prompts if each.dice.pools) if self.sheet else ()
        self._send(partial(commands.RollRest, prompts, gm_only) if prompts else None)

    def _objection(self) -> str:
        if self.plan and self.sheet and self.sheet.needs_target:
            trial = self.fight.session.preview(self._command(self.plan))
            return "" if trial.ok else trial.says[0]
        return self.sheet.objection if self.sheet else ""

    def _send(self, then: Callable[[], Command] | None) -> bool:
        """A plan begins with its first answer, in one step."""
        plan = self.plan
        if plan is None:
            return then is not None and self.fight.send(then).ok
        if objection := self._objection():
            self.fight.replied.emit(Reply(False, (objection,)))
            return False
        begin = self._command(plan)
        whole = begin if then is None else lambda: commands.Batch((begin, then()))
        self.plan = None
        self._left_behind = (self._cursor, plan) if then or (plan.ability and plan.aims) else None
        if not self.fight.send(whole).ok:
            self.revise(plan)
        return self.plan is None

    def cancel(self) -> None:
        """A plan is dropped. What has begun is only put aside, and its prompts wait above the board."""
        if self.plan:
            user, self.plan = self.plan.user, None
            if self._left_behind and self._left_behind[0] == self._cursor:
                self._left_behind = None  # The next step will be some other one.
            self._refresh()
            if user and not self.picking:
                self.fight.select([user])  # Or its targets would take the next number that is typed.
            return
        if self.sheet:
            self._aside.add(str(self.sheet.key))
        self._refresh()

    def reopen(self, prompt: Prompt) -> None:
        self.plan = None
        self._aside.discard(RANK if prompt.kind == RANK else prompt.use)
        self._refresh()
