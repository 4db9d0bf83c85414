"""A game's conditions and actions as searchable entries, for the token tray and the reference."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from PySide6.QtCore import QMimeData, QModelIndex, Qt

from tablecompanion.core.base.words import folded, listed
from tablecompanion.core.model.pack import Condition, Pack, Table
from tablecompanion.core.views.card_parts import Token
from tablecompanion.core.views.cards import token_of
from tablecompanion.models.keyed import Index, KeyedModel

TOKEN_MIME = "application/x-tablecompanion-condition"


class Entry(Struct, frozen=True):
    id: str
    name: str
    group: str
    paragraphs: tuple[str, ...]
    token: Token | None = None


def condition_entry(pack: Pack, key: str) -> Entry:
    spec = pack.conditions[key]
    ending = f"{spec.ending}." if spec.ending else ""
    paragraphs = (spec.text, spec.detail, _implies(pack, spec), ending)
    return Entry(
        id=key,
        name=spec.name,
        group=pack.categories[spec.category].name,
        paragraphs=tuple(filter(None, paragraphs)),
        token=token_of(pack, key),
    )


def _implies(pack: Pack, spec: Condition) -> str:
    return f"It brings {listed(pack.conditions[key].name for key in spec.implies)} with it." if spec.implies else ""


def _table_lines(table: Table) -> tuple[str, ...]:
    lines = []
    for row in table.rows:
        numbers = ""
        if row.high:
            numbers = f"{row.low}–{row.high}"
        elif row.low is not None:
            numbers = str(row.low)
        if row.repeats > 1:
            numbers += f" on {row.repeats} or more dice"
        lines.append(" · ".join(filter(None, (numbers, row.label, row.case, row.text))))
    return tuple(lines)


def reference_entries(pack: Pack) -> list[Entry]:
    from tablecompanion.language.verbs import VERBS  # A launch does not wait for it.

    conditions = sorted(
        (condition_entry(pack, k) for k, each in pack.conditions.items() if not each.hidden),
        key=lambda entry: entry.name,
    )
    return [
        *conditions,
        *(Entry(f"action:{k}", each.name, f"Action: {each.group}", (each.text,)) for k, each in pack.actions.items()),
        *(Entry(f"table:{k}", each.name, "Table", _table_lines(each)) for k, each in pack.tables.items() if each.dice),
        *(Entry(f"note:{name}", name, "Notes", paragraphs) for name, paragraphs in pack.notes.items()),
        *(Entry(f"command:{k}", k, "Typed command", (f"{verb.summary}.", verb.usage)) for k, verb in VERBS.items()),
    ]


def matching(entries: Iterable[Entry], query: str) -> list[Entry]:
    """Entries with every word of the query; those with it in their name come first."""
    words = [folded(word) for word in query.split()]

    def has_every_word(entry: Entry) -> bool:
        return all(word in folded(" ".join((entry.name, entry.group, *entry.paragraphs))) for word in words)

    found = filter(has_every_word, entries)
    return sorted(found, key=lambda entry: folded(query) not in folded(entry.name))


class EntriesModel(KeyedModel[Entry]):
    def key(self, row: Entry) -> str:
        return row.id

    def text(self, row: Entry) -> str:
        return row.name

    def spoken(self, row: Entry) -> str:
        return " ".join((f"{row.name}.", *row.paragraphs[:1]))

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.isValid():
            flags |= Qt.ItemFlag.ItemIsDragEnabled
        return flags

    def mimeTypes(self) -> list[str]:
        return [TOKEN_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(TOKEN_MIME, self.rows[indexes[0].row()].id.encode())
        return data
