"""The readers. A source's format is told from what it holds, never from its name."""

import io
import logging
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from cardcapture.errors import InputError
from cardcapture.formats.keys import GAME_KEYS, KNOWN_KEYS
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.games import Given, agreed_recipe, played_in, record_of_entry
from cardcapture.formats.reading.json_file import json_entries
from cardcapture.formats.reading.seeds import parse_seed
from cardcapture.formats.reading.source import (
    Source,
    decode_chunks,
    error_at,
    numbered_lines,
    read_chunks,
    source_name,
    text_chunks,
)
from cardcapture.formats.reading.spreadsheet import BareSeed, header_of, holds_seeds, sheet_entries
from cardcapture.formats.reading.text_file import is_value, key_and_value, text_entries
from cardcapture.formats.reading.titles import MAX_TITLE_LINES, content_of, pass_over_title, refuse_our_text
from cardcapture.formats.reading.values import parse_name, quoted
from cardcapture.formats.record import GameRecord
from cardcapture.game import MARS, Rules, Shuffle, require_seed

_JSON_START = re.compile(r'\{|\[\s*(?:[\[\]{"0-9]|$)')
_HEAD_CHARACTERS = 2**16
_TABLE_KEYS = frozenset(GAME_KEYS) - {"seed", "rules", "shuffle", "name", "line"}


class ListedSeed(NamedTuple):
    seed: int
    rules: Rules
    shuffle: Shuffle
    name: str | None


def read_games(
    source: Source,
    *,
    rules: Rules | str | None = None,
    shuffle: Shuffle | str | None = None,
    seed: int | None = None,
    check_line: bool = True,
) -> Iterator[GameRecord]:
    """The games in a file, or on standard input if `source` is ``-``, each as soon as it is read.

    `rules`, `shuffle` and `seed` supply what a game leaves out, and may not contradict it. Unless `check_line` is
    false, the rounds that count as played must be legal.
    """
    given = Given(rules, shuffle, seed)
    for entry in _entries_in(read_chunks(source), source_name(source)):
        yield record_of_entry(entry, given, check_line)


def record_from_text(
    text: str,
    *,
    rules: Rules | str | None = None,
    shuffle: Shuffle | str | None = None,
    seed: int | None = None,
    check_line: bool = True,
) -> GameRecord:
    """The one game in a text of any format that `read_games` takes."""
    return record_of_entry(_only_entry(text_chunks(text)), Given(rules, shuffle, seed), check_line)


def record_from_bytes(data: bytes, *, default_rules: Rules = MARS, check_line: bool = True) -> GameRecord:
    """The one game in a file's bytes. `default_rules` apply only if it names none."""
    entry = _only_entry(decode_chunks(io.BytesIO(data), ""))
    return record_of_entry(entry, Given(default_rules=default_rules), check_line)


def record_from_dict(
    keys: Mapping[str, Any],
    *,
    rules: Rules | str | None = None,
    shuffle: Shuffle | str | None = None,
    seed: int | None = None,
    check_line: bool = True,
) -> GameRecord:
    if not isinstance(keys, Mapping):
        raise InputError(f"{quoted(keys)} is not a game: give an object with a game file's keys")
    return record_of_entry(Entry.of_pairs(keys.items()), Given(rules, shuffle, seed), check_line)


def read_seeds(
    source: Source,
    *,
    rules: Rules | str | None = None,
    shuffle: Shuffle | str | None = None,
    same_rules: bool = False,
) -> Iterator[ListedSeed]:
    """The seeds of a list, a spreadsheet or a file of results, each as soon as it is read.

    `rules` and `shuffle` may not contradict the file's. With `same_rules`, nor may one seed's differ from another's.
    """
    given, name, first = Given(rules, shuffle), source_name(source), None
    usual_rules, usual_shuffle = agreed_recipe(Entry({}), given)
    max_seed = usual_shuffle.max_seed
    for item in _items_in(read_chunks(source), name):
        if isinstance(item, tuple) and item[1] <= max_seed:
            yield ListedSeed(item[1], usual_rules, usual_shuffle, None)
            continue
        entry = _as_entry(item, name)
        own_rules, own_shuffle = agreed_recipe(entry, given)
        listed = ListedSeed(_seed_of(entry, given, own_shuffle), own_rules, own_shuffle, entry.read("name", parse_name))
        first = first or listed
        if same_rules and own_rules != first.rules:
            message = f"the rules here are {own_rules}, but {first.rules} above: make a list for each rule set"
            raise entry.error("rules", message)
        if same_rules and own_shuffle != first.shuffle:
            message = f"the shuffle here is {own_shuffle}, but {first.shuffle} above: make a list for each shuffle"
            raise entry.error("shuffle", message)
        yield listed


