"""Card Capture as a Gymnasium environment. It needs `pip install gymnasium`; run this file to play one game at random.

An action is `16 * use + cards`. Bit i of `cards` picks the i-th card of the hand, which is sorted. `use` is 0 to
discard them, or else `1 + 4 * kind + position - 1`, where the kinds are capture, retreat and sacrifice.
`info["action_mask"]` marks the legal actions, and any other forfeits the game. A win earns 1, and all else 0.

An observation gives the place of each of the 54 cards, and then the phase. It holds nothing that a player cannot see.
"""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import cardcapture
from cardcapture import Discard, Kind, Move, View

Observation = NDArray[np.int64]

PACK = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"] + ["X1", "X2"]
HAND_SIZE = ROW_SIZE = 4
PICKS = 1 << HAND_SIZE
ACTIONS = PICKS * (1 + len(Kind) * ROW_SIZE)
OUT_OF_PLAY, UNSEEN_ENEMY, IN_DRAW_PILE, DISCARDED = range(4)
# Each of these is the first of a run of places: by the hand's order, from position 1, and from the first to return.
IN_HAND = DISCARDED + 1
IN_ROW = IN_HAND + HAND_SIZE
BURIED = IN_ROW + ROW_SIZE
PLACES = BURIED + 40


def action_of(move: Move, view: View) -> int:
    cards = sum(1 << view.hand.index(card) for card in move.cards)
    if isinstance(move, Discard):
        return cards
    use = 1 + ROW_SIZE * list(Kind).index(move.kind) + view.row[::-1].index(move.target)
    return PICKS * use + cards


def observation_of(view: View) -> Observation:
    places: dict[str, int] = {}
    for place, pile in ((UNSEEN_ENEMY, view.enemy), (IN_DRAW_PILE, view.draw), (DISCARDED, view.discard)):
        places |= {str(card): place for card in pile}
    for first, pile in ((IN_HAND, view.hand), (IN_ROW, view.row[::-1]), (BURIED, view.buried)):
        places |= {str(card): place for place, card in enumerate(pile, first)}
    return np.array([*(places.get(card, OUT_OF_PLAY) for card in PACK), view.phase == "capture"], np.int64)


class CardCaptureEnv(gymnasium.Env[Observation, np.int64]):
    """`reset(seed=n)` deals the solver's seed n, so results can be set beside those of `cardcapture survey`."""

    def __init__(self, rules: str = "mars") -> None:
        self.rules = rules
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)
        self.observation_space = gymnasium.spaces.MultiDiscrete([PLACES] * len(PACK) + [2])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.game = cardcapture.deal(int(self.np_random.integers(2**53)) if seed is None else seed, rules=self.rules)
        return self._look()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        move = self._moves.get(int(action))
        if move is not None:
            self.game = self.game.play(move)
        observation, info = self._look()
        is_over = move is None or self.game.outcome is not None
        return observation, float(self.game.outcome == "won"), is_over, False, info

    def _look(self) -> tuple[Observation, dict[str, Any]]:
        view = self.game.view()
        self._moves = {action_of(move, view): move for move in view.moves()}
        mask = np.zeros(ACTIONS, np.int8)
        mask[list(self._moves)] = 1
        return observation_of(view), {"action_mask": mask}


if __name__ == "__main__":
    env = CardCaptureEnv()
    observation, info = env.reset(seed=42)
    is_over = False
    while not is_over:
        observation, reward, is_over, _, info = env.step(env.action_space.sample(info["action_mask"]))
    print(env.game)
