"""Each question about a determined game goes to the search that knows its shuffle. Importing this imports numba."""

from cardcapture.search import find_optimal, find_perfect, find_win, prepare

__all__ = ["find_optimal", "find_perfect", "find_win", "prepare"]
