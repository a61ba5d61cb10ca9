"""The examples in docs/formats.md and docs/seeds.md do what the pages say."""

import re
from pathlib import Path

from any_input import from_standard_input
from cardcapture.formats import read_games
from cardcapture.game import new_game

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, languages):
    return re.findall(rf"^```(?:{languages})\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.M | re.S)


def test_the_example_files_are_read():
    examples = blocks("formats.md", "text|json|csv")
    assert [len(from_standard_input(read_games, text.encode())) for text in examples] == [1, 1, 1, 1, 2]


def test_the_typed_stacks_are_those_of_the_seed_above_them():
    (text,) = blocks("seeds.md", "text")
    (typed,), dealt = from_standard_input(read_games, text.encode()), new_game(42)
    assert (typed.start.is_determined, typed.start.enemy_order) == (True, dealt.enemy_order)
