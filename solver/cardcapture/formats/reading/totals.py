"""Telling a spreadsheet's totals from its seeds, in any language."""

import re
from dataclasses import dataclass

from cardcapture.game import MAX_SEED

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
    has_new_form: bool = False

    def are_summed_up_by(self, label: str, seed: int) -> bool:
        """If they are not, the row becomes one of them."""
        form = _DIGITS.sub("0", label)
        if self.count > 1 and form != self.form and self._is_a_figure(seed, form):
            self.subtotal = 0
            return True
        self.count += 1
        self.total += seed
        self.subtotal += seed
        self.lowest = min(self.lowest, seed)
        self.has_new_form = form != self.form
        self.step, self.last, self.form = seed - self.last, seed, form
        return False

    @property
    def last_may_be_their_sum(self) -> bool:
        """Of 10, 20 and 30, the third is taken for a seed, but no arithmetic can tell. 1, 2 and 3 raise no doubt."""
        return self.count > 2 and 2 * self.last == self.total and self.step > 1 and self.has_new_form

    def _is_a_figure(self, seed: int, form: str) -> bool:
        is_sum, is_mean = seed in (self.total, self.subtotal), abs(seed - self.total / self.count) < 1
        if form and "0" in self.form and "0" not in form:  # words where the rows were numbered
            return is_sum or is_mean or seed == self.count
        # Every name breaks with the last, so here chance must be ruled out. The third of 10, 20, 30 is no sum, and
        # among small or close seeds, some will equal the count or the mean.
        is_unlikely = is_sum or seed == self.count <= self.lowest or (is_mean and seed - self.lowest > 100 * self.count)
        return is_unlikely and seed - self.last != self.step
