"""`verify`: replaying a certificate by the plain rules and, if asked, proving its other claims again."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any, NamedTuple

from cardcapture.api.inputs import GameLike, RulesLike, ShuffleLike, as_record
from cardcapture.api.limits import make_limits
from cardcapture.errors import ContradictionError, InputError
from cardcapture.formats import RESULT_FORMAT, GameRecord, counted, line_to_json
from cardcapture.game import Game, Line, Outcome, Phase, Round, counts_of, join_lines, replay, require_win
from cardcapture.game.moves import Counts
from cardcapture.game.shared import refusal
from cardcapture.result_types.verdicts import Bound, Verdict
from cardcapture.runtime.limits import Limits

PROOF_LIMITS = Limits(seconds=30)


@dataclass(frozen=True, slots=True)
class Verification:
    """Whether a certificate holds. It is true when valid. The counts are those of the line as it stands.

    `unchecked` and `confirmed` name claims by their JSON keys: `verdict` (for "unwinnable"), `optimal`, `lower_bound`,
    `difficulty` and `fair`. A valid win can have unchecked claims; "unwinnable" is valid only once confirmed.
    """

    record: GameRecord = field(repr=False)
    valid: bool
    reason: str | None
    rounds: int
    retreats: int
    sacrifices: int
    unchecked: tuple[str, ...] = ()
    confirmed: tuple[str, ...] = ()
    #: Why a proof that was asked for neither confirmed nor refuted its claim.
    left_open: str | None = None
    #: A whole winning line that shows a claim to be false.
    counterexample: Line | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.valid

    def to_json(self) -> dict[str, Any]:
        """The command's JSON."""
        data = {"format": RESULT_FORMAT, **self.record.keys(), "valid": self.valid}
        if not self.valid:
            data["reason"] = self.reason
        elif self.record.claims.verdict is not Verdict.UNWINNABLE:
            data |= {"rounds": self.rounds, "retreats": self.retreats, "sacrifices": self.sacrifices}
        data["unchecked"] = list(self.unchecked)
        if self.confirmed:
            data["confirmed"] = list(self.confirmed)
        if self.left_open:
            data["left_open"] = self.left_open
        if self.counterexample is not None:
            data["counterexample"] = line_to_json(self.counterexample, self.record.start)
        return data


def verify(
    certificate: GameLike,
    *,
    rules: RulesLike = None,
    shuffle: ShuffleLike = None,
    seed: int | None = None,
    proofs: bool = False,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
) -> Verification:
    """Replay a result's whole line. If it is illegal, does not win or contradicts a claim, the answer is "invalid".

    With `proofs`, the plain search also proves "unwinnable", `optimal` and `lower_bound` again, within the limits (by
    default 30 seconds). Otherwise no compiled code is loaded. Stored results are never read.
    """
    limits = proof_limits(proofs, time_limit, node_limit, memory)
    return verify_record(as_record(certificate, rules=rules, shuffle=shuffle, seed=seed, check_line=False), limits)


