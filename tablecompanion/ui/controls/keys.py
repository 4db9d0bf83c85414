"""Keys as this system has them. The rest of the app names them as Windows and Linux do."""

import re
import sys

IS_MAC = sys.platform == "darwin"

# A Mac's function keys need Fn, and it keeps ⌘H and ⌘F5 for itself. Qt makes Ctrl the ⌘ key there.
ON_A_MAC = {
    "Ctrl+H": "Ctrl+Shift+H",
    "Ctrl+F5": "Ctrl+Alt+R",
    "F2": "Ctrl+Alt+E",
    "F3": "Ctrl+Alt+K",
    "F4": "Ctrl+J",
    "Shift+F4": "Ctrl+Shift+J",
    "F5": "Ctrl+Alt+1",
    "F6": "Ctrl+Alt+2",
    "F7": "Ctrl+Alt+3",
    "F8": "Ctrl+Alt+4",
    "F9": "Ctrl+Shift+P",
    "Shift+F9": "Ctrl+Alt+P",
    "Ctrl+F9": "Ctrl+Alt+S",
    "F10": "Ctrl+Shift+C",
}
_SYMBOLS = {"Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}
_KEY = re.compile(r"\b(?:(?:Ctrl|Shift|Alt)\+)+\w+|\bF[0-9]+\b")


def own_key(key: str) -> str:
    return ON_A_MAC.get(key, key) if IS_MAC else key


def with_own_keys(words: str) -> str:
    """For the app's own hints, and never for a user's text."""
    return _KEY.sub(lambda found: _in_symbols(own_key(found[0])), words) if IS_MAC else words


def _in_symbols(key: str) -> str:
    *held, last = key.split("+")
    return "".join(symbol for name, symbol in _SYMBOLS.items() if name in held) + last.replace("click", "-click")
