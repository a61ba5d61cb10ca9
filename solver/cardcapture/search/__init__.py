"""The exact search of determined games. Importing it imports numba."""

from cardcapture.search.questions import find_optimal, find_perfect, find_win, prepare, tally_seeds

__all__ = ["find_optimal", "find_perfect", "find_win", "prepare", "tally_seeds"]
