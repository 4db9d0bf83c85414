import pytest

from tablecompanion.core.base.formula import evaluate, fill
from tablecompanion.core.base.refusal import PackFault


def test_arithmetic_reads_names_and_takes_a_missing_one_as_zero():
    assert evaluate("ceil(hp / 2) + absent + (3 if hp > 4 else 0)", {"hp": 5}) == 6


@pytest.mark.parametrize("text", ["9**9", "1 << 9", "'a' * 9", "hp.real", "open(1)", "[1]", "1 +", "1 / 0", "1+" * 200])
def test_anything_beyond_arithmetic_is_a_fault(text):
    with pytest.raises(PackFault):
        evaluate(text, {"hp": 1})


def test_a_name_with_braces_is_not_read_as_a_formula():
    assert fill("{name} has {hp * 2}", {"name": "{1/0}", "hp": 4}) == "{1/0} has 8"
