"""Changing a combatant's own list of actions."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import folded
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import PutAction
from tablecompanion.core.model.happenings import ActionListed


def put(play: Play, command: PutAction) -> str:
    if not play.pack.action_flags:
        raise Refusal(f"In {play.pack.name} a combatant has no action list of its own. Use a quick label or a box")
    name = limits.clean_name(command.action.name)
    key = next((key for key, each in play.pack.actions.items() if folded(each.name) == folded(name)), "")
    own = replace(command.action, name=play.pack.actions[key].name if key else name)
    flags = tuple(words for flag, words in play.pack.action_flags.items() if flag in own.flags)
    for who in command.who:
        play.change(who, actions=play.get(who).actions | {key or f"own:{folded(name)}": own})
        play.tell(ActionListed(own.name, flags, own.removed), who)
    return f"Edit {own.name}"
