"""The readers. A source's format is told from what it holds, never from its name."""

import io
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from cardcapture.errors import InputError
from cardcapture.formats.keys import KNOWN_KEYS, PILE_KEYS
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.json_file import json_entries
from cardcapture.formats.reading.limits import MAX_TITLE_LINES
from cardcapture.formats.reading.messages import error_at, quoted
from cardcapture.formats.reading.seeds import parse_seed
from cardcapture.formats.reading.source import (
    Source,
    decode_chunks,
    numbered_lines,
    read_chunks,
    source_name,
    text_chunks,
)
from cardcapture.formats.reading.spreadsheet import header_of, holds_seeds, sheet_entries
from cardcapture.formats.reading.text_file import content_of, key_of, text_entries
from cardcapture.formats.reading.values import parse_name
from cardcapture.formats.record import GameRecord, Given, agreed_recipe, record_of_entry
from cardcapture.game import MARS, Rules, Shuffle, require_seed

_JSON_START = re.compile(r'\{|\[\s*(?:[\[\]{"0-9]|$)')
_HEAD_CHARACTERS = 2**16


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
    for entry in entries_in(read_chunks(source), source_name(source)):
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
    given, first = Given(rules, shuffle), None
    for entry in entries_in(read_chunks(source), source_name(source)):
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
    first, *others = islice(entries_in(chunks, ""), 2)
    if others:
        raise others[0].error(None, "a second game starts here: give one")
    return first


def entries_in(chunks: Iterator[str], name: str) -> Iterator[Entry]:
    """At least one entry, or an error."""
    entries = _entries_by_format(chunks, name)
    first = next(entries, None)
    if first is None:
        raise error_at(name, None, "no seed and no cards: it is empty, or has no line such as `seed: 42` or `42`")
    yield first
    yield from entries


def _entries_by_format(chunks: Iterator[str], name: str) -> Iterator[Entry]:
    head: list[str] = []
    reader = sheet_entries
    for number, row in islice(numbered_lines(_keep_head(chunks, head), name), 10 * MAX_TITLE_LINES):
        content = content_of(row)
        if _JSON_START.match(content):
            return json_entries(chain(head, chunks), name, number)
        key = key_of(content)
        if key in KNOWN_KEYS:
            reader = text_entries
            break
        if holds_seeds(row) or header_of(row):
            reader = sheet_entries
            break
        if key:
            reader = text_entries  # a title or a misspelt key: what follows may tell
    return reader(numbered_lines(chain(head, chunks), name), name)


def _keep_head(chunks: Iterator[str], head: list[str]) -> Iterator[str]:
    """The first chunks, which are kept to be read again."""
    size = 0
    while size < _HEAD_CHARACTERS and (chunk := next(chunks, None)) is not None:
        head.append(chunk)
        size += len(chunk)
        yield chunk


def _seed_of(entry: Entry, given: Given, shuffle: Shuffle) -> int:
    # `deal --json` spells out every pile, but may still be no more than its seed.
    if not entry.values.keys().isdisjoint((*PILE_KEYS, "random")) or shuffle.generator == "listed":
        record = record_of_entry(entry, given, check_line=False)
        if record.stacked or not record.is_new_game():
            raise entry.error(None, "this is a table, which its seed alone does not deal: give the file as a game")
    seed = entry.read("seed", lambda value: require_seed(parse_seed(value), shuffle))
    if seed is None:
        raise entry.error(None, "this game has no seed")
    return seed
