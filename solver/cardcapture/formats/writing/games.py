"""Writing games and lines, as JSON and as text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from cardcapture.game import PACK, Card, Discard, Game, Line, Move, Round

if TYPE_CHECKING:
    from cardcapture.formats.record import GameRecord


def game_to_json(game: Game) -> dict[str, Any]:
    """Every key needed to read the same game back. A pile whose order is unknown is `enemy` or `draw`."""
    view = game.view()
    keys: dict[str, Any] = {"rules": str(view.rules)}
    if game.seed is not None:
        keys["seed"] = game.seed
    keys |= {"phase": view.phase.value, "reshuffles": view.reshuffles}
    piles = {"row": view.row, "hand": view.hand, "discard": view.discard, "lost": view.lost}
    piles |= {"enemy": view.enemy} if game.enemy_order is None else {"enemy_order": game.enemy_order}
    piles["buried"] = view.buried
    piles |= {"draw": view.draw} if game.draw_order is None else {"draw_order": game.draw_order}
    return keys | {key: _names(cards) for key, cards in piles.items()}


def move_to_json(move: Move) -> dict[str, Any]:
    if isinstance(move, Discard):
        return {"discard": _names(move.cards)}
    return {"action": move.kind.value, "target": _NAMES[move.target], "cards": _names(move.cards)}


def line_to_json(line: Line) -> list[dict[str, Any]]:
    return [_round_to_json(round_) for round_ in line]


def record_to_text(record: GameRecord) -> str:
    """A game file with the record's start and its whole line."""
    return keys_to_text(record.keys() | ({"line": line_to_json(record.line)} if record.line else {}))


def keys_to_text(keys: Mapping[str, Any]) -> str:
    """A game's or a result's JSON keys as ``key: value`` lines, with the line last."""
    shown = {key: value for key, value in keys.items() if key != "line" and value is not None}
    width = max(map(len, shown), default=0) + 1
    rows = [f"{key + ':':<{width}} {value_to_text(value)}".rstrip() for key, value in shown.items()]
    if keys.get("line") is not None:
        rows += ["line:", *(f"  {round_to_text(round_)}" for round_ in keys["line"])]
    return "\n".join(rows) + "\n"


def value_to_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {value_to_text(item)}" for key, item in value.items())
    return " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def round_to_text(keys: Mapping[str, Any]) -> str:
    """A round's JSON as one line of text."""
    steps = []
    if keys.get("discard") or not keys.get("action"):
        steps.append(f"discard {' '.join(keys.get('discard', ())) or 'nothing'}")
    if keys.get("drawn") is not None:
        steps.append(f"drawn {' '.join(keys['drawn']) or 'nothing'}")
    if keys.get("action"):
        steps.append(f"{keys['action']} {keys['target']} with {' '.join(keys['cards'])}")
    if keys.get("dealt"):
        steps.append(f"dealt {keys['dealt']}")
    return "; ".join(steps)


def _round_to_json(round_: Round) -> dict[str, Any]:
    keys: dict[str, Any] = {"discard": _names(round_.discard)}
    if round_.drawn is not None:
        keys["drawn"] = _names(round_.drawn)
    if round_.action:
        keys |= move_to_json(round_.action)
    if round_.dealt:
        keys["dealt"] = _NAMES[round_.dealt]
    return keys


# Plain strings, which any serialiser takes; a look-up is quicker than str().
_NAMES = {card: str(card) for card in PACK}


def _names(cards: Iterable[Card]) -> list[str]:
    return [_NAMES[card] for card in cards]
