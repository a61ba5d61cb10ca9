"""The plain search: games under any shuffle, and second proofs. Importing it imports numba."""

from cardcapture.reference.questions import find_optimal, find_perfect, find_win, prepare, prove_again

__all__ = ["find_optimal", "find_perfect", "find_win", "prepare", "prove_again"]
