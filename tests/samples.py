"""Sound input of every format, to be mutated."""

import json
import random

from any_input import record_to_text
from cardcapture.formats import (
    CATALOGUE_FORMATS,
    Catalogue,
    GameRecord,
    game_to_json,
    line_to_json,
)
from cardcapture.game import MARS, Shuffle, game_at, new_game
from known import CASES, cases
from strategies import dealt_game, random_line


def sound_inputs():
    game = new_game(5)
    line, later = random_line(game, random.Random(1), 5, recorded=True)
    hidden = record_to_text(GameRecord(game_at(game.view()), line))
    result = {"format": 1, "seed": 5, "rules": "mars", "verdict": "unknown", "played": 2, "line": line_to_json(line)}
    _, listed = random_line(dealt_game(5, MARS, Shuffle("listed")), random.Random(1), 5)
    texts = [
        record_to_text(GameRecord(listed, name='a "b"')),
        'name,seed,shuffle\nMon,1,"mulberry32,ace=low,reseed=0x1"\n',
        hidden,
        hidden.replace("X1", "joker").replace("X2", "X"),
        json.dumps(game_to_json(later)),
        json.dumps([result, 7], indent=1),
        json.dumps(cases("unwinnable")[0]["game"]),
        "rules: guide,joker=played\nseed: 1\nrow: 5C\nhand: 4C X\nenemy:\nlost: rest\n",
        "Seeds\n1..3 # a note\n20,261,225\n",
        *(Catalogue(name).header() + 2 * Catalogue(name).entry(result) for name in CATALOGUE_FORMATS),
    ]
    return [text.encode() for text in texts] + [path.read_bytes() for path in sorted((CASES / "typed").iterdir())]


OTHER_FACES = "JC QC KC AC JD QD KD AD JS QS KS AS"
# Keeping the king wins for certain. Discarding it draws four faces that can do nothing.
BLUNDER = {
    "row": "QH",
    "hand": "KH",
    "draw": OTHER_FACES,
    "discard": "JH AH",
    "enemy": "",
    "lost": "rest",
    "line": [{"discard": ["KH"], "drawn": ["JC", "QC", "KC", "AC"]}],
}
