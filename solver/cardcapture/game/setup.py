"""Making a game: from a seed or stacked piles, or from a table in mid-play."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cardcapture.errors import InputError
from cardcapture.game.cards import ENEMIES, Card, Cards, in_order, listed, without
from cardcapture.game.dealer import Numbers, numbers_for_set_up, opening_piles
from cardcapture.game.play import Game
from cardcapture.game.rules import MARS, Rules
from cardcapture.game.shared import SHARED, refusal
from cardcapture.game.shuffle import ENEMY_PILE, KEYS, STARTER_PILE, Shuffle, require_seed, shuffled
from cardcapture.game.view import HAND_SIZE, ROW_SIZE, Phase, View, require_in_pack, require_possible

#: Enough random numbers for the reshuffles of any whole game: see `_most_numbers_needed`.
FEWEST_NUMBERS: int = SHARED["fewest_numbers"]


class Stream(NamedTuple):
    """What a table in mid-game says of its shuffle's random numbers: its `random` and its `random_used`."""

    numbers: Numbers | None = None
    used: int | None = None


@lru_cache(maxsize=64, typed=True)  # `GameRecord.is_new_game` deals the same seed again, often
def new_game(
    seed: int | None,
    rules: Rules = MARS,
    enemy_order: Cards | None = None,
    draw_order: Cards | None = None,
    *,
    shuffle: Shuffle = KEYS,
    random: Numbers | None = None,
) -> Game:
    """A game at its first discard phase. The orders give the piles before set-up; the seed fixes any left open."""
    _require_recipe(shuffle, seed, enemy_order, draw_order, random)
    _require_order(ENEMIES, enemy_order, "enemy_order", rules)
    _require_order(rules.starters, draw_order, "draw_order", rules)
    if seed is not None and (enemy_order is None or draw_order is None):
        enemies, starters = opening_piles(seed, rules, shuffle)
        enemy_order, draw_order = enemy_order or enemies, draw_order or starters
    if enemy_order is None:
        raise InputError(refusal("row_unknown"))
    row, buried = _opening_row(enemy_order, rules)
    enemy_order = enemy_order[len(row) + len(buried) :]
    hand: Cards = ()
    if rules.opening_hand == "yes":
        if draw_order is None:
            raise InputError(refusal("hand_unknown"))
        hand, draw_order = draw_order[:HAND_SIZE], draw_order[HAND_SIZE:]
    draw = without(rules.starters, hand)
    view = View(rules, Phase.DISCARD, row, in_order(hand), draw, (), in_order(enemy_order), buried, ())
    orders = (hand, ()) if shuffle.keeps_order else None
    return Game(view, seed, enemy_order, draw_order, shuffle, random, numbers_for_set_up(rules, shuffle), orders)


def game_at(
    view: View,
    seed: int | None = None,
    enemy_order: Cards | None = None,
    draw_order: Cards | None = None,
    *,
    shuffle: Shuffle = KEYS,
    stream: Stream | None = None,
) -> Game:
    """The game at a table, which is checked first.

    Under `keys` the seed fixes any order left open. Under other shuffles the view's hand and discard pile are taken
    to be in order.
    """
    random, random_used = stream or Stream()
    require_possible(view)
    _require_order(view.enemy, enemy_order, "enemy_order", view.rules)
    _require_order(view.draw, draw_order, "draw_order", view.rules)
    if enemy_order is None:
        enemy_order = _order_at_table(view.enemy, seed, ENEMY_PILE, shuffle, "enemy_order")
    if draw_order is None:
        draw_order = _order_at_table(view.draw, seed, STARTER_PILE + view.reshuffles, shuffle, "draw_order")
    _require_recipe(shuffle, seed, enemy_order, draw_order, random)
    random_used = _numbers_used(view, shuffle, seed, random, random_used)
    orders = (view.hand, view.discard) if shuffle.keeps_order else None
    view = replace(
        view,
        hand=in_order(view.hand),
        draw=in_order(view.draw),
        discard=in_order(view.discard),
        enemy=in_order(view.enemy),
        lost=in_order(view.lost),
    )
    return Game(view, seed, enemy_order, draw_order, shuffle, random, random_used, orders)


