"""`deal`: a game to look at or to play."""

from cardcapture.api.inputs import GameLike, RulesLike, ShuffleLike, as_record
from cardcapture.game import Game


def deal(game: GameLike, *, rules: RulesLike = None, shuffle: ShuffleLike = None, seed: int | None = None) -> Game:
    """The game that a seed deals, or that a file or dict describes, after any rounds that it has played."""
    return as_record(game, rules=rules, shuffle=shuffle, seed=seed).current()
