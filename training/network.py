"""Train the no-peek player's network from scratch, by self-play."""

import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from arguments import file_to_write, positive_count
from cardcapture.game import ALL_RULES, Rules
from cardcapture.no_peek.kernels.network import NETWORK, OUTPUT_UNIT, PAIRS, PRODUCT_UNIT, WEIGHT_UNIT, WIDE_UNIT
from cardcapture.no_peek.weights import SHIPPED, save_network
from cardcapture.packed_rules.dealer import MAX_DECISIONS
from cardcapture.packed_rules.packing import new_records
from cardcapture.packed_rules.rules import pack_rules
from cardcapture.packed_rules.table import Array
from learning import EXAMPLE, LAYERS, SCRATCH, add_gradient
from optimiser import Optimiser
from selfplay import LESSON, SCHOOL, play_lessons

#: Training deals no seed below this, so that every lower one is a fair test.
FIRST_SEED = 2**40
_SHIPPED_GAMES = 6_000_000
#: A batch has one game for each `_BATCH_GROWTH` played so far, within these limits. A new network gains from many
#: small steps, and a good one from steps with less noise.
_SMALLEST_BATCH, _LARGEST_BATCH, _BATCH_GROWTH = 96, 288, 1500
_STEPS_A_BATCH, _BATCHES_A_CHECKPOINT = 2, 200
#: Each step learns from examples drawn at random from the latest ones. On average each is drawn `_REUSE` times.
_EXAMPLES_KEPT, _REUSE = 600_000, 1.5
#: The rate rises over the first steps, holds, and then falls to nothing over the last share of the games.
_PEAK_RATE, _WARM_UP_STEPS, _COOLING_SHARE = 1.2e-3, 30, 0.55
_WEIGHT_DECAY = 0.04
#: The network that plays is a running mean of the weights, which is less noisy. A step moves it at least this far.
_AVERAGING_RATE = 0.05
#: Over these first games the school's `consolation` fades out, and its `thoroughness` fades in.
_CONSOLED_GAMES, _HASTY_GAMES = 8000, 30_000
#: Between the cautious player's and the hurried one's, since the same weights serve both.
_ROUND_COST = 5e-5

#: The lessons that each of these gets, as a course of its own. A last course gives every rule set one.
_FAVOURITES = {"mars": 35, "rulebook": 30, "guide": 60, "mars,jokers=0": 230, "guide,jokers=0": 230}
_COURSES = [*([Rules.parse(text)] * lessons for text, lessons in _FAVOURITES.items()), ALL_RULES]
#: The last four fields of a `LESSON`. A pack without jokers finds trouble enough by itself.
_WITH_JOKERS, _WITHOUT_JOKERS = (0.35, 0.35, 2e-5, 0.5), (0.15, 0.2, 2e-3, 0.2)
_LESSONS = np.array(
    [
        (course, pack_rules(rules), *(_WITHOUT_JOKERS if rules.jokers == "0" else _WITH_JOKERS))
        for course, rule_sets in enumerate(_COURSES)
        for rules in rule_sets
    ],
    LESSON,
)
#: What 1.0 is in each layer, once it is rounded to whole numbers.
_UNITS = {
    "wide": WIDE_UNIT,
    "narrow": WEIGHT_UNIT,
    "narrow_bias": PRODUCT_UNIT * WEIGHT_UNIT,
    "output": WEIGHT_UNIT,
    "output_bias": OUTPUT_UNIT,
}
_LARGEST_WIDE_WEIGHT = np.iinfo(NETWORK["wide"].base).max / WIDE_UNIT


