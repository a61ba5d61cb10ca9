"""A better estimate than the network's own: the average, over what turns up next, of its best reply."""

from cardcapture.engine.moves import ways
from cardcapture.engine.table import (
    Array,
    Record,
    Table,
    after_action,
    after_discard,
    awaits_deal,
    cards_to_draw,
    load_table,
    with_dealt,
    with_drawn,
)
from cardcapture.hidden.kernels.network import CERTAIN, evaluate, risk_of, shortlist
from cardcapture.jit import entry, inline, kernel, lowest_bit, popcount


@entry
def estimate_move(networks: Array, words: Array, acting: bool, move: int, breadth: int) -> float:
    """`risk_after`, for Python."""
    return risk_after(networks[0], load_table(words), acting, move, breadth)


@kernel
def risk_after(network: Record, table: Table, acting: bool, move: int, breadth: int) -> float:
    """The chance of losing after a move. Of more outcomes than `breadth`, that many are taken, evenly spaced."""
    logit = evaluate(network, table, acting, move)
    if abs(logit) == CERTAIN:
        return risk_of(logit)
    table, pile, count = _awaiting_chance(table, acting, move)
    outcomes = ways(popcount(pile), count)
    tried, total = min(outcomes, breadth), 0.0
    for index in range(tried):
        cards = _combination(pile, count, (2 * index + 1) * outcomes // (2 * tried))
        revealed = with_dealt(table, lowest_bit(cards)) if acting and cards else with_drawn(table, cards)
        total += risk_of(network.logits[0]) if shortlist(network, revealed, not acting) else 1.0
    return total / tried


@inline
def count_outcomes(table: Table, acting: bool, move: int) -> int:
    _, pile, count = _awaiting_chance(table, acting, move)
    return ways(popcount(pile), count)


@inline
def _awaiting_chance(table: Table, acting: bool, move: int) -> tuple[Table, int, int]:
    """The table after the move, the pile from which chance now takes cards, and how many it takes."""
    if acting:
        table = after_action(table, move)
        return table, table.enemy, int(awaits_deal(table))
    table = after_discard(table, move)
    return table, table.draw, cards_to_draw(table)


@inline
def _combination(pile: int, count: int, index: int) -> int:
    """One of the ways to take `count` cards, by its index among them."""
    cards = 0
    while count:
        lowest = pile & -pile
        pile ^= lowest
        with_lowest = ways(popcount(pile), count - 1)
        if index < with_lowest:
            cards, count = cards | lowest, count - 1
        else:
            index -= with_lowest
    return cards
