"""A game as the page shows it. Nothing here gives away an order that the player has not seen."""

from collections.abc import Iterator
from urllib.parse import urlencode

from cardcapture.api.advice.causes import cause_of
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
from cardcapture.game import Cards, Game, Kind, Outcome, play_round
from cardcapture.website.fields import Json

_PILES = ("row", "hand", "draw", "discard", "enemy", "buried", "lost")


def state_of(record: GameRecord) -> Json:
    """`game`, `file` and `query` each hold the whole game, so they do have its seed and any orders that it gave."""
    game, keys, line = record.current(), record.keys(), line_to_json(record.line, record.start)
    query = {key: value_to_text(value) for key, value in keys.items()}
    if line:
        query["line"] = "|".join(map(round_to_text, line))
    return {
        "game": keys | {"line": line},
        "file": record_to_text(record),
        "query": urlencode(query, safe=",;|"),
        "determined": game.is_determined,
        "table": _table(game),
        "cause": cause_of(game).to_json() if game.outcome is Outcome.LOST else None,
        "moves": [move_to_json(move, game.hand_order) for move in game.moves()],
        "rounds": list(_rounds(record)),
    }


def _table(game: Game) -> Json:
    view = game.view()
    table = {"phase": view.phase.value, "outcome": view.outcome, **{pile: getattr(view, pile) for pile in _PILES}}
    if game.shuffle.keeps_order:
        table |= {"hand_order": game.hand_order, "discard_order": game.discard_order}
    return table


def _rounds(record: GameRecord) -> Iterator[Json]:
    game = record.start
    for round_, story in zip(record.line, narrate(record.start, record.line), strict=True):
        before, (at_capture, game), action = game, play_round(game, round_), story.action
        yield {
            "round": story.number,
            "before": _table(before),
            "discard": story.discard,
            "drawn": story.drawn + story.drawn_after_reshuffle,
            "certain": story.drawn if story.reshuffled else (),
            "table": _table(at_capture),
            "action": action and move_to_json(action, story.hand_order),
            "dealt": story.dealt,
            "summary": action and describe_action(story.table, action, hand=story.hand_order),
            "story": _sentences(story, turns_over=game.shuffle.generator == "turn-over"),
        }


def _sentences(story: RoundStory, *, turns_over: bool) -> list[str]:
    sentences = [f"Discard {_labels(story.discard)}."] if story.discard else []
    if story.drawn:
        sentences.append(f"Draw {_labels(story.drawn)}.")
    if story.reshuffled:
        verb = "Turn over" if turns_over else "Reshuffle"
        sentences.append(f"{verb} the discard pile, and draw {_labels(story.drawn_after_reshuffle)}.")
    if story.action:
        text = describe_action(story.table, story.action, hand=story.hand_order)
        sentences.append(f"Capture: {text}." if story.action.kind is Kind.CAPTURE else f"{text[0].upper()}{text[1:]}.")
    if story.dealt:
        sentences.append(f"{card_label(story.dealt)} joins the row.")
    return sentences


def _labels(cards: Cards) -> str:
    return " ".join(map(card_label, cards))
