"""Between the plain game and the kernels: a game goes into a thread's record, and a line comes out."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardcapture.engine.packing import new_records
from cardcapture.engine.rules import pack_rules
from cardcapture.game import PACK, Card, Game, Line, Phase, Rules, shuffled
from cardcapture.game.packed import LINE_BYTES, unpack_line
from cardcapture.game.shuffle import STARTER_PILE
from cardcapture.search.layout import ALL_CUTS, MAX_POWER, THREAD_DATA
from cardcapture.search.lines import pack_stacked_line
from cardcapture.search.state import NO_CARD, State
from cardcapture.search.weights import fitted_tables

assert THREAD_DATA.fields
_TEMPLATE_AT = THREAD_DATA.fields["rules"][1]  # the stack and the memos lie before it, and start as zeros


class ThreadData:
    """One thread's record, set up for a rule set. Kernels take `array`; Python reads its fields through `fields`."""

    def __init__(self, rules: Rules, purpose: str, cuts: int = ALL_CUTS) -> None:
        self.rules = rules
        self.array = new_records(THREAD_DATA)
        self.array.view(np.uint8)[_TEMPLATE_AT:] = _template(rules, purpose).view(np.uint8)[_TEMPLATE_AT:]
        self.fields = self.array[0]
        self.fields["cuts"], self.fields["rates_moves"] = cuts, True

    @property
    def nodes(self) -> int:
        return int(self.fields["nodes"])

    def load(self, game: Game) -> None:
        """Make a determined game the root."""
        assert game.seed is not None
        assert game.enemy_order is not None
        assert game.draw_order is not None
        view, fields = game.view(), self.fields
        deck = [card.number for card in game.enemy_order + view.buried]
        fields["deck"][: len(deck) + 2] = [*deck, 0, 0]
        fields["deck_size"], fields["seed"], fields["piles_ready"] = len(deck), game.seed, 1
        # Pile numbers enter the keys only as 64 times themselves, modulo 2 ** 64.
        fields["first_pile"] = (STARTER_PILE + view.reshuffles) % 2**58
        fields["games_loaded"] += 1
        fields["may_discard"] = game.phase is Phase.DISCARD
        fields["card_at"][0, : len(view.draw)] = [card.number for card in game.draw_order]
        discard = 0
        if view.discard:
            next_order = shuffled(PACK, game.seed, STARTER_PILE + view.reshuffles + 1)
            discard = sum(1 << next_order.index(card) for card in view.discard)
        fields["states"][0] = State(
            hand=mask_of(view.hand),
            draw=2 ** len(view.draw) - 1,
            discard=discard,
            owned=mask_of(view.hand + view.draw + view.discard),
            enemies=mask_of(view.row + view.enemy + view.buried),
            row=sum(card.number << (6 * position) for position, card in enumerate(reversed(view.row))),
            cursor=0,
            pile=0,
            buried=0,
            buried_more=0,
        )

    def line(self) -> Line:
        """The line on the stack, in the plain game's terms."""
        packed = np.empty(LINE_BYTES, np.uint8)
        pack_stacked_line(self.array, packed)
        return unpack_line(packed.tobytes())


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << card.number for card in cards)


@cache
def _template(rules: Rules, purpose: str) -> NDArray[Any]:
    array = np.zeros(1, THREAD_DATA)
    fields = array[0]
    fields["rules"], fields["starters"] = pack_rules(rules), mask_of(rules.starters)
    fields["card_at"] = NO_CARD
    fields["copy_value"][:54] = [card.value * (card.is_starter or rules.joker != "low-only") for card in PACK]
    fields["suit_sum"], fields["power"] = _suit_tables()
    for name, table in fitted_tables(rules.jokers, purpose).items():
        fields[name] = table
    return array


@cache
def _suit_tables() -> tuple[NDArray[Any], ...]:
    """For each set of ranks in a suit: its sum, and its power."""
    # strongest[n][ranks] is the sum of the n highest values. A new highest rank doubles each table.
    strongest = np.zeros((5, 1), np.int16)
    sums = np.zeros(1, np.int16)
    for value in range(2, 15):
        sums = np.hstack([sums, sums + value])
        strongest = np.hstack([strongest, np.vstack([strongest[:1], strongest[:-1] + value])])
    return sums, np.minimum((strongest[2] + strongest[3]) // 2, MAX_POWER)
