"""What `generate` shows in place of certificates: a row for each seed, or the seeds alone."""

from dataclasses import dataclass, field

from cardcapture.api.results import Result
from cardcapture.api.text.style import Style
from cardcapture.cli.console import output_style
from cardcapture.formats.writing.printable import printable

_SEED_WIDTH = 6


@dataclass(slots=True)
class SeedRows:
    """A table whose counts are those of each seed's certificate. Its widths follow from its first row."""

    style: Style = field(default_factory=output_style)
    _widths: dict[str, int] = field(default_factory=dict)

    def text(self, result: Result) -> str:
        counts = {"Rounds": result.rounds, "Retreats": result.retreats, "Sacrifices": result.sacrifices}
        cells = {"Seed": "" if result.record.stacked else str(result.seed)}
        cells |= {title: str(count) for title, count in counts.items()}
        if result.difficulty:
            cells["Difficulty"] = f"{result.difficulty.grade} {result.difficulty.score:.2f}".rjust(len("medium 0.00"))
        name = printable(result.record.label if result.record.stacked else result.name or "")
        heading = ""
        if not self._widths:
            self._widths = {title: max(len(title), len(cell), _SEED_WIDTH) for title, cell in cells.items()}
            heading = self.style.strong(self._row({title: title for title in cells}, name and "Name")) + "\n"
        return f"{heading}{self._row(cells, name)}\n"

    def _row(self, cells: dict[str, str], name: str) -> str:
        aligned = [cells[title].rjust(width) for title, width in self._widths.items()]
        return "  ".join([*aligned, name]).rstrip()


class BareSeeds:
    """One seed a line. A deal that no seed makes alone is known by its name, or else by its place."""

    def text(self, result: Result) -> str:
        return printable(result.source.label) + "\n"
