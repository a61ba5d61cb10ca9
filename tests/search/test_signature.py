"""Stored surveys are reused under one `SEARCH_VERSION`, so the node counts must not move under it."""

import hashlib
import json
import runpy
from pathlib import Path

import numpy as np

from cardcapture.game import Rules
from cardcapture.search.weights import WEIGHTS_FILE, tables_of
from cardcapture.version import SEARCH_VERSION

PROJECT = Path(__file__).parents[2]
signature = runpy.run_path(str(PROJECT / "bench" / "signature.py"))["signature"]
RULE_SETS = ("mars", "rulebook,jokers=1,retreat=no", "guide,jokers=0", "mars,retreat=last-resort")


def test_node_counts_move_only_with_the_version():
    """If this fails and the change was meant, raise `SEARCH_VERSION` and pin the new pair."""
    assert (SEARCH_VERSION, signature(map(Rules.parse, RULE_SETS), checked=30, solved=3)) == (5, 735161)


def test_every_processor_draws_the_same_weights():
    """A weight that rounds the other way changes lines and node counts, so the tables are pinned too."""
    digest = hashlib.sha256()
    for knots in json.loads(WEIGHTS_FILE.read_text()).values():
        digest.update(tables_of({name: np.array(values) for name, values in knots.items()}).tobytes())
    assert digest.hexdigest()[:16] == "dc239772d6b284cb"


def test_each_fault_that_tests_a_cut_still_fits_the_source():
    faults = runpy.run_path(str(PROJECT / "bench" / "break_cuts.py"))["FAULTS"]
    for file, changes in faults.items():
        source = (PROJECT / "solver" / "cardcapture" / file).read_text(encoding="utf-8")
        assert [name for name, (sound, _) in changes.items() if source.count(sound) != 1] == []
