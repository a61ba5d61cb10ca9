"""A link and a round's story, written apart from the page's own code, for testing what reads them."""

from urllib.parse import urlencode

from cardcapture.formats import card_label, describe_action, line_to_json, round_to_text, value_to_text
from cardcapture.game import Kind


def query_of(record):
    """As releases before checked links wrote one, and as a person may."""
    query = {key: value_to_text(value) for key, value in record.keys().items()}
    if record.line:
        query["line"] = "|".join(map(round_to_text, line_to_json(record.line, record.start)))
    return urlencode(query, safe=",;|")


def sentences_of(story):
    sentences = [f"Discard {_labels(story.discard)}."] if story.discard else []
    if story.drawn:
        sentences.append(f"Draw {_labels(story.drawn)}.")
    if story.reshuffled:
        verb = "Turn over" if story.shuffle.generator == "turn-over" else "Reshuffle"
        sentences.append(f"{verb} the discard pile, and draw {_labels(story.drawn_after_reshuffle)}.")
    if story.action:
        text = describe_action(story.table, story.action, hand=story.hand_order)
        sentences.append(f"Capture: {text}." if story.action.kind is Kind.CAPTURE else f"{text[0].upper()}{text[1:]}.")
    if story.dealt:
        sentences.append(f"{card_label(story.dealt)} joins the row.")
    return sentences


def _labels(cards):
    return " ".join(map(card_label, cards))
