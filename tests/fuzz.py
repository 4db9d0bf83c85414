"""Mutation fuzzers for the parsers. Any exception but a refusal is a fault.

python -m tests.fuzz SECONDS [commands|dice|packs|imports|stat_blocks|messages ...]
"""

import copy
import io
import json
import random
import sys
import tempfile
import time
import traceback
import zipfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import rtoml

from tablecompanion import pack_tools, script
from tablecompanion.core.base.dice import parse_dice
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.model.campaign_commands import Receive
from tablecompanion.core.model.commands import Use
from tablecompanion.core.model.state import Aim
from tablecompanion.core.views.cards import cannot, card_of
from tablecompanion.exchange import encounter_file, reader, roster_csv
from tablecompanion.language.verbs import VERBS
from tablecompanion.models.entries import reference_entries
from tablecompanion.session import Session
from tablecompanion.storage.folders import resources
from tablecompanion.storage.guest_list import Pass
from tablecompanion.storage.packs import Shelf
from tablecompanion.web.desk import Desk
from tablecompanion.web.messages import Request
from tablecompanion.web.messages import read as read_message
from tablecompanion.web.pages import open_claims
from tests.exchange import samples, stat_block_samples
from tests.random_play import GAMES, random_line
from tests.table import SHELF

SCRAPS = [
    *(
        "",
        " ",
        '"',
        ",",
        "=",
        ":",
        "-",
        "-1",
        "0",
        "1",
        "0.5",
        "999999",
        "9" * 30,
        "1e999",
        "²",
        "٣",
        "1/0",
        "d",
        "2d6",
    ),
    *("100d1000", "{", "{hp}", "{1/0}", "<b>", "&", "\n", "\t", "\0", "é", "ß", "😀", "x" * 70, "none", "force", "hp"),
]
VALUES = [*SCRAPS, None, True, -1, 0, 1, 7, 0.5, 10**7, 10**18, [], [0], [[]], ["hp"], {}, {"id": "x"}, [{}]]
_SAFE_VERBS = sorted(set(VERBS) - {"import", "export", "reload"})


