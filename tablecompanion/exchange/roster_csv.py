"""An encounter's combatants as CSV, which a spreadsheet opens and the roster importer reads back."""

import csv
import io

from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Held, Sheet
from tablecompanion.core.model.imports import ON_CALL
from tablecompanion.core.model.state import Combatant, Encounter, Value
from tablecompanion.exchange.roster_columns import meanings_in


def write(rules: Rules, encounter: Encounter) -> bytes:
    pack = rules.pack
    keys = [key for key in meanings_in(pack) if key in pack.values and not pack.values[key].spreads]
    header: list[Value] = ["Name", "Kind", "Side", pack.group_name, *keys]
    header += ["Conditions", "Secret", "Out", "Name for players"]
    if encounter.reserves:
        header.append("Arrives")
    header.append("Note")
    rows = [header]
    for each in (*encounter.combatants, *encounter.reserves):
        sheet = rules.sheet(each)
        row: list[Value] = [each.name, each.kind, each.side, each.group]
        row += [sheet.own()[key] if key in pack.values_of(each.kind) else None for key in keys]
        row += [_conditions(sheet), _yes_or_blank(each.secret), _yes_or_blank(each.out), each.alias]
        if encounter.reserves:
            row.append(_arrival(each))
        row.append(each.note)
        rows.append(row)
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a BOM.


def _yes_or_blank(flag: bool) -> str:
    return "yes" if flag else ""


def _arrival(combatant: Combatant) -> str:
    return "on call" if combatant.arrives == ON_CALL else str(combatant.arrives or "")


def _conditions(sheet: Sheet) -> str:
    applied = (held for held in sheet.held.values() if held.marks and not held.spec.hidden)
    return ", ".join(map(_condition, applied))


def _condition(held: Held) -> str:
    words = held.spec.name
    if held.count > 1:
        words += f" x{held.count}"
    if "," in words or ";" in words:
        words = f'"{words}"'
    if all(mark.secret for mark in held.marks):
        words += " (secret)"
    return words


def _cell(value: Value) -> Value:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, tuple):
        value = ", ".join(value)
    if isinstance(value, str) and value.lstrip().lstrip("'").startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return value
