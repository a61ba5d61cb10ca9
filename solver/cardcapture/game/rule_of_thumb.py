"""A bot that follows the ten rules of the strategy page, and nothing else. It uses only what a `View` shows."""

from collections.abc import Callable, Sequence

from cardcapture.errors import InputError
from cardcapture.game import Action, Card, Cards, Discard, Kind, Move, Phase, View

#: Whether to keep a card of the hand.
KeepRule = Callable[[View, Card], bool]
#: How badly an action goes against the rule: the less, the better.
ActionRule = Callable[[View, Action], int]

#: Rule n, as a hint words it, is `RULE_TEXTS[n - 1]`.
RULE_TEXTS = (
    "Keep your jokers.",
    "Keep a suit only if your hand and draw pile could capture an enemy in the row with it.",
    "Once the enemy deck is empty, keep your number cards: faces cannot pay for a retreat or a sacrifice.",
    "If you can capture, do.",
    "If a suit has faces left, save what it needs: enough to capture its lowest enemy, and then its best card.",
    "If you can pay without giving up a joker, do.",
    "If you have a choice of enemy, take on the highest.",
    "Give up cards from the suits with the fewest faces left.",
    "If you can, leave two cards in each suit that has faces left.",
    "If there is still a choice, use the lowest cards. A joker counts as the highest.",
)


def keep_jokers(view: View, card: Card) -> bool:
    return card.is_joker


def keep_suits_that_can_capture(view: View, card: Card) -> bool:
    strength = _strength(view, view.hand + view.draw, card.suit)
    return any(enemy.suit == card.suit and enemy.value <= strength for enemy in view.row)


def keep_numbers_at_the_end(view: View, card: Card) -> bool:
    return not (view.enemy or view.buried or card.is_face or card.is_joker)


def capture_if_you_can(view: View, action: Action) -> int:
    return action.kind is not Kind.CAPTURE


def save_what_a_suit_needs(view: View, action: Action) -> int:
    """In a suit with faces left, keep above all enough to take its lowest enemy, and then keep its best card."""
    if action.kind is Kind.CAPTURE:
        return 0
    before, after, harm = _owned(view), _owned_after(view, action), 0
    for suit in _suits_with_faces(view):
        harm += 3 * (_strength(view, after, suit) < min(_values(_enemies(view), suit)))
        harm += _values(after, suit)[-1:] != _values(before, suit)[-1:]
    return harm


def save_jokers(view: View, action: Action) -> int:
    return sum(card.is_joker for card in _given_up(action))


def take_on_the_highest_enemy(view: View, action: Action) -> int:
    return -action.target.value


def pay_from_the_suit_with_fewest_faces(view: View, action: Action) -> int:
    return sum(enemy.is_face and enemy.suit == card.suit for card in _given_up(action) for enemy in _enemies(view))


def leave_a_suit_two_cards(view: View, action: Action) -> int:
    suits = {card.suit for card in _given_up(action)} & _suits_with_faces(view)
    return sum(len(_values(_owned_after(view, action), suit)) < 2 for suit in suits)


def use_the_lowest_cards(view: View, action: Action) -> int:
    return sum(15 if card.is_joker else card.value for card in action.cards)


KEEP_RULES = (keep_jokers, keep_suits_that_can_capture, keep_numbers_at_the_end)
ACTION_RULES = (
    capture_if_you_can,
    save_what_a_suit_needs,
    save_jokers,
    take_on_the_highest_enemy,
    pay_from_the_suit_with_fewest_faces,
    leave_a_suit_two_cards,
    use_the_lowest_cards,
)


def rule_of_thumb(view: View) -> Move:
    """The move that the strategy page's ten rules make."""
    if view.outcome:
        raise InputError(f"the game is already {view.outcome}, so there is no move to make")
    return follow(KEEP_RULES, ACTION_RULES, view)


def follow(keep_rules: Sequence[KeepRule], action_rules: Sequence[ActionRule], view: View) -> Move:
    """Discards every card that no rule keeps. Of the actions, each rule in turn keeps only those that it likes best."""
    if view.phase is Phase.DISCARD:
        return Discard(card for card in view.hand if not any(rule(view, card) for rule in keep_rules))
    actions = [move for move in view.moves() if isinstance(move, Action)]
    for rule in action_rules:
        if len(actions) > 1:
            scores = [rule(view, action) for action in actions]
            actions = [action for action, score in zip(actions, scores, strict=True) if score == min(scores)]
    return actions[0]


def _strength(view: View, cards: Cards, suit: str) -> int:
    """What the best four of these cards make in a suit, jokers included."""
    values = _values(cards, suit)
    copied = max((value for value in values if value <= 4 or view.rules.joker != "low-only"), default=0)
    return sum(sorted(values + [copied for card in cards if card.is_joker])[-4:])


def _values(cards: Cards, suit: str) -> list[int]:
    return sorted(card.value for card in cards if card.suit == suit)


def _given_up(action: Action) -> Cards:
    return () if action.kind is Kind.CAPTURE else action.cards


def _owned(view: View) -> Cards:
    return view.hand + view.draw + view.discard


def _owned_after(view: View, action: Action) -> Cards:
    given_up = _given_up(action)
    return tuple(card for card in _owned(view) if card not in given_up)


def _enemies(view: View) -> Cards:
    return view.row + view.enemy + view.buried


def _suits_with_faces(view: View) -> set[str]:
    return {enemy.suit for enemy in _enemies(view) if enemy.is_face}
