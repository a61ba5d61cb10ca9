"""The seeds that `generate` tries: those from a start, perhaps up to an end, or those of a list."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from cardcapture.api.blocks import Deals, Item, item_of
from cardcapture.api.inputs import as_series
from cardcapture.errors import InputError
from cardcapture.formats import ListedSeed, parse_range, parse_seed, read_seeds
from cardcapture.game import KEYS, MARS, Rules, Shuffle, new_game, require_seed


class Candidates(NamedTuple):
    """The seeds to try, with their rules and shuffle, which a list may state for itself."""

    items: Iterable[Item]
    rules: Rules
    shuffle: Shuffle
    is_open_ended: bool = False  #: the caller gave no end, so it is an error to run out of seeds


def candidates(start: int, until: object, seeds: object, rules: Rules | None, shuffle: Shuffle | None) -> Candidates:
    """The arguments and the first seed are checked at once, and the rest of a list as it is read."""
    if seeds is not None and (start or until is not None):
        raise InputError("give either a list of seeds, or a first and last seed to try, but not both")
    if seeds is None:
        rules, shuffle = rules or MARS, shuffle or KEYS
        new_game(start, rules, shuffle=shuffle)  # raises now if this shuffle cannot deal the seed
        last = shuffle.max_seed if until is None else require_seed(parse_seed(until), shuffle)
        if last < start:
            raise InputError(f"the last seed to try, {last}, comes before the first, {start}")
        return Candidates([Deals(range(start, last + 1), rules, shuffle)], rules, shuffle, until is None)
    listed = _listed(seeds, rules, shuffle)
    if (first := next(listed, None)) is None:
        return Candidates([], rules or MARS, shuffle or KEYS)
    new_game(first.seed, first.rules, shuffle=first.shuffle)
    return Candidates(map(item_of, chain([first], listed)), first.rules, first.shuffle)


def _listed(seeds: object, rules: Rules | None, shuffle: Shuffle | None) -> Iterator[ListedSeed]:
    if isinstance(seeds, str) and not os.path.exists(seeds):
        seeds = parse_range(seeds) or seeds
    if isinstance(seeds, (str, os.PathLike)):
        return read_seeds(seeds, rules=rules, shuffle=shuffle, same_rules=True)
    seeds = as_series(seeds, "a set of seeds: give such as [4, 8, 15], or the path of a list")
    rules, shuffle = rules or MARS, shuffle or KEYS
    return (ListedSeed(require_seed(parse_seed(seed), shuffle), rules, shuffle, None) for seed in seeds)
