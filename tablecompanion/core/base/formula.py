"""The arithmetic that packs may write: small, closed, and parsed once."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from functools import cache, reduce
from typing import Any, cast

from tablecompanion.core.base.refusal import PackFault

Formula = str | int | float
Names = Mapping[str, object]

LENGTH = 300
LARGEST = 10**9
_NUMBERS = (int, float)


def _nth(place: float, *numbers: float) -> float:
    """Counted from 1. A place before the first or after the last gives that one."""
    return numbers[max(1, min(len(numbers), int(place))) - 1]


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "ceil": math.ceil,
    "floor": math.floor,
    "nth": _nth,
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.USub: operator.neg,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_DIVISIONS = (ast.Div, ast.FloorDiv, ast.Mod)
_NODES = (
    *(ast.Expression, ast.Name, ast.Load, ast.Constant, ast.Call, ast.IfExp, ast.BinOp, ast.UnaryOp, ast.Compare),
    *(ast.BoolOp, ast.And, ast.Or, *_OPERATORS),
)
_Reader = Callable[[Names], Any]
_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


def identifier(key: str) -> str:
    """How an id is spelled in a formula: `lock-on` is `lock_on`."""
    return key.replace("-", "_")


@cache
def _parsed(text: str) -> ast.expr:
    if len(text) > LENGTH:
        raise PackFault(f"A formula can have {LENGTH} characters: {text[:40]}…")
    try:
        tree = ast.parse(text.strip(), mode="eval")
    except (SyntaxError, ValueError):
        fault = f'"{text}" is not a formula'
        if re.search("[0-9]d[0-9]", text):
            fault += ". Only damage takes dice, in a field of their own. A roll has them under dice"
        elif re.search(r"(?<![<>=!])=(?!=)", text):
            fault += ". To compare two things, write =="
        raise PackFault(fault) from None
    for node in ast.walk(tree):
        _check(node, text)
    return tree.body


def _check(node: ast.AST, text: str) -> None:
    stray_constant = isinstance(node, ast.Constant) and not isinstance(node.value, int | float)
    stray_call = isinstance(node, ast.Call) and _function_name(node) not in FUNCTIONS
    if stray_constant or stray_call or not isinstance(node, _NODES):
        raise PackFault(f'"{text}" may use only numbers, names, + - * / // %, comparisons and {", ".join(FUNCTIONS)}')
    if isinstance(node, ast.Call):
        takes_several = _function_name(node) in ("min", "max", "nth")
        has_several = len(node.args) > 1
        if has_several != takes_several:
            raise PackFault(f'In "{text}", min, max and nth take two or more numbers, and the other functions one')
        if not node.args:
            raise PackFault(f'In "{text}", a function has nothing to work on')
    if isinstance(node, ast.BinOp) and isinstance(node.op, _DIVISIONS) and not _is_positive(node.right):
        raise PackFault(f'"{text}" could divide by zero. Divide by a number above 0, or by max(1, …)')


def _function_name(call: ast.Call) -> str:
    return call.func.id if isinstance(call.func, ast.Name) else ""


def _is_positive(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return _function_name(node) == "max" and any(map(_is_positive, node.args))
    return isinstance(node, ast.Constant) and isinstance(node.value, int | float) and node.value > 0


def names_in(formula: Formula) -> set[str]:
    if not isinstance(formula, str) or not formula:
        return set()
    return set(_names_in(formula))


@cache
def _names_in(text: str) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(_parsed(text)) if isinstance(node, ast.Name)).difference(FUNCTIONS)


def formulas_in(template: str) -> list[str]:
    return _PLACEHOLDER.findall(template)


def evaluate(formula: Formula, names: Names) -> float:
    """A name that does not apply here, such as a target's value with no target, is 0.

    A formula that loads always has a value, so that no card can fail to be drawn: a runaway one stops at `LARGEST`.
    """
    try:
        result = _reader(formula)(names) if isinstance(formula, str) else formula
        result = max(-LARGEST, min(LARGEST, result))
        return int(result) if result == int(result) else float(result)
    except (ArithmeticError, ValueError):
        return LARGEST


@cache
def _reader(text: str) -> _Reader:
    return _built(_parsed(text))


def _built(node: ast.expr) -> _Reader:
    """A formula as nested functions, which is several times quicker than walking its tree for every card."""
    parts = [_built(each) for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
    match node, parts:
        case ast.Constant(value=number), _:
            return lambda _: number
        case ast.Name(id=name), _:
            return _named(name)
        case ast.Call(func=ast.Name(id=name)), [_, *arguments]:
            return lambda names: FUNCTIONS[name](*[each(names) for each in arguments])
        case ast.IfExp(), [test, then, otherwise]:
            return lambda names: then(names) if test(names) else otherwise(names)
        case ast.BoolOp(op=joiner), _:
            return reduce(_both if isinstance(joiner, ast.And) else _either, parts)
        case ast.UnaryOp(op=sign), [operand]:
            return lambda names: _OPERATORS[type(sign)](operand(names))
    # What is left is arithmetic or a comparison. `a < b < c` is `a < b and b < c`.
    signs = node.ops if isinstance(node, ast.Compare) else [cast(ast.BinOp, node).op]
    links = [_joined(_OPERATORS[type(sign)], parts[at], parts[at + 1]) for at, sign in enumerate(signs)]
    return reduce(_both, links)


def _named(name: str) -> _Reader:
    """A value that is no number, such as text, counts only as true or false."""

    def read(names: Names) -> float:
        value = names.get(name, 0)
        return value if isinstance(value, _NUMBERS) else bool(value)

    return read


def _joined(how: Callable[..., Any], left: _Reader, right: _Reader) -> _Reader:
    return lambda names: how(left(names), right(names))


def _both(left: _Reader, right: _Reader) -> _Reader:
    return lambda names: left(names) and right(names)


def _either(left: _Reader, right: _Reader) -> _Reader:
    return lambda names: left(names) or right(names)


def holds(formula: str, names: Names) -> bool:
    return not formula or bool(evaluate(formula, names))


def fill(template: str, names: Names) -> str:
    """Replace each `{formula}` in a pack's sentence. Users' text is inserted once and never read again."""

    def filled(found: re.Match[str]) -> str:
        text = names.get(found[1])
        return text if isinstance(text, str) else f"{evaluate(found[1], names):g}"

    return _PLACEHOLDER.sub(filled, template)
