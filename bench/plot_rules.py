"""Draw what each rule option changes, from the totals in data/, as docs/images/rules.png."""

import json
from pathlib import Path

from matplotlib.figure import Figure

ROOT = Path(__file__).parent.parent
BAR, INK = "#2b6ca3", "#22272e"


def totals(name):
    surveys = map(json.loads, (ROOT / "data" / "totals" / f"{name}.jsonl").read_text().splitlines())
    return {survey["rules"]: survey for survey in surveys}


if __name__ == "__main__":
    no_peek, foresight = totals("no-peek"), totals("winnable")
    names = [rules.replace("mars,", "mars with ") for rules in no_peek]
    figure = Figure(figsize=(9, 3.8), dpi=150, layout="constrained")
    losses, effort = figure.subplots(1, 2, sharey=True)
    lost, fewest, most = (
        [10_000 * (1 - share(survey)) for survey in no_peek.values()]
        for share in (lambda each: each["won"] / each["games"], lambda each: each["high"], lambda each: each["low"])
    )
    losses.hlines(names, fewest, most, color=BAR)
    losses.plot(lost, names, "o", color=BAR)
    losses.set_title("Games in 10,000 lost without peeking\n(with 95% intervals)", fontsize=10, color=INK)
    bars = effort.barh(
        names, [foresight[rules]["nodes"] / foresight[rules]["games"] for rules in no_peek], 0.6, color=BAR
    )
    effort.bar_label(bars, fmt="%.0f", padding=3, fontsize=9)
    effort.set_title("Mean nodes to find a win with foresight", fontsize=10, color=INK)
    losses.invert_yaxis()
    for axis in (losses, effort):
        axis.spines[["top", "right"]].set_visible(False)
        axis.set_xlim(left=0)
    figure.savefig(ROOT / "docs" / "images" / "rules.png")
