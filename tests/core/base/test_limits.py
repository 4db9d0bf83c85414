import pytest

from tablecompanion.core.fight import naming


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("add Imp count=499", "500 combatants"),
        (f"add {'x' * 61}", "60 characters"),
        ("damage Kite 101d6", "1 to 100"),
        ("damage Kite 1d1001", "1 to 1,000"),
        ("damage Kite 1000000", "999,999"),
        (f"note {'x' * 10_001}", "10,000 characters"),
        ("wait 11 years", "ten years"),
    ],
    ids=lambda each: each[:20],
)
def test_past_a_limit_the_refusal_names_it_before_any_work_is_done(duel, monkeypatch, line, limit):
    monkeypatch.delattr(naming, "name_for")
    assert limit in duel.refusal(line)


def test_up_to_each_limit_is_accepted(duel):
    duel.do(f"add {'x' * 60} hp=999999; damage xxx 100d1000; add Imp count=497")
    assert len(duel.names) == 500
