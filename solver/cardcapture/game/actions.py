"""Which actions the rules allow, and why not the others."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from cardcapture.game.cards import SUIT_NAMES, Card, Cards, in_order, listed
from cardcapture.game.moves import Action, Kind, action_of
from cardcapture.game.rules import Rules
from cardcapture.game.shared import refusal


def joker_value(rules: Rules, hand: Cards, played: Cards, target: Card) -> int:
    """What each joker is worth in a capture: 0 if it has nothing to copy."""
    models = hand if rules.joker == "in-hand" else played
    if rules.joker == "low-only":
        models = tuple(card for card in models if card.is_starter)
    return max([0] + [card.value for card in models if card.suit == target.suit])


def why_illegal(rules: Rules, row: Cards, hand: Cards, action: Action) -> str | None:
    """The reason that the action is forbidden, or None if it is allowed."""
    return why_impossible(rules, row, hand, action) or why_lost(action)


def why_lost(action: Action) -> str | None:
    if faces := faces_lost(action):
        return refusal("loses_face", kind=action.kind, face=faces[0])
    return None


def faces_lost(action: Action) -> Cards:
    if action.kind is Kind.CAPTURE:
        return ()
    lost = (*action.cards, action.target) if action.kind is Kind.RETREAT else action.cards
    return tuple([card for card in lost if card.is_face])


def why_impossible(rules: Rules, row: Cards, hand: Cards, action: Action) -> str | None:
    """Like `why_illegal`, but this allows an action that loses a face, since that is how a real game is lost."""
    for card in action.cards:
        if card not in hand:
            return refusal("not_held", card=card, hand=listed(in_order(hand)))
    if action.target not in row:
        return refusal("not_in_row", target=action.target, row=listed(row))
    if action.kind is Kind.CAPTURE:
        return _why_no_capture(rules, hand, action.cards, action.target)
    if action.kind is Kind.RETREAT:
        if len(action.cards) != 1:
            return refusal("retreat_size", count=len(action.cards))
        if action.target != row[-1]:
            return refusal("retreat_target", first=row[-1], target=action.target)
        return _why_no_retreat(rules, row, hand)
    if len(action.cards) != 2:
        return refusal("sacrifice_size", count=len(action.cards))
    return None


def legal_actions(rules: Rules, row: Cards, hand: Cards) -> Iterator[Action]:
    """Captures, then retreats, then sacrifices; each from position 1 leftwards."""
    yield from _captures(rules, row, hand)
    spare = [card for card in hand if not card.is_face]  # to give up a face loses the game
    if row and not row[-1].is_face and _why_no_retreat(rules, row, hand) is None:
        yield from [action_of(Kind.RETREAT, row[-1], (card,)) for card in spare]
    for target in reversed(row):
        yield from [action_of(Kind.SACRIFICE, target, pair) for pair in combinations(spare, 2)]


def subsets(cards: Cards) -> Iterator[Cards]:
    """Every choice of the cards, smallest first."""
    for size in range(len(cards) + 1):
        yield from combinations(cards, size)


def _why_no_capture(rules: Rules, hand: Cards, played: Cards, target: Card) -> str | None:
    if not played:
        return refusal("empty_capture")
    suit = SUIT_NAMES[target.suit]
    total = 0
    for card in played:
        if card.is_joker:
            copied = joker_value(rules, hand, played, target)
            if not copied:
                return refusal(f"joker_{rules.joker}", card=card, suit=suit)
            total += copied
        elif card.suit == target.suit:
            total += card.value
        else:
            return refusal("wrong_suit", card=card, target=target, suit=suit)
    if total < target.value:
        return refusal("too_weak", cards=listed(played), total=total, target=target, needed=target.value)
    return None


def _why_no_retreat(rules: Rules, row: Cards, hand: Cards) -> str | None:
    if rules.retreat == "no":
        return refusal("no_retreats")
    if rules.retreat == "last-resort" and (capture := next(_captures(rules, row, in_order(hand)), None)):
        return refusal("last_resort", cards=listed(capture.cards), target=capture.target)
    return None


def _captures(rules: Rules, row: Cards, hand: Cards) -> Iterator[Action]:
    for target in reversed(row):
        if usable := tuple([card for card in hand if card.is_joker or card.suit == target.suit]):
            yield from _captures_of(rules, target, usable)


@lru_cache(maxsize=2**14)
def _captures_of(rules: Rules, target: Card, usable: Cards) -> tuple[Action, ...]:
    """`usable` is the hand's jokers and its cards of the target's suit. No other card bears on a capture."""
    enough = (played for played in subsets(usable) if _why_no_capture(rules, usable, played, target) is None)
    return tuple([action_of(Kind.CAPTURE, target, played) for played in enough])
