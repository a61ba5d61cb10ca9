"""Games whose orders are hidden: odds, hints, the no-peek player and difficulty. Importing this imports numba."""

from cardcapture.game import MARS, new_game
from cardcapture.hidden.assessment import assess, prepare_assessing
from cardcapture.hidden.difficulty import grade
from cardcapture.hidden.fair import play_fair, tally_fair
from cardcapture.hidden.ranking import rank_choices, rank_in_turn

__all__ = ["assess", "grade", "play_fair", "prepare", "rank_choices", "rank_in_turn", "tally_fair"]


def prepare(*, odds: bool = True, fair: bool = True, grades: bool = True) -> None:
    """Load or compile the kernels of `assess`, the no-peek player and `grade`. Call it before workers start."""
    if odds:
        prepare_assessing()
    if fair:
        play_fair(new_game(0))
    if grades:
        grade(0, MARS)
