"""The errors that the library raises on purpose."""


class CardCaptureError(Exception):
    """The base of every error below. Its message is one line, fit to show to a user."""


class InputError(CardCaptureError, ValueError):
    """A game, seed, rule set, file or argument is malformed or impossible."""


class IllegalMoveError(InputError):
    """The rules forbid a move, or the cards said to turn up cannot have."""


class MachineError(CardCaptureError):
    """The machine failed us: a full disk, too little memory, an unreachable scheduler."""