def _only_entry(chunks: Iterator[str]) -> Entry:
    first, *others = islice(_entries_in(chunks, ""), 2)
    if others:
        raise others[0].error(None, "a second game starts here: give one")
    return first


def _entries_in(chunks: Iterator[str], name: str) -> Iterator[Entry]:
    return (_as_entry(item, name) for item in _items_in(chunks, name))


def _as_entry(item: Entry | BareSeed, name: str) -> Entry:
    return item if isinstance(item, Entry) else Entry({"seed": item[1]}, name, lambda _: item[0])


def _items_in(chunks: Iterator[str], name: str) -> Iterator[Entry | BareSeed]:
    """At least one, or an error."""
    items = _items_by_format(chunks, name)
    first = next(items, None)
    if first is None:
        raise error_at(name, None, "no seed and no cards: it is empty, or has no line such as `seed: 42` or `42`")
    return chain([first], items)


def _items_by_format(chunks: Iterator[str], name: str) -> Iterator[Entry | BareSeed]:
    head: list[str] = []
    titles: list[tuple[int, str]] = []
    is_text = has_seed = False
    for number, row in islice(numbered_lines(_keep_head(chunks, head), name), 10 * MAX_TITLE_LINES):
        content = content_of(row)
        refuse_our_text(content, name, number)
        if _JSON_START.match(content):
            for title_number, title in titles:
                pass_over_title(title, name, title_number, may_be_data=True)
            return json_entries(chain(head, chunks), name, number)
        key, value = key_and_value(content) or (None, "")
        is_seed = holds_seeds(row)
        # One number alone may be a title, so it takes a second to make a list.
        if (header_of(row) and not (key and is_value(value))) or (is_seed and has_seed):
            is_text = False
            break
        if key in KNOWN_KEYS and key != "name":
            is_text = True
            break
        has_seed |= is_seed
        is_text = (is_text or key not in (None, "seeds")) and not has_seed  # a title or a misspelt key
        titles.append((number, content))
    return (text_entries if is_text else sheet_entries)(numbered_lines(chain(head, chunks), name), name)


def _keep_head(chunks: Iterator[str], head: list[str]) -> Iterator[str]:
    """The first chunks, which are kept to be read again."""
    size = 0
    while size < _HEAD_CHARACTERS and (chunk := next(chunks, None)) is not None:
        head.append(chunk)
        size += len(chunk)
        yield chunk


def _seed_of(entry: Entry, given: Given, shuffle: Shuffle) -> int:
    # `deal --json` spells out every pile, but may still be no more than its seed.
    if not entry.values.keys().isdisjoint(_TABLE_KEYS) or shuffle.generator == "listed":
        try:
            record = record_of_entry(entry, given, check_line=False)
        except InputError as error:
            keys = ", ".join(key for key in entry.values if key in _TABLE_KEYS)
            advice = f" (read as a table because of {keys}: rename a column that is your own)" if keys else ""
            raise InputError(f"{error}{advice}") from None
        if record.stacked or not record.is_new_game():
            raise entry.error(None, "this is a table, which its seed alone does not deal: give the file as a game")
    seed = entry.read("seed", lambda value: require_seed(parse_seed(value), shuffle))
    if seed is None:
        raise entry.error(None, "this game has no seed")
    if entry.values.get("line") and played_in(entry) != 0:
        logging.getLogger("cardcapture").warning(
            "%sa list gives only deals, so the rounds played are left out: give the file as a game", entry.place("line")
        )
    return seed
