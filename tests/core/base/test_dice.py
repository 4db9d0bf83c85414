from itertools import product

import pytest

from tablecompanion.core.base.dice import chance_of, parse_amount, parse_dice
from tablecompanion.core.base.refusal import Unreadable


@pytest.mark.parametrize(
    ("text", "bounds"),
    [("7", (7, 7)), ("d20", (1, 20)), ("2D6+3", (5, 15)), ("3d6kh2", (2, 12)), ("1d20 - 2d6kh1", (-5, 19))],
)
def test_notation(text, bounds):
    assert parse_dice(text).bounds == bounds


@pytest.mark.parametrize("text", ["", "d", "d0", "0d6", "9999d9999", "2d6kh3", "1.5", "2d6+", "-3", "\u0663", "9" * 30])
def test_impossible_amounts_are_refused(text):
    with pytest.raises(Unreadable):
        parse_amount(text)


def test_the_exact_chance_agrees_with_counting_every_throw():
    throws = list(product(range(1, 21), range(1, 7), range(1, 7)))
    hits = sum(d20 - max(a, b) + 2 >= 10 for d20, a, b in throws)
    assert chance_of(parse_dice("d20-2d6kh1+2"), 10) == pytest.approx(hits / len(throws))
