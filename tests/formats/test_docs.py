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
from commands import cli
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
OPENINGS = [(seed, r) for seed in range(3) for r in ALL_RULES if (r.joker, r.retreat) == ("played", "yes")]
DEVIATIONS = ("none", "reshuffle-at-once", "bury-in-reverse")


def blocks(page, languages):
    return re.findall(rf"^```(?:{languages})\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.M | re.S)


def test_the_example_files_are_read():
    examples = blocks("formats.md", "text|json|csv")
    assert [len(from_standard_input(read_games, text.encode())) for text in examples] == [1, 1, 1, 1, 2]


def test_the_typed_stacks_are_those_of_the_seed_above_them():
    (text,) = blocks("seeds.md", "text")
    (typed,), dealt = from_standard_input(read_games, text.encode()), new_game(42)
    assert (typed.start.is_determined, typed.start.enemy_order) == (True, dealt.enemy_order)


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    """Runs a script beside the module that docs/seeds.md gives, and reads the JSON that it prints."""
    program = shutil.which("node")
    if program is None:
        pytest.skip("node is not installed, and the JavaScript in docs/seeds.md needs it")
    folder = tmp_path_factory.mktemp("javascript")
    (module,) = blocks("seeds.md", "js")
    (folder / "seeds.mjs").write_text(module, encoding="utf-8")
    (folder / "driver.mjs").write_text(DRIVER, encoding="utf-8")
    shutil.copy(Path(__file__).with_name("edition.mjs"), folder)

    def run(*arguments, stdin):
        done = subprocess.run(
            [program, *arguments], cwd=folder, input=stdin, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.mark.parametrize("recipe", ["own", "adopted"])
def test_an_edition_wins_a_year_of_deals_but_only_if_all_else_matches(node, recipe):
    page = (DOCS / "seeds.md").read_text(encoding="utf-8")
    shuffle = re.findall(r"--shuffle (mulberry32,first\S+)", page)[-1] if recipe == "own" else "keys"
    year = cli("generate", "--count", 365, "--start", 20270101, "--format", "json", "--shuffle", shuffle, "-j1")
    assert len(year.objects) == 365
    wins = [node("edition.mjs", recipe, deviation, stdin=year.out) for deviation in DEVIATIONS]
    assert wins[0] == 365 > max(wins[1:])


@pytest.fixture(scope="module")
def javascript(node):
    openings = [
        (seed, {"openingRow": r.opening_row, "openingHand": r.opening_hand == "yes", "jokers": int(r.jokers)})
        for seed, r in OPENINGS
    ]
    seeds = [deal["seed"] for deal in cases("deals")]
    asked = json.dumps({"seeds": seeds, "enemies": ENEMIES, "starters": STARTERS, "openings": openings})
    return node("driver.mjs", stdin=asked)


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
