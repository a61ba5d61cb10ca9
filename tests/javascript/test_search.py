"""What JavaScript does around the search, as Python does: evident losses, endings, and runs of seeds."""

import json

import pytest

import cardcapture
from cardcapture.api.inputs import as_record
from cardcapture.search_driver import stalls
from known import CASES


@pytest.mark.parametrize("call", ["check", "solve"])
def test_a_cause_that_needs_no_search_comes_before_any_limit(js_solver, call):
    game = json.loads((CASES / "faults" / "dead-suit.json").read_text(encoding="utf-8"))
    [answer] = js_solver("asked", [(call, game, {"nodeLimit": 1})])
    assert (answer["verdict"], answer["cause"]["kind"], answer["nodes"]) == ("unwinnable", "suit", 0)


def test_no_line_shown_sacrifices_the_last_enemy(js_solver):
    """Without jokers, no dive wins seeds 6 and 8, and the first line that the longer search finds does so."""
    options = [{"count": 40, "shuffle": shuffle} for shuffle in ("keys", "turn-over", "mulberry32")]
    options.append({"start": 6, "until": 8, "rules": "guide,jokers=0"})
    checked = js_solver("asked", [("check", seed, {}) for seed in range(20)])
    for results in (checked, *js_solver("generated", options)):
        assert results
        assert not any(stalls(as_record(result).line) for result in results)


@pytest.mark.parametrize(
    "options",
    [
        {"count": 70, "start": 2**53 - 80},
        {"until": 70, "rules": "guide,jokers=1", "shuffle": "turn-over,captured=first"},
        {"count": 9, "shuffle": "mulberry32,first=enemies,top=last,suits=SHDC,ace=low,reseed=9"},
    ],
)
def test_a_run_of_dives_gives_just_what_python_does(js_solver, options):
    ours = [json.loads(json.dumps(result.to_json())) for result in cardcapture.generate(**options, jobs=1)]
    assert js_solver("generated", [options]) == [ours]
