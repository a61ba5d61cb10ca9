"""`verify`: replaying a certificate by the plain rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from cardcapture.api.inputs import GameLike, RulesLike, as_record
from cardcapture.errors import InputError
from cardcapture.findings import Verdict
from cardcapture.formats import RESULT_FORMAT, GameRecord, counted
from cardcapture.game import Kind, Outcome, count_actions, replay


@dataclass(frozen=True, slots=True)
class Verification:
    """Whether a certificate's line wins, with the counts that it states. `optimal` and `fair` are not checked.

    It is true when valid. The counts are those of the line as it stands.
    """

    record: GameRecord = field(repr=False)
    valid: bool
    reason: str | None
    rounds: int
    retreats: int
    sacrifices: int

    def __bool__(self) -> bool:
        return self.valid

    def to_json(self) -> dict[str, Any]:
        """The command's JSON."""
        data = {"format": RESULT_FORMAT, **self.record.keys(), "valid": self.valid}
        counts = {"rounds": self.rounds, "retreats": self.retreats, "sacrifices": self.sacrifices}
        return data | (counts if self.valid else {"reason": self.reason})


def verify(certificate: GameLike, *, rules: RulesLike = None, seed: int | None = None) -> Verification:
    """Replay a result's whole line. One that is illegal, does not win or is miscounted is invalid, and no error."""
    record = as_record(certificate, rules=rules, seed=seed, check_line=False)
    rounds = len(record.line)
    retreats, sacrifices = (count_actions(record.line, kind) for kind in (Kind.RETREAT, Kind.SACRIFICE))
    reason = _why_no_win(record) or _false_claim(
        record, verdict=Verdict.WINNABLE, rounds=rounds, retreats=retreats, sacrifices=sacrifices
    )
    return Verification(record, reason is None, reason, rounds, retreats, sacrifices)


def _why_no_win(record: GameRecord) -> str | None:
    try:
        end = replay(record.start, record.line)
    except InputError as error:
        return str(error)
    if end.outcome is Outcome.WON:
        return None
    if not record.line:
        advice = " (`check` writes one only with --line)" if record.claims.verdict is Verdict.WINNABLE else ""
        return f"it has no winning line{advice}"
    if end.outcome is Outcome.LOST:
        return f"round {len(record.line)}: the line ends there with the game lost"
    return f"round {len(record.line)}: the line ends there, {counted(end.view().enemies_left, 'card')} short of a win"


def _false_claim(record: GameRecord, **actual: object) -> str | None:
    for key, true in actual.items():
        if (stated := getattr(record.claims, key)) not in (None, true):
            return f"it states {key} {stated}, but the line shows {true}"
    if (record.played or 0) > len(record.line):
        return f"it states played {record.played}, but the line has {counted(len(record.line), 'round')}"
    return None
