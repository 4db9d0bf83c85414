"""An encounter's combatants as CSV, which a spreadsheet opens and the roster importer reads back."""

import csv
import io

from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Held, Sheet
from tablecompanion.core.model.imports import ON_CALL
from tablecompanion.core.model.state import Combatant, Encounter, Value
from tablecompanion.exchange.roster_columns import meanings_in


def write(rules: Rules, encounter: Encounter) -> bytes:
    pack, text = rules.pack, io.StringIO()
    keys = [key for key in meanings_in(pack) if key in pack.values and not pack.values[key].spreads]
    details = ["Conditions", "Secret", "Out", "Name for players", "Note"]
    if encounter.reserves:
        details.insert(-1, "Arrives")
    rows: list[list[Value]] = [["Name", "Kind", "Side", pack.group_name, *keys, *details]]
    for each in (*encounter.combatants, *encounter.reserves):
        sheet = rules.sheet(each)
        values = [sheet.own()[key] if key in pack.values_of(each.kind) else None for key in keys]
        rest = ["yes" * each.secret, "yes" * each.out, each.alias, each.note]
        if encounter.reserves:
            rest.insert(-1, _arrival(each))
        rows.append([each.name, each.kind, each.side, each.group, *values, _conditions(sheet), *rest])
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a BOM.


def _arrival(combatant: Combatant) -> str:
    return "on call" if combatant.arrives == ON_CALL else str(combatant.arrives or "")


def _conditions(sheet: Sheet) -> str:
    applied = (held for held in sheet.held.values() if held.marks and not held.spec.hidden)
    return ", ".join(map(_condition, applied))


def _condition(held: Held) -> str:
    words = held.spec.name + f" x{held.count}" * (held.count > 1)
    words = f'"{words}"' if "," in words or ";" in words else words
    return words + " (secret)" * all(mark.secret for mark in held.marks)


def _cell(value: Value) -> Value:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, tuple):
        value = ", ".join(value)
    return f"'{value}" if isinstance(value, str) and value.lstrip().lstrip("'")[:1] in tuple("=+-@") else value
