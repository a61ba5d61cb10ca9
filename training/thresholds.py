"""Find the panel's scores that split each rule set's deals into grades, and into a calendar's levels."""

import json
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from collections.abc import Callable, Sequence
from pathlib import Path

from arguments import file_to_write, positive_count
from cardcapture.game import ALL_RULES, Rules, Shuffle
from cardcapture.no_peek.difficulty import GENERATORS, LEVEL_BANDS, THRESHOLDS, grade_seeds

#: No lower seed is dealt here, so every lower one is a fair test.
_FIRST_SEED = 2**40
#: The percentiles at which levels 1 to 7 begin and end. They are spaced so that wins fall in about equal steps.
LEVEL_PERCENTILES = ((0, 2), (6, 10), (21, 25), (45, 49), (70, 74), (88, 92), (98, 100))
#: Above this score the panel nearly always loses with all 40 enemies left, as it does in many deals without jokers.
#: The no-peek player seldom wins those either, so a level made of them could not be filled.
_HOPELESS = 0.998

#: For each rule set and generator, the scores of a sample of deals, rising.
Samples = dict[Rules, dict[str, list[float]]]


def sorted_scores(rules: Rules, generator: str, seeds: int) -> list[float]:
    grades = grade_seeds(range(_FIRST_SEED, _FIRST_SEED + seeds), rules, Shuffle(generator))
    return sorted(each.score for each in grades if each)


def thirds(scores: list[float]) -> list[float]:
    """The highest score of an easy deal, and of a medium one."""
    return [scores[len(scores) // 3], scores[2 * len(scores) // 3]]


def level_bands(scores: list[float]) -> list[list[float]]:
    """The lowest and highest score of each level. The outer two also take deals beyond those of the sample."""
    scale = [0.0, *(score for score in scores if score <= _HOPELESS), _HOPELESS]
    return [[scale[(len(scale) - 1) * percentile // 100] for percentile in band] for band in LEVEL_PERCENTILES]


def write_table(path: Path, samples: Samples, summary: Callable[[list[float]], object]) -> None:
    """JSON with a line for each rule set."""
    lines = [
        f'  "{rules}": {json.dumps({generator: summary(scores) for generator, scores in sample.items()})}'
        for rules, sample in samples.items()
    ]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    parser.add_argument("--seeds", type=positive_count, default=900, help="seeds for each rule set")
    where = f"the file for the grades; {LEVEL_BANDS.name} is written beside it"
    parser.add_argument("--output", type=file_to_write, default=THRESHOLDS, help=where)
    options = parser.parse_args(arguments)
    samples = {
        rules: {generator: sorted_scores(rules, generator, options.seeds) for generator in GENERATORS}
        for rules in ALL_RULES
    }
    write_table(options.output, samples, thirds)
    write_table(options.output.with_name(LEVEL_BANDS.name), samples, level_bands)


if __name__ == "__main__":
    main()
