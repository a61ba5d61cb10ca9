"""Stored surveys are reused under one `SEARCH_VERSION`, so the node counts must not move under it."""

import runpy
from pathlib import Path

from cardcapture.game import Rules
from cardcapture.version import SEARCH_VERSION

signature = runpy.run_path(str(Path(__file__).parents[2] / "bench" / "signature.py"))["signature"]
RULE_SETS = ("mars", "rulebook,jokers=1,retreat=no", "guide,jokers=0", "mars,retreat=last-resort")


def test_node_counts_move_only_with_the_version():
    """If this fails and the change was meant, raise `SEARCH_VERSION` and pin the new pair."""
    assert (SEARCH_VERSION, signature(map(Rules.parse, RULE_SETS), checked=30, solved=3)) == (3, 213573)
