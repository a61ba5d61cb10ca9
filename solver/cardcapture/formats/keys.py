"""The keys of a game file and of a result, and a game as those keys."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from cardcapture.game import PACK, Card, Cards, Game

# JavaScript reads the same file.
_KEYS = json.loads(Path(__file__).with_name("keys.json").read_text(encoding="utf-8"))

RESULT_FORMAT: int = _KEYS["result_format"]

# The order matters: a joker typed without its number is numbered by the place of its pile here.
PILE_KEYS: tuple[str, ...] = tuple(_KEYS["piles"])
ROUND_KEYS: tuple[str, ...] = tuple(_KEYS["round"])
_DEAL_KEYS: list[str] = _KEYS["deal"]
NEW_GAME_KEYS = (*_DEAL_KEYS, "line", "enemy_order", "draw_order")
GAME_KEYS = (*_DEAL_KEYS, "reshuffles", "phase", *PILE_KEYS, "enemy_count", "line")
#: The keys that say something of the cards or the rules, so that a title or note which states one could change a game.
STATED_KEYS = frozenset(GAME_KEYS) - {"name", "random"}
COUNT_KEYS = ("rounds", "retreats", "sacrifices")
RESULT_KEYS: tuple[str, ...] = tuple(_KEYS["result"])
#: Claims that rest on how the no-peek player does, which neither a replay nor a proof can check.
RATING_KEYS = ("difficulty", "fair", "level", "par", "best")
KNOWN_KEYS = frozenset(GAME_KEYS + RESULT_KEYS)

# Cards as plain strings, which any JSON library can write. Looking them up is quicker than calling str().
_NAMES = {card: str(card) for card in PACK}


def card_names(cards: Iterable[Card]) -> list[str]:
    return [_NAMES[card] for card in cards]


def game_to_json(game: Game) -> dict[str, Any]:
    """Every key needed to read the same game back. A pile whose order is unknown is `enemy` or `draw`."""
    view = game.view()
    keys = _recipe(game) | ({} if game.seed is None else {"seed": game.seed})
    keys |= {"phase": view.phase.value, "reshuffles": view.reshuffles}
    piles = {"row": view.row, "hand": game.hand_order, "discard": game.discard_order, "lost": view.lost}
    piles |= {"enemy": view.enemy} if game.enemy_order is None else {"enemy_order": game.enemy_order}
    piles["buried"] = view.buried
    piles |= {"draw": view.draw} if game.draw_order is None else {"draw_order": game.draw_order}
    keys |= {key: card_names(cards) for key, cards in piles.items()}
    if game.shuffle.has_one_stream:
        keys["random_used"] = game.random_used
    return keys | _random(game)


def new_game_to_json(game: Game, stacked: Mapping[str, Cards]) -> dict[str, Any]:
    """The keys of a game that is as it was set up, from its seed and from the `stacked` piles."""
    seed = {} if game.seed is None else {"seed": game.seed}
    return seed | _recipe(game) | {key: card_names(cards) for key, cards in stacked.items()} | _random(game)


def _recipe(game: Game) -> dict[str, Any]:
    return {"rules": str(game.rules)} | ({"shuffle": str(game.shuffle)} if game.shuffle.keeps_order else {})


def _random(game: Game) -> dict[str, Any]:
    return {} if game.random is None else {"random": list(game.random)}
