"""A bad game is an error in its own place, and the rest of its file is still read."""

import json
import pickle
import re
from itertools import chain

import pytest

from any_input import from_standard_input
from cardcapture.errors import InputError
from cardcapture.formats import read_deals, read_each_game, read_portions
from commands import cli
from known import CASES

ROUND = {"discard": [], "action": "retreat", "target": "8D", "cards": ["4C"]}
PRETTY = json.dumps([{"seed": 5}, {"seed": 1, "name": "BAD", "line": [ROUND]}, {"seed": 7}], indent=2)


def outline(games):
    """Each game's seed, or the line of its error as a text."""
    for game in games:
        if isinstance(game, InputError):
            yield re.search(r"line \d+", str(game))[0]
        else:
            yield (game() if callable(game) else game).start.seed


@pytest.mark.parametrize(
    ("text", "line"),
    [
        *((f"5\n{bad}\n7\n", 2) for bad in ("4x2", "-1", "2026-12-25", "#N/A", "9..1", "1,2")),
        *(
            (f'{{"seed": 5}}\n{bad}\n{{"seed": 7}}\n', 2)
            for bad in (
                *('{"seed": -1}', '{"sead": 6}', '{"seed": 6,,}', '{"seed": 6, "seed": 6}', "no game here", "{}"),
                *('{"seed": 6', '{"seed":', '{"seed": 6, "name": "open', '{"seed": 6, "line": [{"discard": []},'),
                *('{"seed": 6, "rules": "venus"}', '{"seed": 6, "format": 9}'),
            )
        ),
        ('[{"seed": 5}, {"seed": 6 6, "line": [{"discard": []}, {"discard": []}]}, {"seed": 7}]', 1),
        ("[5,\nsix,\n7]", 2),
        (PRETTY.replace('"BAD"', "BAD"), 7),
        *(
            (f"seed: 5\n---\n{bad}\n---\nseed: 7\n", 3)
            for bad in ("seed: six", "sead: 6", "2C 3C\nseed: 6", "Guide rules\nseed: 6", "rules: venus\nseed: 6")
        ),
        *(
            (f"day,seed,jokers,rules\n1,5\n{bad}\n3,7\n", 3)
            for bad in ("2,six", "2,about 6", "2,not yet known", "2,6.5", "2,6,0", "2,6,2,venus", "2,6,2,mars,9")
        ),
        ("seed,name\n5,A\nsix,B\n7,C\n", 3),
    ],
)
@pytest.mark.parametrize("reader", [read_each_game, read_deals])
def test_the_games_around_a_bad_one_are_read(reader, text, line):
    assert list(outline(from_standard_input(reader, text.encode()))) == [5, f"line {line}", 7]


@pytest.mark.parametrize(
    "text", ["seed,day\nsix,1\n7,2\n", "name,seed\nA,not known\nB,7\n", 'Week 12\n{"seed": 6, "rules": 1}\n{"seed": 7}']
)
def test_a_bad_first_game_is_no_title(text):
    assert list(outline(from_standard_input(read_deals, text.encode()))) == ["line 2", 7]


def test_a_refused_title_ends_the_file_and_says_so():
    *games, error = from_standard_input(read_deals, b"5\n6\nGuide rules\n7\n8\n")
    assert (list(outline(games)), str(error).endswith("Nothing below it is read")) == ([5, 6], True)


@pytest.mark.parametrize(
    ("arguments", "seeds", "line"),
    [
        ("check bad-game-in-the-middle.jsonl", [42, 45], 2),
        ("check --from bad-game-in-the-middle.jsonl", [42, 45], 2),
        ("check --from bad-first-seed.csv", [43, 45], 2),
        ("generate --from bad-first-seed.csv", [43, 45], 2),
    ],
)
def test_a_command_answers_the_rest(monkeypatch, arguments, seeds, line):
    monkeypatch.chdir(CASES / "faults")
    run = cli(*arguments.split(), "--json")
    assert (run.status, [each["seed"] for each in run.objects]) == (2, seeds)
    assert f"line {line}: " in run.err


@pytest.mark.parametrize("game", ['{{"seed": {}}}\n', "Week 1\nseed: {}\n---\n", "{},x\n"])
def test_portions_read_as_the_whole_file_does(tmp_path, game):
    path, seeds = tmp_path / "games", (1, 2, -3, 4, 5, 6)
    path.write_text("seed,note\n" * game.endswith("x\n") + "".join(map(game.format, seeds)) + "# the end\n")
    portions = [pickle.loads(pickle.dumps(portion)) for portion in read_portions(path, 2)]
    assert len(portions) == 3
    assert list(outline(chain.from_iterable(each() for each in portions))) == list(outline(read_each_game(path)))
