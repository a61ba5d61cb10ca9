"""Whoever works in numpy or pandas passes their numbers, wherever a number is taken."""

import inspect
import json

import numpy as np
import pytest

import cardcapture

NUMBERS = {"seed": 1, "start": 1, "until": 5, "samples": 5, "time_limit": 9, "node_limit": 999, "memory": 2**24}
FIRST_ROUND = {"discard": [], "action": "retreat", "target": "8D", "cards": ["3H"]}
CALLS = {
    "deal": 1,
    "check": 1,
    "solve": 1,
    "check_many": [1, 1],
    "solve_many": [1],
    "generate": 2,
    "hint": 1,
    "review": {"seed": 1, "line": [FIRST_ROUND]},
    "survey": [1, 2],
}


def answers(name, first, number):
    function = getattr(cardcapture, name)
    taken = inspect.signature(function).parameters
    keywords = {key: number(value) for key, value in (NUMBERS | {"jobs": 1}).items() if key in taken}
    found = function(first, **keywords, **({"cache": False} if "cache" in taken else {}))
    found = list(found) if hasattr(found, "__next__") else [found]
    return [json.dumps(each.to_json()) if hasattr(each, "to_json") else each for each in found]


@pytest.mark.parametrize("number", [np.int64, np.uint64])
@pytest.mark.parametrize(("name", "first"), CALLS.items())
def test_every_numeric_argument(name, first, number):
    assert answers(name, first if isinstance(first, dict) else number(first), number) == answers(name, first, int)


def test_a_time_limit_of_any_width():
    assert cardcapture.check(1, time_limit=np.float32(2.5)).verdict == "winnable"
    with pytest.raises(cardcapture.InputError, match="number of seconds"):
        cardcapture.check(1, time_limit=np.True_)


def test_the_values_of_a_dict():
    certificate = cardcapture.check(1, line=True).to_json()
    as_numpy = {key: np.array(value)[()] if isinstance(value, int) else value for key, value in certificate.items()}
    assert cardcapture.verify(as_numpy, proofs=True, time_limit=np.int64(9)).valid


def test_an_array_is_not_one_game():
    with pytest.raises(cardcapture.InputError, match="not a game"):
        cardcapture.check(np.arange(3))
