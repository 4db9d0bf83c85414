"""Random lines of play for the property tests, made by walking the command bar's completions."""

from hypothesis import strategies as st

from tests.table import SHELF

GAMES = sorted(game for game in SHELF.folders if SHELF.demo(game))
_OPENINGS = (
    *("damage", "damage", "apply", "apply", "do", "do", "next", "next", "attack", "check", "clear", "heal"),
    *("roll", "roll", "choose", "skip", "remove", "duplicate", "reverse", "reveal", "start", "finish", "wait"),
)
dice = st.randoms(use_true_random=True)


def random_line(session, rng):
    """Mostly a line that makes sense. Those that do not are worth trying too."""
    line = rng.choice(_OPENINGS)
    for _ in range(4):
        if session.preview(line).ok and rng.random() < 0.7:
            break
        options = session.complete(f"{line} ")
        line = rng.choice(options) if options else f"{line} {rng.randint(0, 14)}"
        if line.endswith("="):
            line = rng.choice(session.complete(line) or [f"{line}{rng.randint(0, 3)}"])
    return line
