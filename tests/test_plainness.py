"""The source keeps to the plain forms that `docs/development.md` asks for."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MOST_POSITIONAL = 5


def is_empty_sequence(node):
    return isinstance(node, ast.Tuple | ast.List) and not node.elts


def faults(tree):
    for node in ast.walk(tree):
        inner = (each for part in ast.iter_child_nodes(node) for each in ast.walk(part))
        if isinstance(node, ast.IfExp) and any(isinstance(each, ast.IfExp) for each in inner):
            yield node.lineno, "a conditional expression inside another"
        looped = node.iter if isinstance(node, ast.For | ast.comprehension) else None
        if isinstance(looped, ast.IfExp) and any(map(is_empty_sequence, (looped.body, looped.orelse))):
            yield looped.lineno, "a loop over nothing, in place of an `if`"
        if isinstance(node, ast.Call) and len(node.args) > MOST_POSITIONAL:
            name = getattr(node.func, "id", "") or getattr(node.func, "attr", "")
            if name.lstrip("_")[:1].isupper() and not name.startswith("Q"):  # Qt's classes take no keywords.
                yield node.lineno, f"{name} with more than {MOST_POSITIONAL} arguments that have no keyword"


@pytest.mark.parametrize(
    "source", ["a if b else c if d else e", "for x in () if a else b: pass", "Card(a, b, c, d, e, f)"]
)
def test_each_kind_of_fault_is_found(source):
    assert len(list(faults(ast.parse(source)))) == 1


def test_the_source_is_plain():
    paths = [*(ROOT / "tablecompanion").rglob("*.py"), *(ROOT / "packaging").glob("*.py")]
    found = [
        f"{path.relative_to(ROOT)}:{line}: {fault}"
        for path in sorted(paths)
        for line, fault in faults(ast.parse(path.read_text(encoding="utf-8")))
    ]
    assert not found, "\n".join(found)