def proof_limits(
    proofs: bool, time_limit: float | None, node_limit: int | None, memory: int | str | None
) -> Limits | None:
    """The limits of the second search, or None if no proofs are asked for."""
    if proofs:
        return make_limits(PROOF_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    if (time_limit, node_limit, memory) != (None, None, None):
        raise InputError("a limit is for the search that proves claims again: ask for it with --proofs")
    return None


def verify_record(record: GameRecord, limits: Limits | None, stop: Event | None = None) -> Verification:
    """Replay the record's line and, if there are `limits`, prove its claims again within them."""
    counts = counts_of(record.line)._replace(rounds=len(record.line))
    fault = _why_false(record, counts)
    unproved = _claims_to_prove(record)
    replayed = Verification(record, fault is None, fault, *counts, unproved + record.claims.ratings)
    if fault or not unproved:
        return replayed
    if limits:
        return _with_proof(replayed, unproved, limits, stop)
    if "verdict" in unproved:
        return replace(replayed, valid=False, reason="it has no winning line (--proofs checks that it is unwinnable)")
    return replayed


def _why_false(record: GameRecord, counts: Counts) -> str | None:
    """What replaying the line shows to be wrong with the certificate, if anything."""
    claims, line = record.claims, record.line
    try:
        end = replay(record.start, line)
    except InputError as error:
        return str(error)
    if end.outcome is Outcome.WON:
        fault = _why_miscounted(record, counts)
    elif claims.verdict is Verdict.UNWINNABLE:
        describes_a_win = claims.optimal or (claims.rounds, claims.retreats, claims.sacrifices) != (None, None, None)
        fault = "it states verdict unwinnable, but also the counts or optimum of a win" if describes_a_win else None
    elif not line:
        advice = " (ask for one with --line)" if claims.verdict is Verdict.WINNABLE else ""
        fault = refusal("no_win") + advice
    elif end.outcome is Outcome.LOST:
        fault = refusal("ends_lost", round=len(line))
    else:
        fault = refusal("ends_short", round=len(line), cards=counted(end.view().enemies_left, "card"))
    if not fault and (record.played or 0) > len(line):
        return refusal("false_played", played=record.played, rounds=counted(len(line), "round"))
    if not fault and record.played_discard and record.current().phase is not Phase.CAPTURE:
        return refusal("false_played_discard")
    return fault


def _why_miscounted(record: GameRecord, counts: Counts) -> str | None:
    """Which stated count or bound a winning line contradicts, if any."""
    claims, own = record.claims, Bound(counts.rounds, counts.retreats)
    for key, true in {"verdict": Verdict.WINNABLE, **counts._asdict()}.items():
        if (stated := getattr(claims, key)) not in (None, true):
            return refusal("false_count", key=key, stated=stated, shown=true)
    if claims.lower_bound and claims.lower_bound > own:
        return refusal("false_bound", bound=_in_words(claims.lower_bound), length=_in_words(own))
    if claims.optimal and claims.lower_bound not in (None, own):
        return refusal("false_optimal", length=_in_words(own), bound=_in_words(claims.lower_bound))
    return None


def _claims_to_prove(record: GameRecord) -> tuple[str, ...]:
    """The keys of the claims that need a search. A bound that follows from counting the enemies needs none."""
    claims = record.claims
    if claims.verdict is Verdict.UNWINNABLE:
        return ("verdict", "lower_bound") if claims.lower_bound else ("verdict",)
    played = counts_of(record.line[: record.played or 0])
    evident = Bound(record.start.view().enemies_left + played.sacrifices, played.retreats)
    bounds = {"optimal": _length_of(record.line) if claims.optimal else None, "lower_bound": claims.lower_bound}
    return tuple(key for key, bound in bounds.items() if bound and bound > evident)


def _with_proof(replayed: Verification, keys: tuple[str, ...], limits: Limits, stop: Event | None) -> Verification:
    """The verification after a second search. The `keys` all state the same bound, so one proof serves."""
    record = replayed.record
    if "verdict" in keys:
        claim, stated = None, "verdict unwinnable"
    else:
        claim = record.claims.lower_bound or _length_of(record.line)
        stated = "that the line is optimal" if "optimal" in keys else f"a lower bound of {_in_words(claim)}"
    proof = _prove(record, claim, limits, stop)
    others = tuple(key for key in replayed.unchecked if key not in keys)
    if proof.counterexample is not None:
        reason = f"it states {stated}, but there is a win in {_in_words(_length_of(proof.counterexample))}"
        return replace(replayed, valid=False, reason=reason, unchecked=others, counterexample=proof.counterexample)
    if proof.left_open is None:
        return replace(replayed, unchecked=others, confirmed=keys)
    if claim is None:
        return replace(replayed, valid=False, reason="it has no winning line, and no proof", left_open=proof.left_open)
    return replace(replayed, left_open=proof.left_open)


class _Proof(NamedTuple):
    """How a second search ended: with a line that refutes the claim, with no answer, or (neither) confirming it."""

    counterexample: Line | None = None
    left_open: str | None = None


def _prove(record: GameRecord, claim: Bound | None, limits: Limits, stop: Event | None) -> _Proof:
    """Try to prove that, after what was played, no line beats the bound `claim`; if that is None, that none wins."""
    played = _played(record)
    proof = _prove_after(record.start, played, claim, limits, stop)
    if claim and proof.counterexample and record.played_discard is None:
        # An older result does not say whether its input had made one more discard, which the claim would then assume.
        discard = record.line[len(played)].discard
        if proof.counterexample[len(played)].discard != discard:
            proof = _prove_after(record.start, (*played, Round(discard)), claim, limits, stop)
            if not proof.counterexample:
                return _Proof(left_open=f"it is false unless the discard of round {len(played) + 1} had been made")
    return proof


def _prove_after(start: Game, played: Line, claim: Bound | None, limits: Limits, stop: Event | None) -> _Proof:
    game, before = replay(start, played), _length_of(played)
    if game.outcome is Outcome.LOST:
        return _Proof()
    if not game.is_determined:
        return _Proof(left_open="the game is hidden")
    from cardcapture.api.second_proof import prove_again

    rest = claim and Bound(claim.rounds - before.rounds, claim.retreats - before.retreats)
    finding = prove_again(game, rest, limits, stop=stop)
    if finding.line is not None:
        require_win(game, finding.line)
        if rest and _length_of(finding.line) >= rest:
            raise ContradictionError("the plain search answered with a line that it was not asked for")
        return _Proof(join_lines(played, finding.line))
    if finding.verdict is Verdict.UNWINNABLE or (rest and finding.lower_bound and finding.lower_bound >= rest):
        return _Proof()
    return _Proof(left_open="a limit ended the search")


def _played(record: GameRecord) -> Line:
    """The rounds that the claims take as already played.

    An older result has no `played_discard`. Its last discard counts as played only if its line ends on that discard.
    """
    count, played_discard = record.played or 0, record.played_discard
    if played_discard is None:
        played_discard = any(round_.action is None for round_ in record.line[count : count + 1])
    return replace(record, played=count, played_discard=played_discard).played_line


def _length_of(line: Line) -> Bound:
    rounds, retreats, _ = counts_of(line)
    return Bound(rounds, retreats)


def _in_words(length: Bound) -> str:
    return f"{counted(length.rounds, 'round')} and {counted(length.retreats, 'retreat')}"
