"""Reading the rounds of a line."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import Any

from cardcapture.errors import InputError
from cardcapture.formats.keys import ROUND_KEYS
from cardcapture.formats.reading.cards import TypedCards, number_jokers, parse_cards
from cardcapture.formats.reading.values import advice, parse_word, plain_key, plain_text, quoted
from cardcapture.game import (
    HAND_SIZE,
    JOKERS,
    Action,
    Card,
    Cards,
    Game,
    Kind,
    Line,
    Round,
    in_order,
    play_round,
)
from cardcapture.game.moves import action_of, discard_of
from cardcapture.game.shared import refusal

#: The rounds that one written round may mean: several if it leaves a joker unnumbered, the lowest jokers first.
_Readings = tuple[Round, ...]

MAX_ROUNDS = 1_000  # no game outlasts 59

_KINDS = tuple(kind.value for kind in Kind)

_SYNONYMS = {"draw": "drawn", "drew": "drawn", "deal": "dealt", "discarded": "discard"}
#: The steps of a round, in their order. `reshuffled` is the rest of a draw, from the new pile.
_STEPS = {"discard": 0, "drawn": 1, "reshuffled": 2, **dict.fromkeys(_KINDS, 3), "dealt": 4}
_VERB = re.compile(rf"(?i)\b({'|'.join(_STEPS | _SYNONYMS)})\b")
_NUMBERING = re.compile(r"(?i)[-*• ]*(?:round ?)?(?:[0-9]+ ?[.):]?)?")
_WITH = re.compile(r"(?i)\bwith\b")
_WRITTEN_KEYS = {"discard", "action", "target", "cards"}
_WRITTEN_ROUND = re.compile(rf" ?(?:discard((?: [\dA-Z]\w)+); )?({'|'.join(_KINDS)}) (\w\w) with((?: [\dA-Z]\w)+) ?")
_EXAMPLE = "discard 3D; capture 5H with 3H 4H"

_CARDS = r"([^;|:,.=]{1,60}?)"
_STEP_START = r"(?:^[-*•] |^|(?<=[;|:,.)]))\s*+(?:(?:round )?\d+ +(?=[\dtjqkax]))?"
#: How the commands and the page word a step, and the same step as a file has it.
_WORDINGS = (
    (rf"{_STEP_START}(?:capture:? )?{_CARDS}(?:= ?\d+)? takes ([^;|,.]+)", r" capture \2 with \1 "),
    (rf"\bretreat:? lose {_CARDS} and ([^;|,.]+)", r"retreat \2 with \1 "),
    (rf"\bsacrifice:? {_CARDS} to bury ([^;|,.]+)", r"sacrifice \2 with \1 "),
    (r"\b(?:reshuffle|turn over) the discard pile,? and draw\b", "reshuffled"),
    (r"(\S{1,60}+) joins the row", r"dealt \1"),
)
_IS_WORDED = re.compile(r"(?i) (?:takes|lose|to bury|the discard pile|joins the row)\b")


class RoundError(InputError):
    """A round cannot be read. `number` counts from 1."""

    def __init__(self, number: int, reason: object) -> None:
        super().__init__(f"round {number}: {reason}")
        self.number = number


def line_from_json(rounds: object, start: Game | None = None) -> Line:
    """A line from a list of rounds, or from their text. It is not judged here.

    An unnumbered joker is whichever one makes the line legal from `start`. If either does, it is the lower.
    """
    if line := _as_written(rounds):
        return line
    readings: list[_Readings] = []
    try:
        for round_ in _split(rounds):
            if len(readings) == MAX_ROUNDS:
                raise InputError(f"a line has at most {MAX_ROUNDS:,} rounds")
            readings.append((round_,) if type(round_) is Round else _readings_of(round_))
    except InputError as error:
        raise RoundError(len(readings) + 1, error) from None
    legal = _legal_reading(readings, start) if start and any(len(each) > 1 for each in readings) else ()
    return (*legal, *(each[0] for each in readings[len(legal) :]))


def rounds_in_text(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each round in its JSON form, after the index of the text's line on which it begins.

    A round ends where the next step cannot belong to it, so any separator between rounds will do.
    """
    round_: dict[str, Any] = {}
    begins = last_step = 0
    for index, row in enumerate(text.split("\n")):
        for step, keys in _steps_in(_in_file_form(plain_text(row))):
            if round_ and (step <= last_step or "unread" in keys):
                yield begins, round_
                round_ = {}
            if "reshuffled" in keys:
                keys = {"drawn": f"{round_.get('drawn') or ''} {keys['reshuffled']}"}
            begins, round_, last_step = begins if round_ else index, round_ | keys, step
    if round_:
        yield begins, round_


