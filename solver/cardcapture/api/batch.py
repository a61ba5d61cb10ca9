"""One question put to many games, over several processes."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Generic, TypeVar

from cardcapture.api.limits import share_memory
from cardcapture.api.question import Question
from cardcapture.api.results import Result
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, record_of_game
from cardcapture.game import Rules, new_game
from cardcapture.workers import map_in_order

Shown = TypeVar("Shown")

# A seed stays a number until a worker deals it. A bad game keeps its place, so that it does not stop the others.
Item = tuple[int, Rules] | GameRecord | InputError


@dataclass(frozen=True, slots=True)
class Batch(Generic[Shown]):
    """`show` runs beside the search, so that this process, which must see every answer, does little with each."""

    question: Question
    show: Callable[[Result], Shown]

    def answers(
        self, items: Iterable[Item], *, jobs: int, on_progress: Callable[[Result], None] | None = None
    ) -> Generator[Shown | InputError, None, None]:
        """In order. A lone game has all the cores, and tells `on_progress` of its search."""
        items = iter(items)
        first = list(islice(items, 2))
        if len(first) == 1:
            yield replace(self, question=replace(self.question, threads=jobs))._answer(first[0], on_progress)
        elif first:
            yield from self._spread(first[0], chain(first, items), jobs)

    def _spread(self, first: Item, items: Iterator[Item], jobs: int) -> Iterator[Shown | InputError]:
        limits, jobs = share_memory(self.question.limits, jobs)
        if jobs > 1 and not isinstance(first, InputError):
            self.question.prepare(_record(first))
        return map_in_order(replace(self, question=replace(self.question, limits=limits))._answer, items, jobs=jobs)

    def _answer(self, item: Item, on_progress: Callable[[Result], None] | None = None) -> Shown | InputError:
        if isinstance(item, InputError):
            return item
        try:
            return self.show(self.question.answer(_record(item), on_progress=on_progress))
        except InputError as error:
            return error


def _record(game: tuple[int, Rules] | GameRecord) -> GameRecord:
    return record_of_game(new_game(*game)) if isinstance(game, tuple) else game
