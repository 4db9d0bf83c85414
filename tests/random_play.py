"""Random lines of play for the property tests, made by walking the command bar's completions."""

from hypothesis import strategies as st
from msgspec.structs import replace

from tablecompanion.core.derived.ends import saves_of
from tablecompanion.core.derived.secrets import is_open
from tablecompanion.core.model.state import Counter, Mark
from tablecompanion.session import Session
from tests.table import SHELF

GAMES = sorted(game for game in SHELF.folders if SHELF.demo(game))
_OPENINGS = (
    *("damage", "damage", "apply", "apply", "do", "do", "next", "next", "attack", "check", "clear", "heal"),
    *("roll", "roll", "choose", "skip", "remove", "duplicate", "reverse", "reveal", "start", "finish", "wait"),
    *("use", "use", "ability"),
)
EVERYTHING = (
    *_OPENINGS,
    *("next", "next", "roll", "choose", "resolve", "resolve", "phase", "result", "order", "hold", "deploy", "change"),
    *("undo", "redo", "keep", "counter", "label", "scene"),
)
dice = st.randoms(use_true_random=True)


def demo_session(game):
    """Unlike `Session.demo`, it is seeded, so that two of them roll alike."""
    session = Session(seed=7, shelf=SHELF)
    for line in SHELF.demo(game):
        if line and not line.startswith("#"):
            assert session.dispatch(line).ok, line
    return session


def _random_ability(pack, rng):
    saves = list(saves_of(pack))
    tests = [f"attack={key}" for key, spec in pack.rolls.items() if spec.attack and spec.listed]
    parts = [rng.choice([*tests, *(f"save={key} on-pass=half" for key in saves[:2]), ""])]
    parts.append(rng.choice(["", "uses=2", "recharge=4", "loading"]))
    ends = ["end:target", "start:user", "2rounds", *(f"save:{key}" for key in saves[:1])]
    parts.append(f"inflicts={rng.choice(pack.givable)} until={rng.choice(ends)}")
    if pack.damage.types:
        parts.append(rng.choice(["damage=4", "damage=2d6", "heals=1d4", "softens=half"]))
    if saves:
        parts.append(rng.choice(["", f"then-save={saves[0]}"]))
    if pack.concentration:
        parts.append(rng.choice(["", "concentration"]))
    return " ".join([rng.choice(["Zap", "Burst"]), *filter(None, parts)])


def random_line(session, rng, openings=_OPENINGS):
    """Mostly a line that makes sense. Those that do not are worth trying too."""
    line = rng.choice(openings)
    if line == "ability" and (owners := session.complete("ability ")):
        return f"{rng.choice(owners)} {_random_ability(session.fight[0].pack, rng)}"
    for _ in range(4):
        if session.preview(line).ok and rng.random() < 0.7:
            break
        options = session.complete(f"{line} ")
        line = rng.choice(options) if options else f"{line} {rng.randint(0, 14)}"
        if line.endswith("="):
            line = rng.choice(session.complete(line) or [f"{line}{rng.randint(0, 3)}"])
    return line


def with_other_secrets(rules, encounter, rng):
    """The same encounter to the players: other secret combatants, conditions, notes, true names and defences."""
    conditions = [key for key, spec in rules.pack.conditions.items() if not spec.holds_when]
    everyone = []
    for number, each in enumerate(encounter.combatants):
        hidden = Mark(f"x{number}", rng.choice(conditions), source=each.id, secret=True)
        values = dict(each.values)
        if not is_open(rules.pack, each.side) and each.id != encounter.spotlight:
            values |= {key: rng.randrange(9) for key in ("evasion", "ac", "competence", "armor") if key in values}
        marks = (hidden, *(mark for mark in each.marks if not mark.secret))
        disguise = {} if each.group else {"name": f"True name {number}", "alias": each.public_name}
        everyone.append(
            replace(each, marks=marks, note="A secret", values=values, counters=_public(each.counters), **disguise)
        )
        if rng.random() < 0.3:
            side = rng.choice([each.side, "a third side"])
            everyone.append(replace(each, id=f"c{9000 + number}", name="Lurker", side=side, acted=0, secret=True))
    return replace(encounter, combatants=tuple(everyone), note="The plan", counters=_public(encounter.counters))


def _public(counters):
    return (*(each for each in counters if each.public), Counter("Doom", 3))
