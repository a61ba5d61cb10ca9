import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix" or not shutil.which("make"), reason="needs make and a shell")


@pytest.fixture
def make(tmp_path):
    """In a folder with `old` and `new` for Pythons. The new one leaves pip out of a venv, which saves seconds."""
    shutil.copy(Path(__file__).parents[2] / "Makefile", tmp_path)
    scripts = {
        "old": f'exec "{sys.executable}" -c "import sys; sys.version_info = (3, 9, 0); $2"',
        "new": f'exec "{sys.executable}" "$@" --without-pip',
    }
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    def make(python):
        command = ["make", ".venv/pyvenv.cfg", f"PYTHON=./{python}"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return make


def test_too_old_a_python_is_named_and_makes_no_venv(make, tmp_path):
    done = make("old")
    assert done.returncode
    assert "old is Python 3.9, and the solver needs 3.11" in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_a_venv_is_kept_only_while_its_python_is_new_enough(make, tmp_path):
    assert make("new").returncode == 0
    mark, python = tmp_path / ".venv/mark", tmp_path / ".venv/bin/python"
    mark.touch()
    assert (make("old").returncode, mark.exists()) == (0, True)
    python.unlink()
    shutil.copy(tmp_path / "old", python)
    assert (make("new").returncode, mark.exists(), python.is_symlink()) == (0, False, True)
