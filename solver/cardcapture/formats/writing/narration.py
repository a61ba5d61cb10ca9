"""A line told round by round, for a person with real cards. The terminal and the page both word moves from here."""

from collections.abc import Callable
from dataclasses import dataclass

from cardcapture.game import (
    KEYS,
    Action,
    Card,
    Cards,
    Game,
    Kind,
    Line,
    Move,
    Round,
    Shuffle,
    View,
    as_held,
    joker_value,
    play_round,
)
from cardcapture.game.dealer import reshuffle

_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}

CardWriter = Callable[[Card], str]


def card_label(card: Card, *, signs: bool = True) -> str:
    """``10♥``, or ``10H`` without signs."""
    if card.is_joker:
        return "joker"
    return ("10" if card.value == 10 else card[0]) + (_SIGNS[card.suit] if signs else card.suit)


@dataclass(frozen=True, slots=True)
class RoundStory:
    """What a player sees and does in one round."""

    number: int
    table: View  #: at the capture phase: the row, and the hand after the draw
    discard: Cards  #: in the order in which they go on the pile
    drawn: Cards  #: from the draw pile as it stood, in the order drawn where that is known
    reshuffled: bool
    drawn_after_reshuffle: Cards
    new_pile: Cards | None  #: the whole reshuffled pile, top first, where that is known
    action: Action | None
    dealt: Card | None
    #: The hand at the capture phase in the order drawn, under a shuffle that keeps order; otherwise empty.
    hand_order: Cards = ()
    shuffle: Shuffle = KEYS


def narrate(game: Game, line: Line) -> tuple[RoundStory, ...]:
    stories = []
    for number, round_ in enumerate(line, start=1):
        at_capture, after = play_round(game, round_)
        stories.append(_story(number, round_, game, at_capture, after))
        game = after
    return tuple(stories)


def describe_action(table: View, action: Action, write: CardWriter = card_label, hand: Cards = ()) -> str:
    """Such as ``4♥ + joker = 8 takes 7♥``. `table` is the capture phase at which the action is taken.

    Where the order of the hand matters, give it as `hand`: the cards are then named as they leave it.
    """
    target = write(action.target)
    if action.kind is Kind.RETREAT:
        return f"retreat: lose {write(action.cards[0])} and {target}"
    if action.kind is Kind.SACRIFICE:
        return f"sacrifice {' '.join(map(write, as_held(action.cards, hand)))} to bury {target}"
    if len(action.cards) == 1 and not action.cards[0].is_joker:
        return f"{write(action.cards[0])} takes {target}"
    copied = joker_value(table.rules, table.hand, action.cards, action.target)
    total = sum(card.value or copied for card in action.cards)
    played = as_held(action.cards, hand) if hand else sorted(action.cards, key=lambda card: -card.value)
    return f"{' + '.join(map(write, played))} = {total} takes {target}"


def describe_move(table: View, move: Move, write: CardWriter = card_label, hand: Cards = ()) -> str:
    """A discard or an action in words, as `reading/rounds.py` reads them back. `table` is where the move is made."""
    if isinstance(move, Action):
        return describe_action(table, move, write, hand)
    if move.cards:
        return f"discard {' '.join(map(write, as_held(move.cards, hand)))}"
    return "discard nothing" if table.hand else "draw"


def counted(number: int, noun: str) -> str:
    """``1 retreat``, ``2 retreats``."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _story(number: int, round_: Round, before: Game, at_capture: Game, after: Game) -> RoundStory:
    old, table = before.view(), at_capture.view()
    kept = set(old.hand) - set(round_.discard)
    fresh = [card for card in at_capture.hand_order if card not in kept]
    drawn = tuple(card for card in before.draw_order or fresh if card in fresh and card in old.draw)
    after_reshuffle = tuple(card for card in fresh if card not in drawn)
    reshuffled = table.reshuffles > old.reshuffles
    discard = as_held(round_.discard, before.hand_order)
    new_pile = None
    if reshuffled:
        pile = before.discard_order + discard
        new_pile, _ = reshuffle(pile, table.reshuffles, before.shuffle, before.seed, before.random, before.random_used)
        after_reshuffle = (new_pile or after_reshuffle)[: len(after_reshuffle)]
    is_dealt = round_.action is not None and len(after.view().row) == len(table.row)
    dealt = after.view().row[0] if is_dealt else None
    hand = at_capture.hand_order if before.shuffle.keeps_order else ()
    return RoundStory(
        number, table, discard, drawn, reshuffled, after_reshuffle, new_pile, round_.action, dealt, hand, before.shuffle
    )
