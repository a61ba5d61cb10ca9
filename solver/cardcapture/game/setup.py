"""Making a game: from a seed or stacked piles, or from a table in mid-play."""

from dataclasses import replace
from functools import lru_cache

from cardcapture.errors import InputError
from cardcapture.game.cards import ENEMIES, Card, Cards, in_order, listed
from cardcapture.game.play import Game
from cardcapture.game.rules import MARS, Rules
from cardcapture.game.shuffle import ENEMY_PILE, STARTER_PILE, require_seed, shuffled
from cardcapture.game.view import HAND_SIZE, ROW_SIZE, Phase, View, require_possible


@lru_cache(maxsize=8, typed=True)  # a result deals its seed again, to see whether the seed alone describes it
def new_game(
    seed: int | None, rules: Rules = MARS, enemy_order: Cards | None = None, draw_order: Cards | None = None
) -> Game:
    """A game at its first discard phase. The orders give the piles before set-up; the seed fixes any left open."""
    enemy_order = _settle_order(ENEMIES, enemy_order, seed, ENEMY_PILE, "enemy_order")
    draw_order = _settle_order(rules.starters, draw_order, seed, STARTER_PILE, "draw_order")
    if enemy_order is None:
        raise InputError("the opening row is unknown: give a seed, an enemy_order, or the row as it lies")
    row, buried = _opening_row(enemy_order, rules)
    enemy_order = enemy_order[len(row) + len(buried) :]
    hand: Cards = ()
    if rules.opening_hand == "yes":
        if draw_order is None:
            raise InputError("the opening hand is unknown: give a seed, a draw_order, or the row and hand as they lie")
        hand, draw_order = in_order(draw_order[:HAND_SIZE]), draw_order[HAND_SIZE:]
    draw = tuple(card for card in rules.starters if card not in hand)
    view = View(rules, Phase.DISCARD, row, hand, draw, (), in_order(enemy_order), buried, ())
    return Game(view, seed, enemy_order, draw_order)


def game_at(
    view: View, seed: int | None = None, enemy_order: Cards | None = None, draw_order: Cards | None = None
) -> Game:
    """The game at a table, which is checked first. The seed fixes any order left open."""
    require_possible(view)
    view = replace(
        view,
        hand=in_order(view.hand),
        draw=in_order(view.draw),
        discard=in_order(view.discard),
        enemy=in_order(view.enemy),
        lost=in_order(view.lost),
    )
    enemy_order = _settle_order(view.enemy, enemy_order, seed, ENEMY_PILE, "enemy_order")
    draw_order = _settle_order(view.draw, draw_order, seed, STARTER_PILE + view.reshuffles, "draw_order")
    return Game(view, seed, enemy_order, draw_order)


def _settle_order(cards: Cards, order: Cards | None, seed: int | None, pile: int, name: str) -> Cards | None:
    if seed is not None:
        require_seed(seed)
    if order is None:
        return None if seed is None else shuffled(cards, seed, pile)
    if strangers := [card for card in order if card not in cards]:
        raise InputError(f"{name} has {listed(strangers)}, not of that pile")
    if twice := [card for card in cards if order.count(card) > 1]:
        raise InputError(f"{name} names {listed(twice)} twice")
    if missing := [card for card in cards if card not in order]:
        raise InputError(f"{name} is missing {listed(missing)}: it needs all {len(cards)} cards")
    return order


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
