"""The examples in docs/formats.md and docs/seeds.md do what the pages say."""

import json
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from any_input import from_standard_input
from cardcapture.formats import read_games
from cardcapture.game import ALL_RULES, ENEMIES, STARTERS, Discard, Phase, game_at, new_game
from known import cases

DOCS = Path(__file__).parents[2] / "docs"

DRIVER = """
import { readFileSync } from "node:fs";
import { PRESETS, fillHand, key, setUp, shuffle } from "./seeds.mjs";

const { seeds, enemies, starters, openings } = JSON.parse(readFileSync(0, "utf8"));
const deals = seeds.map((seed) => ({
  seed,
  key_of_2C_in_pile_0: "0x" + key(seed, 0, "2C").toString(16).padStart(16, "0"),
  pile_0: shuffle(enemies, seed, 0).join(" "),
  pile_1: shuffle(starters, seed, 1).join(" "),
  starters_as_pile_2: shuffle(starters, seed, 2).join(" "),
  row: Object.fromEntries(Object.keys(PRESETS).map((name) => [name, setUp(seed, PRESETS[name]).row.join(" ")])),
}));
const games = openings.map(([seed, rules]) => {
  const game = setUp(seed, rules);
  const opening = [[...game.row], [...game.enemy], [...game.hand], [...game.draw]];
  for (let times = 0; times < 8; times++) {
    game.discard.push(...game.hand.splice(0));
    fillHand(game);
  }
  return { opening, hand: game.hand, draw: game.draw, reshuffles: game.reshuffles };
});
console.log(JSON.stringify({ deals, games }));
"""
OPENINGS = [(seed, rules) for seed in range(6) for rules in ALL_RULES if rules.joker == "played"]


def blocks(page, languages):
    return re.findall(rf"^```(?:{languages})\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.M | re.S)


def test_the_example_files_are_read():
    examples = blocks("formats.md", "text|json|csv")
    assert [len(from_standard_input(read_games, text.encode())) for text in examples] == [1, 1, 1, 1, 2]


@pytest.fixture(scope="module")
def javascript(tmp_path_factory):
    node = shutil.which("node")
    if node is None:
        pytest.skip("node is not installed, and the JavaScript in docs/seeds.md needs it")
    folder = tmp_path_factory.mktemp("javascript")
    (module,) = blocks("seeds.md", "js")
    (folder / "seeds.mjs").write_text(module, encoding="utf-8")
    (folder / "driver.mjs").write_text(DRIVER, encoding="utf-8")
    openings = [(seed, {"openingRow": r.opening_row, "openingHand": r.opening_hand == "yes"}) for seed, r in OPENINGS]
    seeds = [deal["seed"] for deal in cases("deals")]
    asked = json.dumps({"seeds": seeds, "enemies": ENEMIES, "starters": STARTERS, "openings": openings})
    run = subprocess.run([node, "driver.mjs"], cwd=folder, input=asked, capture_output=True, text=True, timeout=60)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_the_javascript_matches_the_vectors(javascript):
    assert javascript["deals"] == cases("deals")


def test_the_javascript_sets_up_and_reshuffles_as_the_game_does(javascript):
    for (seed, rules), theirs in zip(OPENINGS, javascript["games"], strict=True):
        game = new_game(seed, rules)
        row, enemy, hand, draw = map(tuple, theirs["opening"])
        assert (row, enemy, draw) == (game.view().row, game.enemy_order + game.view().buried, game.draw_order)
        assert set(hand) == set(game.view().hand)
        for _ in range(8):
            game = discard_all_and_draw(game)
        assert set(theirs["hand"]) == set(game.view().hand)
        assert (tuple(theirs["draw"]), theirs["reshuffles"]) == (game.draw_order, game.view().reshuffles)


def discard_all_and_draw(game):
    """One more draw phase with no action before it."""
    view = replace(game.view(), phase=Phase.DISCARD)
    return game_at(view, game.seed, game.enemy_order, game.draw_order).play(Discard(view.hand))
