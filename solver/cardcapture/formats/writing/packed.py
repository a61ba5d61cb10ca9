"""Packed lines as text, a whole block at once and without the GIL. Importing this imports numba."""

from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardcapture.game import PACK
from cardcapture.game.packed import ACTION, END, KINDS, ROUND
from cardcapture.jit import entry

# A byte's text depends on what came before it.
_CONTEXTS = _AFTER_CARD, _AFTER_ROUND, _AFTER_ACTION, _AT_START = range(4)
_PIECE_WORDS = 7
_PIECE = np.dtype([("words", np.int64, _PIECE_WORDS), ("size", np.int64)])


def lines_as_json(lines: NDArray[np.uint8], comma: str, colon: str) -> list[str]:
    """Each row as `json.dumps` writes its `line_to_json`, with these separators."""
    return _written(lines, _json_pieces(comma, colon))


def lines_as_text(lines: NDArray[np.uint8], between: str) -> list[str]:
    """Each row as its `round_to_text`, with `between` between rounds."""
    return _written(lines, _text_pieces(between))


@cache
def _json_pieces(comma: str, colon: str) -> NDArray[Any]:
    opening = f'{{"discard"{colon}['
    return _pieces(
        card={_AFTER_CARD: f'{comma}"CARD"', _AFTER_ROUND: '"CARD"', _AFTER_ACTION: '"CARD"'},
        action=dict.fromkeys(
            _CONTEXTS, f']{comma}"action"{colon}"KIND"{comma}"target"{colon}"CARD"{comma}"cards"{colon}['
        ),
        new_round={_AT_START: f"[{opening}", _AFTER_CARD: f"]}}{comma}{opening}"},
        end="]}]",
    )


@cache
def _text_pieces(between: str) -> NDArray[Any]:
    return _pieces(
        card={_AFTER_CARD: " CARD", _AFTER_ROUND: "discard CARD", _AFTER_ACTION: " CARD"},
        action={_AFTER_CARD: "; KIND CARD with", _AFTER_ROUND: "KIND CARD with"},
        new_round={_AFTER_CARD: between},
        end="",
    )


def _pieces(card: dict[int, str], action: dict[int, str], new_round: dict[int, str], end: str) -> NDArray[Any]:
    """The text of each byte in each context. `CARD` and `KIND` stand for the byte's own."""
    pieces = np.zeros((len(_CONTEXTS), 256), _PIECE)
    for context in _CONTEXTS:
        texts = {ROUND: new_round.get(context, ""), END: end}
        for each in PACK:
            texts[each.number] = card.get(context, "").replace("CARD", each)
            for index, kind in enumerate(KINDS, start=1):
                texts[ACTION * index + each.number] = (
                    action.get(context, "").replace("CARD", each).replace("KIND", kind)
                )
        for byte, text in texts.items():
            pieces[context, byte] = np.frombuffer(text.encode().ljust(8 * _PIECE_WORDS), np.int64), len(text)
    return pieces


def _written(lines: NDArray[np.uint8], pieces: NDArray[Any]) -> list[str]:
    bounds = np.zeros(len(lines) + 1, np.int64)
    _write(lines, pieces, _word_at_each_byte(np.empty(16, np.uint8)), bounds, False)
    text = np.empty(bounds[-1] + _PIECE.itemsize, np.uint8)
    _write(lines, pieces, _word_at_each_byte(text), bounds, True)
    letters = text.data
    return [str(letters[start:end], "ascii") for start, end in pairwise(bounds.tolist())]


def _word_at_each_byte(text: NDArray[np.uint8]) -> NDArray[np.int64]:
    return np.ndarray(len(text) - 7, np.int64, text, strides=(1,))


@entry
def _write(lines: Any, pieces: Any, words: Any, bounds: Any, has_room: bool) -> None:
    """Writes the lines' text into `words`, and where each ends into `bounds`. Unless `has_room`, it only measures."""
    size = 0
    for row, line in enumerate(lines):
        context = _AT_START
        for byte in line:
            piece = pieces[context, byte]
            if has_room:
                # A copy of fixed length is a few instructions. The next piece overwrites the surplus.
                for word in range(_PIECE_WORDS):
                    words[np.uint64(size + 8 * word)] = piece.words[word]
            size += piece.size
            if byte == END:
                break
            context = _AFTER_ACTION if byte >= ACTION else _AFTER_ROUND if byte == ROUND else _AFTER_CARD
        bounds[row + 1] = size
