"""What must hold of any input at all. The property tests and the fuzzer share it."""

import io
import json
from itertools import islice
from unittest.mock import patch

from cardcapture.errors import InputError
from cardcapture.formats import keys_to_text, line_to_json, raising, read_deals, read_each_game, read_games
from cardcapture.game.view import require_possible

LONGEST_MESSAGE = 700


def record_to_text(record):
    """A game file with the record's start and its whole line."""
    return keys_to_text(record.keys() | ({"line": line_to_json(record.line, record.start)} if record.line else {}))


def record_from_text(text, **given):
    (record,) = from_standard_input(read_games, text.encode("utf-8-sig", "replace"), **given)
    return record


def read_seeds(source, **given):
    return raising(read_deals(source, **given))


def from_standard_input(read, data, **options):
    with patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))):
        return list(islice(read("-", **options), 5))


def assert_read_or_refused(data):
    """The bytes give valid games that can be written and read again, and a short error for each bad one."""
    for record in _sound(read_each_game, data):
        require_possible(record.start.view())
        require_possible(record.current().view())
        played = type(record)(record.start, record.played_line, stacked=record.stacked, name=record.name)
        assert record_from_text(record_to_text(played)) == played
        assert record_from_text(json.dumps(played.keys() | {"line": line_to_json(played.line)})) == played
    for deal in _sound(read_deals, data):
        assert (deal() if callable(deal) else deal).start.is_determined


def _sound(read, data):
    games = from_standard_input(read, data)
    assert games
    for game in games:
        if isinstance(game, InputError):
            assert str(game).startswith("standard input"), game
            assert str(game).isprintable(), ascii(game)
            assert len(str(game)) < LONGEST_MESSAGE, game
        else:
            yield game
