"""Writing games and lines, as JSON and as text."""

import json
import re
from collections.abc import Mapping
from typing import Any

from cardcapture.formats.keys import card_names
from cardcapture.game import Cards, Discard, Game, Line, Move, Round, as_held, cards_in_turn


def move_to_json(move: Move, hand: Cards = ()) -> dict[str, Any]:
    """A move's JSON keys. If the `hand` is given, the cards are listed in its order."""
    cards = card_names(as_held(move.cards, hand))
    if isinstance(move, Discard):
        return {"discard": cards}
    return {"action": move.kind.value, "target": str(move.target), "cards": cards}


def line_to_json(line: Line, start: Game | None = None) -> list[dict[str, Any]]:
    """A line as JSON. With its `start`, under a shuffle that keeps order, cards are listed in the hand's order."""
    if start is None or not start.shuffle.keeps_order:
        return [_round_to_json(round_) for round_ in line]
    return [_round_to_json(round_, *cards) for round_, cards in zip(line, cards_in_turn(start, line), strict=True)]


def keys_to_text(keys: Mapping[str, Any]) -> str:
    """A game's or a result's JSON keys as ``key: value`` lines, with the line last."""
    shown = {key: value for key, value in keys.items() if key != "line" and value is not None}
    if "name" in shown:
        shown["name"] = name_to_text(shown["name"])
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


def name_to_text(name: str) -> str:
    """In JSON's quotes, unless it is plain words: a name may hold anything that the text form gives a meaning."""
    return name if re.fullmatch(r"\w++(?:[ .,:/-]++\w++)*+", name, re.ASCII) else json.dumps(name)


def _round_to_json(round_: Round, discarded: Cards = (), played: Cards = ()) -> dict[str, Any]:
    keys: dict[str, Any] = {"discard": card_names(discarded or round_.discard)}
    if round_.drawn is not None:
        keys["drawn"] = card_names(round_.drawn)
    if round_.action:
        keys |= move_to_json(round_.action, played)
    if round_.dealt:
        keys["dealt"] = str(round_.dealt)
    return keys
