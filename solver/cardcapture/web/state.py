"""A game as the page shows it. Nothing here gives away an order that the player has not seen."""

from urllib.parse import urlencode

from cardcapture.formats import (
    GameRecord,
    RoundStory,
    card_label,
    describe_action,
    line_to_json,
    move_to_json,
    narrate,
    record_to_text,
    round_to_text,
    value_to_text,
)
from cardcapture.game import Cards, Kind, View
from cardcapture.web.fields import Json

_PILES = ("row", "hand", "draw", "discard", "enemy", "buried", "lost")


def state_of(record: GameRecord) -> Json:
    """`game`, `file` and `query` each hold the whole game, so they do have its seed and any orders that it gave."""
    view, keys, line = record.current().view(), record.keys(), line_to_json(record.line)
    query = {key: value_to_text(value) for key, value in keys.items()}
    if line:
        query["line"] = "|".join(map(round_to_text, line))
    return {
        "game": keys | {"line": line},
        "file": record_to_text(record),
        "query": urlencode(query, safe=",;|"),
        "table": _table(view),
        "moves": [move_to_json(move) for move in view.moves()],
        "rounds": [_round(story) for story in narrate(record.start, record.line)],
    }


def _table(view: View) -> Json:
    return {"phase": view.phase.value, "outcome": view.outcome, **{pile: getattr(view, pile) for pile in _PILES}}


def _round(story: RoundStory) -> Json:
    action = story.action
    return {
        "round": story.number,
        "table": _table(story.table),
        "action": action and move_to_json(action),
        "summary": action and describe_action(story.table, action),
        "story": _sentences(story),
    }


def _sentences(story: RoundStory) -> list[str]:
    sentences = [f"Discard {_labels(story.discard)}."] if story.discard else []
    if story.drawn:
        sentences.append(f"Draw {_labels(story.drawn)}.")
    if story.reshuffled:
        sentences.append(f"Reshuffle the discard pile, and draw {_labels(story.drawn_after_reshuffle)}.")
    if story.action:
        text = describe_action(story.table, story.action)
        sentences.append(f"Capture: {text}." if story.action.kind is Kind.CAPTURE else f"{text[0].upper()}{text[1:]}.")
    if story.dealt:
        sentences.append(f"{card_label(story.dealt)} joins the row.")
    return sentences


def _labels(cards: Cards) -> str:
    return " ".join(map(card_label, cards))
