"""Format 1 of the store. Stored files must open for ever, so no key or field may change.

`PRAGMA user_version` holds the format. There are two tables, whose values are JSON objects. Every value has a `sum`,
the CRC-32 of its key and its other fields.

    findings   key: see `position_key`. Value: `proof` (its version), `nodes`, and any of `line`, `bound`, `optimal`
               and `unwinnable`
    chunks     a survey's totals. Key: see `Study.key`. Value: see `Totals.to_fields`. Both are in `api/survey/`

A card is one character of a-z, A-Z, 1 and 2, by card number. A line runs on from the keyed position: see `_line_text`.
"""

from __future__ import annotations

import json
import re
import zlib
from functools import cache
from string import ascii_letters
from typing import Any, NamedTuple

from cardcapture.game import PACK, Action, Cards, Game, Kind, Line, Round, Rules
from cardcapture.game.packed import ACTION, KINDS, ROUND, pack_line
from cardcapture.game.rules import OPTIONS
from cardcapture.result_types.verdicts import Bound, Finding, Verdict
from cardcapture.version import PROOF_VERSION

Fields = dict[str, Any]

# One character a card, by card number.
_LETTER_OF = dict(zip(PACK, ascii_letters + "12", strict=True))
_CARD_OF = {letter: card for card, letter in _LETTER_OF.items()}
_SIGN_OF = {Kind.CAPTURE: ":", Kind.RETREAT: "<", Kind.SACRIFICE: "!"}
_KIND_OF = {sign: kind for kind, sign in _SIGN_OF.items()}
_SIGN = re.compile("([:<!])")
_TEXT_OF_BYTE = {
    ROUND: " ",
    **{card.number: letter for card, letter in _LETTER_OF.items()},
    **{
        ACTION * (1 + place) + card.number: _SIGN_OF[kind] + letter
        for place, kind in enumerate(KINDS)
        for card, letter in _LETTER_OF.items()
    },
}
_FIRST_OPTIONS = ("opening-row", "opening-hand", "joker")

_sorted_json = json.JSONEncoder(sort_keys=True).encode
_compact_json = json.JSONEncoder(separators=(",", ":")).encode


class StoredFinding(NamedTuple):
    """A finding as it is stored. Its line stays text, since two findings can be compared without parsing it."""

    line: str | None = None
    bound: Bound | None = None
    unwinnable: bool = False
    nodes: int = 0

    @staticmethod
    def of_finding(finding: Finding) -> StoredFinding:
        line = None if finding.line is None else _line_text(pack_line(finding.line))
        entry = StoredFinding(line, finding.lower_bound, finding.verdict is Verdict.UNWINNABLE, finding.nodes)
        return entry._replace(bound=entry.cost) if finding.optimal else entry

    @staticmethod
    def of_fields(fields: Fields) -> StoredFinding:
        """Proofs that were stored under another `PROOF_VERSION` are dropped, and the line is kept."""
        claims = fields if fields["proof"] == PROOF_VERSION else {}
        line = str.strip(fields["line"]) if "line" in fields else None
        bound = Bound(*map(int, claims["bound"])) if "bound" in claims else None
        entry = StoredFinding(line, bound, "unwinnable" in claims, int(fields["nodes"]))
        return entry._replace(bound=entry.cost) if "optimal" in claims else entry

    @property
    def cost(self) -> Bound | None:
        """The line's rounds and retreats."""
        if self.line is None:
            return None
        return Bound(self.line.count(" ") + bool(self.line), self.line.count(_SIGN_OF[Kind.RETREAT]))

    @property
    def is_optimal(self) -> bool:
        return self.bound is not None and self.bound == self.cost

    @property
    def is_empty(self) -> bool:
        return self.line is None and self.bound is None and not self.unwinnable

    def has_better_line_than(self, other: StoredFinding) -> bool:
        mine, theirs = self.cost, other.cost
        return mine is not None and (theirs is None or mine < theirs)

    def refutes(self, other: StoredFinding) -> bool:
        """Whether this line disproves the other's claim: that there is no win, or none better than its bound."""
        cost = self.cost
        return cost is not None and (other.unwinnable or (other.bound is not None and cost < other.bound))

    def without_claims(self) -> StoredFinding:
        return StoredFinding(self.line, nodes=self.nodes)

    def merged(self, new: StoredFinding) -> StoredFinding:
        """The better line, or the newer of two as good, and the stronger proof. Neither may refute the other."""
        nodes = max(self.nodes, new.nodes)
        if self.unwinnable or new.unwinnable:
            return StoredFinding(unwinnable=True, nodes=nodes)
        line = self.line if self.has_better_line_than(new) else new.line
        return StoredFinding(line, max(filter(None, (self.bound, new.bound)), default=None), False, nodes)

    def to_finding(self) -> Finding:
        """The line is not replayed here."""
        if self.line is not None:
            return Finding(Verdict.WINNABLE, _line_from_text(self.line), self.is_optimal, self.bound, self.nodes)
        return Finding(Verdict.UNWINNABLE if self.unwinnable else Verdict.UNKNOWN, None, False, self.bound, self.nodes)

    def to_fields(self) -> Fields:
        fields: Fields = {"proof": PROOF_VERSION, "nodes": self.nodes}
        if self.line is not None:
            fields["line"] = self.line
        if self.unwinnable:
            fields["unwinnable"] = True
        if self.is_optimal:
            fields["optimal"] = True
        if self.bound:
            fields["bound"] = [self.bound.rounds, self.bound.retreats]
        return fields


