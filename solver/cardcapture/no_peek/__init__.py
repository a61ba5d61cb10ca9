"""Games whose orders are hidden: odds, hints, the no-peek player and difficulty. Importing this imports numba."""

from cardcapture.game import new_game
from cardcapture.no_peek.assessment import assess
from cardcapture.no_peek.comparison import compare
from cardcapture.no_peek.difficulty import grade
from cardcapture.no_peek.fair import FairGames, play_fair, play_seeds, prepare_playing
from cardcapture.no_peek.ranking import prepare_ranking, rank_choices, rank_in_turn

__all__ = [
    "FairGames",
    "assess",
    "compare",
    "grade",
    "play_fair",
    "play_seeds",
    "prepare",
    "rank_choices",
    "rank_in_turn",
]


def prepare(*, odds: bool = True, grades: bool = True) -> None:
    """Load or compile the player's kernels, and those asked for, before a caller's own clock starts."""
    prepare_playing()
    if odds:
        prepare_ranking()
    if grades:
        grade(new_game(0))
