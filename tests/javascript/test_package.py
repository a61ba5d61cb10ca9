"""The library as a package."""

import gzip
import json
import re
from pathlib import Path

import cardcapture
from cardcapture.website.library import static_files


def test_the_package_has_the_version_of_the_solver():
    assert json.loads(static_files()["package.json"])["version"] == cardcapture.__version__


def test_the_package_carries_the_licence():
    assert static_files()["LICENSE"] == (Path(__file__).parents[2] / "LICENSE").read_bytes()


def test_what_is_exported_is_what_is_declared(js_rules):
    declared = re.findall(r"^export function (\w+)", static_files()["index.d.ts"].decode(), re.MULTILINE)
    assert js_rules("exported", [None]) == [sorted(declared)]


def test_dealing_loads_at_most_15_kb():
    files, loaded = static_files(), ["index.js"]
    for path in loaded:
        loaded += re.findall(r'^(?:import|export) [^;]*"\./(.+)";', files[path].decode(), re.MULTILINE)
    assert loaded == ["index.js", "core.js"]
    assert sum(len(gzip.compress(files[path])) for path in loaded) <= 15_000
