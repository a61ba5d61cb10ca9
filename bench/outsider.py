"""A rule-of-thumb player that is no member of the difficulty panel, and shares no code with it."""

import random

from cardcapture.game import Action, Discard, Game, Kind, Move, Phase, View


def outsider_move(view: View, chooser: random.Random, slips: float) -> Move:
    """It plans for the weakest enemy, and makes a random move with a chance of `slips`."""
    if chooser.random() < slips:
        return chooser.choice(view.moves())
    if view.phase is Phase.CAPTURE:
        return min(view.moves(), key=lambda action: (_reluctance(action), chooser.random()))
    held = {card.suit for card in view.hand}
    weakest = min((enemy for enemy in view.row if enemy.suit in held), key=lambda enemy: enemy.value, default=None)
    return Discard(card for card in view.hand if not card.is_joker and not (weakest and card.suit == weakest.suit))


def outsider_game(game: Game, chooser: random.Random, slips: float) -> list[Game]:
    """Every position of one game, to its end."""
    positions = [game]
    while game.outcome is None:
        game = game.play(outsider_move(game.view(), chooser, slips))
        positions.append(game)
    return positions


def _reluctance(action: Action) -> tuple[int, ...]:
    if action.kind is Kind.CAPTURE:
        return 0, -action.target.is_face, len(action.cards)
    return len(action.cards), sum(card.value or 15 for card in action.cards), -action.target.value
