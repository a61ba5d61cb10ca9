"""The GAME arguments of `check` and `solve`: seeds, ranges, files, and a list of seeds."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

import click

from cardcapture.api.batch import Item
from cardcapture.api.inputs import as_records
from cardcapture.errors import InputError
from cardcapture.formats import parse_range, read_seeds
from cardcapture.game import MARS, Rules


@dataclass(frozen=True, slots=True)
class Games:
    arguments: tuple[str, ...]
    seed_list: str | None
    rules: Rules | None
    seed: int | None

    def __post_init__(self) -> None:
        if not self.arguments and self.seed_list is None:
            raise click.UsageError("Give a seed, a range, a game file or --from FILE.", click.get_current_context())
        if [*self.arguments, self.seed_list].count("-") > 1:
            raise InputError("standard input can be read only once, and - is given twice")

    def __iter__(self) -> Iterator[Item]:
        """Lazily. A bad argument gives its error, and the others go on."""
        for argument in self.arguments:
            yield from _until_error(self._given(argument))
        if self.seed_list is not None:
            yield from _until_error(self._listed(self.seed_list))

    def total(self) -> int | None:
        """How many there are, where that is known without reading a file."""
        try:
            sizes = [1 if argument.isdigit() else len(_range(argument) or ()) for argument in self.arguments]
        except InputError:
            return None
        return sum(sizes) if all(sizes) and self.seed_list is None else None

    def _given(self, argument: str) -> Iterator[Item]:
        if seeds := _range(argument):
            self._refuse_seed()
            yield from zip(seeds, repeat(self.rules or MARS))
        else:
            yield from as_records(argument, rules=self.rules, seed=self.seed)

    def _listed(self, source: str) -> Iterator[Item]:
        self._refuse_seed()
        yield from read_seeds(source, rules=self.rules)

    def _refuse_seed(self) -> None:
        if self.seed is not None:
            raise InputError("--seed is for a game file, and cannot go with a range or a list of seeds")


def _range(argument: str) -> range | None:
    try:
        return parse_range(argument)
    except InputError:
        if os.path.isfile(argument):  # such as one named after a date
            return None
        raise


def _until_error(items: Iterator[Item]) -> Iterator[Item]:
    try:
        yield from items
    except InputError as error:
        yield error
