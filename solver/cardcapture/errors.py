"""The errors that the library raises on purpose."""


class CardCaptureError(Exception):
    """The base of every error below. Its message is one line, fit to show to a user."""


class InputError(CardCaptureError, ValueError):
    """A game, seed, rule set, file or argument is malformed or impossible."""


class IllegalMoveError(InputError):
    """The rules forbid a move, or the cards said to turn up cannot have."""


class ShortageError(InputError):
    """Fewer deals or puzzles can be found than were asked for. Those that were found have already been given."""


class ContradictionError(CardCaptureError):
    """The solver contradicts itself or the rules, so it has a bug, and its claim about this game is withheld."""

    def __str__(self) -> str:
        return f"the solver has a fault: {self.args[0]}. Please report this game"


class MachineError(CardCaptureError):
    """The machine failed us: a full disk, too little memory, an unreachable scheduler."""
