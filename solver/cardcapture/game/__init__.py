"""The rules in plain Python. Nothing here imports numba, and every line that is shown or stored is replayed here."""

from cardcapture.game.actions import faces_lost, joker_value
from cardcapture.game.cards import ENEMIES, JOKERS, PACK, STARTERS, Card, Cards, as_held, in_order, listed
from cardcapture.game.dealer import opening_piles
from cardcapture.game.moves import Action, Discard, Kind, Line, Move, Round, count_actions
from cardcapture.game.play import Game, cards_in_turn, join_lines, play_round, replay, require_win
from cardcapture.game.rules import ALL_RULES, MARS, PRESETS, Rules
from cardcapture.game.setup import checked, game_at, new_game
from cardcapture.game.shuffle import KEYS, MAX_SEED, Shuffle, require_seed, shuffled
from cardcapture.game.view import HAND_SIZE, ROW_SIZE, Outcome, Phase, View

__all__ = [
    "ALL_RULES",
    "ENEMIES",
    "HAND_SIZE",
    "JOKERS",
    "KEYS",
    "MARS",
    "MAX_SEED",
    "PACK",
    "PRESETS",
    "ROW_SIZE",
    "STARTERS",
    "Action",
    "Card",
    "Cards",
    "Discard",
    "Game",
    "Kind",
    "Line",
    "Move",
    "Outcome",
    "Phase",
    "Round",
    "Rules",
    "Shuffle",
    "View",
    "as_held",
    "cards_in_turn",
    "checked",
    "count_actions",
    "faces_lost",
    "game_at",
    "in_order",
    "join_lines",
    "joker_value",
    "listed",
    "new_game",
    "opening_piles",
    "play_round",
    "replay",
    "require_seed",
    "require_win",
    "shuffled",
]
