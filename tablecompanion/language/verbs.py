"""Every typed command, declared once. Parsing, completion and help all follow from this table."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import folded, match
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.fields import whole_number
from tablecompanion.language import ability_verbs as abilities
from tablecompanion.language import campaign_verbs as campaign
from tablecompanion.language import fight_verbs as fight
from tablecompanion.language import mission_verbs as mission
from tablecompanion.language import narration, requests
from tablecompanion.language import roll_verbs as rolling
from tablecompanion.language import roster_verbs as roster
from tablecompanion.language import sharing_verbs as sharing
from tablecompanion.language.line import Completions, Context, Line, straightened

MOST_WORDS_IN_A_NAME = 4


class Verb(Struct, frozen=True):
    usage: str
    summary: str
    read: Callable[[Line], Command]
    free_text: bool = False
    added: bool = False  # After the first release, whose abbreviations must keep their meaning.

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]


def _compact(line: Line) -> Command:
    return requests.Compact(old_history=bool(line.words) and line.pick("thing to drop", {"history": True}))


def _help(line: Line) -> Command:
    topics = {verb.name: f"{verb.usage}: {verb.summary}" for verb in VERBS.values()}
    if not line.words:
        return requests.Tell(tuple(topics.values()))
    if pack := line.context.rules and line.context.rules.pack:
        topics = {key: f"{each.name}: {each.text}" for key, each in pack.actions.items()} | topics
        topics |= {key: f"{each.name}: {each.text} {each.detail}".strip() for key, each in pack.conditions.items()}
    line.offer(topics)
    return requests.Tell((match(line.rest(), topics, "command, condition or action"),))


VERBS = {
    verb.name: verb
    for verb in (
        Verb("damage WHO AMOUNT [TYPE] ... [OPTIONS] [from=WHO]", "Deal damage by the game's rules", fight.damage),
        Verb("heal WHO AMOUNT", "Restore health", fight.heal),
        Verb(
            "apply WHO CONDITION [until=WHEN] [count=N] [source=WHO] [origin=X] [with=WHO] [secret]",
            "Give a condition",
            fight.apply,
        ),
        Verb("clear WHO CONDITION [count=N]", "End a condition or label", fight.clear),
        Verb("change WHO CONDITION [until=WHEN] [count=N] [secret=yes|no]", "Alter a condition", fight.change),
        Verb(
            "label WHO TEXT [until=WHEN] [edge=N] [bonus=N] [edge-against=N] [resist=TYPES] [remind=WHEN] [secret]",
            "Give a condition of your own",
            fight.label,
        ),
        Verb("do WHO ACTION [TARGET] [OPTIONS]", "Take an action", fight.do),
        Verb("use WHO ABILITY [TARGETS] [OPTIONS] [after]", "Use an ability", abilities.use, added=True),
        Verb("attack WHO TARGETS [KIND] [edge=N] [bonus=N] [damage=AMOUNT type=TYPE]", "Attack", rolling.attack),
        Verb(
            "check WHO ROLL [edge=N] [bonus=N] [difficulty=N] [source=WHO] [public]",
            "Check, or save against a source",
            rolling.check,
        ),
        Verb("odds attack|check ...", "Show a roll's modifiers and exact chance", rolling.odds),
        Verb(
            "roll [FACES | total=N | rest | gm]",
            "Answer the oldest prompt with real dice, or let the app roll it, all that wait, or the GM's",
            rolling.roll,
        ),
        Verb("choose OUTCOME", "Answer the oldest prompt with its outcome", rolling.choose),
        Verb("skip", "Drop the oldest prompt and apply nothing", lambda _: commands.Skip()),
        Verb("auto KIND [on|off]", "Let the app roll all prompts of this kind", rolling.auto),
        Verb("start [grouped] [rolled]", "Begin round 1", roster.start),
        Verb(
            "budget WHO SLOT N | SIDE on|off",
            "Set what is left of a turn, or whether a side's is counted",
            abilities.budget,
            added=True,
        ),
        Verb("next [WHO]", "End the turn and begin the next", roster.next_turn),
        Verb("phase NAME", "Go to a phase of the round", roster.phase),
        Verb("initiative SIDE", "Say which side holds the initiative", roster.initiative),
        Verb("resolve", "Run the last phase and end the round", lambda _: commands.Resolve()),
        Verb("result WHO RESULT [from=WHO]", "Apply a diceless attack's result directly", fight.result),
        Verb("action WHO NAME [FLAGS] [remove]", "Edit a combatant's own list of actions", roster.action),
        Verb("objective NAME|none [rounds=N] [scored]", "Give the fight a mission", mission.objective, added=True),
        Verb("score SIDE N|+N|-N|wins", "Set a mission's score or its winner", mission.score, added=True),
        Verb("clock NAME N|+N|-N [size=N]", "Move or add one of a mission's clocks", mission.clock, added=True),
        Verb("finish", "End the scene", lambda _: commands.Finish()),
        Verb(
            "wait N rounds|minutes|hours|days|weeks [OPTIONS]",
            "Move game time; `wait stop` drops the rest",
            roster.wait,
        ),
        Verb("order WHO before WHO|last", "Move a combatant in a ranked order", roster.reorder),
        Verb("scene VALUE=N ...", "Set the whole scene's values", roster.scene),
        Verb(
            "round N",
            "Set the round",
            lambda line: commands.EditScene(round=whole_number(line.text("round"), "The round")),
        ),
        Verb("add NAME [kind=K] [side=S] [count=N] [template=T] [secret] [VALUE=N ...]", "Add combatants", roster.add),
        Verb("set WHO VALUE=N ...", "Overwrite values, or name, side, note, secret, out, template", roster.set_values),
        Verb("duplicate WHO", "Add an unharmed copy", lambda line: commands.Duplicate(line.who())),
        Verb("remove WHO", "Take out of the encounter", lambda line: commands.Remove(line.who())),
        Verb("reveal WHO [stats]", "Show the players a secret combatant, or anyone's statistics", roster.reveal),
        Verb("counter WHO|scene NAME [N|+N|-N|remove] [public]", "Keep a named number", roster.counter),
        Verb("box WHO|scene NAME [used|ready] [each-round] [recharge=N] [remove]", "Keep a used/ready box", roster.box),
        Verb(
            "reverse WHO",
            "Take back their latest damage or condition alone",
            lambda line: requests.ReverseLatest(line.one()),
        ),
        Verb("new GAME [TITLE]", "Add an encounter to the campaign, and go to it", campaign.new, free_text=True),
        Verb("encounter open|duplicate|reset|delete [TITLE]", "Manage the campaign's encounters", campaign.encounter),
        Verb("keep WHO party|library", "Keep combatants for other encounters", campaign.keep),
        Verb(
            "fetch NAME [count=N] [tier=N] [template=T] [mob] [secret] [arrives=N] [rolled]",
            "Add from the party, the library or the game's creatures",
            campaign.fetch,
        ),
        Verb("forget NAME", "Remove from the party or library", campaign.forget),
        Verb("hold WHO [ROUND]", "Make combatants wait as reinforcements", roster.hold),
        Verb("deploy NAME", "Bring reinforcements in now", roster.deploy),
        Verb(
            "weapon WHO NAME [KIND] [bonus=N] [damage=AMOUNT type=TYPE] [remove]", "Keep a named attack", rolling.weapon
        ),
        Verb("ability WHO NAME [OPTIONS] [remove]", "Keep an ability", abilities.ability, added=True),
        Verb(
            "learn WHO NAME [dc=N] [bonus=N] [modifier=N] [level=N]",
            "Give a ready-made ability",
            abilities.learn,
            added=True,
        ),
        Verb(
            "import FILE [party] [library] [again] [side=SIDE] [encoding=NAME]",
            "Add what a file holds",
            campaign.import_file,
        ),
        Verb("export encounter|roster|log|players-log|summary FILE", "Write a file", campaign.export),
        Verb("title TEXT", "Rename the encounter", lambda line: commands.EditScene(title=line.rest()), free_text=True),
        Verb(
            "note TEXT", "Set the encounter's note", lambda line: commands.EditScene(note=line.rest()), free_text=True
        ),
        Verb("health SIDE numbers|bar|word|nothing", "Choose what players see of a side's health", roster.health),
        Verb("curtain down|up", "Show the players only a title or picture", roster.curtain),
        Verb(
            "share [on [address=A] [port=N] | off | allow | deny | new-link]",
            "Serve the fight to browsers on your network",
            sharing.share,
            added=True,
        ),
        Verb("seat WHO [ask|at-once|off]", "Give a player's phone a link of its own", sharing.seat, added=True),
        Verb("compact [history]", "Drop unused pictures, and perhaps old history", _compact, added=True),
        Verb("reload", "Read the game packs afresh", lambda _: requests.Reload()),
        Verb("undo", "Take back the last step", lambda _: requests.Undo()),
        Verb("redo", "Put back the step that was undone", lambda _: requests.Redo()),
        Verb("show", "Describe the fight", lambda line: requests.Tell(narration.overview(line.rules, line.encounter))),
        Verb("help [WORD]", "Explain a command, condition or action", _help),
    )
}


_ADDED = [name for name, verb in VERBS.items() if verb.added]


def parse(text: str, context: Context) -> Command:
    line = Line(text, context)
    verb = line.pick("command", VERBS, _ADDED)
    if verb.free_text:
        return verb.read(line)
    words = Line(straightened(text), context).words[1:]
    line.words = list(words)
    try:
        return _read(verb, line)
    except Unreadable as fault:
        if mended := _with_quotes(verb, words, len(words) - len(line.words), context):
            raise Unreadable(f"{str(fault).rstrip('.')}. A name with spaces needs quotes: {mended}") from None
        raise


def _read(verb: Verb, line: Line) -> Command:
    # Quotes keep "force" as a name, and so does being all that follows the verb.
    forced = len(line.words) > 1 and line.words[-1].lower() == "force" and not _is_damage_type(verb, line)
    if forced:
        line.words.pop()
    command = verb.read(line)
    line.end()
    return requests.forced(command) if forced else command


def _is_damage_type(verb: Verb, line: Line) -> bool:
    """Whether a game has force damage, and this line has an amount that is still waiting for its type."""
    if verb.read is not fight.damage or "force" not in line.rules.pack.damage.types:
        return False
    return _can_read(verb.read, line.words, line.context)


def _can_read(read: Callable[[Line], Command], words: list[str], context: Context) -> bool:
    line = Line(" ".join(words), context)
    try:
        read(line)
        line.end()
    except Refusal:
        return False
    return True


def _with_quotes(verb: Verb, words: list[str], stopped_at: int, context: Context) -> str:
    """The line with quotes around some words near where reading stopped, if that makes it readable."""
    for first in range(max(0, stopped_at - 2), min(stopped_at, len(words))):
        key, equals, start = words[first].rpartition("=")
        for last in range(first + 1, min(len(words), first + MOST_WORDS_IN_A_NAME)):
            name = " ".join([start, *words[first + 1 : last + 1]])
            if "=" in name or '"' in name or not words[last][:1].isalpha():
                break
            quoted = [*words[:first], f'{key}{equals}"{name}"', *words[last + 1 :]]
            if _can_read(partial(_read, verb), quoted, context):
                return " ".join([verb.name, *quoted])
    return ""


def complete(text: str, context: Context) -> list[str]:
    """Each way to finish the line's last word, as a whole line."""
    try:
        line = Line(straightened(text), context, completing=True)
        stem = text[: len(text) - len(line.words[-1])]
        line.pick("command", VERBS, _ADDED).read(line)
    except Completions as found:
        return [stem + word for word in dict.fromkeys(found.words)]
    except Refusal:
        pass
    return []


def usage_of(text: str) -> str:
    verb = VERBS.get(folded(text.strip().partition(" ")[0]))
    return verb.usage if verb else ""
