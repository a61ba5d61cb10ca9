"""The fast exact search of determined games. Importing it imports numba."""

from cardcapture.search.dive import Dives
from cardcapture.search.questions import dive_seeds, find_optimal, find_win, find_within, prepare

__all__ = ["Dives", "dive_seeds", "find_optimal", "find_win", "find_within", "prepare"]
