"""Stored surveys are reused under one `SEARCH_VERSION`, so the node counts must not move under it."""

import hashlib
import json
import runpy
from pathlib import Path

from cardcapture.game import Rules
from cardcapture.search.weights import WEIGHTS_FILE, fitted_tables
from cardcapture.version import SEARCH_VERSION

signature = runpy.run_path(str(Path(__file__).parents[2] / "bench" / "signature.py"))["signature"]
RULE_SETS = ("mars", "rulebook,jokers=1,retreat=no", "guide,jokers=0", "mars,retreat=last-resort")


def test_node_counts_move_only_with_the_version():
    """If this fails and the change was meant, raise `SEARCH_VERSION` and pin the new pair."""
    assert (SEARCH_VERSION, signature(map(Rules.parse, RULE_SETS), checked=30, solved=3)) == (3, 213573)


def test_every_processor_draws_the_same_weights():
    """A weight that rounds the other way changes lines and node counts, so the tables are pinned too."""
    digest = hashlib.sha256()
    for title in json.loads(WEIGHTS_FILE.read_text()):
        purpose, _, jokers = title.partition(", jokers=")
        for table in fitted_tables(jokers, purpose).values():
            digest.update(table.astype("<i2").tobytes())
    assert digest.hexdigest()[:16] == "44ab4c11ed8c9a5d"