def spoiled_text(text, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(SCRAPS) + text[at + rng.choice((0, 0, 1, 4)) :]
    return text


def spoiled_tree(tree, rng):
    """Some leaves or branches dropped, replaced, or swapped for others of the same tree."""
    tree, places = copy.deepcopy(tree), []

    def gather(node):
        for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            places.append((node, key))
            gather(node[key])

    gather(tree)
    for node, key in rng.sample(places, rng.randint(1, 2)):
        other, its_key = rng.choice(places)
        with suppress(LookupError):
            if rng.random() < 0.25:
                del node[key]
            else:
                alike = [each for each in VALUES if type(each) is type(node[key])]
                node[key] = copy.deepcopy(rng.choice([rng.choice(VALUES), rng.choice(alike), other[its_key]]))
    return tree


def use(session, rng, lines):
    """Whatever was accepted must be fit to show and to play."""
    for _ in range(lines):
        reply = session.dispatch(random_line(session, rng))
        script.report(session, reply)
        rules, encounter = session.fight
        for each in encounter.combatants[:12]:
            card_of(rules, encounter, each)
            cannot(rules.sheet(each))


def commands(rng):
    session = Session.demo(rng.choice(GAMES), SHELF)
    session.sandboxed = True
    for _ in range(30):
        line = rng.choice(_SAFE_VERBS)
        for _ in range(rng.randint(0, 4)):
            line = rng.choice([*session.complete(f"{line} ")[:60], f"{line} {rng.choice(SCRAPS)}"])
            line += rng.choice(SCRAPS) * line.endswith("=")
        line = spoiled_text(line, rng) if rng.random() < 0.3 else line
        session.complete(line)
        session.preview(line)
        script.report(session, session.dispatch(line))
        if session.encounter:
            use(session, rng, 1)


def dice(rng):
    for _ in range(100):
        with suppress(Refusal):
            read = parse_dice(spoiled_text(rng.choice(["2d6+3", "3d6kh2", "d20-1d4", "7"]), rng))
            assert read.bounds[0] <= read.total([rng.randint(1, each) for each in read.sides]) <= read.bounds[1]
            assert parse_dice(str(read)).bounds == read.bounds


def packs(rng):
    source = rng.choice([resources() / "pack_template", SHELF.folders["brawl"], SHELF.folders["dnd5e"]])
    tables = {key: value for path in sorted(source.glob("*.toml")) for key, value in rtoml.load(path).items()}
    with tempfile.TemporaryDirectory() as root:
        (folder := Path(root) / "fuzzed").mkdir()
        text = rtoml.dumps(spoiled_tree(tables, rng) | {"id": "fuzzed"}, none_value="")
        (folder / "game.toml").write_text(spoiled_text(text, rng) if rng.random() < 0.1 else text, encoding="utf-8")
        pack_tools.check(folder)
        session = Session(seed=1, shelf=Shelf([Path(root)]))
        if session.dispatch("new fuzzed").ok:
            reference_entries(session.fight[0].pack)
            for line in ("add One", "add Two side=enemies", "start"):
                session.dispatch(line)
            use(session, rng, 25)


def imports(rng):
    game, kind = rng.choice(GAMES), rng.randrange(6)
    demo = Session.demo(game, SHELF) if kind < 2 else None
    if kind == 0:
        data = spoiled_text(roster_csv.write(*demo.fight).decode(), rng).encode(rng.choice(["utf-8", "utf-16"]))
    elif kind == 1:
        data = json.dumps(spoiled_tree(json.loads(encounter_file.write(demo.encounter, {})), rng)).encode()
    elif kind == 2:
        game, data = "lancer", samples.zipped(spoiled_tree(samples.LCP, rng))
    elif kind == 3:
        with zipfile.ZipFile(io.BytesIO(rng.choice([samples.xlsx, samples.ods])([["Name", "HP"], ["Imp", 4]]))) as book:
            files = {name: book.read(name).decode() for name in book.namelist()}
        data = bytearray(samples.zipped(files | {(name := rng.choice(list(files))): spoiled_text(files[name], rng)}))
        data[rng.randrange(len(data))] ^= rng.choice((0, 0, 1, 64))
    else:
        sheets = [
            samples.pilot_v2(),
            samples.NPC_V2,
            samples.NPC_V3,
            {"itemType": "Encounter", "combatants": [{"actor": samples.NPC_V3}]},
        ]
        game, sheet = rng.choice([("mneme", samples.traveller()), *(("lancer", each) for each in sheets)])
        data = json.dumps(spoiled_tree(sheet, rng)).encode()
    session = Session(seed=1, shelf=SHELF)
    with suppress(Refusal):
        parcel = reader.read("file", bytes(data), SHELF.pack(game), {})
        if session.dispatch(Receive((parcel,), game)).ok:
            use(session, rng, 8)


def spoiled_wording(text, rng):
    """Some words dropped, or swapped for others of the same text, so that the sentences still nearly make sense."""
    words = text.split(" ")
    for _ in range(rng.randint(1, 6)):
        at, source = rng.randrange(len(words)), rng.randrange(len(words))
        words[at : at + rng.randint(0, 2)] = words[source : source + rng.randint(1, 8)]
    return " ".join(words)


def stat_blocks(rng):
    """Whatever the preview accepts must be imported, and each of its abilities must play to the end."""
    if rng.random() < 0.4:
        text = rng.choice([spoiled_text, spoiled_wording])(rng.choice(list(stat_block_samples.TEXTS.values())), rng)
    else:
        document = rng.choice([*stat_block_samples.DOCUMENTS.values(), stat_block_samples.CHARACTER])
        text = json.dumps(spoiled_tree(document, rng))
    try:
        parcel = reader.read("file", text.encode(), SHELF.pack("dnd5e"), {}, encoding="utf-8")
    except Refusal:
        return
    if parcel.columns:
        return  # It has become a roster.
    session = Session(seed=1, shelf=SHELF)
    reply = session.dispatch(Receive((parcel,), "dnd5e"))
    assert reply.ok, reply.says
    user = session.encounter.combatants[0]
    session.dispatch("add Dummy hp=900")
    for ability in user.attacks:
        target = user if ability.targets == "self" else session.encounter.combatants[-1]
        session.dispatch(Use(user.id, ability.name, (Aim(target.id),)))
        while session.encounter.prompts and session.dispatch("roll").ok:
            pass
    use(session, rng, 3)


def plausible_request(standing, turn, rng):
    """Something that the seat's page might send."""
    sheet = standing.sheet
    me = rng.choice(sheet.characters)
    deed, amount = rng.choice(me.deeds), rng.randint(0, 12)
    settings = {
        each.key: rng.choice([0, 1, "1d6", *dict(each.choices)]) for each in deed.settings if rng.random() < 0.2
    }
    targets = [each.name for each in rng.sample(sheet.targets, min(len(sheet.targets), rng.randint(0, 2)))]
    own = [
        *[{"type": "Deed", "deed": deed.name, "turn": turn, "targets": targets, "settings": settings}] * 4,
        {"type": rng.choice(["TakeTurn", "EndTurn"]), "turn": turn},
        {"type": "Harm", "amount": amount, "kind": rng.choice(["", *sheet.damage_types])},
        {"type": "Mend", "amount": amount},
        {"type": "Condition", "condition": rng.choice(sheet.conditions)[0], "held": rng.random() < 0.5},
        *({"type": "SetTrack", "track": bar.value, "amount": amount} for bar in me.card.bars),
        *({"type": "React", "reaction": each} for each in me.reactions),
    ]
    choices = [each | {"who": me.name} for each in own]
    for owed in sheet.prompts:
        given = {"choice": rng.choice(owed.options)[0]} if owed.options else {"numbers": [amount] * (owed.count or 1)}
        choices += [{"type": "Answer", "prompt": owed.token, **given}] * 8
    choices += [{"type": "Bid", "token": each.token, "amount": amount} for each in standing.bids] * 8
    return {"type": "Request", "id": standing.next_id, "ask": rng.choice(choices)}


def messages(rng):
    session = Session.demo(rng.choice(GAMES), SHELF)
    desk, seats = Desk(session, 1, count(1).__next__), []
    for number, claim in enumerate(open_claims(session)):
        seats.append(Pass(number, "", (claim,)))
    for _ in range(40):
        seat = rng.choice(seats)
        if not (standing := desk.standing(seat)).sheet.characters:
            continue
        request = plausible_request(standing, session.player_view().turn, rng)
        text = json.dumps(spoiled_tree(request, rng) if rng.random() < 0.4 else request)
        with suppress(Refusal):
            if isinstance(message := read_message(spoiled_text(text, rng) if rng.random() < 0.1 else text), Request):
                desk.take(seat, message)
        desk.lapse(seats)
        for waiting in desk.waiting()[:1]:
            with suppress(Refusal):
                if step := desk.settle(waiting.id, rng.random() < 0.7, 1):
                    session.dispatch(step)


FUZZERS = {each.__name__: each for each in (commands, dice, packs, imports, stat_blocks, messages)}


def main(seconds, *names):
    for name in names or FUZZERS:
        end, seen = time.monotonic() + float(seconds), set()
        for seed in count(first := random.randrange(10**9)):
            if (started := time.monotonic()) > end:
                print(f"{name}: {seed - first} rounds, {len(seen)} faults")
                break
            try:
                FUZZERS[name](random.Random(seed))
            except BaseException as error:  # A panic in a Rust library is no Exception.
                if isinstance(error, KeyboardInterrupt):
                    raise
                if (where := str(traceback.extract_tb(error.__traceback__)[-1])) not in seen:
                    seen.add(where)
                    print(name, seed, "".join(traceback.format_exception(error, limit=-3)), flush=True)
            if time.monotonic() - started > 5:
                print(name, seed, "is slow", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
