"""Reading the rounds of a line."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

from cardcapture.errors import InputError
from cardcapture.formats.reading.cards import TypedCards, number_jokers, parse_cards
from cardcapture.formats.reading.values import advice, parse_word, plain_key, plain_text, quoted
from cardcapture.game import Action, Card, Cards, Discard, Game, Kind, Line, Round, in_order, play_round

MAX_ROUNDS = 1_000  # no game outlasts 59

_KINDS = tuple(kind.value for kind in Kind)
_ROUND_KEYS = ("discard", "drawn", "action", "target", "cards", "dealt")
_CERTIFICATE_KEYS = {"discard", "action", "target", "cards"}

_SYNONYMS = {"draw": "drawn", "drew": "drawn", "deal": "dealt", "discarded": "discard"}
_STEPS = {"discard": 0, "drawn": 1, **dict.fromkeys(_KINDS, 2), "dealt": 3}
_VERB = re.compile(rf"\b({'|'.join(_STEPS | _SYNONYMS)})\b", re.IGNORECASE)
_NUMBERING = re.compile(r"[-*• ]*(?:round ?)?(?:[0-9]+ ?[.):]?)?", re.IGNORECASE)
_WITH = re.compile(r"\bwith\b", re.IGNORECASE)
_WRITTEN_ROUND = re.compile(r" ?(?:discard((?: \w\w)+); )?(\w+) (\w\w) with((?: \w\w)+) ?")
_EXAMPLE = "discard 3D; capture 5H with 3H 4H"


class RoundError(InputError):
    """A round cannot be read. `number` counts from 1."""

    def __init__(self, number: int, reason: object) -> None:
        super().__init__(f"round {number}: {reason}")
        self.number = number


@dataclass(frozen=True, slots=True)
class _TypedRound:
    """A round whose jokers may lack their numbers."""

    discard: TypedCards
    drawn: TypedCards | None
    action: tuple[str, Card, TypedCards] | None
    dealt: Card | None

    def has_unnumbered_joker(self) -> bool:
        return None in self.discard + (self.drawn or ()) + (self.action[2] if self.action else ())

    def numbered(self, game: Game | None) -> Round:
        """The round, with the jokers that are at hand in `game`."""
        discard = in_order(number_jokers(self.discard, game.view().hand if game else ()))
        drawn = None if self.drawn is None else number_jokers(self.drawn, _drawn_next(game, discard) if game else ())
        action = None
        if self.action:
            kind, target, cards = self.action
            hand: Cards = ()
            if game:
                with suppress(InputError):
                    hand = play_round(game, Round(discard, None, drawn))[0].view().hand
            played = number_jokers(cards, hand)
            action = Action(kind, target, set(played))
            if len(action.cards) < len(played):
                # A card played twice is illegal, not unreadable. No Action holds it, so the discard carries the fault.
                discard = played
        return Round(discard, action, drawn, self.dealt)


def line_from_json(rounds: object, start: Game | None = None) -> Line:
    """A line from a list of rounds, or from their text. It is not judged here.

    An unnumbered joker means whichever is in the hand when the line is played from `start`; with no start, the lowest.
    """
    typed: list[Round | _TypedRound] = []
    try:
        for round_ in _split(rounds):
            if len(typed) == MAX_ROUNDS:
                raise InputError(f"a line has at most {MAX_ROUNDS:,} rounds")
            typed.append(_read_round(round_))
    except InputError as error:
        raise RoundError(len(typed) + 1, error) from None
    if all(type(round_) is Round for round_ in typed):
        return cast(Line, tuple(typed))
    return tuple(_number_all(typed, start))


def rounds_in_text(text: str) -> Iterator[tuple[int, dict[str, object]]]:
    """Each round in its JSON form, after the index of the text's line on which it begins.

    A round ends where the next step cannot belong to it, so any separator between rounds will do.
    """
    round_: dict[str, object] = {}
    begins = last_step = 0
    for index, row in enumerate(text.split("\n")):
        for step, keys in _steps_in(plain_text(row)):
            if round_ and (step <= last_step or "unread" in keys):
                yield begins, round_
                round_ = {}
            if not round_:
                begins = index
            round_ |= keys
            last_step = step
    if round_:
        yield begins, round_


def is_round(text: str) -> bool:
    """Whether the text begins as a round does."""
    opening, *steps = _VERB.split(text, maxsplit=1)
    return bool(steps and _NUMBERING.fullmatch(opening.strip()))


def _steps_in(row: str) -> Iterator[tuple[int, dict[str, object]]]:
    opening, *parts = _VERB.split(row)
    # A number alone may be a seed that has lost its key.
    if not _NUMBERING.fullmatch(opening.strip("\"'[];|, ")) or (opening.isdigit() and not parts):
        yield max(_STEPS.values()), {"unread": opening}
    for typed_verb, typed_rest in zip(parts[::2], parts[1::2], strict=True):
        verb = _SYNONYMS.get(typed_verb.lower(), typed_verb.lower())
        rest = typed_rest.strip(":;|, \t")
        if verb in _KINDS:
            target, *cards = _WITH.split(rest, maxsplit=1)
            yield _STEPS[verb], {"action": verb, "target": target, "cards": cards[0] if cards else None}
        else:
            yield _STEPS.get(verb, 0), {verb: rest}


def _split(rounds: object) -> Iterator[object]:
    if not isinstance(rounds, str | list | tuple):
        raise InputError(f"{quoted(rounds)} is not a line: give a list of rounds")
    for item in (rounds,) if isinstance(rounds, str) else rounds:
        if not isinstance(item, str):
            yield item
        elif all(written := [_written_round(row) for row in item.strip().replace("|", "\n").split("\n")]):
            yield from written
        else:
            yield from (round_ for _, round_ in rounds_in_text(item))


def _written_round(text: str) -> Round | None:
    """The quick way through a round that is exactly as `generate` writes it."""
    match = _WRITTEN_ROUND.fullmatch(text)
    if not match:
        return None
    try:
        return Round(_named_cards(*(match[1] or "").split()), _named_action(match[2], match[3], *match[4].split()))
    except InputError:
        return None


def _read_round(keys: Any) -> Round | _TypedRound:
    if type(keys) is Round:
        return keys
    if type(keys) is dict and keys.keys() == _CERTIFICATE_KEYS and type(keys["discard"]) is type(keys["cards"]) is list:
        # Nearly every round of a large file is of this form, and the same moves recur.
        try:
            return Round(_named_cards(*keys["discard"]), _named_action(keys["action"], keys["target"], *keys["cards"]))
        except (InputError, TypeError):
            pass
    typed = _typed_round(keys)
    return typed if typed.has_unnumbered_joker() else typed.numbered(None)


@lru_cache(maxsize=2**15)
def _named_cards(*names: str) -> Cards:
    return Discard(names).cards


@lru_cache(maxsize=2**15)
def _named_action(kind: str, target: str, *names: str) -> Action:
    return Action(kind, target, names)


def _typed_round(typed: object) -> _TypedRound:
    if not isinstance(typed, Mapping):
        raise InputError(f"{quoted(typed)} is not a round: give an object with discard, action, target and cards")
    if isinstance(unread := typed.get("unread"), str):
        word = unread.split()[0].lower() if unread.split() else ""
        raise InputError(f"{quoted(unread.strip())} is no step: {advice(word, tuple(_STEPS))} (as in {_EXAMPLE})")
    keys: dict[str, object] = {}
    for name, value in typed.items():
        key = plain_key(name) if isinstance(name, str) else quoted(name)
        if key not in _ROUND_KEYS:
            raise InputError(f"unknown key {quoted(key)}: {advice(key, _ROUND_KEYS)}")
        if key in keys:
            raise InputError(f"the key {quoted(key)} is repeated: keep one")
        keys[key] = value
    keys = {key: value for key, value in keys.items() if value is not None}
    dealt = _one_enemy(keys.get("dealt", ()), "dealt")
    action = _typed_action(keys)
    if dealt and not action:
        raise InputError(f"{dealt} is dealt, but the round has no action before it")
    drawn = parse_cards(keys["drawn"]) if "drawn" in keys else None
    return _TypedRound(parse_cards(keys.get("discard", ())), drawn, action, dealt)


def _typed_action(keys: dict[str, object]) -> tuple[str, Card, TypedCards] | None:
    if "action" not in keys:
        if keys.get("target") or keys.get("cards"):
            raise InputError(f"the action is missing: choose from {', '.join(_KINDS)}")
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


def _number_all(typed: list[Round | _TypedRound], game: Game | None) -> Iterator[Round]:
    for number, round_ in enumerate(typed, start=1):
        try:
            numbered = round_.numbered(game) if isinstance(round_, _TypedRound) else round_
        except InputError as error:
            raise RoundError(number, error) from None
        yield numbered
        try:
            game = game and play_round(game, numbered)[1]
        except InputError:
            game = None  # whoever judges the line will name this round


def _drawn_next(game: Game, discard: Cards) -> Cards:
    """The cards that a draw may bring, likeliest first."""
    view = game.view()
    try:
        hand = game.play(Discard(discard)).view().hand
    except InputError:
        return (game.draw_order or view.draw) + view.discard + discard
    return tuple(card for card in hand if card in discard or card not in view.hand)