def checked(game: Game) -> Game:
    """The same game, after the checks of `game_at`. A caller may have built or altered it by hand."""
    view = game.view()
    if (in_order(game.hand_order), in_order(game.discard_order)) == (view.hand, view.discard):
        view = replace(view, hand=game.hand_order, discard=game.discard_order)
    piles = game.enemy_order, game.draw_order
    return game_at(view, game.seed, *piles, shuffle=game.shuffle, stream=Stream(game.random, game.random_used))


def _require_recipe(
    shuffle: Shuffle, seed: int | None, enemy_order: Cards | None, draw_order: Cards | None, random: Numbers | None
) -> None:
    if seed is not None:
        require_seed(seed, shuffle)
    if shuffle.generator != "listed":
        if random is not None:
            raise InputError(refusal("needless_random", shuffle=shuffle))
        return
    if enemy_order is None or draw_order is None or random is None:
        given = {"enemy_order": enemy_order, "draw_order": draw_order, "random": random}
        missing = ", ".join(key for key, value in given.items() if value is None)
        raise InputError(refusal("listed_deals_nothing", keys=missing))
    if len(random) < FEWEST_NUMBERS:
        raise InputError(refusal("few_numbers", count=len(random), fewest=FEWEST_NUMBERS))
    for place, number in enumerate(random, start=1):
        if not 0 <= number < 1:
            raise InputError(f"number {place} of random is {number}: each must be at least 0 and less than 1")


def _require_order(cards: Cards, order: Cards | None, name: str, rules: Rules) -> None:
    if order is None or (len(order) == len(cards) and set(order).issuperset(cards)):
        return
    require_in_pack(order, rules)
    if strangers := [card for card in order if card not in cards]:
        raise InputError(refusal("stranger_in_order", key=name, cards=listed(strangers)))
    if twice := [card for card in cards if order.count(card) > 1]:
        raise InputError(f"{name} names {listed(twice)} twice")
    missing = [card for card in cards if card not in order]
    raise InputError(refusal("short_order", key=name, cards=listed(missing), count=len(cards)))


def _order_at_table(cards: Cards, seed: int | None, pile: int, shuffle: Shuffle, name: str) -> Cards | None:
    if not shuffle.keeps_order:
        return None if seed is None else shuffled(cards, require_seed(seed), pile)
    if len(cards) <= 1:
        return cards
    if seed is not None:
        raise InputError(refusal("order_unknown", generator=shuffle.generator, key=name))
    return None


def _numbers_used(view: View, shuffle: Shuffle, seed: int | None, random: Numbers | None, stated: int | None) -> int:
    if not shuffle.has_one_stream:
        if stated and shuffle.generator != "mulberry32":
            raise InputError(refusal("needless_random_used", shuffle=shuffle))
        return 0
    # A captured enemy gets to the hand or the draw pile only by a reshuffle. A file's own numbers may start anywhere.
    shows_reshuffle = random is None and not all(card.is_starter for card in view.hand + view.draw)
    if stated is None and (view.reshuffles or shows_reshuffle) and (seed is not None or random is not None):
        raise InputError(refusal("no_random_used"))
    used = numbers_for_set_up(view.rules, shuffle) if stated is None else stated
    if used < 0:
        raise InputError("random_used cannot be negative")
    if random is not None and len(random) < used + (needed := _most_numbers_needed(view)):
        raise InputError(refusal("few_numbers_left", count=len(random), used=used, needed=needed))
    return used


def _most_numbers_needed(view: View) -> int:
    """An upper bound on the random numbers that the rest of the game can use.

    A reshuffle takes fewer numbers than it has cards, and every card of every reshuffle but the last is drawn.
    """
    in_play = without(view.rules.pack, view.lost)
    rounds = view.enemies_left + sum(not card.is_face for card in in_play) // 2  # a sacrifice costs two non-faces
    return HAND_SIZE * (rounds + 1) - len(view.draw) + len(in_play)


def _opening_row(deck: Cards, rules: Rules) -> tuple[Cards, Cards]:
    """The row, left to right, and the faces put under the deck."""
    row: list[Card] = []
    buried: list[Card] = []
    for place, card in enumerate(deck):
        refuses_faces = rules.opening_row == "no-faces" or (rules.opening_row == "replace-once" and place < ROW_SIZE)
        (buried if card.is_face and refuses_faces else row).append(card)
        if len(row) == ROW_SIZE:
            break
    return tuple(reversed(row)), tuple(buried)
