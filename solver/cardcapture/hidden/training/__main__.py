"""``python -m cardcapture.hidden.training``: makes the two data files that ship in `cardcapture.hidden`."""

import json
import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path

from cardcapture.game import ALL_RULES
from cardcapture.hidden.difficulty import THRESHOLDS, panel_losses
from cardcapture.hidden.training.trainer import FIRST_SEED, Trainer
from cardcapture.hidden.weights import SHIPPED, save_network

_SHIPPED_GAMES, _SHIPPED_SEEDS = 2_500_000, 900
_CHECKPOINT_EVERY = 25_000


def make_weights(games: int, checkpoint: Path | None, output: Path) -> None:
    """Train the network from scratch by self-play."""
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


def make_thresholds(seeds: int, output: Path) -> None:
    """Find the panel's losses that split the deals of each rule set in thirds."""
    lines = []
    for rules in ALL_RULES:
        losses = sorted(panel_losses(FIRST_SEED + index, rules) for index in range(seeds))
        lines.append(f'  "{rules}": {json.dumps([losses[seeds // 3], losses[2 * seeds // 3]])}')
    output.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m cardcapture.hidden.training")
    commands = parser.add_subparsers(required=True, metavar="weights|thresholds")

    def add_command(name: str, make: object, shipped: Path) -> ArgumentParser:
        command = commands.add_parser(name, help=make.__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
        command.add_argument("--output", type=_new_file, default=shipped, help="the file to write")
        command.set_defaults(make=make)
        return command

    weights = add_command("weights", make_weights, SHIPPED)
    weights.add_argument("--games", type=_count, default=_SHIPPED_GAMES, help="games to play")
    weights.add_argument("--checkpoint", type=_new_file, help="save the run here as it goes, and resume from here")
    thresholds = add_command("thresholds", make_thresholds, THRESHOLDS)
    thresholds.add_argument("--seeds", type=_count, default=_SHIPPED_SEEDS, help="seeds for each rule set")
    options = vars(parser.parse_args(arguments))
    options.pop("make")(**options)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def _new_file(text: str) -> Path:
    """Checked before the work, which is long, and not after it."""
    if Path(text).is_dir() or not Path(text).parent.is_dir():
        raise ArgumentTypeError(f"cannot write {text!r}: name a file in a folder that exists")
    return Path(text)


if __name__ == "__main__":
    main()
