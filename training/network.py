"""Train the no-peek player's network from scratch, by self-play."""

import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from arguments import file_to_write, positive_count
from cardcapture.engine.dealer import MAX_DECISIONS
from cardcapture.engine.packing import new_records
from cardcapture.engine.rules import pack_rules
from cardcapture.engine.table import Array
from cardcapture.game import ALL_RULES, Rules
from cardcapture.hidden.kernels.features import FEATURE_WORDS
from cardcapture.hidden.kernels.network import NETWORK, OUTPUT_UNIT, WEIGHT_UNIT, WIDE, WIDE_UNIT
from cardcapture.hidden.weights import SHIPPED, save_network
from learning import LAYERS, SCRATCH, VARIANCE, WEIGHTS, learn
from selfplay import SCHOOL, play_lessons

#: Training deals no seed below this, so that every lower one is a fair test.
FIRST_SEED = 2**40
_SHIPPED_GAMES = 1_900_000
_CHECKPOINT_EVERY = 25_000
_GAMES_A_BATCH = 500
_PEAK_RATE = 6e-4
#: The rate holds, and then falls to nothing over this last share of the games.
_COOLING_SHARE = 0.6
_CONSOLED_GAMES = 30_000
#: Between the cautious player's and the hurried one's, since the same weights serve both.
_ROUND_COST = 5e-5
#: The lessons that each of these gets, as a course of its own. A last course gives every rule set one.
_FAVOURITES = {"mars": 60, "rulebook": 55, "guide": 100, "mars,jokers=0": 110, "guide,jokers=0": 35}
_COURSES = [*([Rules.parse(text)] * lessons for text, lessons in _FAVOURITES.items()), ALL_RULES]
_LESSONS = np.array([(course, pack_rules(rules)) for course, rule_sets in enumerate(_COURSES) for rules in rule_sets])
_UNITS = {
    "wide": WIDE_UNIT,
    "narrow": WEIGHT_UNIT,
    "narrow_bias": WIDE_UNIT * WEIGHT_UNIT,
    "output": WEIGHT_UNIT,
}


class Trainer:
    """A run's whole state, so that one resumed from a checkpoint goes on just as if it had never stopped."""

    def __init__(self) -> None:
        self.games = 0
        self._layers = new_records(LAYERS, 4)
        self._flat = self._layers.view(np.float32).reshape(4, -1)
        self._school = new_records(SCHOOL)
        random = np.random.default_rng(0)
        for name, spread in (("wide", 0.05), ("narrow", 0.5 / WIDE**0.5), ("output", 0.1)):
            layer = self._layers[WEIGHTS][name]
            layer[:] = random.normal(0, spread, layer.shape)
        self._flat[VARIANCE] = 100  # makes the first steps small

    def train_batch(self, total_games: int) -> None:
        """Play some games, and learn from their tables in random order."""
        seeds = FIRST_SEED + self.games + np.arange(_GAMES_A_BATCH)
        words = np.empty((_GAMES_A_BATCH * MAX_DECISIONS, FEATURE_WORDS), np.int64)
        targets = np.empty((len(words), 2))
        consolation = 0.7 * max(1 - self.games / _CONSOLED_GAMES, 0.0)
        count = play_lessons(self.network(), self._school, _LESSONS, seeds, consolation, words, targets)
        order = np.random.default_rng(self.games).permutation(count)
        rate = _PEAK_RATE * min((1 - self.games / total_games) / _COOLING_SHARE, 1.0)
        learn(self._layers, self._flat, new_records(SCRATCH), words[order], targets[order], rate)
        self.games += _GAMES_A_BATCH

    def network(self) -> Array:
        """The weights so far, rounded to whole numbers."""
        network, weights = new_records(NETWORK), self._layers[WEIGHTS]
        for name, unit in _UNITS.items():
            fits = np.iinfo(network[name].dtype)
            network[name] = np.rint(weights[name] * unit).clip(fits.min, fits.max)
        network["output_bias"] = np.rint(weights["output_bias"][:2].astype(float) * OUTPUT_UNIT)
        network["round_cost"] = _ROUND_COST
        return network

    def save(self, path: Path) -> None:
        draft = path.with_name(path.name + ".part")
        with draft.open("wb") as file:
            np.savez(file, games=self.games, layers=self._flat, school=self._school)
        draft.replace(path)

    def resume(self, path: Path) -> None:
        with np.load(path) as checkpoint:
            self.games = int(checkpoint["games"])
            self._flat[:] = checkpoint["layers"]
            self._school[:] = checkpoint["school"]


def make_weights(games: int, checkpoint: Path | None, output: Path) -> None:
    trainer = Trainer()
    if checkpoint and checkpoint.exists():
        trainer.resume(checkpoint)
    while trainer.games < games:
        trainer.train_batch(games)
        if trainer.games % _CHECKPOINT_EVERY == 0 or trainer.games >= games:
            print(f"{trainer.games:,} of {games:,} games", file=sys.stderr)
            if checkpoint:
                trainer.save(checkpoint)
    save_network(trainer.network(), output)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    parser.add_argument("--games", type=positive_count, default=_SHIPPED_GAMES, help="games to play")
    parser.add_argument("--checkpoint", type=file_to_write, help="save the run here as it goes, and resume from here")
    parser.add_argument("--output", type=file_to_write, default=SHIPPED, help="the file to write")
    options = parser.parse_args(arguments)
    make_weights(options.games, options.checkpoint, options.output)


if __name__ == "__main__":
    main()
