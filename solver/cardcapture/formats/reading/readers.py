"""The readers that the rest of the package calls: for games, and for lists of seeds."""

import io
import logging
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple, Unpack

from cardcapture.errors import InputError
from cardcapture.formats.keys import GAME_KEYS
from cardcapture.formats.reading.asides import Aside, refuse_if_it_changes, warn_if_doubtful
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.games import Given, agreed_recipe, played_in, record_of_entry
from cardcapture.formats.reading.layout import MAX_TITLE_LINES, items_in
from cardcapture.formats.reading.seed_list import BareSeed
from cardcapture.formats.reading.source import Lines, Source, decode_lines, error_at, read_lines, source_name
from cardcapture.formats.reading.values import quoted
from cardcapture.formats.record import GameRecord
from cardcapture.game import Rules, Shuffle, require_seed

_TABLE_KEYS = frozenset(GAME_KEYS) - {"seed", "rules", "shuffle", "name", "line"}


class ListedSeed(NamedTuple):
    seed: int
    rules: Rules
    shuffle: Shuffle
    name: str | None


def read_games(source: Source, **given: Unpack[Given]) -> Iterator[GameRecord]:
    """The games in a file, or on standard input if `source` is ``-``, each as soon as it is read."""
    name = source_name(source)
    for item in _games_in(read_lines(source), name, given):
        yield record_of_entry(_as_entry(item, name), given)


def record_from_bytes(data: bytes, **given: Unpack[Given]) -> GameRecord:
    """The one game in a file's bytes."""
    first, *others = islice(_games_in(decode_lines(io.BytesIO(data), ""), "", given), 2)
    if others:
        raise _as_entry(others[0], "").error(None, "a second game starts here: give one")
    return record_of_entry(_as_entry(first, ""), given)


def record_from_dict(keys: Mapping[str, Any], **given: Unpack[Given]) -> GameRecord:
    if not isinstance(keys, Mapping):
        raise InputError(f"{quoted(keys)} is not a game: give an object with a game file's keys")
    return record_of_entry(Entry.of_pairs(keys.items()), given)


def read_seeds(source: Source, *, same_rules: bool = False, **given: Unpack[Given]) -> Iterator[ListedSeed]:
    """The seeds of a list, a spreadsheet or a file of results, each as soon as it is read.

    With `same_rules`, all must have the same rules and shuffle.
    """
    name, first = source_name(source), None
    usual_rules, usual_shuffle = agreed_recipe(Entry({}), given)
    max_seed = usual_shuffle.max_seed
    for item in _games_in(read_lines(source), name, given):
        if isinstance(item, tuple) and item[1] <= max_seed:
            yield ListedSeed(item[1], usual_rules, usual_shuffle, None)
            continue
        entry = _as_entry(item, name)
        rules, shuffle = agreed_recipe(entry, given)
        listed = ListedSeed(_seed_of(entry, given, shuffle), rules, shuffle, entry.read("name"))
        first = first or listed
        for key, own, above in (("rules", rules, first.rules), ("shuffle", shuffle, first.shuffle)):
            if same_rules and own != above:
                here = f"the {key} here {'are' if key == 'rules' else 'is'} {own}"
                raise entry.error(key, f"{here}, but {above} above: make a list for each")
        yield listed


def _games_in(lines: Lines, name: str, given: Given) -> Iterator[Entry | BareSeed]:
    """At least one game, or an error. Each aside is judged against the game below it, or else the file's last."""
    game: Entry | BareSeed | None = None
    asides: list[Aside] = []
    for item in items_in(lines, name):
        if isinstance(item, Aside):
            asides.append(item)
            if len(asides) > MAX_TITLE_LINES:
                raise InputError(f"{item.place}no seed and no game in {MAX_TITLE_LINES:,} lines: is it the right file?")
            continue
        game = item
        if asides:
            _pass_over(asides, _as_entry(game, name), given)
        yield game
    _pass_over(asides, _as_entry(game or Entry({}), name), given)
    if game is None:
        lacks = "no line such as `42`, `seed: 42` or `row: 7H 8H 7C TS`, and no seeds in a column headed `seed`"
        raise error_at(name, None, f"no seed and no cards: it is empty, or has {lacks}")


def _pass_over(asides: list[Aside], entry: Entry, given: Given) -> None:
    seeded = entry if given.get("seed") is None else Entry(entry.values | {"seed": given["seed"]})
    while asides:
        refuse_if_it_changes(asides[0], seeded, *agreed_recipe(entry, given))
        warn_if_doubtful(asides.pop(0))


def _as_entry(item: Entry | BareSeed, name: str) -> Entry:
    return item if isinstance(item, Entry) else Entry({"seed": item[1]}, name, lambda _: item[0])


def _seed_of(entry: Entry, given: Given, shuffle: Shuffle) -> int:
    # `deal --json` spells out every pile. That still counts as a seed, if the seed alone deals the same table.
    if not _TABLE_KEYS.isdisjoint(entry.values) or shuffle.generator == "listed":
        record = record_of_entry(entry, given | {"check_line": False})
        if not replace(record, stacked=()).is_new_game():
            raise entry.error(None, "this is a table, which its seed alone does not deal: give the file as a game")
    if (seed := entry.read("seed")) is None:
        raise entry.error(None, "this game has no seed")
    if entry.values.get("line") and (played_in(entry) != 0 or entry.read("played_discard")):
        message = "%sa list gives only deals, so the rounds played are left out: give the file as a game"
        logging.getLogger("cardcapture").warning(message, entry.place("line"))
    try:
        return require_seed(seed, shuffle)
    except InputError as error:
        raise entry.error("seed", f"seed: {error}") from None
