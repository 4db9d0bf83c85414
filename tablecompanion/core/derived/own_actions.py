"""Which actions a combatant has: those of its kind, as its own list alters them."""

import re

from msgspec.structs import replace

from tablecompanion.core.derived.sheet import Sheet, remembered
from tablecompanion.core.model.pack import Action, Field

PASSIVE = "passive"


@remembered
def actions_of(sheet: Sheet) -> dict[str, Action]:
    pack, kind = sheet.pack, sheet.combatant.kind
    actions = {key: each for key, each in pack.actions.items() if not each.kinds or kind in each.kinds}
    for key, own in sheet.combatant.actions.items():
        base = actions.get(key) or Action(
            name=own.name, group="own", target="optional", text="What it does is up to the table."
        )
        actions[key] = replace(base, tags=(*(tag for tag in base.tags if tag not in pack.action_flags), *own.flags))
        if own.removed:
            del actions[key]
    if any(mark.note for mark in sheet.combatant.marks):
        for key, action in actions.items():
            if any(field.from_note for field in action.options.values()):
                options = {name: _as_noted(sheet, field) for name, field in action.options.items()}
                actions[key] = replace(action, options=options)
    return actions


def _as_noted(sheet: Sheet, field: Field) -> Field:
    notes = " ".join(mark.note for mark in sheet.combatant.marks if mark.condition == field.from_note)
    numbers = [int(digits) for digits in re.findall(r"\b[0-9]{1,6}\b", notes)]
    if field.from_note and numbers and field.low <= numbers[-1] <= field.high:
        return replace(field, default=numbers[-1])
    return field
