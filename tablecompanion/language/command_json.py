"""Commands as JSON, for a front end that runs in another process. Each is an object whose `type` names its class."""

from typing import Any

import msgspec

from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import suggestion
from tablecompanion.core.model import campaign_commands, commands
from tablecompanion.core.model.commands import Batch, Command, Force
from tablecompanion.language import requests

COMMANDS: dict[str, type[Command]] = {
    name: kind
    for module in (commands, campaign_commands, requests)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, Command) and kind not in (Command, requests.Request)
}


def command_to_json(command: Command) -> bytes:
    return msgspec.json.encode(command)


def command_from_json(data: bytes | str) -> Command:
    """Only its shape is checked here. The session checks its ids and the rules."""
    try:
        return _command(msgspec.json.decode(data))
    except (msgspec.MsgspecError, RecursionError) as error:
        raise Unreadable(f"That is no command: {error}") from None


def _command(fields: Any) -> Command:
    name = str(msgspec.convert(fields, dict).get("type", ""))
    if name not in COMMANDS:
        raise Unreadable(f'No command has the type "{name[:60]}"{suggestion(name, COMMANDS)}')
    # These two hold commands of any class, which msgspec cannot tell apart by itself.
    if COMMANDS[name] is Force:
        return Force(_command(fields.get("command")))
    if COMMANDS[name] is Batch:
        inner = tuple(map(_command, msgspec.convert(fields.get("commands"), list)))
        return Batch(inner, msgspec.convert(fields.get("name", ""), str))
    return msgspec.convert(fields, COMMANDS[name])
