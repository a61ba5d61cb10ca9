"""The chances of a hidden game, each with what it does and does not prove."""

from cardcapture.api.text.style import Style
from cardcapture.api.text.tableau import paragraph
from cardcapture.api.text.wording import percent
from cardcapture.result_types.odds import Foresight, Odds

_INDENT = " " * 14


def odds_summary(odds: Odds) -> str:
    seen, blind = odds.foresight, odds.no_peek
    exact = "" if odds.exact is None else f", exactly {percent(odds.exact)} with perfect play"
    undecided = f" ({seen.unknown:,} undecided)" if seen.unknown else ""
    foresight = f"{seen.won:,} of {seen.samples:,} won with foresight{undecided}"
    return f"{foresight}, {blind.won:,} of {blind.played:,} without{exact}"


def odds_lines(odds: Odds, style: Style) -> list[str]:
    seen, blind = odds.foresight, odds.no_peek
    method = "Each sampled order is solved with every card known, so this is an upper bound on real play."
    if odds.exact in (0, 1):
        method = "The exact chance holds for every order, so it decides each sample."
    entries = [
        ("Foresight", _foresight_share(seen), method),
        (
            "No-peek",
            _share(blind.won, blind.played, blind.low, blind.high),
            "Our player, seeing only what you see. Perfect play does at least as well.",
        ),
    ]
    if odds.exact is not None:
        entries.append(("Exact", percent(odds.exact), "Perfect play without peeking, computed and not sampled."))
    lines = []
    for label, figure, meaning in entries:
        lines.append(style.strong(label.ljust(len(_INDENT))) + figure)
        lines += map(style.faint, paragraph(meaning, style, _INDENT))
    return lines


def _foresight_share(seen: Foresight) -> str:
    """Undecided samples could fall either way, so with any there is no one share to give."""
    if not seen.unknown:
        return _share(seen.won, seen.samples, seen.low, seen.high)
    counts = f"{seen.won:,} won, {seen.lost:,} lost, {seen.unknown:,} undecided at the limit"
    return f"{counts} (95% interval {percent(seen.low)} to {percent(seen.high)})"


def _share(won: int, games: int, low: float, high: float) -> str:
    if not games:
        return "no game finished within the limit"
    return f"{percent(won / games)}: {won:,} of {games:,} won (95% interval {percent(low)} to {percent(high)})"
