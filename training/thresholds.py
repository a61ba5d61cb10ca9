"""Find the panel's scores that split each rule set's deals into thirds: easy, medium and hard."""

import json
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from collections.abc import Sequence

from arguments import file_to_write, positive_count
from cardcapture.game import ALL_RULES, Rules, Shuffle, new_game
from cardcapture.hidden.difficulty import GENERATORS, THRESHOLDS, panel_score

#: No lower seed is dealt here, so every lower one is a fair test.
_FIRST_SEED = 2**40


def thirds(rules: Rules, generator: str, seeds: int) -> list[float]:
    """The highest score of an easy deal, and of a medium one."""
    games = (new_game(_FIRST_SEED + index, rules, shuffle=Shuffle(generator)) for index in range(seeds))
    scores = sorted(map(panel_score, games))
    return [scores[seeds // 3], scores[2 * seeds // 3]]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    parser.add_argument("--seeds", type=positive_count, default=900, help="seeds for each rule set")
    parser.add_argument("--output", type=file_to_write, default=THRESHOLDS, help="the file to write")
    options = parser.parse_args(arguments)
    lines = []
    for rules in ALL_RULES:
        thresholds = {generator: thirds(rules, generator, options.seeds) for generator in GENERATORS}
        lines.append(f'  "{rules}": {json.dumps(thresholds)}')
    options.output.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
