"""How far a lost game can get."""

import numpy as np

from cardcapture.game import Game, Line, Phase
from cardcapture.no_peek.kernels.best_try import TRY, find_best_try
from cardcapture.packed_rules.packing import dealer_of, pack_view, require_numbers, unpack_moves


def longest_try(game: Game) -> Line:
    """For a determined game: the longest line found that gives up no suit, and one action more. It is not replayed."""
    tries, dealers = np.zeros(1, TRY), dealer_of(game)
    find_best_try(tries, dealers, pack_view(game.view()), game.phase is Phase.CAPTURE, game.seed or 0)
    require_numbers(dealers)
    return unpack_moves(tries[0]["moves"][: tries[0]["length"]], tries[0]["rows"], game.phase)