class Trainer:
    """A run's whole state, so that one resumed from a checkpoint goes on just as if it had never stopped."""

    def __init__(self) -> None:
        self.games = self._examples_met = self._latest_examples = self._steps = 0
        self._weights, self._mean_weights = new_records(LAYERS), new_records(LAYERS)
        self._school, self._examples = new_records(SCHOOL), np.zeros(_EXAMPLES_KEPT, EXAMPLE)
        self._optimisers = {name: Optimiser(*_matrix(self._weights, name).shape) for name in _UNITS}
        random = np.random.default_rng(0)
        for name, mean, spread in (("wide", 0.002, 0.04), ("narrow", 0, PAIRS**-0.5), ("output", 0, 0.05)):
            self._weights[name] = random.normal(mean, spread, self._weights[name].shape)
        self._mean_weights[:] = self._weights

    def train_batch(self, total_games: int) -> None:
        """Play some games on one core, while the other learns from the games before them."""
        rate = _PEAK_RATE * min((1 - self.games / total_games) / _COOLING_SHARE, 1.0)
        games = min(max(self.games // _BATCH_GROWTH, _SMALLEST_BATCH), _LARGEST_BATCH, total_games - self.games)
        with ThreadPoolExecutor(1) as other_core:
            playing = other_core.submit(self._play, self.network(), games)
            if self._latest_examples:
                self._learn(rate)
        fresh = playing.result()
        self._examples[(self._examples_met + np.arange(len(fresh))) % _EXAMPLES_KEPT] = fresh
        self.games += games
        self._examples_met, self._latest_examples = self._examples_met + len(fresh), len(fresh)

    def _play(self, network: Array, games: int) -> Array:
        self._school["consolation"] = 0.7 * max(1 - self.games / _CONSOLED_GAMES, 0.0)
        self._school["thoroughness"] = min(self.games / _HASTY_GAMES, 1.0)
        seeds, examples = FIRST_SEED + self.games + np.arange(games), np.empty(games * MAX_DECISIONS, EXAMPLE)
        return examples[: play_lessons(network, self._school, _LESSONS, seeds, examples)]

    def _learn(self, rate: float) -> None:
        # Early examples go stale fast, so no more than the latest eighth is used.
        window = min(self._examples_met // 8 + self._latest_examples, self._examples_met, _EXAMPLES_KEPT)
        size = int(self._latest_examples * _REUSE / _STEPS_A_BATCH)
        for _ in range(_STEPS_A_BATCH):
            self._steps += 1
            ages = np.random.default_rng(self._steps).integers(window, size=size)
            chosen = self._examples.take((self._examples_met - 1 - ages) % _EXAMPLES_KEPT)
            self._step(chosen, rate * min(self._steps / _WARM_UP_STEPS, 1.0))

    def _step(self, examples: Array, rate: float) -> None:
        gradient = new_records(LAYERS)
        add_gradient(self._weights, gradient, new_records(SCRATCH), examples)
        averaging_rate = max(_AVERAGING_RATE, min(50 / self._steps, 1.0))
        for name, optimiser in self._optimisers.items():
            weights, mean = _matrix(self._weights, name), _matrix(self._mean_weights, name)
            weights -= rate * (optimiser.direction(_matrix(gradient, name)) + _WEIGHT_DECAY * weights)
            if name == "wide":
                weights.clip(-_LARGEST_WIDE_WEIGHT, _LARGEST_WIDE_WEIGHT, out=weights)
            mean += averaging_rate * (weights - mean)

    def network(self) -> Array:
        """The mean weights so far, rounded to whole numbers."""
        network = new_records(NETWORK)
        for name, unit in _UNITS.items():
            network[name] = np.rint(self._mean_weights[name].astype(float) * unit)
        network["round_cost"] = _ROUND_COST
        return network

    def save(self, path: Path) -> None:
        draft = path.with_name(path.name + ".part")
        counts = self.games, self._examples_met, self._latest_examples, self._steps
        with draft.open("wb") as file:
            np.savez(file, allow_pickle=False, counts=counts, **self._arrays())
        draft.replace(path)

    def resume(self, path: Path) -> None:
        with np.load(path) as checkpoint:
            self.games, self._examples_met, self._latest_examples, self._steps = checkpoint["counts"].tolist()
            for name, array in self._arrays().items():
                array[...] = checkpoint[name]

    def _arrays(self) -> dict[str, Array]:
        """All that a checkpoint holds besides the counts, by name."""
        own = {"weights": self._weights, "mean": self._mean_weights, "school": self._school, "examples": self._examples}
        return own | {
            f"{layer}_{name}": array for layer, each in self._optimisers.items() for name, array in each.state.items()
        }


def _matrix(layers: Array, name: str) -> Array:
    """One layer, as a matrix that shares its memory."""
    return np.atleast_2d(layers[0][name])


def make_weights(games: int, checkpoint: Path | None, output: Path) -> None:
    trainer = Trainer()
    if checkpoint and checkpoint.exists():
        trainer.resume(checkpoint)
    while trainer.games < games:
        for _ in range(_BATCHES_A_CHECKPOINT):
            if trainer.games < games:
                trainer.train_batch(games)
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
