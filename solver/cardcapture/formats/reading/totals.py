"""Telling a spreadsheet's totals from its seeds, in any language."""

import re
from dataclasses import dataclass
from typing import Literal

from cardcapture.game import MAX_SEED

#: A "doubtful" row is taken for a seed, but has one sign of a total.
RowKind = Literal["seed", "doubtful", "total"]

_DIGITS = re.compile(r"\d+")


@dataclass(slots=True)
class RowsAbove:
    """A row is a total if its label breaks with theirs, and its seed is the sum, count or mean of theirs."""

    count: int = 0
    total: int = 0
    subtotal: int = 0
    lowest: int = MAX_SEED
    last: int = 0
    step: int = 0  #: from the seed before the last
    form: str = ""  #: of the last label: what ``Day 9`` and ``Day 10`` share

    @property
    def are_numbered(self) -> bool:
        return "0" in self.form

    def kind_of_next(self, label: str, seed: int) -> RowKind:
        """Unless it is a total, the row becomes one of them."""
        form = _DIGITS.sub("0", label)
        kind = "seed" if form == self.form else self._kind_of_break(form, seed)
        if kind == "total":
            self.subtotal = 0
            return kind
        self.count += 1
        self.total += seed
        self.subtotal += seed
        self.lowest = min(self.lowest, seed)
        self.step, self.last, self.form = seed - self.last, seed, form
        return kind

    def _kind_of_break(self, form: str, seed: int) -> RowKind:
        ends_the_numbering = form and self.are_numbered and "0" not in form
        says_total = form.lower().endswith("total")  # no arithmetic finds one that is out of date
        if says_total and (ends_the_numbering or self.count > 1):
            return "total"
        if self.count < 2:
            return "doubtful" if ends_the_numbering or says_total else "seed"
        is_sum, is_mean = seed in (self.total, self.subtotal), abs(seed - self.total / self.count) < 1
        if ends_the_numbering:
            return "total" if is_sum or is_mean or seed == self.count else "doubtful"
        # Every name breaks with the last, so here chance must be ruled out. The third of 10, 20, 30 need be no sum, and
        # among small or close seeds, some will equal the count or the mean.
        if seed - self.last == self.step:
            return "doubtful" if is_sum and self.step > 1 else "seed"
        is_unlikely = is_sum or seed == self.count <= self.lowest or (is_mean and seed - self.lowest > 100 * self.count)
        return "total" if is_unlikely else "seed"
