"""Replaying a line by the plain rules: the judge of everything that the search claims."""

from functools import lru_cache

from cardcapture.errors import ContradictionError, IllegalMoveError, InputError
from cardcapture.game.actions import faces_lost
from cardcapture.game.moves import Discard, Line, Round
from cardcapture.game.play import Game, play_recorded
from cardcapture.game.view import Outcome, Phase

# Making a move checks and sorts its cards, which is a tenth of a replay, and the same few come up again and again.
_discard_of = lru_cache(maxsize=2**14)(Discard)


def play_round(game: Game, round_: Round) -> tuple[Game, Game]:
    """The game at the round's capture phase, and after its action (the same, if it has none).

    A round is a record of play, so unlike `Game.play` this accepts an action that loses a face, and so the game.
    """
    # A line that starts at a capture phase has an empty first discard; anything more is refused by `play`.
    if game.phase is Phase.DISCARD or round_.discard or round_.drawn:
        game = game.play(_discard_of(tuple(round_.discard)), round_.drawn)
    if round_.action is None:
        return game, game
    return game, play_recorded(game, round_.action, round_.dealt)


def replay(game: Game, line: Line) -> Game:
    """The game after the line. An `IllegalMoveError` names the first bad round and the reason."""
    for number, round_ in enumerate(line, start=1):
        try:
            if round_.action is None and number < len(line):
                raise IllegalMoveError("it has no action, and only the last round may lack one")
            _, game = play_round(game, round_)
            if round_.action and number < len(line) and (faces := faces_lost(round_.action)):
                raise IllegalMoveError(
                    f"this {round_.action.kind} would lose {faces[0]}, and losing a face loses the game: "
                    "no round can follow it"
                )
        except InputError as error:
            raise IllegalMoveError(f"round {number}: {error}") from None
    return game


def require_win(game: Game, line: Line) -> None:
    """No line of the compiled code's is shown or stored until the plain rules have accepted it."""
    try:
        fault = None if replay(game, line).outcome is Outcome.WON else "it does not win"
    except InputError as error:
        fault = str(error)
    if fault:
        raise ContradictionError(f"it made a line that the rules refuse ({fault})")


def join_lines(played: Line, continuation: Line) -> Line:
    """The whole line. If `played` ends at a capture phase, the continuation's first action completes that round."""
    if played and continuation and played[-1].action is None:
        opened, first = played[-1], continuation[0]
        return (*played[:-1], Round(opened.discard, first.action, opened.drawn, first.dealt), *continuation[1:])
    return played + continuation
