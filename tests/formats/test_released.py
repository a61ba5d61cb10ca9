"""Every file in `cases/released.jsonl` was read correctly by an earlier release, and must be read alike for ever."""

import pytest

from any_input import from_standard_input, read_seeds
from cardcapture.formats import read_games
from cardcapture.game import listed, replay
from known import cases

_PILES = "hand: 2D 2H 3C 3S\ndiscard: 4D X 8D 3D 3H 4H 5H 2C\nburied: KS\nenemy_count: 34\n"
_TABLE = "None mars keys: 7H 8H 7C TS / 3C 2D 2H 3S / 2C 3D 4D 8D 3H 4H 5H X1 / 4C 2S 4S X2"
_SEEDS = [5, 6, 7]
#: What stands for `{body}` in a case's text, and what it means: some seeds, or a game.
BODIES = {
    "list": ("5\n6\n7\n", _SEEDS),
    "column": ("seed\n5\n6\n7\n", _SEEDS),
    "sheet": ("day,seed\n1,5\n2,6\n3,7\n", _SEEDS),
    "semicolons": ("Seed;Note\r\n5;a\r\n6;\r\n7;b\r\n", _SEEDS),
    "jsonl": ('{"seed": 5}\n{"seed": 6}\n{"seed": 7}\n', _SEEDS),
    "seeded": ("seed: 5\nrules: mars\n", [5]),
    "table": (f"row: 7H 8H 7C 10S\n{_PILES}", [_TABLE]),
    "signs": (f"row: 7♥ 8♥ 7♣ 10♠\n{_PILES}", [_TABLE]),
    "json": (
        '{"row": "7H 8H 7C TS", "hand": "2D 2H 3C 3S", "discard": "4D X 8D 3D 3H 4H 5H 2C", "buried": ["KS"], '
        '"enemy_count": 34}\n',
        [_TABLE],
    ),
}


def summary(record):
    """The game's recipe and piles, then any line by its length, its claims and the draw pile that it ends with."""
    game, view = record.start, record.start.view()
    piles = (view.row, game.hand_order, game.discard_order, game.draw_order or view.draw)
    text = f"{game.seed} {game.rules} {game.shuffle}: {' / '.join(map(listed, piles))}"
    if record.line or record.claims.verdict:
        text += f"; {record.claims.verdict}, played {record.played} of {len(record.line)}"
        text += f", to {listed(replay(game, record.line).view().draw)}"
    return text


def files_of(case):
    for encoding in case.get("encodings", "utf-8").split():
        if "bodies" not in case:
            yield case["text"].encode(encoding), case["read"]
        for body in case.get("bodies", "").split():
            text, meaning = BODIES[body]
            yield case["text"].replace("{body}", text).encode(encoding), meaning


@pytest.mark.parametrize("case", cases("released"), ids=lambda case: ascii(case["text"][:20]))
def test_a_file_that_a_release_read_is_read_alike(case):
    given = case.get("given", {})
    for data, meaning in files_of(case):
        games = from_standard_input(read_games, data, **given)
        if isinstance(meaning[0], int):
            assert [each.seed for each in from_standard_input(read_seeds, data, **given)] == meaning, data
            assert [record.start.seed for record in games] == meaning, data
        else:
            assert list(map(summary, games)) == meaning, data
        if "names" in case:
            assert [record.name for record in games] == case["names"]
