"""Pages to read, in windows that block nothing."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from tablecompanion.ui.controls.rich_text import RichText, span
from tablecompanion.ui.controls.widgets import button, column, fit_screen, row


def show_text(parent: QWidget, title: str, paragraphs: tuple[str, ...], *buttons: QWidget) -> QDialog:
    html = "".join(f'<p style="margin:0 0 6px 0">{span(each)}</p>' for each in paragraphs)
    height = 130 + sum(20 * (1 + len(line) // 80) for each in paragraphs for line in each.splitlines())
    return show_page(parent, title, html, min(480, height), *buttons)


def show_page(parent: QWidget, title: str, html: str, height: int, *buttons: QWidget) -> QDialog:
    dialog, page = QDialog(parent), RichText(title)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page.present(html)
    layout = column(page, row(*buttons, None, button("Close", dialog.close)))
    layout.setContentsMargins(16, 16, 16, 16)
    dialog.setLayout(layout)
    fit_screen(dialog, 640, height)
    dialog.show()
    return dialog
