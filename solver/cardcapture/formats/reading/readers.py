"""The readers that the rest of the package calls: for games, and for lists of deals."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar, Unpack

from cardcapture.errors import InputError
from cardcapture.formats.keys import GAME_KEYS
from cardcapture.formats.reading.asides import Aside, refuse_if_it_changes, warn_if_doubtful
from cardcapture.formats.reading.entry import Entry, on_line
from cardcapture.formats.reading.games import Given, agreed_recipe, played_in, record_of_entry
from cardcapture.formats.reading.items import BareSeed, Item, Unparsed
from cardcapture.formats.reading.layout import MAX_TITLE_LINES, items_in
from cardcapture.formats.reading.source import Source, error_at, read_lines, source_name
from cardcapture.formats.reading.values import quoted
from cardcapture.formats.record import GameRecord, SeedDeal
from cardcapture.game import require_seed

_SEED_KEYS = frozenset(("seed", "rules", "shuffle", "name"))
_TABLE_KEYS = frozenset(GAME_KEYS) - _SEED_KEYS - {"line"}

Read = TypeVar("Read")
#: Some of a file's games, which are read when this is called. It can be pickled.
Portion = Callable[[], Iterator[GameRecord | InputError]]


class RefusedTitleError(InputError):
    """It ends the file, so whoever reads by portions must take none after it."""


def read_each_game(source: Source, **given: Unpack[Given]) -> Iterator[GameRecord | InputError]:
    """The games in a file, or on standard input if `source` is ``-``, each as soon as it is read.

    A bad game is given as its error, and the reading goes on.
    """
    return _records(_items(source), source_name(source), given)


def read_games(source: Source, **given: Unpack[Given]) -> Iterator[GameRecord]:
    """As `read_each_game`, but a bad game raises."""
    return raising(read_each_game(source, **given))


def read_portions(source: Source, size: int, **given: Unpack[Given]) -> Iterator[Portion]:
    """As `read_each_game`, about `size` games at a time, with most of the work left to whoever takes the portion."""
    name, items = source_name(source), list[Item | Unparsed]()
    for item in _items(source):
        if len(items) >= size and not isinstance(item, Aside) and not isinstance(items[-1], Aside):
            yield partial(_records, items, name, given)
            items = []
        items.append(item)
    yield partial(_records, items, name, given)


def read_deals(
    source: Source, *, same_rules: bool = False, keeps_play: bool = False, **given: Unpack[Given]
) -> Iterator[SeedDeal | GameRecord | InputError]:
    """As `read_each_game`, for seeds and other new determined games. What its seed alone deals is left undealt.

    With `same_rules`, all must have the same rules and shuffle. With `keeps_play`, any game is taken, with its line.
    """
    name, usual = source_name(source), agreed_recipe(Entry({}), given)
    has_seed = given.get("seed") is not None
    max_seed = -1 if has_seed or usual[1].generator == "listed" else usual[1].max_seed
    first: dict[str, object] = {}

    def deal_of(item: Entry | BareSeed) -> SeedDeal | GameRecord:
        if isinstance(item, tuple) and item[1] <= max_seed:
            return SeedDeal(item[1], *usual)
        entry = _as_entry(item, name)
        if keeps_play and (has_seed or "seed" not in entry.values or not _SEED_KEYS.issuperset(entry.values)):
            record = record_of_entry(entry, given)
            return record.deal() if record.is_new_game() and not (record.stacked or record.played_line) else record
        deal = _deal_of(entry, given)
        for key in ("rules", "shuffle") if same_rules else ():
            own = getattr(deal if isinstance(deal, SeedDeal) else deal.start, key)
            if own != first.setdefault(key, own):
                here = f"the {key} here {'are' if key == 'rules' else 'is'} {own}"
                raise entry.error(key, f"{here}, but {first[key]} above: make a list for each")
        if entry.values.get("line") and (played_in(entry) != 0 or entry.read("played_discard")):
            record_of_entry(entry, given)  # a game whose rounds are illegal is a bad game, in a list too
            message = "%sa list gives only deals, so the rounds played are left out: give the file as a game"
            logging.getLogger("cardcapture").warning(message, entry.place("line"))
        return deal

    return _each(deal_of, _items(source), name, given)


def record_from_dict(keys: Mapping[str, Any], **given: Unpack[Given]) -> GameRecord:
    if not isinstance(keys, Mapping):
        raise InputError(f"{quoted(keys)} is not a game: give an object with a game file's keys")
    return record_of_entry(Entry.of_pairs(keys.items()), given)


def raising(games: Iterable[Read | InputError]) -> Iterator[Read]:
    """The games up to the first bad one, whose error is raised."""
    for game in games:
        if isinstance(game, InputError):
            raise game
        yield game


def _items(source: Source) -> Iterator[Item | Unparsed]:
    try:
        yield from items_in(read_lines(source), source_name(source))
    except InputError as error:
        yield error


def _records(items: Iterable[Item | Unparsed], name: str, given: Given) -> Iterator[GameRecord | InputError]:
    return _each(lambda item: record_of_entry(_as_entry(item, name), given), items, name, given)


def _each(
    read: Callable[[Entry | BareSeed], Read], items: Iterable[Item | Unparsed], name: str, given: Given
) -> Iterator[Read | InputError]:
    parsed = (item for each in items for item in (each() if callable(each) else (each,)))
    try:
        for game in _below_titles(parsed, name, given):
            try:
                if isinstance(game, Entry) and game.asides:
                    _pass_over(game.asides, game, given)
                yield game if isinstance(game, InputError) else read(game)
            except InputError as error:
                yield error
    except InputError as error:
        yield error


def _below_titles(items: Iterable[Item], name: str, given: Given) -> Iterator[Entry | BareSeed | InputError]:
    """At least one game or error. A title speaks of all the games below it, so one that is refused ends the file."""
    game: Entry | BareSeed | InputError | None = None
    titles: list[Aside] = []
    for item in items:
        if isinstance(item, Aside):
            titles.append(item)
            if len(titles) > MAX_TITLE_LINES:
                raise InputError(f"{item.place}no seed and no game in {MAX_TITLE_LINES:,} lines: is it the right file?")
            continue
        game = item
        if titles and not isinstance(game, InputError):
            try:
                _pass_over(titles, _as_entry(game, name), given)
            except InputError as error:
                raise RefusedTitleError(f"{error}. Nothing below it is read") from None
        yield game
    if not isinstance(game, InputError):
        _pass_over(titles, _as_entry(game or Entry({}), name), given)
    if game is None:
        lacks = "no line such as `42`, `seed: 42` or `row: 7H 8H 7C TS`, and no seeds in a column headed `seed`"
        raise error_at(name, None, f"no seed and no cards: it is empty, or has {lacks}")


def _pass_over(asides: list[Aside], entry: Entry, given: Given) -> None:
    """Judges the asides against the game, and empties the list. A game with bad rules can judge nothing."""
    try:
        recipe = agreed_recipe(entry, given)
    except InputError:
        return
    seeded = entry if given.get("seed") is None else Entry(entry.values | {"seed": given["seed"]})
    while asides:
        refuse_if_it_changes(asides[0], seeded, *recipe)
        warn_if_doubtful(asides.pop(0))


def _as_entry(item: Entry | BareSeed, name: str) -> Entry:
    return item if isinstance(item, Entry) else Entry({"seed": item[1]}, name, on_line(item[0]))


def _deal_of(entry: Entry, given: Given) -> SeedDeal | GameRecord:
    rules, shuffle = agreed_recipe(entry, given)
    if not _TABLE_KEYS.isdisjoint(entry.values) or shuffle.generator == "listed":
        return record_of_entry(entry, given | {"check_line": False}).deal()
    if (seed := entry.read("seed")) is None:
        raise entry.error(None, "this game has no seed")
    name = entry.read("name")
    try:
        return SeedDeal(require_seed(seed, shuffle), rules, shuffle, name)
    except InputError as error:
        raise entry.error("seed", f"seed: {error}") from None
