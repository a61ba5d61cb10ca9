"""The library, through the names that `import cardcapture` offers."""

import dataclasses
import inspect
import json
import pickle
import re
import typing
from pathlib import Path

import numpy as np
import pytest

import cardcapture
from cardcapture import Discard, InputError, Outcome, Rules
from cardcapture.api.limits import make_limits, share_memory
from cardcapture.runtime.limits import Limits
from commands import cli
from known import CASES

MANUAL = (Path(__file__).parents[2] / "docs/library.md").read_text(encoding="utf-8")
ENDGAME = {"seed": 7, "row": ["AS"], "hand": ["KS", "4S"], "enemy": []}


@pytest.mark.parametrize("name", cardcapture.__all__)
def test_every_public_name_exists_and_is_documented(name):
    value = getattr(cardcapture, name)
    assert re.search(rf"`{name}[`(]", MANUAL)
    if inspect.isfunction(value):
        _, *options = inspect.signature(value).parameters.values()
        assert all(option.kind is option.KEYWORD_ONLY for option in options)


def test_the_manual_names_every_type_that_a_result_exposes():
    exposed, waiting = set(), [getattr(cardcapture, name) for name in cardcapture.__all__]
    while waiting:
        kind = waiting.pop()
        waiting += typing.get_args(kind)
        if isinstance(kind, type) and kind.__module__.startswith("cardcapture") and kind not in exposed:
            exposed.add(kind)
            if dataclasses.is_dataclass(kind):
                waiting += [hint for name, hint in typing.get_type_hints(kind).items() if name != "record"]
    unexported = {kind.__name__ for kind in exposed} - set(cardcapture.__all__)
    assert unexported == set(re.findall(r"^\| `(\w+)` \| `\w+\.", MANUAL, re.MULTILINE))


def test_other_names_are_attribute_errors():
    assert not hasattr(cardcapture, "slove")
    assert set(dir(cardcapture)) == set(cardcapture.__all__)


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)), {})
    assert "winnable" in capsys.readouterr().out


def test_a_game_may_be_given_in_any_form(tmp_path):
    game = cardcapture.deal(42, rules="guide")
    path = tmp_path / "game.json"
    path.write_text(json.dumps({"seed": 42}))
    for form in (np.int64(42), "42", game, path, str(path), {"seed": 42}, cardcapture.check(game)):
        assert cardcapture.deal(form, rules=Rules.parse("guide")) == game


def test_a_seed_fixes_what_a_view_leaves_open():
    game = cardcapture.deal(42)
    assert cardcapture.deal(game.view()).seed is None
    assert cardcapture.deal(game.view(), seed=42) == game


def test_a_line_can_be_played_move_by_move():
    result = cardcapture.solve(1)
    game = result.game
    for round_ in result.line:
        game = game.play(Discard(round_.discard)).play(round_.action)
    assert game.outcome is Outcome.WON


def test_results_are_frozen_values():
    result = cardcapture.check(3)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.optimal = True
    assert len({result, pickle.loads(pickle.dumps(result)), cardcapture.check(4)}) == 2


def test_to_json_is_the_commands_json():
    assert cardcapture.check(5).to_json() == cli("check", 5, "--json").object
    assert cardcapture.check(5, line=True).to_json() == cli("check", 5, "--json", "--line").object
    solved = cardcapture.solve(1).to_json()
    assert solved == cli("solve", 1, "--json").object
    assert cardcapture.verify(solved).to_json() == cli("verify", "-", "--json", stdin=solved).object
    generated = [result.to_json() for result in cardcapture.generate(count=2, start=5)]
    assert generated == cli("generate", "--count", 2, "--start", 5, "--json").objects


def test_verify_takes_a_result_and_is_true_only_when_valid():
    assert cardcapture.verify(cardcapture.check(5))
    assert not cardcapture.verify(cardcapture.check(5, node_limit=1, cache=False))


def test_a_result_keeps_its_line_as_input_though_its_json_has_none():
    result = cardcapture.check(ENDGAME)
    assert "line" not in result.to_json()
    assert cardcapture.review(result, node_limit=100).outcome is Outcome.WON


def test_a_verification_names_the_table_and_not_just_its_seed():
    assert cardcapture.deal(cardcapture.verify(ENDGAME).to_json()) == cardcapture.deal(ENDGAME)


def test_numpys_integers_serve_as_counts():
    limits = {"node_limit": np.int64(500), "jobs": np.int32(1)}
    assert json.dumps(cardcapture.survey([1], **limits).to_json()["limits"]["nodes"]) == "500"


def test_generate_is_lazy():
    assert next(cardcapture.generate(count=10**12, start=9)).seed == 9


@pytest.mark.parametrize(
    "call",
    [
        lambda: cardcapture.deal(None),
        lambda: cardcapture.deal(True),
        lambda: cardcapture.deal(-1),
        lambda: cardcapture.deal(1.5),
        lambda: cardcapture.deal(range(3)),
        lambda: cardcapture.deal(cardcapture.verify(ENDGAME)),
        lambda: cardcapture.deal(1, rules=7),
        lambda: cardcapture.deal(CASES / "typed/seeds-clean.txt"),
        lambda: cardcapture.deal(cardcapture.deal(1), rules="guide"),
        lambda: cardcapture.deal(cardcapture.deal(1), seed=2),
        lambda: cardcapture.check(1, time_limit="1"),
        lambda: cardcapture.check(1, node_limit=1.5),
        lambda: cardcapture.check(1, memory=10),
        lambda: cardcapture.check(1, jobs=10**6),
        lambda: cardcapture.solve(cardcapture.deal(1).view()),
        lambda: cardcapture.generate(count=-1),
        lambda: cardcapture.generate(difficulty="brutal"),
    ],
)
def test_bad_arguments_raise_the_librarys_error(call):
    with pytest.raises(InputError):
        call()


def test_a_given_limit_replaces_the_default_of_either_kind():
    default = Limits(seconds=10)
    assert make_limits(default) == default
    assert make_limits(default, node_limit=5) == Limits(None, 5)
    assert make_limits(default, time_limit=float("inf")) == make_limits(default, time_limit=10**400) == Limits()
    assert make_limits(default, memory="1.5 GiB") == Limits(10, None, 3 * 2**29)


def test_threads_share_the_memory():
    assert share_memory(Limits(memory=2**30), 4) == (Limits(memory=2**28), 4)
    assert share_memory(Limits(memory=2**21), 4) == (Limits(memory=2**20), 2)


def test_a_game_built_by_hand_is_checked():
    game = cardcapture.deal(1)
    assert cardcapture.check(cardcapture.Game(game.view(), 1)).verdict == "winnable"
    with pytest.raises(InputError, match="draw_order is missing"):
        cardcapture.check(dataclasses.replace(game, draw_order=game.draw_order[1:]))
