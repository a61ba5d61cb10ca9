"""Each question about a determined game goes to the search that knows its shuffle. Importing this imports numba.

The fast search rests on reshuffles that ignore order, so every other shuffle goes to the plain one, which uses one
thread. The caller replays the lines.
"""

from collections.abc import Callable
from threading import Event

from cardcapture import reference, search
from cardcapture.answers.verdicts import Finding
from cardcapture.game import KEYS, Game, Shuffle
from cardcapture.runtime.limits import Limits

Progress = Callable[[Finding], None]


def prepare(*, optimal: bool = False, shuffle: Shuffle = KEYS) -> None:
    """Load or compile now what the questions below would load when first asked."""
    if shuffle.keeps_order:
        reference.prepare()
    else:
        search.prepare(optimal=optimal)


def find_win(
    game: Game,
    limits: Limits,
    *,
    threads: int = 1,
    stop: Event | None = None,
    on_progress: Progress | None = None,
    dived: int | None = None,
) -> Finding:
    """Any win, or the proof that there is none. `dived` is the nodes of the fast search's dive, if that has failed."""
    if game.shuffle.keeps_order:
        return reference.find_win(game, limits, stop=stop, on_progress=on_progress)
    return search.find_win(game, limits, threads=threads, stop=stop, on_progress=on_progress, dived=dived)


def find_optimal(
    game: Game,
    limits: Limits,
    *,
    known: Finding | None = None,
    threads: int = 1,
    stop: Event | None = None,
    on_progress: Progress | None = None,
) -> Finding:
    """The best win found within the limits, and the bound that was proved. It builds on what is `known`."""
    if game.shuffle.keeps_order:
        return reference.find_optimal(game, limits, known=known, stop=stop, on_progress=on_progress)
    return search.find_optimal(game, limits, known=known, threads=threads, stop=stop, on_progress=on_progress)


def find_perfect(game: Game, limits: Limits, *, stop: Event | None = None) -> Finding:
    """A win by captures alone. If there is none, the verdict stays unknown and the bound rises above a perfect game."""
    if game.shuffle.keeps_order:
        return reference.find_perfect(game, limits, stop=stop)
    return search.find_perfect(game, limits, stop=stop)
