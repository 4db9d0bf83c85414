"""Which actions a combatant has: those of its kind, as its own list alters them."""

from msgspec.structs import replace

from tablecompanion.core.derived.sheet import Sheet, remembered
from tablecompanion.core.model.pack import Action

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
    return actions
