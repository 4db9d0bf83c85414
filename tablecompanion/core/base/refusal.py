"""Why a command was not carried out."""


class Refusal(Exception):
    """A command that changes nothing. The message names the cause."""


class Unreadable(Refusal):
    """Input that means nothing: an unknown word, an impossible die."""


class Ambiguous(Refusal):
    """A word that could mean several things."""


class Illegal(Refusal):
    """Something that the game's rules forbid. The GM may force it."""


class PackFault(Refusal):
    """A game's data is wrong."""
