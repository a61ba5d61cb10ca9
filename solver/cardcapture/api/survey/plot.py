"""Charts: a survey's optimal lengths, and a comparison's win rates."""

from __future__ import annotations

import io
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

from cardcapture.api.survey.comparison import Comparison
from cardcapture.api.survey.run import require_extra
from cardcapture.api.survey.totals import LengthCount, Survey
from cardcapture.api.text.survey import comparison_title, shuffle_note, survey_size
from cardcapture.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

KINDS = ("png", "svg", "pdf")

_PROVED, _UNPROVED, _INK, _FAINT, _GRID = "#2b6ca3", "#f0a93c", "#22272e", "#667080", "#e4e7ec"
#: Each player's dot differs in shape as well as in colour.
_DOTS = (("o", _PROVED), ("D", "#2e8b57"), ("s", _UNPROVED), ("^", "#c0443b"), ("v", "#7d5ba6"), ("P", _FAINT))
_NARROWEST_PANEL = 2  # in bars, so that its title fits


def plot_kind(path: Path) -> str:
    """Raises `InputError` unless a chart can be drawn for this file name."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in KINDS:
        raise InputError(f"{path}: a plot's name must end in {', '.join(f'.{kind}' for kind in KINDS)}")
    require_extra("matplotlib", "plot", "a plot")
    return kind


def draw_lengths(survey: Survey, kind: str) -> bytes:
    """A panel for each number of rounds, and in it a bar for each number of retreats. Better lines are to the left."""
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine
    from matplotlib.ticker import PercentFormatter

    panels = _panels(survey.lengths or ())
    widths = [max(len(panel), _NARROWEST_PANEL) for panel in panels] or [1]
    size = (max(8.0, 1 + 0.46 * sum(widths)), 4.8)
    figure = Figure(figsize=size, dpi=150, layout=ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.12))
    axes = figure.subplots(1, len(widths), sharey=True, squeeze=False, width_ratios=widths)[0]
    for axis in axes:
        axis.spines[["top", "right", "left"]].set_visible(False)
        axis.spines["bottom"].set_color(_FAINT)
        axis.tick_params(length=0, colors=_INK, pad=5)
        axis.grid(axis="y", color=_GRID)
        axis.set_axisbelow(True)
    for axis, panel in zip(axes, panels, strict=False):
        _draw_panel(axis, panel, survey.games)
    tallest = max((count.proved + count.unproved for panel in panels for count in panel), default=survey.games)
    axes[0].set_ylim(0, 1.1 * tallest / survey.games)
    axes[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes[0].locator_params(axis="y", nbins=6, steps=[1, 2, 5, 10])
    axes[0].set_ylabel("Share of seeds", color=_FAINT)

    _add_title_and_legend(figure, survey)
    return _image(figure, kind)


def draw_win_rates(comparison: Comparison, kind: str) -> bytes:
    """A row for each rule set, with a dot and an interval for each player."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    rows, players = list(comparison.surveys.values()), comparison.players
    figure = Figure(figsize=(9, 1.6 + 0.42 * len(rows)), dpi=150, layout="constrained")
    axis = figure.subplots()
    for number, (player, (marker, colour)) in enumerate(zip(players, cycle(_DOTS), strict=False)):
        # Each player has a height of its own in the row, so that equal shares do not hide each other.
        heights = [place + 0.6 * ((number + 0.5) / len(players) - 0.5) for place in range(len(rows))]
        surveys = [row[player] for row in rows]
        axis.hlines(heights, [each.low for each in surveys], [each.high for each in surveys], color=colour)
        axis.plot([each.won / each.games for each in surveys], heights, marker, color=colour, ms=5, label=player)
    for place in range(0, len(rows), 2):
        axis.axhspan(place - 0.5, place + 0.5, color=_GRID, alpha=0.4, linewidth=0, zorder=0)
    axis.set_yticks(range(len(rows)), list(comparison.surveys))
    axis.set(xlim=(-0.02, 1.02), ylim=(len(rows) - 0.5, -0.5), axisbelow=True)
    axis.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axis.spines[:].set_visible(False)
    axis.tick_params(length=0, colors=_INK, pad=5)
    axis.grid(axis="x", color=_GRID)
    _add_title(figure, comparison_title(comparison))
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return _image(figure, kind)


def _add_title(figure: Figure, title: str) -> None:
    figure.suptitle(title, x=0.02, ha="left", color=_INK, fontsize=13, fontweight="bold", wrap=True)


def _image(figure: Figure, kind: str) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=kind, facecolor="white")
    return image.getvalue()


def _add_title_and_legend(figure: Figure, survey: Survey) -> None:
    from matplotlib.patches import Patch

    not_won = f" ({survey.games - survey.won:,} not won)" if survey.won < survey.games else ""
    title = f"Best lines of {survey_size(survey)}{not_won}, {survey.rules} rules{shuffle_note(survey.shuffle)}"
    _add_title(figure, title)
    figure.supxlabel("Retreats", color=_FAINT, fontsize=10)
    unproved = sum(count.unproved for count in survey.lengths or ())
    keys = [
        Patch(color=_PROVED, label=f"proved optimal ({survey.won - unproved:,})"),
        Patch(facecolor=_UNPROVED, edgecolor="white", hatch="////", label=f"best found ({unproved:,})"),
    ]
    figure.legend(handles=keys, loc="lower right", ncols=2, frameon=False, fontsize=9, borderaxespad=0.6)


def _panels(lengths: tuple[LengthCount, ...]) -> list[list[LengthCount]]:
    return [
        [count for count in lengths if count.rounds == rounds] for rounds in sorted({count.rounds for count in lengths})
    ]


def _draw_panel(axis: Axes, counts: list[LengthCount], games: int) -> None:
    places = range(len(counts))
    proved = [count.proved / games for count in counts]
    unproved = [count.unproved / games for count in counts]
    totals = [count.proved + count.unproved for count in counts]
    axis.bar(places, proved, 0.78, color=_PROVED)
    tops = axis.bar(places, unproved, 0.78, proved, facecolor=_UNPROVED, edgecolor="white", hatch="////", linewidth=0)
    axis.bar_label(tops, [f"{total:,}" for total in totals], padding=2, fontsize=8.5, color=_INK)
    axis.set_xticks(places, [str(count.retreats) for count in counts])
    margin = 0.6 + max(0, _NARROWEST_PANEL - len(counts)) / 2
    axis.set_xlim(-margin, len(counts) - 1 + margin)
    axis.set_title(f"{counts[0].rounds} rounds\n{sum(totals) / games:.1%}", fontsize=10, color=_INK)
