"""A survey, or a table of them, in words."""

import math
import textwrap
from fractions import Fraction

from cardcapture.api.survey import Comparison, LengthCount, Survey
from cardcapture.api.text.style import Style, columns
from cardcapture.api.text.wording import percent
from cardcapture.formats import counted
from cardcapture.formats.writing.printable import printable
from cardcapture.game import KEYS, Shuffle
from cardcapture.result_types.odds import wilson

_BAR_WIDTH = 14
_SEEDS_SHOWN = 20  # so that the totals stay on the screen
_HOW = {
    "foresight": "with every shuffle known",
    "fair": "played without peeking",
    "ten-rules": "played by the ten rules of thumb",
    "casual": "played by a casual player",
    "custom": "played by your bot",
}


def survey_text(survey: Survey, style: Style) -> str:
    foresight = survey.player == "foresight"
    places = _decimal_places(survey.games)
    counts = {"winnable": survey.won, "unwinnable": survey.lost, "unknown": survey.unknown}
    if not foresight:
        counts = {"won": survey.won, "lost": survey.lost}
    width = len(f"{survey.games:,}")
    rows = [[name, f"{count:>{width},}", _share(count, survey.games, places)] for name, count in counts.items()]
    recipe = f"{survey.rules} rules{shuffle_note(survey.shuffle)}"
    lines = [
        style.strong(f"{survey_size(survey)}, {recipe}, {_HOW[survey.player]}"),
        *(f"  {line}" for line in columns(rows)),
        f"95% interval for the share {next(iter(counts))}: {_interval(survey.low, survey.high, places)}",
    ]
    if survey.lengths:
        lines += ["", *_length_table(survey.lengths, survey.games, style), ""]
    unknown = set(survey.unknown_seeds)
    lost = [seed for seed in survey.not_won if seed not in unknown]
    lines += _seed_list("Proved unwinnable" if foresight else "Lost", lost, survey.lost, style)
    if survey.unknown:
        heading = f"Unknown after {counted(survey.node_limit or 0, 'node')}"
        lines += _seed_list(heading, list(survey.unknown_seeds), survey.unknown, style)
    searched = f"{survey.nodes:,} nodes searched. " if foresight else ""
    judged = f"; by the compiled rules: {survey.judged:,}" if survey.judged > survey.replayed else ""
    replayed = f"Wins replayed by the plain rules: {survey.replayed:,} of {survey.won:,}{judged}."
    lines.append(style.faint(searched + replayed))
    return "\n".join(lines)


def comparison_text(comparison: Comparison, style: Style) -> str:
    """Each share has its interval below it, so that four players fit in 80 columns."""
    rows, notes = [[style.strong(name) for name in ("rules", *comparison.players)]], []
    for rules, surveys in comparison.surveys.items():
        rows.append([rules, *(percent(each.won / each.games) for each in surveys.values())])
        intervals = (_interval(each.low, each.high, 1).replace("% to ", "-")[:-1] for each in surveys.values())
        rows.append(["", *map(style.faint, intervals)])
        for each in surveys.values():
            if each.unknown:
                notes.append(f"Under {rules}, the node limit left {counted(each.unknown, 'seed')} unknown.")
    notes += [style.faint(f"{player}: {_HOW[player]}") for player in comparison.players if player in _HOW]
    return "\n".join([comparison_title(comparison), "", *columns(rows), "", *notes]).rstrip()


def comparison_title(comparison: Comparison) -> str:
    seeds, shuffle = comparison.seeds, shuffle_note(comparison.shuffle)
    return f"Games won on {counted(len(seeds), 'seed')} from {seeds.start}{shuffle}, with 95% intervals"


def survey_size(survey: Survey) -> str:
    return counted(survey.games, "deal" if survey.has_deals else "seed")


def shuffle_note(shuffle: Shuffle) -> str:
    return "" if shuffle == KEYS else f", {shuffle} shuffle"


def _length_table(lengths: tuple[LengthCount, ...], games: int, style: Style) -> list[str]:
    totals = [count.proved + count.unproved for count in lengths]
    lines = [style.strong("  rounds  retreats    proved  unproved    share     95% interval")]
    for count, total in zip(lengths, totals, strict=True):
        bar = ("█" if style.signs else "#") * math.ceil(_BAR_WIDTH * total / max(totals))
        numbers = f"{count.rounds:>8}{count.retreats:>10}{count.proved:>10,}{count.unproved:>10,}"
        lines.append(f"{numbers}{_share(total, games, 1):>9}{_interval(*wilson(total, games), 1):>17}  {bar}")
    if any(count.unproved for count in lengths):
        lines.append("An unproved line is the best found within the node limit; a better one may exist.")
    return lines


def _seed_list(heading: str, seeds: list[int | str], count: int, style: Style) -> list[str]:
    if not seeds:
        return []
    seeds = seeds[:_SEEDS_SHOWN]
    names = ("; " if any(isinstance(seed, str) for seed in seeds) else " ").join(map(str, seeds))
    more = f" and {count - len(seeds):,} more (--rows FILE lists them all)" if count > len(seeds) else ""
    return textwrap.wrap(
        f"{heading}: {printable(names)}{more}",
        max(style.width, 40),
        subsequent_indent="  ",
        break_on_hyphens=False,
    )


def _decimal_places(games: int) -> int:
    """Enough decimals that a single game shows, so that no share is rounded to 0% or 100%."""
    return max(1, len(str(games)) - 2)


def _share(count: int, games: int, places: int) -> str:
    return f"{count / games:>{places + 5}.{places}%}"


def _interval(low: float, high: float, places: int) -> str:
    """The low end is rounded down and the high end up, so the interval shown contains the true one."""
    scale = 10 ** (places + 2)
    ends = (math.floor(Fraction(low) * scale), math.ceil(Fraction(high) * scale))
    return " to ".join(f"{end / scale:.{places}%}" for end in ends)
