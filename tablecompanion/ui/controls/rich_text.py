"""Read-only rich text with tokens in it. Everything that goes in is escaped here."""

from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QTextBrowser

from tablecompanion.core.views.card_parts import Token
from tablecompanion.ui.drawing.art import token_pixmap
from tablecompanion.ui.drawing.theme import BODY, SMALL, theme


def span(words: str, colour: str = "", size: int = BODY, bold: bool = False) -> str:
    style = f"color:{colour or theme().text}; font-size:{size}px; font-weight:{600 if bold else 400}"
    if not words:
        return ""
    escaped = escape(words).replace("\n", "<br>")
    return f'<span style="{style}">{escaped}</span>'


def heading(words: str) -> str:
    return f'<p style="margin:9px 0 2px 0">{span(words.upper(), theme().muted, SMALL, True)}</p>'


def lines(*parts: str) -> str:
    return "<br>".join(part for part in parts if part)


def sections(by_heading: dict[str, list[tuple[str, str]]]) -> str:
    """Names with their texts, under headings."""
    html = []
    for title, entries in by_heading.items():
        html.append(heading(title))
        for name, text in entries:
            words = f"{span(name, size=BODY - 1, bold=True)} {span(text, theme().muted, BODY - 1)}"
            html.append(f'<p style="margin:0 0 4px 0">{words}</p>')
    return "".join(html)


class RichText(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(0)
        self._html = ""

    def picture(self, token: Token, size: int) -> str:
        name = f"token:{token.game}/{token.art}/{token.hollow:d}/{size}/{theme().name}"
        pixmap = token_pixmap(token, size, self.devicePixelRatioF())
        self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), pixmap)
        return f'<img src="{escape(name)}" width="{size}" height="{size}">'

    def present(self, html: str) -> None:
        if html != self._html:
            self._html = html
            self.setHtml(html)
