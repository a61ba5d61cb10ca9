"""The JavaScript library, written out as `export` writes it and run under node."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from commands import PATIENCE

DRIVERS = Path(__file__).parent / "javascript"


def write_files(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


def map_in_node(library, module, function, items):
    """What ``function(lib, item)``, of a module in tests/javascript, gives for each item.

    Where it throws one of the library's own errors, the answer is ``{"refused": message}``.
    """
    if not shutil.which("node"):
        pytest.skip("node is not installed")
    modules = (library / "index.js").as_uri(), (DRIVERS / module).as_uri()
    command = ["node", "--expose-gc", DRIVERS / "map.mjs", *modules, function]
    done = subprocess.run(command, input=json.dumps(items), capture_output=True, encoding="utf-8", timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
