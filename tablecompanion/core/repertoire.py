"""Which actions a combatant has: those of its kind, as its own list alters them."""

from msgspec.structs import replace

from tablecompanion.core import limits
from tablecompanion.core.commands import PutAction
from tablecompanion.core.pack import Action
from tablecompanion.core.play import Play
from tablecompanion.core.refusal import Refusal
from tablecompanion.core.sheet import Sheet, remembered
from tablecompanion.core.words import folded, listed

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


def put(play: Play, command: PutAction) -> str:
    if not play.pack.action_flags:
        raise Refusal(f"In {play.pack.name} a combatant has no action list of its own. Use a quick label or a box")
    name = limits.clean_name(command.action.name)
    key = next((key for key, each in play.pack.actions.items() if folded(each.name) == folded(name)), "")
    own = replace(command.action, name=play.pack.actions[key].name if key else name)
    flags = listed(words.lower() for flag, words in play.pack.action_flags.items() if flag in own.flags)
    for who in command.who:
        play.change(who, actions=play.get(who).actions | {key or f"own:{folded(name)}": own})
        play.tell(
            "repertoire", who, action=own.name, change="removed" if own.removed else f"listed{flags and f': {flags}'}"
        )
    return f"Edit {own.name}"
