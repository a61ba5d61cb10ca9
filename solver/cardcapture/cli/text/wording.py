"""Phrases that several commands use."""

from functools import lru_cache

from cardcapture.formats import GameRecord, counted
from cardcapture.game import Game, new_game


def game_name(record: GameRecord, *, played: bool = True) -> str:
    """``Seed 42, mars rules``, with the rounds played unless `played` is false."""
    game, rounds = record.start, sum(1 for round_ in record.played_line if round_.action)
    if is_dealt(game):
        name = f"Seed {game.seed}"
    else:
        name = "Hidden game" if game.seed is None else f"Table with seed {game.seed}"
    return f"{name}, {game.rules} rules" + (f", after {counted(rounds, 'round')}" if rounds and played else "")


@lru_cache(maxsize=1)  # each answer asks twice, and it costs a shuffle
def is_dealt(game: Game) -> bool:
    """Whether the seed alone says how the game began."""
    return game.seed is not None and game == new_game(game.seed, game.rules)


def length(rounds: int | None, retreats: int | None, sacrifices: int | None = None) -> str:
    """``41 rounds, 2 retreats, 1 sacrifice``."""
    text = f"{counted(rounds or 0, 'round')}, {counted(retreats or 0, 'retreat')}"
    return f"{text}, {counted(sacrifices, 'sacrifice')}" if sacrifices else text


def percent(chance: float) -> str:
    """To one decimal, but never rounded to a certainty."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"
