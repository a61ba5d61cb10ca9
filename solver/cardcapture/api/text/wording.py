"""Phrases that several commands use."""

from cardcapture.formats import GameRecord, counted
from cardcapture.formats.writing.printable import printable
from cardcapture.game import Game, counts_of


def game_name(record: GameRecord, *, played: bool = True) -> str:
    """``Seed 42 "Monday", mars rules, turn-over shuffle``, with the rounds played unless `played` is false."""
    game, rounds = record.start, counts_of(record.played_line).rounds
    if not game.is_determined:
        name = "Hidden game"
    elif game.seed is None:
        name = "Stacked deal" if record.is_new_game() else "Table"
    else:
        name = f"Seed {game.seed}" if is_dealt(game) else f"Table with seed {game.seed}"
    parts = [name if record.name is None else f'{name} "{printable(record.name)}"', f"{game.rules} rules"]
    if game.shuffle.keeps_order:
        parts.append(f"{game.shuffle} shuffle")
    if rounds and played:
        parts.append(f"after {counted(rounds, 'round')}")
    return ", ".join(parts)


def is_dealt(game: Game) -> bool:
    """Whether the seed alone says how the game began."""
    return game.seed is not None and GameRecord(game).is_new_game()


def length(rounds: int | None, retreats: int | None, sacrifices: int | None = None) -> str:
    """``41 rounds, 2 retreats, 1 sacrifice``."""
    text = f"{counted(rounds or 0, 'round')}, {counted(retreats or 0, 'retreat')}"
    return f"{text}, {counted(sacrifices, 'sacrifice')}" if sacrifices else text


def percent(chance: float) -> str:
    """To one decimal, but never rounded to a certainty."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"
