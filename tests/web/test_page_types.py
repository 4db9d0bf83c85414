"""`types.js` tells the page's type checker what the server sends, so it must not promise more."""

import re
from typing import get_args

from msgspec import Struct

from tablecompanion.core.views.player_view import PlayerView
from tablecompanion.storage.folders import resources
from tablecompanion.web import messages


def structs_within(kind, found):
    if isinstance(kind, type) and issubclass(kind, Struct) and kind.__name__ not in found:
        found[kind.__name__] = kind
        for each in kind.__annotations__.values():
            structs_within(each, found)
    for each in get_args(kind):
        structs_within(each, found)
    return found


def test_every_field_that_the_page_counts_on_is_sent():
    sent = structs_within(PlayerView | messages.Shown | messages.Reference, {})
    text = (resources() / "web" / "types.js").read_text(encoding="utf-8")
    promised = {name: re.findall(r"(\w+)\??:", body) for body, name in re.findall(r"\{\{([^{}]*)\}\} (\w+)", text)}
    assert len(promised) > 25
    for name, fields in promised.items():
        assert set(fields) <= set(sent[name].__struct_fields__), name
