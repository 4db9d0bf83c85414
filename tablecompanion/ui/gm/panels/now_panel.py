"""What applies to a combatant right now, why and until when, and what it cannot do."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QCursor

from tablecompanion.core.views.cards import Card, cannot, stat_of
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.rich_text import RichText, heading, lines, span
from tablecompanion.ui.controls.widgets import Menu
from tablecompanion.ui.drawing.theme import BODY, theme
from tablecompanion.ui.gm.table.chip_menus import fill_chip_menu


class NowPanel(RichText):
    def __init__(self, fight: Fight) -> None:
        super().__init__("Right now")
        self.fight = fight
        self.setViewportMargins(0, 5, 0, 0)
        self.anchorClicked.connect(self._chip_menu)

    def refresh(self, card: Card) -> None:
        t, sheet, small = theme(), self.fight.sheet(card.id), BODY - 1
        if sheet is None:
            return
        html = []
        for why, what in cannot(sheet).items():
            barred = span("Cannot: ", t.inks["red"], small, True) + span(what, t.inks["red"], small)
            html.append(f'<p style="margin:5px 0 0 0">{barred} {span(f"({why})", t.muted, small)}</p>')
        for index, chip in enumerate(card.chips):
            name = span(f"{chip.name} {chip.count or ''}".strip(), bold=True)
            title = f'<a href="chip:{index}" style="text-decoration:none">{name}</a>' + span(
                " secret" * chip.secret + " pending, so not yet in force" * chip.pending, t.muted, small
            )
            why = span(". ".join(filter(None, (chip.why, chip.until))) + ".", t.muted, small)
            body = lines(title, span(chip.effect, size=small), why)
            cells = f'<td width="30">{self.picture(chip.token, 24)}</td><td>{body}</td>'
            html.append(f'<table style="margin-top:6px"><tr>{cells}</tr></table>')
        if not card.chips:
            hint = "No conditions. Click a token below, or drag one onto the card."
            html.append(f'<p style="margin-top:8px">{span(hint, t.muted, small)}</p>')
        if sheet.reasons:
            html.append(heading("Numbers"))
            for stat in (stat_of(sheet, key) for key in sheet.reasons):
                number = span(f"{stat.name} {stat.shown}", size=small, bold=True)
                html.append(f"<div>{number} {span(f'was {stat.why}', t.muted, small)}</div>")
        by_kind: dict[str, list[tuple[str, str]]] = {}
        for attack in sheet.combatant.attacks:
            numbers = (attack.bonus and f"{attack.bonus:+}", attack.damage, attack.text)
            by_kind.setdefault("Attacks", []).append((attack.name, ". ".join(each for each in numbers if each)))
        for feature in sheet.combatant.features:
            by_kind.setdefault(feature.kind or "Features", []).append((feature.name, feature.text))
        for kind, entries in by_kind.items():
            html.append(heading(kind))
            for name, text in entries:
                html.append(
                    f'<p style="margin:0 0 4px 0">{span(name, size=small, bold=True)} {span(text, t.muted, small)}</p>'
                )
        if card.note:
            html += [heading("Note"), f"<div>{span(card.note, size=small)}</div>"]
        self.present("".join(html))

    def _chip_menu(self, link: QUrl) -> None:
        card = self.fight.selected[0]
        fill_chip_menu(Menu(self), self.fight, card.id, card.chips[int(link.path())]).pop(QCursor.pos())
