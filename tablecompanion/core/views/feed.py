"""The story in words: a few lines for the players, and on each card what has just happened to it."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from tablecompanion.core.base.words import capital, listed
from tablecompanion.core.derived import secrets
from tablecompanion.core.derived.ends import span_words
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.pack import Condition, Pack
from tablecompanion.core.model.state import Combatant, Encounter
from tablecompanion.core.model.story import Beat
from tablecompanion.core.views.folding import stem_of
from tablecompanion.core.views.player_parts import Flash, Line, Tone

MOST_LINES, MOST_NAMED = 4, 3
_ATTACKS = ("hit", "crit", "miss")
_VERBS: dict[str, tuple[str, str, Tone]] = {
    "hit": ("hits", "hits", "harm"),
    "crit": ("crits", "crits", "crit"),
    "miss": ("misses", "misses", "plain"),
    "pass": ("passes", "pass", "help"),
    "fail": ("fails", "fail", "harm"),
    "damage": ("takes", "take", "harm"),
    "heal": ("heals", "heal", "help"),
    "rise": ("is back in the fight", "are back in the fight", "help"),
    "appear": ("appears", "appear", "crit"),
}
"""For one and for several, with the tone."""
_PLURALS = {"is": "are", "has": "have"}


def known_beats(rules: Rules, public: Encounter) -> list[Beat]:
    """Without whatever has since become secret. `dealt` is left as the one number that the players may see."""
    pack, present, beats = rules.pack, {each.id: each for each in public.combatants}, []
    for beat in public.story:
        subject = present.get(beat.who)
        if beat.by not in present and beat.kind in (*_ATTACKS, "act"):
            continue
        if subject is None:
            if not beat.who:
                beats.append(beat)
            continue
        how = secrets.health_of(pack, public, subject.side)
        if how == "nothing" and (beat.kind == "heal" or (beat.kind == "result" and beat.about)):
            continue
        if beat.kind == "gain":
            if (condition := _on_show(rules, subject, beat.words, how == "nothing")) is None:
                continue
            words = f"{beat.words} pending" if beat.about else beat.words
            beat = replace(beat, words=words, about="has" if beat.about or "noun" in condition.tags else "is")
        amount = beat.taken if how == "numbers" else beat.dealt
        beats.append(replace(beat, by=beat.by if beat.by in present else "", dealt=amount, taken=0))
    return _joined(beats)


def _on_show(rules: Rules, bearer: Combatant, name: str, no_health: bool) -> Condition | None:
    """The condition of that name, if the players can still see its token on the card."""
    if bearer.out:
        return None
    sheet = rules.sheet(bearer)
    for held in (*sheet.held.values(), *sheet.pending.values()):
        spec = held.spec
        if spec.name != name or spec.hidden or (no_health and "health" in spec.tags):
            continue
        if all(row.condition != held.id for row in rules.pack.display.pips):
            return spec
    return None


def _joined(beats: list[Beat]) -> list[Beat]:
    """Damage joins the attack that dealt it, and an attack takes the place of the bare use of its weapon."""
    joined: list[Beat] = []
    for beat in beats:
        if beat.kind in _ATTACKS or beat.kind == "result":
            joined = [
                each
                for each in joined
                if (each.kind, each.by, each.turn) != ("act", beat.by, beat.turn) or each.words != beat.words
            ]
        attack = _attack_behind(beat, joined) if beat.kind == "damage" else None
        if attack:
            joined.remove(attack)
            beat = replace(attack, dealt=beat.dealt, types=beat.types, step=beat.step, turn=beat.turn)
        joined.append(beat)
    return joined


def _attack_behind(damage: Beat, earlier: list[Beat]) -> Beat | None:
    """Damage that is called with no source can only follow a hit."""
    latest = next(
        (each for each in reversed(earlier) if each.who == damage.who and each.kind in (*_ATTACKS, "damage")), None
    )
    if latest is None or latest.kind == "damage" or latest.types or latest.turn != damage.turn:
        return None
    return latest if damage.by == latest.by or (not damage.by and latest.kind != "miss") else None


def _amount(rules: Rules, beat: Beat) -> str:
    """A type goes unsaid where the game has only one, or where it is just the lack of a type."""
    named = [each for each in beat.types if each != "untyped"] if len(rules.pack.damage.types) > 1 else []
    return f"{beat.dealt} {listed(named) or 'damage'}"


def lines_of(rules: Rules, public: Encounter, beats: list[Beat]) -> tuple[Line, ...]:
    """The oldest first. Those who fare alike in one step share a line."""
    names = {each.id: each.name for each in public.combatants}
    lines: list[tuple[tuple[Beat, str], list[Beat]]] = []
    for _, step in groupby(beats, lambda beat: beat.step):
        alike: dict[tuple[Beat, str], list[Beat]] = {}
        for beat, after in _with_consequences(list(step)):
            alike.setdefault((replace(beat, who="", id=""), after), []).append(beat)
        lines += (
            sorted(alike.items(), key=lambda line: (line[0][0].kind != "act", len(line[1])))
            if _is_spread(alike)
            else alike.items()
        )
    return tuple(replace(_line(rules, names, each), after=after) for (_, after), each in lines[-MOST_LINES:])


def _is_spread(alike: dict[tuple[Beat, str], list[Beat]]) -> bool:
    """Whether several fared alike. The line of the most of them then comes last, where it is largest."""
    return any(len(beats) > 1 for beats in alike.values())


def _with_consequences(step: list[Beat]) -> Iterator[tuple[Beat, str]]:
    """A condition or a fall goes on the line of whatever has just befallen that one."""
    led: list[tuple[Beat, list[str]]] = []
    for beat in step:
        cause = next((each for each in reversed(led) if each[0].who == beat.who and each[0].kind != "act"), None)
        if cause and beat.kind in ("gain", "fall"):
            repeats = capital(beat.words).removesuffix(" pending") == cause[0].words
            cause[1].extend([] if repeats else [capital(beat.words)])
        else:
            led.append((beat, []))
    for beat, after in led:
        yield beat, ", ".join(dict.fromkeys(after))


def _several(names: list[str]) -> str:
    """Namesakes share their name, as in "Goblin 1, 2 and 4"."""
    stem = stem_of(names[0]) if names else ""
    if all(stem_of(name) == stem != name for name in names):
        if len(names) > 2 * MOST_NAMED:
            return f"{stem} ×{len(names)}"
        return f"{stem} {listed(name.removeprefix(stem).strip() for name in names)}".strip()
    if len(names) > MOST_NAMED:
        return listed([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} more"])
    return listed(names)


def _line(rules: Rules, names: dict[str, str], alike: list[Beat]) -> Line:
    beat = alike[0]
    subjects = list(dict.fromkeys(names[each.who] for each in alike if each.who))
    who, by, many = _several(subjects), names.get(beat.by, ""), len(subjects) > 1
    one, several, tone = _VERBS.get(beat.kind, ("", "", "plain"))
    verb = several if many else one
    match beat.kind:
        case "hit" | "crit" | "miss":
            weapon = f" with {beat.words}" if beat.words and not beat.types else ""
            return Line(f"{by} ", verb, f" {who}: {_amount(rules, beat)}" if beat.types else f" {who}{weapon}", tone)
        case "pass" | "fail":
            return Line(f"{who} ", verb, f": {beat.words}", tone)
        case "damage":
            return Line(f"{who} {verb} ", _amount(rules, beat), tone=tone)
        case "heal":
            return Line(f"{who} ", f"{verb} {beat.dealt}", tone=tone)
        case "gain":
            return Line(f"{who} {_PLURALS[beat.about] if many else beat.about} ", beat.words, tone="crit")
        case "fall":
            return Line(f"{who} {'are' if many else 'is'} ", beat.words, tone="harm")
        case "result":
            lead = f"{by} against {who}: " if by else f"{who}: "
            return Line(lead, beat.words, f" ({beat.about})" if beat.about else "", "crit")
        case "act":
            return Line(f"{by}: ", beat.words, f" on {who}" if who and who != by else "")
        case "wait":
            return Line("Time passes: ", span_words(beat.seconds, rules.pack.round_seconds), tone="crit")
        case "scene":
            return Line("", beat.words, tone="crit")
    return Line(f"{who} ", verb, tone=tone)


def flashes_of(rules: Rules, public: Encounter, beats: list[Beat]) -> dict[str, Flash]:
    """For each combatant, by its id. They stay until more happens, or the turn that the players see has passed."""
    if not beats or beats[-1].turn != secrets.turn_seen(public):
        return {}
    latest: dict[str, list[Beat]] = {}
    for beat in beats:
        if beat.step == beats[-1].step and beat.who and beat.kind != "act":
            latest.setdefault(beat.who, []).append(beat)
    return {who: _flash(rules.pack, own) for who, own in latest.items()}


def _damage_flash(pack: Pack, blows: list[Beat], words: list[str], tone: Tone) -> Flash:
    """Damage that goes to another track than health, such as heat, says so."""
    kinds = list(dict.fromkeys(kind for beat in blows for kind in beat.types))
    tracks = {kind: pack.damage.types[kind].into for kind in kinds if kind in pack.damage.types}
    aside = [kind for kind, track in tracks.items() if track != pack.tracks[0].value]
    rises = aside == kinds and all(each.fills for each in pack.tracks if each.value in tracks.values())
    if aside:
        words = [capital(listed(kinds)), *words]
    return Flash(f"{'+' if rises else '−'}{sum(beat.dealt for beat in blows)}", " · ".join(words), tone)


def _flash(pack: Pack, beats: list[Beat]) -> Flash:
    """A condition that comes with something else is already on the card, and so goes unsaid."""
    kinds = {beat.kind for beat in beats}
    words = list(dict.fromkeys(_words_on_card([each for each in beats if each.kind != "gain"] or beats[:1])))
    tone: Tone = "crit" if "crit" in kinds else "harm"
    if blows := [beat for beat in beats if beat.types]:
        return _damage_flash(pack, blows, words, tone)
    if "heal" in kinds:
        return Flash(f"+{sum(beat.dealt for beat in beats)}", " · ".join(words), "help")
    first = beats[0].kind
    if first in _VERBS:
        tone = _VERBS[first][2]
    elif first == "gain" or beats[0].harmless:
        tone = "plain"
    return Flash(words[0], " · ".join(words[1:]), tone)


def _words_on_card(beats: list[Beat]) -> Iterator[str]:
    for beat in beats:
        if beat.kind in ("gain", "result", "fall"):
            yield capital(beat.words)
        elif beat.kind in ("rise", "appear"):
            yield "Back" if beat.kind == "rise" else "Revealed"
        elif beat.kind not in ("damage", "heal") and not (beat.kind == "hit" and beat.types):
            yield capital(beat.kind)