def is_round(text: str) -> bool:
    """Whether the text begins as a round does."""
    opening, *steps = _VERB.split(_in_file_form(text), maxsplit=1)
    return bool(steps and _NUMBERING.fullmatch(opening.strip()))


def is_written_round(text: str) -> bool:
    """Whether the text is a round just as we write it."""
    return bool(_WRITTEN_ROUND.fullmatch(text))


def has_action(text: str) -> bool:
    """Whether the text is a round with a whole action, and so cannot be a title."""
    return is_round(text) and any(keys.get("cards") for _, keys in _steps_in(_in_file_form(text)))


def _in_file_form(row: str) -> str:
    for wording, step in _WORDINGS if _IS_WORDED.search(row) else ():
        row = re.sub(wording, step, row, flags=re.IGNORECASE)
    return row


def _steps_in(row: str) -> Iterator[tuple[int, dict[str, Any]]]:
    opening, *parts = _VERB.split(row)
    # A number alone may be a seed that has lost its key.
    if not _NUMBERING.fullmatch(opening.strip("\"'[];|, ")) or (opening.isdigit() and not parts):
        yield max(_STEPS.values()), {"unread": opening}
    for typed_verb, typed_rest in zip(parts[::2], parts[1::2], strict=True):
        verb, rest = _SYNONYMS.get(typed_verb.lower(), typed_verb.lower()), typed_rest.strip(":;|, \t")
        if verb in _KINDS:
            target, *cards = _WITH.split(rest, maxsplit=1)
            yield _STEPS[verb], {"action": verb, "target": target, "cards": cards[0] if cards else None}
        else:  # "draw" alone is how a hint words the discard from an empty hand
            yield _STEPS.get(verb, 0), {verb: None if typed_verb.lower() == "draw" and not rest else rest}


def _split(rounds: object) -> Iterator[object]:
    if not isinstance(rounds, str | list | tuple):
        raise InputError(refusal("not_a_line", value=quoted(rounds)))
    for item in (rounds,) if isinstance(rounds, str) else rounds:
        if not isinstance(item, str):
            yield item
        else:
            yield from (round_ for _, round_ in rounds_in_text(item))


def _as_written(rounds: Any) -> Line | None:
    """Nearly every line of a large file is just as we write it, and the same moves recur. None for any other."""
    if isinstance(rounds, str):
        matches = map(_WRITTEN_ROUND.fullmatch, rounds.strip().replace("|", "\n").split("\n"))
        rounds = [match and _keys_of(*match.groups("")) for match in matches]
    if type(rounds) is not list or len(rounds) > MAX_ROUNDS:
        return None
    line = []
    try:
        for keys in rounds:
            discard, cards = keys["discard"], keys["cards"]
            if len(keys) != len(_WRITTEN_KEYS) or not (type(discard) is type(cards) is list):
                return None
            action = action_of(keys["action"], keys["target"], tuple(cards))
            line.append(Round(discard_of(tuple(discard)).cards, action))
    except (InputError, KeyError, TypeError):
        return None
    return tuple(line)


