"""``python -m cardcapture.hidden.training``: makes the two data files that ship in `cardcapture.hidden`."""

import json
from pathlib import Path

import click

from cardcapture.game import ALL_RULES
from cardcapture.hidden.difficulty import THRESHOLDS, panel_losses
from cardcapture.hidden.training.trainer import FIRST_SEED, Trainer
from cardcapture.hidden.weights import SHIPPED, save_network

_SHIPPED_GAMES = 1_100_000
_CHECKPOINT_EVERY = 50_000
_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.group()
def main() -> None:
    """Make the no-peek player's weights, or the difficulty thresholds."""


@main.command()
@click.option("--games", type=click.IntRange(min=1), default=_SHIPPED_GAMES, show_default=True, help="Games to play.")
@click.option("--checkpoint", type=_FILE, help="Save the run here as it goes, and resume from here.")
@click.option("--output", type=_FILE, default=SHIPPED, help="[default: replace the package's own weights]")
def weights(games: int, checkpoint: Path | None, output: Path) -> None:
    """Train the network from scratch by self-play."""
    trainer = Trainer()
    if checkpoint and checkpoint.exists():
        trainer.resume(checkpoint)
    while trainer.games < games:
        trainer.train_batch(games)
        if trainer.games % _CHECKPOINT_EVERY == 0 or trainer.games >= games:
            click.echo(f"{trainer.games:,} of {games:,} games", err=True)
            if checkpoint:
                trainer.save(checkpoint)
    save_network(trainer.network(), output)


@main.command()
@click.option("--seeds", type=click.IntRange(min=3), default=900, show_default=True, help="Seeds for each rule set.")
@click.option("--output", type=_FILE, default=THRESHOLDS, help="[default: replace the package's own thresholds]")
def thresholds(seeds: int, output: Path) -> None:
    """Find the panel's losses that split the deals of each rule set in thirds."""
    lines = []
    for rules in ALL_RULES:
        losses = sorted(panel_losses(FIRST_SEED + index, rules) for index in range(seeds))
        lines.append(f'  "{rules}": {json.dumps([losses[seeds // 3], losses[2 * seeds // 3]])}')
    output.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
