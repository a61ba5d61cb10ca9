from functools import partial

import pytest

from cardcapture.website.library import library_files, static_files
from in_node import map_in_node, write_files


@pytest.fixture(scope="session")
def js_rules(tmp_path_factory):
    """Maps a function of rules.mjs over a list. The library has no built solver, which the rules must not need."""
    return partial(map_in_node, write_files(tmp_path_factory.mktemp("lib"), static_files()), "rules.mjs")


@pytest.fixture(scope="session")
def js_solver(tmp_path_factory):
    """Maps a function of solver.mjs over a list."""
    return partial(map_in_node, write_files(tmp_path_factory.mktemp("lib"), library_files()), "solver.mjs")
