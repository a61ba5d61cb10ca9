"""The deals that `generate`, `survey` and `calendar` try: the seeds from a start, or those of a list."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from cardcapture.api.blocks import Deals, Item
from cardcapture.api.inputs import GameLike, as_record, as_series
from cardcapture.api.results import Result
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, SeedDeal, parse_range, parse_seed, read_deals
from cardcapture.game import KEYS, MARS, Game, Rules, Shuffle, new_game, require_seed

#: A list's path, a range as text, or some seeds and new determined games.
DealsLike = str | os.PathLike[str] | Iterable[GameLike | SeedDeal]


class Candidates(NamedTuple):
    items: Iterable[Item]
    last_seed: int | None = None  #: if the caller gave no end, so that it is an error to run out of seeds


def candidates(start: int, until: object, seeds: object, rules: Rules | None, shuffle: Shuffle | None) -> Candidates:
    """The arguments and the start of a list are checked at once, and the rest of it as it is read."""
    if seeds is not None and (start or until is not None):
        raise InputError("give either a list of seeds, or a first and last seed to try, but not both")
    if seeds is None:
        rules, shuffle = rules or MARS, shuffle or KEYS
        new_game(start, rules, shuffle=shuffle)  # raises now if this shuffle cannot deal the seed
        last = shuffle.max_seed if until is None else require_seed(parse_seed(until), shuffle)
        if last < start:
            raise InputError(f"the last seed to try, {last}, comes before the first, {start}")
        return Candidates([Deals(range(start, last + 1), rules, shuffle)], last if until is None else None)
    listed = listed_deals(seeds, rules, shuffle)
    return Candidates(chain(list(islice(listed, 1)), listed))


def listed_deals(
    deals: object, rules: Rules | None, shuffle: Shuffle | None
) -> Iterator[SeedDeal | GameRecord | InputError]:
    """The deals of a `DealsLike`, which all have the same rules and shuffle. A file gives a bad one as its error."""
    if isinstance(deals, str) and not os.path.exists(deals):
        deals = parse_range(deals) or deals
    if isinstance(deals, (str, os.PathLike)):
        listed = read_deals(deals, rules=rules, shuffle=shuffle, same_rules=True)
        first = list(islice(listed, 2))
        if len(first) == 1 and isinstance(first[0], InputError):  # as when there is no such file
            raise first[0]
        yield from chain(first, listed)
        return
    for deal in as_series(deals, "a set of seeds: give such as [4, 8, 15], or the path of a list"):
        if isinstance(deal, (Game, GameRecord, Mapping, Result)):
            deal = as_record(deal, rules=rules, shuffle=shuffle).deal()
        elif not isinstance(deal, SeedDeal):
            deal = SeedDeal(require_seed(parse_seed(deal), shuffle or KEYS), rules or MARS, shuffle or KEYS)
            if deal.shuffle.generator == "listed":
                deal()  # says that this shuffle deals no seed
        recipe = deal if isinstance(deal, SeedDeal) else deal.start
        rules, shuffle = recipe.rules, recipe.shuffle
        yield deal
