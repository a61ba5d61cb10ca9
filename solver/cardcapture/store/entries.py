"""Positions and findings as the store writes them. Stored files must open for ever, so nothing here may change."""

from __future__ import annotations

import json
import re
import zlib
from string import ascii_letters
from typing import Any

from cardcapture.findings import Bound, Finding, Verdict
from cardcapture.game import PACK, Action, Cards, Game, Kind, Line, Round
from cardcapture.version import PROOF_VERSION

Entry = dict[str, Any]

# One character a card, by card number.
_LETTER_OF = dict(zip(PACK, ascii_letters + "12", strict=True))
_CARD_OF = {letter: card for card, letter in _LETTER_OF.items()}
_SIGN_OF = {Kind.CAPTURE: ":", Kind.RETREAT: "<", Kind.SACRIFICE: "!"}
_KIND_OF = {sign: kind for kind, sign in _SIGN_OF.items()}
_SIGN = re.compile("([:<!])")


def position_key(game: Game) -> str:
    """Everything that a determined game's future depends on, unhashed. The lost cards are the rest of the pack."""
    view, rules = game.view(), game.rules
    piles = (view.row, view.hand, game.draw_order or (), view.discard, game.enemy_order or (), view.buried)
    return (
        f"{game.seed} {rules.opening_row},{rules.opening_hand},{rules.joker} {view.phase} {view.reshuffles} "
        + "/".join(map(_letters, piles))
    )


def seal(key: str, entry: Entry) -> Entry:
    """SQLite does not notice a changed value, and a proof cannot be replayed, so each entry carries a checksum."""
    return {**entry, "sum": zlib.crc32(json.dumps([key, entry], sort_keys=True).encode())}


def unseal(key: str, stored: object) -> Entry:
    """Raises `ValueError` unless this was sealed under this key."""
    if isinstance(stored, dict):
        entry = {name: value for name, value in stored.items() if name != "sum"}
        if seal(key, entry) == stored:
            return entry
    raise ValueError("the checksum is wrong")


def finding_to_entry(finding: Finding) -> Entry:
    entry: Entry = {"proof": PROOF_VERSION, "nodes": finding.nodes}
    if finding.line is not None:
        entry["line"] = " ".join(map(_round_to_text, finding.line))
    if finding.verdict is Verdict.UNWINNABLE:
        entry["unwinnable"] = True
    if finding.optimal:
        entry["optimal"] = True
    if finding.lower_bound:
        entry["bound"] = [finding.lower_bound.rounds, finding.lower_bound.retreats]
    return entry


def finding_from_entry(entry: Entry) -> Finding:
    """Without the claims of another proof version. The line is not replayed here."""
    claims = entry if entry["proof"] == PROOF_VERSION else {}
    bound = Bound(*map(int, claims["bound"])) if "bound" in claims else None
    nodes = int(entry["nodes"])
    if "line" in entry:
        return Finding(Verdict.WINNABLE, _line_from_text(entry["line"]), "optimal" in claims, bound, nodes)
    return Finding(Verdict.UNWINNABLE if "unwinnable" in claims else Verdict.UNKNOWN, None, False, bound, nodes)


def _round_to_text(round_: Round) -> str:
    """The discards, the action's sign, its target, and the cards played."""
    action = round_.action
    assert action, "every round of a win has an action"
    return f"{_letters(round_.discard)}{_SIGN_OF[action.kind]}{_LETTER_OF[action.target]}{_letters(action.cards)}"


def _line_from_text(text: str) -> Line:
    return tuple(
        Round(_cards(discard), Action(_KIND_OF[sign], _CARD_OF[played[0]], _cards(played[1:])))
        for discard, sign, played in map(_SIGN.split, str.split(text))
    )


def _letters(cards: Cards) -> str:
    return "".join(map(_LETTER_OF.__getitem__, cards))


def _cards(letters: str) -> Cards:
    return tuple(map(_CARD_OF.__getitem__, letters))