def position_key(game: Game) -> str:
    """Everything that a determined game's future depends on, unhashed. The lost cards are the rest of the pack."""
    view = game.view()
    piles = (view.row, game.hand_order, game.draw_order or (), game.discard_order, game.enemy_order or (), view.buried)
    key = f"{game.seed} {_rules_key(view.rules)} {view.phase} {view.reshuffles} " + "/".join(map(_letters, piles))
    if game.shuffle.keeps_order:
        return " ".join([key, str(game.shuffle), str(game.random_used), *map(repr, game.random or ())])
    return key


def seal(key: str, fields: Fields) -> str:
    """SQLite does not notice a changed value, and a proof cannot be replayed, so each value carries a checksum."""
    return _compact_json({**fields, "sum": _checksum(key, fields)})


def unseal(key: str, value: bytes) -> Fields:
    """The fields of a stored value. Raises `ValueError` unless its checksum fits them and this key."""
    fields = json.loads(value.decode())
    if not isinstance(fields, dict) or fields.pop("sum", None) != _checksum(key, fields):
        raise ValueError("the checksum is wrong")
    return fields


def _checksum(key: str, fields: Fields) -> int:
    return zlib.crc32(_sorted_json([key, fields]).encode())


@cache
def _rules_key(rules: Rules) -> str:
    """The first release's three options are always written.

    Any later one is written only if it is not at its default, so that adding an option changes no stored key.
    """
    options = rules.options()
    first = [options.pop(option) for option in _FIRST_OPTIONS]
    return ",".join(first + [f"{option}={value}" for option, value in options.items() if value != OPTIONS[option][0]])


def _line_text(packed: bytes) -> str:
    """A word for each round: the discards, the action's sign, its target, and the cards played."""
    return packed.decode("latin-1").translate(_TEXT_OF_BYTE).lstrip()


def _line_from_text(text: str) -> Line:
    return tuple(
        Round(_cards(discard), Action(_KIND_OF[sign], _CARD_OF[played[0]], _cards(played[1:])))
        for discard, sign, played in map(_SIGN.split, text.split(" ") if text else ())
    )


def _letters(cards: Cards) -> str:
    return "".join(map(_LETTER_OF.__getitem__, cards))


def _cards(letters: str) -> Cards:
    return tuple(map(_CARD_OF.__getitem__, letters))
