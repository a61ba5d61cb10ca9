"""The longest line of a lost game that gives up no suit: a depth-first search with every order known.

A move "gives up a suit" if some face can never be captured after it. The line only illustrates a loss that another
search has proved. So this one may stop early, and may confuse two tables that have the same hash.
"""

import numpy as np

from cardcapture.jit import entry, inline
from cardcapture.packed_rules.dealer import MAX_DECISIONS, Mark, mark_of, play_move, rewind, shuffle
from cardcapture.packed_rules.moves import MAX_MOVES, is_hopeless, list_actions, list_discards
from cardcapture.packed_rules.shuffle import mix
from cardcapture.packed_rules.table import TABLE_WORDS, Array, Record, Table, after_action, load_table, save_table

_MOST_NODES = 200_000
_HASH_SLOTS = 2**16

_FRAME = np.dtype(
    [
        ("table", np.int64, TABLE_WORDS),
        ("mark", np.int64, len(Mark._fields)),
        ("moves", np.int64, MAX_MOVES),
        ("count", np.int64),
        ("next", np.int64),
    ]
)
#: The answer is the first `length` decisions of `moves`, each with the row that it met. The rest is working memory.
TRY = np.dtype(
    [
        ("length", np.int64),
        ("moves", np.int64, MAX_DECISIONS),
        ("rows", np.int64, MAX_DECISIONS),
        ("frames", _FRAME, MAX_DECISIONS),
        ("seen", np.int64, _HASH_SLOTS),
    ]
)


@entry
def find_best_try(tries: Array, dealers: Array, words: Array, acting: bool, seed: int) -> None:
    """Fills a zeroed `TRY`. Its line ends with an action that gives up a suit, or where no action is possible.

    If it meets a win, which a lost game should not have, the line is that win.
    """
    search, dealer, table = tries[0], dealers[0], load_table(words)
    shuffle(dealer, table, seed)
    depth, nodes, longest = 0, 0, -1
    _open(search.frames[0], dealer, table, acting)
    while depth >= 0 and (nodes < _MOST_NODES or longest < 0):
        frame, is_acting = search.frames[depth], acting != (depth % 2 == 1)
        table = load_table(frame.table)
        if not table.row or (frame.count == 0 and depth > longest):
            longest = depth
            _keep_line(search, depth)
            if not table.row:
                return
        if frame.next == frame.count:
            depth -= 1
            continue
        rewind(dealer, Mark(frame.mark[0], frame.mark[1], frame.mark[2]))
        table = play_move(dealer, table, is_acting, frame.moves[frame.next])
        frame.next += 1
        if _is_new(search.seen, dealer, table, depth):
            depth, nodes = depth + 1, nodes + 1
            _open(search.frames[depth], dealer, table, not is_acting)


@inline
def _open(frame: Record, dealer: Record, table: Table, acting: bool) -> None:
    """Starts a frame at this table, with the moves that give up no suit."""
    save_table(frame.table, table)
    frame.mark[0], frame.mark[1], frame.mark[2] = mark_of(dealer)
    frame.next = frame.count = 0
    if not acting:
        frame.count = list_discards(table, frame.moves)
        return
    for index in range(list_actions(table, frame.moves)):
        if not is_hopeless(after_action(table, frame.moves[index])):
            frame.moves[frame.count] = frame.moves[index]
            frame.count += 1


@inline
def _keep_line(search: Record, depth: int) -> None:
    """Stores the answer: the moves that lead to the frame at `depth`, and the cheapest action there, if any."""
    for place in range(depth + 1):
        frame = search.frames[place]
        table = load_table(frame.table)
        has_move = place < depth or list_actions(table, frame.moves) > 0
        search.moves[place], search.rows[place] = frame.moves[max(frame.next - 1, 0)], table.row
        search.length = place + has_move


@inline
def _is_new(seen: Array, dealer: Record, table: Table, depth: int) -> bool:
    digest = 0
    for word in (table.hand, table.draw, table.discard, table.row, table.queue[0], dealer.hand, dealer.stream, depth):
        digest = mix(digest + word)
    slot = digest & (_HASH_SLOTS - 1)
    is_new: bool = seen[slot] != digest
    seen[slot] = digest
    return is_new
