"""Games, lines, seeds and certificates as text, JSON and CSV. Readers raise only `InputError` for what they read."""

from cardcapture.formats.catalogue import CATALOGUE_FORMATS, catalogue_entry, catalogue_header
from cardcapture.formats.keys import RESULT_FORMAT
from cardcapture.formats.reading import (
    read_games,
    read_seeds,
    record_from_dict,
    record_from_text,
)
from cardcapture.formats.record import Claims, GameRecord, record_of_game
from cardcapture.formats.rounds import line_from_json
from cardcapture.formats.seeds import parse_range, parse_seed, parse_seeds
from cardcapture.formats.writing import game_to_json, keys_to_text, line_to_json, move_to_json, record_to_text

__all__ = [
    "CATALOGUE_FORMATS",
    "RESULT_FORMAT",
    "Claims",
    "GameRecord",
    "catalogue_entry",
    "catalogue_header",
    "game_to_json",
    "keys_to_text",
    "line_from_json",
    "line_to_json",
    "move_to_json",
    "parse_range",
    "parse_seed",
    "parse_seeds",
    "read_games",
    "read_seeds",
    "record_from_dict",
    "record_from_text",
    "record_of_game",
    "record_to_text",
]
