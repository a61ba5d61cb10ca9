"""`hint`: what to play, without peeking."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from cardcapture.api.inputs import GameLike, RulesLike, as_record
from cardcapture.api.limits import make_limits
from cardcapture.findings import Limits
from cardcapture.formats import RESULT_FORMAT, move_to_json
from cardcapture.game import Discard, Move, Outcome, Phase, View
from cardcapture.odds import Choice

HINT_LIMITS = Limits(seconds=5)


@dataclass(frozen=True, slots=True)
class Hint:
    """Every move open at `view`, best first. A finished game has none."""

    view: View = field(repr=False)
    choices: tuple[Choice, ...]

    @property
    def phase(self) -> Phase:
        return self.view.phase

    @property
    def outcome(self) -> Outcome | None:
        return self.view.outcome

    @property
    def best(self) -> Move | None:
        return self.choices[0].move if self.choices else None

    @property
    def exact(self) -> bool:
        """Whether every chance is that of perfect play. Each choice also says so for itself."""
        return all(choice.exact for choice in self.choices)

    def to_json(self) -> dict[str, Any]:
        """The command's JSON."""
        choices = [move_to_json(each.move) | {"chance": each.chance, "exact": each.exact} for each in self.choices]
        return {
            "format": RESULT_FORMAT,
            "rules": str(self.view.rules),
            "phase": self.phase.value,
            "row": list(map(str, self.view.row)),
            "hand": list(map(str, self.view.hand)),
            "outcome": self.outcome and self.outcome.value,
            "choices": choices,
            "exact": self.exact,
        }


def hint(
    game: GameLike,
    *,
    rules: RulesLike = None,
    seed: int | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
) -> Hint:
    """The choices now open, each with its chance of winning. No hidden order is used, even where the game has one.

    Where a seed fixes the draw, a discard phase with an empty hand is passed over, and the hint is for the action;
    but never for a `View`, which has no seed. The limits bound the search for exact chances.
    """
    table = as_record(game, rules=rules, seed=seed).current()
    limits = make_limits(HINT_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    if table.seed is not None and table.moves() == (Discard(),):
        table = table.play(Discard())
    if table.outcome:
        return Hint(table.view(), ())
    from cardcapture.hidden import rank_choices

    return Hint(table.view(), rank_choices(table.view(), limits))
