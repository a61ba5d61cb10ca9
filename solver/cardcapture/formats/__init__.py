"""Games, lines, seeds and certificates as text, JSON and CSV. Readers raise only `InputError` for what they read."""

from cardcapture.formats.keys import RESULT_FORMAT, game_to_json
from cardcapture.formats.reading.cards import parse_cards
from cardcapture.formats.reading.games import Given
from cardcapture.formats.reading.json_file import object_in_line
from cardcapture.formats.reading.readers import (
    Portion,
    RefusedTitleError,
    raising,
    read_deals,
    read_each_game,
    read_games,
    read_portions,
    record_from_dict,
)
from cardcapture.formats.reading.rounds import line_from_json
from cardcapture.formats.reading.seeds import parse_range, parse_seed, parse_seeds
from cardcapture.formats.reading.values import quoted
from cardcapture.formats.record import Claims, GameRecord, SeedDeal
from cardcapture.formats.writing.catalogue import (
    ANSWER_COLUMNS,
    CATALOGUE_FORMATS,
    DEAL_COLUMNS,
    SEED_COLUMNS,
    TABLE_COLUMNS,
    Catalogue,
    text_cell,
)
from cardcapture.formats.writing.games import (
    keys_to_text,
    line_to_json,
    move_to_json,
    round_to_text,
    value_to_text,
)
from cardcapture.formats.writing.narration import (
    RoundStory,
    card_label,
    counted,
    describe_action,
    describe_move,
    narrate,
)
