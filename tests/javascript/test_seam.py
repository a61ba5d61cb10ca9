"""The names that the JavaScript asks Python for are those that Python lists. Nothing here compiles or needs node."""

import json
import re
from pathlib import Path

import pytest

import cardcapture
from cardcapture.website.library import static_files
from cardcapture.website.library.seam import SEAMS
from cardcapture.website.library.solver import facts

SOURCE = "".join(content.decode() for path, content in static_files().items() if path.startswith("solver/"))


@pytest.fixture(scope="module")
def listed():
    return facts()


def first_arguments(function):
    """The text that each call of the function begins with, as far as any placeholder."""
    return {text.strip() for text in re.findall(rf'\b{function}\(\s*["`]([\w .]+)', SOURCE)}


def text_of(paths):
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def fields_of(layout):
    for name, field in layout.get("fields", {}).items():
        yield name
        yield from fields_of(field["layout"])


def test_every_constant_that_is_read_is_listed(listed):
    read = set(re.findall(r'constantsOf\("([\w.]+)"\)\.(\w+)', SOURCE))
    for names, module in re.findall(r'\{([^{}]*)\}\s*=\s*constantsOf\("([\w.]+)"\)', SOURCE):
        read |= {(module, name) for name in re.findall(r"\b[A-Z][A-Z\d_]+\b", names)}
    assert first_arguments("constantsOf") == set(listed["constants"])
    assert read - {(module, name) for module, names in listed["constants"].items() for name in names} == set()


def test_every_constant_that_is_listed_is_read(listed):
    words = set(re.findall(r"\w+", SOURCE))
    assert {name for names in listed["constants"].values() for name in names} - words == set()


def test_the_entries_that_are_called_are_those_listed():
    assert first_arguments("call") == {name.split()[0] for seam in SEAMS for name in seam.entries()}


def test_every_layout_and_field_that_is_named_is_listed(listed):
    assert first_arguments("new(?:Large)?Block") - set(listed["layouts"]) == set()
    fields = {name for layout in listed["layouts"].values() for name in fields_of(layout)}
    assert first_arguments("(?:field|get)") - fields == set()


def test_both_languages_give_each_refusal_the_values_that_it_names():
    folder = Path(cardcapture.__file__).parent
    sentences = json.loads((folder / "game" / "refusals.json").read_text(encoding="utf-8"))
    python = text_of([*folder.glob("*/*.py"), *folder.glob("formats/*/*.py")])
    javascript = text_of(folder.glob("javascript/lib/**/*.js"))
    for source in python, javascript:
        for name, values in re.findall(r'\brefusal\("(\w+)"(.*)', source):
            assert set(re.findall(r"\{(\w+)\}", sentences[name])) <= set(re.findall(r"\w+", values)), name
        assert [name for name in sentences if f'"{name}"' not in source and not name.startswith("joker_")] == []
