"""Games played by the user's own function."""

import traceback
from collections.abc import Callable
from pathlib import Path

from cardcapture.api.survey.study import Deal, Study, label_of
from cardcapture.api.survey.totals import OUTCOMES, PACKED_ROW, Totals
from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.game import Action, Kind, Move, Outcome, View

Bot = Callable[[View], Move]

_PACKAGE = Path(__file__).parents[2]


def total_bot_game(study: Study, deal: int | Deal, bot: Bot) -> Totals:
    """The totals of one game that the bot plays. The plain rules check each move as it is made."""
    game, kinds = study.game(deal), list[Kind]()
    name = deal.label if isinstance(deal, Deal) else f"seed {deal}"
    while game.outcome is None:
        where = f"{name}, round {len(kinds) + 1}"
        try:
            move = bot(game.view())
        except (Exception, SystemExit) as error:
            raise InputError(f"{where}: the player raised {describe_error(error)}") from error
        try:
            game = game.play(move)
        except InputError as error:
            raise IllegalMoveError(f"{where}: the player's move is illegal: {error}") from None
        if isinstance(move, Action):
            kinds.append(move.kind)
    is_won = game.outcome is Outcome.WON
    counts = (len(kinds), kinds.count(Kind.RETREAT), kinds.count(Kind.SACRIFICE))
    row = PACKED_ROW.pack(OUTCOMES.index("won" if is_won else "lost"), *counts, 0)
    return Totals(won=1, replayed=1, judged=1, rows=row) if is_won else Totals(not_won=[label_of(deal)], rows=row)


def describe_error(error: BaseException) -> str:
    """An error from the user's code, in one line. It names the deepest line reached in the user's own module."""
    summary = f"{type(error).__name__}: {' '.join(str(error).split())}".removesuffix(": ")
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if _PACKAGE not in Path(frame.filename).parents and "importlib" not in frame.filename
    ]
    theirs = [frame for frame in frames if frame.filename == frames[0].filename]
    return f"{summary} ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else summary
