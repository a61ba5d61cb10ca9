"""What must hold of any input at all. The property tests and the fuzzer share it."""

import io
import json
from itertools import islice
from unittest.mock import patch

from cardcapture.errors import InputError
from cardcapture.formats import line_to_json, read_games, read_seeds, record_from_bytes, record_to_text
from cardcapture.game import require_seed
from cardcapture.game.view import require_possible

LONGEST_MESSAGE = 700


def record_from_text(text, **given):
    return record_from_bytes(text.encode("utf-8-sig", "replace"), **given)


def from_standard_input(read, data, **options):
    with patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))):
        return list(islice(read("-", **options), 5))


def assert_read_or_refused(data):
    """The bytes give valid games and seeds that can be written and read again, or one short line of error."""
    for record in _or_nothing(read_games, data):
        require_possible(record.start.view())
        require_possible(record.current().view())
        played = type(record)(record.start, record.played_line, stacked=record.stacked, name=record.name)
        assert record_from_text(record_to_text(played)) == played
        assert record_from_text(json.dumps(played.keys() | {"line": line_to_json(played.line)})) == played
    for seed, *_ in _or_nothing(read_seeds, data):
        require_seed(seed)


def _or_nothing(read, data):
    try:
        return from_standard_input(read, data)
    except InputError as error:
        message = str(error)
    assert message.startswith("standard input"), message
    assert message.isprintable(), ascii(message)
    assert len(message) < LONGEST_MESSAGE, message
    return []
