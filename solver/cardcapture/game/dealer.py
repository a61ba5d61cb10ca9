"""What turns up: the piles that a seed deals, each reshuffle, and the cards recorded where chance decides."""

from collections.abc import Iterator
from functools import cache

from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.game.cards import ENEMIES, Card, Cards, in_order, listed, without
from cardcapture.game.rules import Rules
from cardcapture.game.shared import refusal
from cardcapture.game.shuffle import ENEMY_PILE, KEYS, STARTER_PILE, Shuffle, fisher_yates, mulberry32, shuffled

Numbers = tuple[float, ...]
_ACE = 14


def opening_piles(seed: int, rules: Rules, shuffle: Shuffle = KEYS) -> tuple[Cards, Cards]:
    """The enemy deck and the starters before set-up, top first."""
    if shuffle.generator == "listed":
        raise InputError(refusal("listed_deals_nothing", keys="enemy_order, draw_order, random"))
    if shuffle.generator != "mulberry32":
        return shuffled(ENEMIES, seed, ENEMY_PILE), shuffled(rules.starters, seed, STARTER_PILE)
    numbers = mulberry32(seed)
    piles = {"enemies": ENEMIES, "starters": rules.starters}
    for name in ("starters", "enemies") if shuffle.first == "starters" else ("enemies", "starters"):
        piles[name] = _top_first(unshuffled(piles[name], shuffle), numbers, shuffle)
    return piles["enemies"], piles["starters"]


def numbers_for_set_up(rules: Rules, shuffle: Shuffle) -> int:
    """How many random numbers the set-up uses from a stream that the reshuffles go on with.

    It is the same if a file gives a pile's order in place of the seed's.
    """
    if shuffle.generator == "mulberry32" and shuffle.has_one_stream:
        return (len(ENEMIES) - 1) + (len(rules.starters) - 1)
    return 0


def reshuffle(
    discard: Cards, nth: int, shuffle: Shuffle, seed: int | None, random: Numbers | None, random_used: int
) -> tuple[Cards | None, int]:
    """The draw pile that the `nth` reshuffle makes, top first or None if chance decides, and the new `random_used`."""
    if shuffle.generator == "turn-over":
        return discard, random_used
    used_after = random_used + len(discard) - 1 if shuffle.has_one_stream else random_used
    if random is not None:
        return _top_first(discard, iter(random[random_used:used_after]), shuffle), used_after
    if seed is None:
        return None, used_after
    if shuffle.generator == "keys":
        return shuffled(discard, seed, STARTER_PILE + nth), used_after
    numbers = mulberry32(seed, random_used) if shuffle.reseed is None else mulberry32(seed + nth * shuffle.reseed)
    return _top_first(discard, numbers, shuffle), used_after


def turn_up(
    pile: Cards, is_known: bool, count: int, certain: Cards, seen: Cards | None, verb: str
) -> tuple[Cards, Cards]:
    """The top `count` cards of a pile, and the rest. `is_known` says whether the pile is in its true order.

    `seen` is what a line records as turned up, if anything. It includes `certain`: the last cards of the old draw
    pile, which were drawn just before a reshuffle. `verb` is "drawn" or "dealt", for an error.
    """
    if not is_known and count in (0, len(pile)):
        pile, is_known = as_recorded(pile, seen), True
    if is_known:
        top = pile[:count]
        if seen is not None and in_order(seen) != in_order(certain + top):
            raise IllegalMoveError(
                refusal("other_cards_seen", cards=listed(certain + top), verb=verb, seen=listed(seen))
            )
        return top, pile[count:]
    if seen is None:
        raise InputError(refusal("chance_decides", verb=verb))
    if len(set(seen)) != len(seen):
        raise IllegalMoveError(refusal("seen_twice", verb=verb, seen=listed(seen)))
    if len(seen) != (due := len(certain) + count):
        raise IllegalMoveError(refusal("miscounted_seen", due=due, verb=verb, count=len(seen), seen=listed(seen)))
    if skipped := [card for card in certain if card not in seen]:
        raise IllegalMoveError(refusal("skipped_in_draw", cards=listed(skipped)))
    top = without(seen, certain)
    if strangers := [card for card in top if card not in pile]:
        raise IllegalMoveError(refusal("stranger_seen", cards=listed(strangers), verb=verb))
    return top, without(pile, top)


def as_recorded(pile: Cards, seen: Cards | None) -> Cards:
    """For a pile of unknown order that is drawn to its end: its cards, in the order recorded if there is a record."""
    recorded = tuple(card for card in dict.fromkeys(seen or ()) if card in pile)
    return recorded + without(pile, recorded)


def _top_first(cards: Cards, numbers: Iterator[float], shuffle: Shuffle) -> Cards:
    pile = fisher_yates(cards, numbers)
    return pile if shuffle.top == "first" else pile[::-1]


@cache
def unshuffled(cards: Cards, shuffle: Shuffle) -> Cards:
    """Suit by suit, each rising, with the jokers last."""

    def place(card: Card) -> tuple[int, int]:
        if card.is_joker:
            return len(shuffle.suits), card.number
        return shuffle.suits.index(card.suit), 1 if card.value == _ACE and shuffle.ace == "low" else card.value

    return tuple(sorted(cards, key=place))
