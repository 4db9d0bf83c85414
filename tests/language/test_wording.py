from typing import get_args

import msgspec

from tablecompanion.core.fight import engine
from tablecompanion.core.model.commands import Give
from tablecompanion.core.model.event_parts import DamagePart, DamageStep, EventKind
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.happenings import Gained, Happening, TookDamage
from tablecompanion.language import narration
from tests.table import Table


def test_every_kind_has_a_happening_and_a_sentence():
    assert {each.kind for each in Happening.__subclasses__()} == set(get_args(EventKind))
    for kind in get_args(EventKind):
        assert narration.words(Event(kind, "Kite", {"text": "Hello"}))


def test_the_rules_give_facts_and_no_words(duel):
    (event,) = engine.execute(*duel.session.fight, Give((duel["Kite"].id,), "impaired"), None).events
    assert (event.happening, event.facts) == (Gained("Impaired"), {})
    assert narration.words(event) == "Kite is Impaired"


def test_a_blow_is_stored_as_numbers(tmp_path):
    Table("lancer", "add Kite armor=2; damage Kite 7 energy", tmp_path / "c").session.close()
    (line,) = Table(path=tmp_path / "c").session.history.log_page(None, 1)
    assert line.event.happening == TookDamage((DamagePart(7, "energy", 5, "energy", (DamageStep("armor", number=2),)),))


def test_a_line_of_the_first_release_reads_as_it_did():
    stored = b'{"kind":"damaged","who":"Kite","facts":{"taken":"5 energy","why":"7, -2 armor"}}'
    assert narration.words(msgspec.json.decode(stored, type=Event)) == "Kite takes 5 energy: 7, -2 armor"


def test_a_procedure_written_for_the_first_release_can_still_log(duel):
    result = engine.run(*duel.session.fight, lambda play: play.tell("healed", duel["Kite"].id, amount=2), None)
    assert narration.words(result.events[0]) == "Kite heals 2"
