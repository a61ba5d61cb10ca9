"""Writing games and lines, as JSON and as text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from cardcapture.game import PACK, Card, Cards, Discard, Game, Line, Move, Round, as_held, play_round

if TYPE_CHECKING:
    from cardcapture.formats.record import GameRecord


def game_to_json(game: Game) -> dict[str, Any]:
    """Every key needed to read the same game back. A pile whose order is unknown is `enemy` or `draw`."""
    view = game.view()
    keys = _recipe(game) | ({} if game.seed is None else {"seed": game.seed})
    keys |= {"phase": view.phase.value, "reshuffles": view.reshuffles}
    piles = {"row": view.row, "hand": game.hand_order, "discard": game.discard_order, "lost": view.lost}
    piles |= {"enemy": view.enemy} if game.enemy_order is None else {"enemy_order": game.enemy_order}
    piles["buried"] = view.buried
    piles |= {"draw": view.draw} if game.draw_order is None else {"draw_order": game.draw_order}
    keys |= {key: _names(cards) for key, cards in piles.items()}
    if game.shuffle.has_one_stream:
        keys["random_used"] = game.random_used
    return keys | _random(game)


def new_game_to_json(game: Game, stacked: Mapping[str, Cards]) -> dict[str, Any]:
    """The keys of a game that is as it was set up, from its seed and from the `stacked` piles."""
    seed = {} if game.seed is None else {"seed": game.seed}
    return seed | _recipe(game) | {key: _names(cards) for key, cards in stacked.items()} | _random(game)


def move_to_json(move: Move, hand: Cards = ()) -> dict[str, Any]:
    """Given the `hand` in order, the cards are listed as they leave it."""
    cards = _names(as_held(move.cards, hand))
    if isinstance(move, Discard):
        return {"discard": cards}
    return {"action": move.kind.value, "target": _NAMES[move.target], "cards": cards}


def line_to_json(line: Line, start: Game | None = None) -> list[dict[str, Any]]:
    """Given its `start`, a legal line lists cards in the hand's order wherever the shuffle makes that matter."""
    if start is None or not start.shuffle.keeps_order:
        return [_round_to_json(round_) for round_ in line]
    rounds, game = [], start
    for round_ in line:
        at_capture, after = play_round(game, round_)
        rounds.append(_round_to_json(round_, game.hand_order, at_capture.hand_order))
        game = after
    return rounds


def record_to_text(record: GameRecord) -> str:
    """A game file with the record's start and its whole line."""
    return keys_to_text(record.keys() | ({"line": line_to_json(record.line, record.start)} if record.line else {}))


def keys_to_text(keys: Mapping[str, Any]) -> str:
    """A game's or a result's JSON keys as ``key: value`` lines, with the line last."""
    shown = {key: value for key, value in keys.items() if key != "line" and value is not None}
    if "name" in shown:
        shown["name"] = _name_to_text(shown["name"])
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


def _name_to_text(name: str) -> str:
    """In JSON's quotes, unless it is plain words: a name may hold anything that the text form gives a meaning."""
    return name if re.fullmatch(r"\w+(?:[ .,:/-]+\w+)*", name, re.ASCII) else json.dumps(name)


def _recipe(game: Game) -> dict[str, Any]:
    return {"rules": str(game.rules)} | ({"shuffle": str(game.shuffle)} if game.shuffle.keeps_order else {})


def _random(game: Game) -> dict[str, Any]:
    return {} if game.random is None else {"random": list(game.random)}


def _round_to_json(round_: Round, before_discard: Cards = (), before_action: Cards = ()) -> dict[str, Any]:
    keys: dict[str, Any] = {"discard": _names(as_held(round_.discard, before_discard))}
    if round_.drawn is not None:
        keys["drawn"] = _names(round_.drawn)
    if round_.action:
        keys |= move_to_json(round_.action, before_action)
    if round_.dealt:
        keys["dealt"] = _NAMES[round_.dealt]
    return keys


# Plain strings, which any serialiser takes; a look-up is quicker than str().
_NAMES = {card: str(card) for card in PACK}


def _names(cards: Iterable[Card]) -> list[str]:
    return [_NAMES[card] for card in cards]
