"""Lines above the data. A title is passed over, but never in silence if it may say something about the game."""

import logging
import re

from cardcapture.formats.reading.cards import parse_cards
from cardcapture.formats.reading.source import error_at, place
from cardcapture.formats.reading.values import is_read_by, plain_text, quoted
from cardcapture.game import PRESETS
from cardcapture.game.rules import OPTIONS

MAX_TITLE_LINES = 100
_LONGEST_TITLE = 1_000

# What may stand between a key and its value, as in "Lost (so far) - 2S".
_GAP = r"(?:\([^()]*\)|\W|\b(?:is|was|are|no|number|used|so\ far|cards?|pile)\b)*+"
_RECIPE = "|".join([*PRESETS, "turn.?over", "mulberry32"])
_SETTING = "|".join(rf"{option}\W*(?:{'|'.join(values)})" for option, values in OPTIONS.items()).replace("-", ".?")

# Patterns are compiled when first used, since few files have a title.
_CARDS = rf"""(?x) \b(?:[2-9]|10)[CDHScdhs]\b | \b[TJQKA][CDHS]\b | \bX[12]\b | [2-9TJQKA0]\ ?[♣♦♥♠♧♢♡♤] | [🂡-🃟]
    | (?i: \b of\ (?:club|diamond|heart|spade)s \b
         | \b (?:row|hand|draw|discard|lost|buried) {_GAP} (?:[tjqka][cdhs]|x|jokers?|rest) \W*$ )"""
_KEY = rf"""(?xi) \b (?:seeds?|reshuffles?|enemy.count|random.used) {_GAP} \d
    | \b phase {_GAP} (?:discard|capture) \b | ^name \s* [:=]"""
_OPTION = rf"""(?xi) \b (?:{_SETTING}) \b | \b (?:no|without|one|[01]) \  (?:joker|retreat) | ^\W* (?:{_RECIPE}) \W*$
    | \b (?:rules?|rule\ ?set|shuffle) {_GAP} (?:{_RECIPE}) \b | \b (?:{_RECIPE}) \  (?:rules|shuffle) \b"""
_ROW_WITH_A_SEED = r"(?x) \d+ | [^\W\d]+ \W+ \d+ (?:\W.*)? | .* [\t,;|:=] \W* \d+ (?:\.0+)? \W* (?:[\t,;|].*)?"
# A number, or a rank before what may be a garbled suit sign.
_DOUBTFUL = r"(?i)(?<![\w.])\d+\b|\b(?-i:[\dTJQKA]|10)[^ -~]|\b(?:rulebook|guide|turn-over|mulberry32|jokerless)\b"
_DATE_OR_TIME = r"\d+[-/.]\d+[-/.]\d+|\d+:\d\d(?::\d\d)?"
_OUR_HEADING = re.compile(r'(?:Seed \d+|Hidden game|Stacked deal|Table(?: with seed \d+)?)(?: ".*")?, \S+ rules\b')


def content_of(row: str) -> str:
    """A line without its comment. A Markdown fence, pasted along with a game, counts as one."""
    return "" if row.startswith("```") else plain_text(row.partition("#")[0])


def refuse_our_text(content: str, name: str, number: int) -> None:
    if _OUR_HEADING.match(content[:_LONGEST_TITLE]):
        message = "starts an answer in text, which is for people and cannot be read back: ask for it with --json"
        raise error_at(name, number, f"{quoted(content)} {message}")


def pass_over_title(content: str, name: str, number: int, *, may_be_data: bool = False) -> None:
    """Refuse the line if it holds cards, a key, an option or a seed, and warn if it only may.

    With `may_be_data`, the line is shaped as the seeds below it are, so a number in a cell of its own counts as a seed.
    """
    if not content:
        return
    if len(content) > _LONGEST_TITLE:
        raise error_at(name, number, f"{quoted(content)} is too long for a title, and is no key, card or seed")
    undated = re.sub(_DATE_OR_TIME, "date", content)
    if fault := _fault_in_title(undated, may_be_data):
        raise error_at(name, number, f"{quoted(content)} holds {fault}. If it is only a title, put # before it")
    if re.search(_DOUBTFUL, undated):
        logging.getLogger("cardcapture").warning(
            "%s%s is taken for a title, and not read: put # before it to say so", place(name, number), quoted(content)
        )


def _fault_in_title(title: str, may_be_data: bool) -> str | None:
    after_colon = title.rpartition(":")[2].strip("* ")
    if re.search(_CARDS, title) or is_read_by(parse_cards, after_colon):
        return "cards: give them after their pile's key alone, such as `lost:`"
    if re.search(_KEY, title):
        return "a key: write it alone before its colon or, for a list of seeds, as a column"
    if re.search(_OPTION, title):
        return "an option: give it in `rules` or `shuffle`, as a key, as a column or on the command line"
    if may_be_data and re.fullmatch(_ROW_WITH_A_SEED, title):
        return "what may be a seed: list seeds alone, or below a header with a column `seed`"
    return None
