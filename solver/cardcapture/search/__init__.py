"""The fast exact search of determined games under the `keys` shuffle. Importing it imports numba."""

from cardcapture.search.dive import Dives
from cardcapture.search.questions import dive_seeds, find_optimal, find_perfect, find_win, prepare

__all__ = ["Dives", "dive_seeds", "find_optimal", "find_perfect", "find_win", "prepare"]
