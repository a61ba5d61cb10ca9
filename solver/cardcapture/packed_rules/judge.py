"""Replaying packed lines by the plain compiled rules, which share no move generation with the search."""

import numpy as np

from cardcapture.errors import ContradictionError
from cardcapture.game import PACK, ROW_SIZE, Rules, Shuffle
from cardcapture.game.packed import ACTION, END, KINDS, ROUND
from cardcapture.jit import entry, inline, kernel
from cardcapture.packed_rules.dealer import play_move, set_up
from cardcapture.packed_rules.moves import is_legal_action, pack_action
from cardcapture.packed_rules.packing import new_dealer
from cardcapture.packed_rules.rules import pack_rules
from cardcapture.packed_rules.table import Array, Record, Table, row_card

_CARDS = len(PACK)
_ALL_WIN = -1


def require_wins(seeds: Array, rules: Rules, shuffle: Shuffle, lines: Array) -> Array:
    """Row n of `lines` must win the deal of `seeds[n]`.

    Returns the captures, retreats and sacrifices of each line, as a row.
    """
    seeds, lines = np.ascontiguousarray(seeds, np.int64), np.ascontiguousarray(lines, np.uint8)
    assert len(seeds) == len(lines)
    actions = np.zeros((len(seeds), len(KINDS)), np.int64)
    refused = _first_refused(new_dealer(shuffle), pack_rules(rules), seeds, lines, actions)
    if refused != _ALL_WIN:
        game, round_ = f"seed {seeds[refused]} ({rules}, {shuffle})", actions[refused].sum() + 1
        raise ContradictionError(f"it made a line for {game} that the rules refuse at round {round_}")
    return actions


@entry
def _first_refused(dealers: Array, rules: int, seeds: Array, lines: Array, actions: Array) -> int:
    for index in range(len(seeds)):
        if not _wins(dealers[0], set_up(dealers[0], seeds[index], rules), lines[index], actions[index]):
            return index
    return _ALL_WIN


@kernel
def _wins(dealer: Record, table: Table, line: Array, actions: Array) -> bool:
    at = 0
    while table.row:
        if _byte(line, at) != ROUND:
            return False
        discard, at = _read_cards(line, at + 1)
        if discard & ~table.hand:
            return False
        table = play_move(dealer, table, False, discard)

        kind, slot = _byte(line, at) // ACTION - 1, _slot_of(table.row, _byte(line, at) % ACTION)
        cards, at = _read_cards(line, at + 1)
        action = pack_action(kind, slot, cards)
        if kind < 0 or slot < 0 or not is_legal_action(table, action):
            return False
        table = play_move(dealer, table, True, action)
        actions[kind] += 1
    return _byte(line, at) == END


@inline
def _byte(line: Array, at: int) -> int:
    """Past the buffer's end this gives `ROUND`, so a line that is cut short has a round with no action, and fails."""
    return int(line[at]) if at < len(line) else ROUND


@inline
def _read_cards(line: Array, at: int) -> tuple[int, int]:
    """The mask of the cards from `at`, and the place after them. It stops at a repeated card, so the line fails."""
    cards = 0
    while _byte(line, at) < _CARDS and not (cards >> _byte(line, at)) & 1:
        cards, at = cards | (1 << _byte(line, at)), at + 1
    return cards, at


@inline
def _slot_of(row: int, target: int) -> int:
    found = -1
    for slot in range(ROW_SIZE):
        found = slot if row_card(row, slot) == target else found
    return found