def _keys_of(discard: str, kind: str, target: str, cards: str) -> dict[str, object]:
    return {"discard": discard.split(), "action": kind, "target": target, "cards": cards.split()}


def _readings_of(typed: object) -> _Readings:
    if not isinstance(typed, Mapping):
        raise InputError(f"{quoted(typed)} is not a round: give an object with discard, action, target and cards")
    keys: dict[str, object] = {}
    for name, value in typed.items():
        key = plain_key(name) if isinstance(name, str) else quoted(name)
        if key == "unread" and isinstance(value, str):
            fix = advice("".join(value.lower().split()[:1]), ("discard", "drawn", *_KINDS, "dealt"))
            raise InputError(f"{quoted(value.strip())} is no step: {fix} (as in {_EXAMPLE})")
        if key not in ROUND_KEYS:
            raise InputError(f"unknown key {quoted(key)}: {advice(key, ROUND_KEYS)}")
        if key in keys:
            raise InputError(f"the key {quoted(key)} is repeated: keep one")
        keys[key] = value
    keys = {key: value for key, value in keys.items() if value is not None}
    dealt, action = _one_enemy(keys.get("dealt", ()), "dealt"), _typed_action(keys)
    if dealt and not action:
        raise InputError(f"{dealt} is dealt, but the round has no action before it")
    discard, drawn = parse_cards(keys.get("discard", ())), parse_cards(keys["drawn"]) if "drawn" in keys else None
    rounds = []
    for discarded, seen, played in product(*map(_numberings, (discard, drawn or (), action[2] if action else ()))):
        # A card played twice makes the line illegal, not unreadable, so it is for the replay to refuse. An `Action`
        # cannot hold a card twice, so the repeat is moved to the discard, which the replay checks in the same way.
        discarded = in_order(discarded) if len(set(played)) == len(played) else played
        move = Action(action[0], action[1], set(played)) if action else None
        rounds.append(Round(discarded, move, None if drawn is None else seen, dealt))
    return tuple(rounds)


def _numberings(cards: TypedCards) -> Iterable[Cards]:
    return dict.fromkeys(number_jokers(cards, order) for order in (JOKERS, JOKERS[::-1]))


def _typed_action(keys: dict[str, object]) -> tuple[str, Card, TypedCards] | None:
    if "action" not in keys:
        if keys.get("target") or keys.get("cards"):
            raise InputError(refusal("action_missing", kinds=", ".join(_KINDS)))
        return None
    kind = parse_word(keys["action"], _KINDS)
    target = _one_enemy(keys.get("target", ()), "the target") if "cards" in keys else None
    if target is None:
        raise InputError(f"a {kind} needs a target and the cards played, as in {_EXAMPLE}")
    return kind, target, parse_cards(keys["cards"])


def _one_enemy(value: object, what: str) -> Card | None:
    cards = number_jokers(parse_cards(value))
    if len(cards) > 1:
        raise InputError(f"{what} is one card, not {len(cards)}")
    return cards[0] if cards else None


def _legal_reading(readings: list[_Readings], start: Game) -> Line:
    """One reading of each round, up to the first round of which none is legal.

    The two jokers shuffle differently, so a wrong choice may show only rounds later. So every choice is followed.
    """
    reached: dict[Game, Line] = {start: ()}
    for rounds in readings:
        following: dict[Game, Line] = {}
        for (game, line), round_ in product(reached.items(), rounds):
            with suppress(InputError):
                following.setdefault(play_round(game, round_)[1], (*line, round_))
        if not following:
            # The replay will refuse this round. Take the jokers that the player has, so that it gives the real reason.
            game, line = next(iter(reached.items()))
            near = set(game.view().hand + (game.draw_order or game.view().draw)[:HAND_SIZE])
            far = [{*each.discard, *(each.action.cards if each.action else ())} - near for each in rounds]
            return (*line, rounds[far.index(min(far, key=len))])
        reached = following
    return next(iter(reached.values()))
