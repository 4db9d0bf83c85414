"""What applies to a combatant right now, why and until when, and what it cannot do."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QCursor

from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.counters import state_words
from tablecompanion.core.views.card_parts import Chip
from tablecompanion.core.views.cards import Card, cannot, stat_of
from tablecompanion.core.views.stat_block import sections_of
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.rich_text import RichText, heading, lines, sections, span
from tablecompanion.ui.controls.widgets import Menu
from tablecompanion.ui.drawing.theme import BODY, theme
from tablecompanion.ui.gm.table.chip_menus import fill_chip_menu

TEXT = BODY - 1
MOST_NAMED = 2


def _muted(words: str) -> str:
    return span(words, theme().muted, TEXT)


def _forbidden(sheet: Sheet) -> list[str]:
    """One short line. The list of its actions has each one, with its reason."""
    barred = ", ".join(cannot(sheet).values()).split(", ")
    if not barred[0]:
        return []
    words = ", ".join(barred[:MOST_NAMED])
    if len(barred) > MOST_NAMED:
        words += f" and {len(barred) - MOST_NAMED} more"
    red = theme().inks["red"]
    line = span("Cannot: ", red, TEXT, bold=True) + span(words, red, TEXT)
    return [f'<p style="margin:5px 0 0 0"><a href="barred:" style="text-decoration:none">{line}</a></p>']


def _changed_numbers(sheet: Sheet) -> list[str]:
    html = [heading("Numbers")] if sheet.reasons else []
    for key in sheet.reasons:
        stat = stat_of(sheet, key)
        number = span(f"{stat.name} {stat.shown}", size=TEXT, bold=True)
        html.append(f"<div>{number} {_muted(f'was {stat.why}')}</div>")
    return html


def _in_brief(card: Card, sheet: Sheet) -> list[str]:
    """What it is built from, and what it has to spend."""
    parts = [sheet.combatant.build.words] if sheet.combatant.build else []
    parts += [f"{each.name} {each.shown}" for each in card.supplies]
    parts += [f"{each.name} {state_words(each)}" for each in card.counters]
    return [f"<div>{span(' · '.join(parts), size=TEXT)}</div>"] if parts else []


class NowPanel(RichText):
    def __init__(self, fight: Fight) -> None:
        super().__init__("Right now")
        self.fight = fight
        self.setViewportMargins(0, 5, 0, 0)
        self.anchorClicked.connect(self._chip_menu)

    def refresh(self, card: Card) -> None:
        sheet = self.fight.sheet(card.id)
        if sheet is None:
            return
        html = _in_brief(card, sheet) + _forbidden(sheet)
        html += [self._condition(index, chip) for index, chip in enumerate(card.chips)]
        if not card.chips:
            hint = "No conditions. Click a token below, or drag one onto the card."
            html.append(f'<p style="margin-top:8px">{_muted(hint)}</p>')
        html += _changed_numbers(sheet)
        html.append(sections(sections_of(sheet)))
        if card.note:
            html += [heading("Note"), f"<div>{span(card.note, size=TEXT)}</div>"]
        self.present("".join(html))

    def _condition(self, index: int, chip: Chip) -> str:
        name = span(f"{chip.name} {chip.count}" if chip.count else chip.name, bold=True)
        title = f'<a href="chip:{index}" style="text-decoration:none">{name}</a>'
        if chip.secret:
            title += _muted(" secret")
        if chip.pending:
            title += _muted(" pending, so not yet in force")
        why = ". ".join(filter(None, (chip.why, chip.until))) + "."
        body = lines(title, span(chip.effect, size=TEXT), _muted(why))
        cells = f'<td width="30">{self.picture(chip.token, 24)}</td><td>{body}</td>'
        return f'<table style="margin-top:6px"><tr>{cells}</tr></table>'

    def _chip_menu(self, link: QUrl) -> None:
        card = self.fight.selected[0]
        if link.scheme() == "barred":
            self.fight.browsing.emit((card.id,), "")
            return
        fill_chip_menu(Menu(self), self.fight, card.id, card.chips[int(link.path())]).pop(QCursor.pos())
