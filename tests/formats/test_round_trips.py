"""What is written is read back, and whatever is read is a valid game."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from any_input import assert_read_or_refused, from_standard_input, read_seeds, record_from_text, record_to_text
from cardcapture.errors import InputError
from cardcapture.formats import (
    CATALOGUE_FORMATS,
    Catalogue,
    Claims,
    GameRecord,
    game_to_json,
    keys_to_text,
    line_to_json,
    read_games,
    record_from_dict,
)
from cardcapture.formats.keys import KNOWN_KEYS
from cardcapture.formats.writing.catalogue import ANSWER_COLUMNS, SEED_COLUMNS, TABLE_COLUMNS
from cardcapture.game import ALL_RULES, KEYS, MAX_SEED, game_at, new_game
from cardcapture.game.view import require_possible
from cardcapture.result_types.verdicts import Bound, Verdict
from known import cases
from samples import sound_inputs
from strategies import all_shuffles, choosers, endgames, random_line, reachable_games

SAMPLES = sound_inputs()
WORDS = sorted(KNOWN_KEYS | {"rest", "X", "7H", "2C 3C", "capture", "action", "target", "cards", "drawn", "dealt"})


@settings(max_examples=150)
@given(reachable_games(shuffles=all_shuffles) | endgames(shuffles=all_shuffles), choosers, st.booleans(), st.text())
def test_a_game_survives_writing_and_reading(game, chooser, hidden, name):
    line, _ = random_line(game, chooser, chooser.randrange(8), recorded=hidden)
    if hidden and not game.shuffle.keeps_order:
        game = game_at(game.view())
    record = GameRecord(game, line, name=name or None)
    assert record_from_text(record_to_text(record)) == record
    for keys in (record.keys(), game_to_json(record.start) | {"name": name}):
        assert record_from_text(json.dumps(keys | {"line": line_to_json(line)})) == record


@pytest.mark.parametrize("name", ["positions", "hidden", "unwinnable"])
def test_known_games_survive_writing_and_reading(name):
    for case in cases(name):
        record = record_from_dict(case["game"])
        assert record_from_text(record_to_text(record)) == record_from_dict(game_to_json(record.start)) == record


@pytest.mark.parametrize("name", CATALOGUE_FORMATS)
def test_a_catalogue_is_read_back(name):
    starts = [new_game(0), new_game(MAX_SEED, ALL_RULES[4])]
    lines = [random_line(start, random.Random(1), 9)[0] for start in starts]
    stated = {"format": 1, "verdict": "winnable", "played": 0, "rounds": 9, "retreats": 2, "sacrifices": 0}
    stated |= {"optimal": False, "fair": True, "difficulty": {"grade": "hard", "score": 0.83}, "nodes": 5}
    text = Catalogue(name).header()
    for start, line in zip(starts, lines, strict=True):
        text += Catalogue(name).entry(GameRecord(start).keys() | stated | {"line": line_to_json(line)})
    assert "hard" in text
    claims = Claims(Verdict.WINNABLE, 9, 2, 0, optimal=False, fair=True, ratings=("difficulty", "fair"))
    records = [GameRecord(start, line, 0, claims) for start, line in zip(starts, lines, strict=True)]
    assert from_standard_input(read_games, (text * 2).encode("ascii")) == records * 2
    assert from_standard_input(read_seeds, text.encode()) == [(start.seed, start.rules, KEYS, None) for start in starts]


@settings(max_examples=60)
@given(reachable_games(shuffles=all_shuffles), choosers, st.booleans(), st.text("=+-@'\"#,; \t\r\naé1", min_size=1))
def test_a_result_of_any_game_survives_a_spreadsheet(game, chooser, hidden, name):
    line, _ = random_line(game, chooser, 3, recorded=True)
    start = game_at(game.view()) if hidden and not game.shuffle.keeps_order else game
    record = GameRecord(start, line, 0, Claims(Verdict.UNKNOWN, lower_bound=Bound(41, 2)), name=name)
    stated = {"format": 1, "verdict": "unknown", "played": 0, "lower_bound": {"rounds": 41, "retreats": 2}}
    result = record.keys() | stated | {"cause": {"kind": "suit", "text": "A, b."}, "line": line_to_json(line, start)}
    sheet = Catalogue("csv", SEED_COLUMNS + ANSWER_COLUMNS + TABLE_COLUMNS)
    for text in (sheet.header() + sheet.entry(result), keys_to_text(result)):
        assert from_standard_input(read_games, text.encode()) == [record]


@settings(max_examples=150)
@given(st.binary() | st.text().map(str.encode))
def test_arbitrary_input_is_read_or_refused(data):
    assert_read_or_refused(data)


@settings(max_examples=400)
@given(st.sampled_from(SAMPLES), choosers, st.text(max_size=3) | st.sampled_from([*WORDS, *'\n"{}[],:;#', ""]))
def test_mutated_input_is_read_or_refused(sample, chooser, insert):
    at = chooser.randint(0, len(sample))
    assert_read_or_refused(sample[:at] + insert.encode() + sample[at + chooser.choice([0, 1, 3, 20]) :])


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=4),
    max_leaves=6,
)


@settings(max_examples=200)
@given(st.booleans(), st.sampled_from(sorted(KNOWN_KEYS)), json_values)
def test_a_value_of_any_type_is_read_or_refused(as_table, key, value):
    keys = game_to_json(new_game(1)) if as_table else {"seed": 1}
    try:
        record = record_from_dict(keys | {key: value})
    except InputError:
        return
    require_possible(record.current().view())
