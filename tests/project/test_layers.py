"""Imports point down the list of layers only."""

import ast
from pathlib import Path

import pytest

import cardcapture

PACKAGE = Path(cardcapture.__file__).parent
LAYERS = [
    {"__main__"},
    {"cli"},
    {"website"},
    {"__init__"},
    {"api"},
    {"store"},
    {"formats"},
    {"no_peek"},
    {"search"},
    {"second_proof"},
    {"packed_rules", "search_driver"},
    {"jit"},
    {"result_types"},
    {"game"},
    {"runtime"},
    {"errors", "version"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
SOURCES = {
    path.relative_to(PACKAGE).as_posix(): path
    for path in sorted(PACKAGE.rglob("*.py"))
    if "node_modules" not in path.parts
}


def part_of(name):
    return name.split("/")[0].removesuffix(".py")


def imports(name):
    """Every module that a file imports, at its top or inside a function."""
    for node in ast.walk(ast.parse(SOURCES[name].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{name} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def is_a_games_own_form(name, module):
    """The one way up: a `Game` prints itself, and plays a move's text, by importing these when it is asked to."""
    return name in ("game/shown.py", "game/play.py") and module.startswith("cardcapture.api.forms.")


def test_imports_point_down():
    upward = []
    for name in SOURCES:
        for module in imports(name):
            package, target, *_ = [*module.split("."), "__init__"]
            is_outside = package == "cardcapture" and target != part_of(name)
            if (
                is_outside
                and not is_a_games_own_form(name, module)
                and DEPTH.get(target, DEPTH["__init__"]) <= DEPTH[part_of(name)]
            ):
                upward.append(f"{name} imports {module}")
    assert upward == []


@pytest.mark.parametrize(("library", "owner"), [("numba", "jit"), ("llvmlite", "jit"), ("rich", "cli")])
def test_only_one_layer_imports(library, owner):
    importers = {part_of(name) for name in SOURCES if any(module.split(".")[0] == library for module in imports(name))}
    assert importers <= {owner}


def test_outside_the_commands_click_only_colours_text():
    importers = {name for name in SOURCES if "click" in imports(name) and part_of(name) != "cli"}
    assert importers == {"api/text/style.py"}
