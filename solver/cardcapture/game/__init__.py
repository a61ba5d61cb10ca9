"""The rules in plain Python. Nothing here imports numba, and every line that is shown or stored is replayed here."""

from cardcapture.game.actions import faces_lost, joker_value
from cardcapture.game.cards import ENEMIES, JOKERS, PACK, STARTERS, Card, Cards, as_held, in_order, listed, numbers_of
from cardcapture.game.dealer import opening_piles
from cardcapture.game.moves import Action, Discard, Kind, Line, Move, Round, counts_of
from cardcapture.game.play import Game, cards_in_turn, join_lines, play_round, replay, require_win
from cardcapture.game.rules import ALL_RULES, MARS, PRESETS, Rules
from cardcapture.game.setup import Stream, checked, game_at, new_game
from cardcapture.game.shuffle import KEYS, MAX_SEED, Shuffle, require_seed, shuffled
from cardcapture.game.view import HAND_SIZE, ROW_SIZE, Outcome, Phase, View
