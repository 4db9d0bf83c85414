"""The menu bar. Each item is declared once with its key, and the list of keys is read back from it."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtGui import QAction, QKeySequence

from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.fight.prompts import prompt_kinds
from tablecompanion.core.model import commands
from tablecompanion.core.model.campaign_commands import New, Open
from tablecompanion.language.requests import Redo, Reload, Undo
from tablecompanion.session import Reply
from tablecompanion.storage.settings import TEXT_SIZES, Settings
from tablecompanion.ui.controls.keys import own_key
from tablecompanion.ui.controls.widgets import Menu, caption
from tablecompanion.ui.drawing.theme import theme
from tablecompanion.ui.gm import forms
from tablecompanion.ui.gm.bars.scene_bar import fill_wait_menu
from tablecompanion.ui.gm.display_controls import fill_display_menu
from tablecompanion.ui.gm.files.exports import fill_export_menu
from tablecompanion.ui.gm.forms import help_pages
from tablecompanion.ui.gm.panels.mission_panel import fill_mission_menu
from tablecompanion.ui.gm.player_screen import PlayerScreen
from tablecompanion.ui.gm.table import ability_menus, card_menus, giving
from tablecompanion.ui.gm.workspace import Workspace
from tablecompanion.ui.rules import menu as rules_menu


class MenuWindow(Protocol):
    """What the menus ask of the window around the workspace."""

    settings: Settings
    player_screen: PlayerScreen

    def close(self) -> bool: ...

    def toggle_theme(self) -> None: ...

    def set_text_size(self, percent: int) -> None: ...


class Menus:
    def __init__(self, workspace: Workspace, window: MenuWindow) -> None:
        self.window = window
        self.workspace, self.fight = workspace, workspace.fight
        self._keys: dict[Menu, dict[str, str]] = {}
        """What each key does, by menu, with the menus that matter most in play first."""
        self._need_encounter: list[QAction] = []
        self._campaign()
        edit = self._edit()
        fight = self._fight()
        self._keys = {fight: {}, edit: {}} | self._keys
        self._rules()
        self._view()
        self._help()
        self.fight.changed.connect(self.refresh)

    def _menu(self, title: str) -> Menu:
        menu = Menu(self.workspace.top.menus, title)
        self.workspace.top.menus.addMenu(menu)
        return menu

    def _item(self, menu: Menu, words: str, act: Callable[[], object], *keys: str, always: bool = False) -> QAction:
        action = menu.offer(words, act)
        if keys:
            action.setShortcuts([QKeySequence(own_key(key)) for key in keys])
            first_key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            self._keys.setdefault(menu, {})[first_key] = words
        if not always:
            self._need_encounter.append(action)
        return action

    def _with_selection(self, act: Callable[[tuple[str, ...]], object]) -> Callable[[], object]:
        def act_on_selection() -> None:
            if who := self.fight.need_selection():
                act(who)

        return act_on_selection

    def _remove(self, who: tuple[str, ...]) -> None:
        """A Delete that was meant for one of the sheet's fields must not take its targets out of the fight."""
        if self.workspace.view.planner.sheet:
            self.fight.replied.emit(Reply(False, ("To remove a combatant, first close the sheet with Esc",)))
        else:
            self.fight.send(commands.Remove(who))

    def _campaign(self) -> None:
        menu, window, files = self._menu("&Campaign"), self.window, self.workspace.files
        new, demo = menu.branch("New encounter"), menu.branch("Open a demo")
        new.aboutToShow.connect(partial(self._list_games, new, lambda game: self.fight.send(New(game))))
        demo.aboutToShow.connect(partial(self._list_games, demo, files.open_demo))
        earlier = menu.branch("Switch encounter")
        earlier.aboutToShow.connect(partial(self._list_encounters, earlier))
        self._item(menu, "This encounter and its scene…", self.workspace.view.edit_scene, "Ctrl+E")
        menu.addSeparator()
        self._item(
            menu, "Encounters…", partial(self.workspace.show_campaign, forms.ENCOUNTERS), "Ctrl+Shift+E", always=True
        )
        self._item(menu, "Party…", partial(self.workspace.show_campaign, forms.PARTY), "Ctrl+P")
        self._item(menu, "Library…", partial(self.workspace.show_campaign, forms.LIBRARY), "Ctrl+Shift+N")
        menu.addSeparator()
        self._item(menu, "Import…", self.workspace.choose_import, "Ctrl+I", always=True)
        self._item(menu, "Paste to import", self.workspace.paste, "Ctrl+V", always=True)
        exports = menu.branch("Export")
        exports.aboutToShow.connect(partial(fill_export_menu, exports, self.fight))
        menu.addSeparator()
        self._item(menu, "New campaign…", files.choose_new, always=True)
        self._item(menu, "Open a campaign…", files.choose, "Ctrl+O", always=True)
        recent = menu.branch("Recent campaigns")
        recent.aboutToShow.connect(partial(files.list_recent, recent))
        backups = menu.branch("Restore a backup")
        backups.aboutToShow.connect(partial(files.list_backups, backups))
        self._item(menu, "Save a copy…", files.choose_copy, "Ctrl+Shift+S", always=True)
        compact = self._item(
            menu, "Compact…", lambda: forms.CompactForm(self.fight, self.workspace).show(), always=True
        )
        compact.setEnabled(self.fight.session.history.path is not None)
        menu.addSeparator()
        self._item(menu, "Quit", window.close, "Ctrl+Q", always=True)

    def _list_games(self, menu: Menu, act: Callable[[str], object]) -> None:
        menu.clear()
        packs, faults = self.fight.session.rulebooks.packs()
        for pack in packs:
            menu.offer(pack.name, partial(act, pack.id))
        for fault in faults:
            menu.note(fault)

    def _rules(self) -> None:
        menu, fight, workspace = self._menu("&Rules"), self.fight, self.workspace
        self._item(menu, "Reference", lambda: forms.Reference(workspace, fight.pack).show(), "Ctrl+F")
        menu.addSeparator()
        self._item(menu, "New condition…", partial(rules_menu.edit_condition, fight, workspace))
        self._item(menu, "House rules…", partial(rules_menu.show_house_rules, fight, workspace), "Ctrl+H")
        menu.addSeparator()
        self._item(menu, "Start your own game…", lambda: forms.StarterForm(fight, workspace).show(), always=True)
        self._item(menu, "Install a pack…", partial(rules_menu.choose_pack, fight, workspace), always=True)
        self._item(menu, "Reload the packs", partial(fight.send, Reload()), "Ctrl+F5", always=True)
        self._item(menu, "Open the packs folder", rules_menu.open_packs_folder, always=True)

    def _list_encounters(self, menu: Menu) -> None:
        menu.clear()
        campaign = self.fight.session.history.campaign
        for key, each in campaign.encounters.items():
            menu.offer(each.title, partial(self.fight.send, Open(key)), checked=key == campaign.open)
        if menu.isEmpty():
            menu.note("None yet")

    def _edit(self) -> Menu:
        menu, fight, view = self._menu("&Edit"), self.fight, self.workspace.view
        self.undo = self._item(menu, "Undo", partial(fight.send, Undo()), "Ctrl+Z", always=True)
        self.redo = self._item(menu, "Redo", partial(fight.send, Redo()), "Ctrl+Shift+Z", "Ctrl+Y", always=True)
        menu.addSeparator()
        self._item(menu, "Add combatants…", self.workspace.top.add, "Ctrl+N")
        self._item(
            menu, "Edit combatant…", self._with_selection(lambda who: card_menus.edit(fight, view, who[0])), "F2"
        )
        self._item(menu, "Duplicate", self._with_selection(lambda who: fight.send(commands.Duplicate(who))), "Ctrl+D")
        self._item(menu, "Remove", self._with_selection(self._remove), "Del")
        self._item(menu, "Select all", view.board.selectAll, "Ctrl+A")
        menu.addSeparator()
        give = menu.branch("Give a condition")
        give.aboutToShow.connect(partial(self._list_conditions, give))
        new_ability = self._with_selection(lambda who: ability_menus.edit_ability(fight, view, who[0]))
        self._item(menu, "New ability…", new_ability, "Ctrl+Shift+A")
        self._item(menu, "Quick label…", view.tray.quick_label, "Ctrl+L")
        add_counter = self._with_selection(lambda who: forms.CounterForm(fight, view, who).show())
        self._item(menu, "Counter or limited use…", add_counter, "Ctrl+B")
        return menu

    def _list_conditions(self, menu: Menu) -> None:
        menu.clear()
        if self.fight.selected:
            giving.fill_give_menu(menu, self.fight, self.workspace, self.fight.selected_ids)
        else:
            menu.note("Select a combatant first")

    def _fight(self) -> Menu:
        menu, fight, view = self._menu("&Fight"), self.fight, self.workspace.view
        self._item(menu, "Start, or end the turn", self.workspace.top.move_on, "Ctrl+Return", "Ctrl+Enter")
        self._item(
            menu, "Start the selection's turn", self._with_selection(lambda who: fight.give_turn(who[0])), "Ctrl+T"
        )
        menu.addSeparator()
        self._item(menu, "Use an ability or action…", view.browse, "Ctrl+U")
        self._item(menu, "Actions and rolls of the selection…", view.browse_selection, "Ctrl+Shift+U")
        self._item(menu, "Deal damage, even while a prompt waits", view.enter_damage, "F3")
        self._item(menu, "Answer the prompt, or pick who is next", view.take_answer, "F4")
        self._item(menu, "Roll for me", view.roll_for_me, "Ctrl+R")
        self._item(menu, "Skip the prompt", view.prompts.skip_prompt, "Ctrl+Shift+R")
        self._item(menu, "Next prompt", partial(view.prompts.turn_page, 1), "Shift+F4")
        habits = menu.branch("Roll without asking")
        habits.aboutToShow.connect(partial(self._list_habits, habits))
        counting = menu.branch("Count the actions of")
        counting.aboutToShow.connect(partial(self._list_counted, counting))
        menu.addSeparator()
        mission = menu.branch("Mission")
        mission.aboutToShow.connect(partial(fill_mission_menu, mission, fight))
        waits = menu.branch("Let time pass")
        waits.aboutToShow.connect(partial(fill_wait_menu, waits, fight))
        self._item(menu, "End the scene", partial(fight.send, commands.Finish()), "Ctrl+Shift+F")
        return menu

    def _list_habits(self, menu: Menu) -> None:
        menu.clear()
        if not self.fight.is_open:
            return
        for kind, name in prompt_kinds(self.fight.pack).items():
            on = kind in self.fight.encounter.auto_roll
            menu.offer(name, partial(self.fight.send, commands.AutoRoll(kind, not on)), checked=on)

    def _list_counted(self, menu: Menu) -> None:
        menu.clear()
        if self.fight.is_open and self.fight.pack.budget:
            for side in sides_of(self.fight.encounter):
                on = side not in self.fight.encounter.uncounted
                menu.offer(f"The {side}", partial(self.fight.send, commands.CountBudget(side, not on)), checked=on)
        if menu.isEmpty():
            menu.note("There is nothing to count")

    def _view(self) -> None:
        menu, view, window = self._menu("&View"), self.workspace.view, self.window
        self._item(menu, "Player display", self.workspace.top.toggle_players, "F9", always=True)
        self._item(
            menu, "Player display: full screen", window.player_screen.toggle_full_screen, "Shift+F9", always=True
        )
        self._item(
            menu, "Curtain: hide the fight from the players", self.workspace.top.toggle_curtain, "F10", always=True
        )
        self._item(menu, "Share with phones and browsers…", self.workspace.top.open_sharing, "Ctrl+F9", always=True)
        display = menu.branch("Display options")
        display.aboutToShow.connect(partial(fill_display_menu, display, self.fight, window.player_screen))
        light = self._item(menu, "Light theme", window.toggle_theme, "Ctrl+Shift+L", always=True)
        light.setCheckable(True)
        light.setChecked(theme().name == "light")
        sizes = menu.branch("Text size")
        for size in TEXT_SIZES:
            sizes.offer(f"{size}%", partial(window.set_text_size, size), checked=size == window.settings.text_size)
        menu.addSeparator()
        self._item(menu, "Go to the command bar", self.workspace.commands.line.setFocus, "Ctrl+K", always=True)
        self._item(menu, "Go to the board", view.show_board, "F5")
        self._item(menu, "Go to initiative", view.initiative.setFocus, "F6")
        self._item(menu, "Go to the tokens", view.tray.search.setFocus, "F7", "Ctrl+G")
        self._item(menu, "Go to the log", view.log.take_focus, "F8")
        for number in range(view.inspector.tabs.count()):
            words = f"Inspector: {view.inspector.tabs.tabText(number)}"
            self._item(menu, words, partial(view.side.open_tab, number), f"Ctrl+{number + 1}")

    def _help(self) -> None:
        menu = self._menu("&Help")
        self._item(menu, "Keys", self._show_keys, "F1", always=True)
        self._item(menu, "Typed commands", partial(self.fight.send, "help"), always=True)
        self._item(menu, "About", partial(help_pages.show_about, self.workspace, self.fight.session), always=True)

    def _show_keys(self) -> None:
        help_pages.show_keys(self.workspace, {menu.title().lstrip("&"): keys for menu, keys in self._keys.items()})

    def refresh(self) -> None:
        history = self.fight.session.history
        if self._need_encounter[0].isEnabled() != self.fight.is_open:
            for action in self._need_encounter:
                action.setEnabled(self.fight.is_open)
        for action, verb, name in ((self.undo, "Undo", history.undo_name), (self.redo, "Redo", history.redo_name)):
            action.setText(caption(f"{verb}: {name}" if name else verb, 60))
            action.setEnabled(bool(name))
