"""A solver for Card Capture, Lucas Gentry's solitaire deck builder.

The names in `__all__` are the whole public library. Each is imported when first used, so importing this is instant.
"""

from importlib import import_module

from cardcapture.version import __version__

TYPE_CHECKING = False  # importing typing is slow, and Ctrl-C gives a traceback until `__main__` is running
if TYPE_CHECKING:
    from cardcapture.api.advice.hint import Hint, hint
    from cardcapture.api.advice.review import Review, review
    from cardcapture.api.calendar import Day, calendar
    from cardcapture.api.check import check, check_many
    from cardcapture.api.generate import generate
    from cardcapture.api.inputs import deal
    from cardcapture.api.puzzles.finding import puzzles
    from cardcapture.api.puzzles.puzzle import Puzzle
    from cardcapture.api.results import Interrupted, Result
    from cardcapture.api.solve import solve, solve_many
    from cardcapture.api.survey import Comparison, Survey, SurveyRow, compare, survey
    from cardcapture.api.verify import Verification, verify
    from cardcapture.errors import CardCaptureError, IllegalMoveError, InputError, MachineError
    from cardcapture.game import Action, Card, Discard, Game, Kind, Move, Outcome, Phase, Round, Rules, Shuffle, View
    from cardcapture.game.rule_of_thumb import rule_of_thumb
    from cardcapture.result_types.odds import Difficulty, Odds
    from cardcapture.result_types.verdicts import Bound, Cause, Verdict
else:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = value = getattr(import_module(f"{__name__}.{module}"), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


_HOMES = {
    "api.calendar": ("Day", "calendar"),
    "api.puzzles.finding": ("puzzles",),
    "api.puzzles.puzzle": ("Puzzle",),
    "api.check": ("check", "check_many"),
    "api.inputs": ("deal",),
    "api.generate": ("generate",),
    "api.advice.hint": ("Hint", "hint"),
    "api.results": ("Interrupted", "Result"),
    "api.advice.review": ("Review", "review"),
    "api.solve": ("solve", "solve_many"),
    "api.survey": ("Comparison", "Survey", "SurveyRow", "compare", "survey"),
    "api.verify": ("Verification", "verify"),
    "errors": ("CardCaptureError", "IllegalMoveError", "InputError", "MachineError"),
    "result_types.verdicts": ("Bound", "Cause", "Verdict"),
    "game": (
        "Action",
        "Card",
        "Discard",
        "Game",
        "Kind",
        "Move",
        "Outcome",
        "Phase",
        "Round",
        "Rules",
        "Shuffle",
        "View",
    ),
    "game.rule_of_thumb": ("rule_of_thumb",),
    "result_types.odds": ("Difficulty", "Odds"),
}

__all__ = [
    "Action",
    "Bound",
    "Card",
    "CardCaptureError",
    "Cause",
    "Comparison",
    "Day",
    "Difficulty",
    "Discard",
    "Game",
    "Hint",
    "IllegalMoveError",
    "InputError",
    "Interrupted",
    "Kind",
    "MachineError",
    "Move",
    "Odds",
    "Outcome",
    "Phase",
    "Puzzle",
    "Result",
    "Review",
    "Round",
    "Rules",
    "Shuffle",
    "Survey",
    "SurveyRow",
    "Verdict",
    "Verification",
    "View",
    "__version__",
    "calendar",
    "check",
    "check_many",
    "compare",
    "deal",
    "generate",
    "hint",
    "puzzles",
    "review",
    "rule_of_thumb",
    "solve",
    "solve_many",
    "survey",
    "verify",
]


def __dir__() -> list[str]:
    return list(__all__)
