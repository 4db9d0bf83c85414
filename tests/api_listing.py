"""The public names of a checkout, with their arguments in order. As a script, it prints those of the one it runs in."""

import ast
import inspect
import json
import sys
from importlib import import_module
from pathlib import Path

PUBLIC_UI = {"ui.app": None, "ui.gm.window": ["GmWindow"], "ui.player.window": ["PlayerWindow"]}


def arguments(thing):
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    named = (each for each in found if each.kind is not each.VAR_KEYWORD)
    return [f"{each.name}=" if each.kind is each.KEYWORD_ONLY else each.name for each in named]


def described(name, thing):
    """A function's or class's arguments, and those of each of its methods."""
    found = {name: arguments(thing) if inspect.isclass(thing) or inspect.isroutine(thing) else []}
    for member, value in vars(thing).items() if inspect.isclass(thing) else ():
        if not member.startswith("_") and (inspect.isfunction(value) or isinstance(value, property | classmethod)):
            found[f"{name}.{member}"] = arguments(getattr(thing, member))
    return found


def defined_in(path):
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = getattr(node, "targets", None) or [node.target]
            yield from (each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name))


def listing(package):
    found = {}
    for path in sorted(package.rglob("*.py")):
        module = ".".join(path.relative_to(package).with_suffix("").parts).removesuffix("__init__").rstrip(".")
        if module and not module.startswith("_") and (not module.startswith("ui") or module in PUBLIC_UI):
            names = PUBLIC_UI.get(module) or [each for each in defined_in(path) if len(each) > 1 and each[0] != "_"]
            loaded = import_module(f"tablecompanion.{module}")
            found[module] = {k: v for name in names for k, v in described(name, getattr(loaded, name)).items()}
    return found


if __name__ == "__main__":
    sys.path.insert(0, "")
    for module, names in listing(Path("tablecompanion")).items():
        print(json.dumps([module, names]))
