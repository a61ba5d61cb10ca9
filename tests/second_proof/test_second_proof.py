"""Claims proved again by the plain search."""

import subprocess
import sys

import pytest

from cardcapture import deal, search
from cardcapture.api.second_proof import prove_again
from cardcapture.game import counts_of, new_game, require_win
from cardcapture.result_types.verdicts import Bound, Finding, Verdict
from cardcapture.runtime.limits import Limits
from known import cases

AMPLE = Limits(nodes=10**8)


def length_of(line):
    return Bound(len(line), counts_of(line).retreats)


def test_every_unwinnable_deal_is_proved_again():
    for case in cases("packs"):
        if case["verdict"] == "unwinnable":
            assert prove_again(deal(case["game"]), None, Limits(nodes=10**6)).verdict is Verdict.UNWINNABLE


@pytest.mark.parametrize("most_nodes", [3_000, pytest.param(300_000, marks=pytest.mark.slow)])
def test_an_optimum_is_proved_again_and_a_higher_claim_refuted(most_nodes):
    known = [
        case for case in cases("optimal") + cases("shuffles")[::4] if "rounds" in case and case["nodes"] < most_nodes
    ]
    assert known
    for case in known:
        game, optimum = deal(case["game"]), Bound(case["rounds"], case["retreats"])
        proof = prove_again(game, optimum, AMPLE)
        assert (proof.line, proof.lower_bound) == (None, optimum)
        line = prove_again(game, Bound(optimum.rounds, optimum.retreats + 1), AMPLE).line
        require_win(game, line)
        assert length_of(line) == optimum


@pytest.mark.parametrize("nodes", [1, 20, 5_000])
def test_only_the_plain_search_confirms_a_claim(monkeypatch, nodes):
    monkeypatch.setattr(search, "find_within", lambda *_, **__: Finding(Verdict.UNWINNABLE))
    proof = prove_again(new_game(646), Bound(40, 3), Limits(nodes=nodes))
    assert (proof.verdict, proof.lower_bound, proof.nodes) == (Verdict.UNKNOWN, Bound(40, 0), nodes)


def test_it_loads_nothing_of_the_fast_search_or_the_store():
    script = """
import sys, cardcapture
claim = {"seed": 1700, "rules": "mars,jokers=0,retreat=no", "verdict": "unwinnable"}
assert cardcapture.verify(claim, proofs=True).valid
assert not {"cardcapture.search", "cardcapture.no_peek", "cardcapture.store"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
