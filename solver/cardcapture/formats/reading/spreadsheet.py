"""Entries from a list of seeds, or from the rows of a spreadsheet's CSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from cardcapture.errors import InputError
from cardcapture.formats.keys import COUNT_KEYS, GAME_KEYS, PILE_KEYS, RATING_KEYS
from cardcapture.formats.reading.cards import parse_cards
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.seeds import parse_range, parse_seed, parse_seeds, seeds_on_one_line
from cardcapture.formats.reading.source import Lines, error_at
from cardcapture.formats.reading.titles import MAX_TITLE_LINES, content_of, pass_over_title
from cardcapture.formats.reading.values import (
    is_read_by,
    option_advice,
    parse_rules,
    parse_shuffle,
    plain_key,
    plain_text,
    quoted,
)
from cardcapture.game import KEYS, MARS

#: A line's number, and a seed of which it says no more. A long list would spend most of its time making entries.
BareSeed = tuple[int, int]

_DELIMITERS = "\t,;|"
_SEED_HEADINGS = ("seed", "seeds", "seed_number", "seed_no", "seed_no.", "seed_#", "seed#")
_COLUMN_OF = dict.fromkeys(_SEED_HEADINGS, "seed") | dict.fromkeys(("rule", "rule_set", "ruleset"), "rules")
#: A header has one of these sets of columns.
_GAME_COLUMNS = ({"seed"}, {"enemy_order", "draw_order"}, {"row", "hand"})
_SEED_COLUMNS = frozenset(("seed", "rules", "shuffle"))
_TABLE_COLUMNS = frozenset(GAME_KEYS) - {"name"}
# Only beside a line: elsewhere a column such as "played" is the user's own.
_RESULT_COLUMNS = _TABLE_COLUMNS | {
    "format",
    "verdict",
    "played",
    "played_discard",
    *COUNT_KEYS,
    "optimal",
    *RATING_KEYS,
}
_PADDING = _DELIMITERS + " \"'"
_COMMENT = re.compile(rf" *#(?! *[{_DELIMITERS}])")  # "#" alone may head a column
_ERROR_CELL = re.compile(r' *"?#(?:N/?[AVD]\b|[A-Z/0]+[!?])')  # such as #N/A or #VALUE!, which are no comments
_WORD = re.compile(r"[^\W\d_]{2}")
_LABEL_OR_BULLET = re.compile(r"(?i)^(?:seeds *[:=] *|[-*•] +)")
_TOTAL = re.compile(r"(?i)(?:(?:grand |sub-?)?tota(?:ls?|le|al)|sum(?:me|a)?|somme|gesamt):?")
_SUMMARY = re.compile(r"(?i)(?:average|mean|count):?")  # as a row's label; elsewhere these are ordinary values
_RECIPE_CELL = re.compile(r"(?i)(?:mars|rulebook|guide|turn-over|mulberry32|[a-z-]+ ?= ?[\w-]+)(?:[,;].*)?")


@dataclass(frozen=True, slots=True)
class _Header:
    delimiter: str
    headings: tuple[str, ...]

    def is_above(self, row: str) -> bool:
        """Whether the row has a seed or cards where this header says so."""
        cells = dict(zip(self.headings, _cells(row, self.delimiter), strict=False))
        return holds_seeds(cells.get("seed", "")) or _holds_cards(cells)


def header_of(row: str) -> _Header | None:
    if not re.search("seed|order|hand", row.lower()) or _COMMENT.match(row):
        return None
    headers = (_Header(delimiter, _headings(_cells(row, delimiter))) for delimiter in _DELIMITERS)
    return max((h for h in headers if _is_header(h.headings)), key=lambda header: len(header.headings), default=None)


def holds_seeds(row: str) -> bool:
    """Whether the row is a seed or a range, and no more."""
    try:
        return bool(parse_seeds(content_of(row).strip(_PADDING)))
    except InputError:
        return False


def sheet_entries(lines: Lines, name: str) -> Iterator[Entry | BareSeed]:
    header, titles, rows = _find_header(lines)
    has_columns = header is not None and len(header.headings) > 1
    for number, row in titles:
        may_be_data = not has_columns or (header is not None and header.is_above(row))
        pass_over_title(content_of(row).strip(_PADDING), name, number, may_be_data=may_be_data)
    if header and has_columns:
        return _rows_under(header, rows, name)
    return _listed_seeds(rows, name, headed=header is not None)


def _find_header(lines: Lines) -> tuple[_Header | None, list[tuple[int, str]], Lines]:
    """The header, and the lines above and below it. A title may be "Seeds", so the last above the data counts."""
    header = None
    above: list[tuple[int, str]] = []
    below: list[tuple[int, str]] = []
    for number, row in lines:
        has_data = header is not None and header.is_above(row)
        if not has_data and (found := header_of(row)):
            header, above, below = found, above + below, []
            continue
        below.append((number, row))
        # One number alone may still be a title, such as a year.
        if has_data or number > MAX_TITLE_LINES or (not header and sum(holds_seeds(text) for _, text in below) > 1):
            break
    return header, above, chain(below, lines)


def _listed_seeds(lines: Lines, name: str, *, headed: bool) -> Iterator[BareSeed]:
    started = False
    for number, row in lines:
        text = row.rstrip()
        if not text.isdigit() and not _ERROR_CELL.match(row):
            text = _LABEL_OR_BULLET.sub("", content_of(row)).strip(_PADDING)
            if not text.strip("-=_*") or text.lower() in _SEED_HEADINGS:
                continue
            if not (started or headed) and number <= MAX_TITLE_LINES and _is_title(text):
                pass_over_title(text, name, number, may_be_data=True)
                continue
        try:
            seeds = _seeds_in(text, is_one_cell=headed or row.startswith('"'))
        except InputError as error:
            # Several seeds may share a line only if it is the whole list. Otherwise they may be columns.
            several = None if started else seeds_on_one_line(text)
            if several is None or any(content_of(later).strip(_PADDING) for _, later in lines):
                raise error_at(name, number, error) from None
            seeds = several
        started = True
        for seed in seeds:
            yield number, seed


def _seeds_in(text: str, *, is_one_cell: bool) -> Iterable[int]:
    if is_one_cell and not text.isdigit():
        return parse_range(text) or (parse_seed(text),)
    return parse_seeds(text)


def _is_title(text: str) -> bool:
    """Words, unless they follow a number as a note would: to skip that line might lose a seed."""
    return bool(_WORD.search(text) and not text[0].isdigit() and not _ERROR_CELL.match(text))


def _rows_under(header: _Header, lines: Lines, name: str) -> Iterator[Entry]:
    headings, number = header.headings, 0

    def rows() -> Iterator[str]:
        nonlocal number
        for number, row in lines:  # noqa: B007 (the reader below reports this line)
            yield row

    try:
        for typed in csv.reader(rows(), delimiter=header.delimiter, skipinitialspace=True):
            cells = [plain_text(cell) for cell in typed]
            row = dict(zip(headings, cells, strict=False))
            if not row.get("seed", "")[:1].isdigit() and not _holds_cards(row):
                if not any(cell.strip("-=: ") for cell in cells) or _is_comment(cells):
                    continue
                if _is_header(_headings(cells)):  # files joined with `cat` need not have the same columns
                    headings = _headings(cells)
                    continue
            values = _values_in(row)
            if fault := _fault_in_row(headings, cells, values):
                raise error_at(name, number, f"the row {quoted(header.delimiter.join(cells))} {fault}")
            if "name" in row:
                values["name"] = _name_in(typed[headings.index("name")], is_ours="format" in values)
            yield _entry(values, name, number)
    except csv.Error as error:
        raise error_at(name, number, f"bad CSV ({error}): check that every quote is closed") from None


def _values_in(row: dict[str, str]) -> dict[str, object]:
    """A row's game keys and claims. A blank cell is a key left out."""
    is_result = "line" in row
    wanted = _RESULT_COLUMNS if is_result else _TABLE_COLUMNS if _holds_cards(row) else _SEED_COLUMNS
    values: dict[str, object] = {key: cell for key, cell in row.items() if key in wanted and cell}
    if is_result and (row.get("lower_bound_rounds") or row.get("lower_bound_retreats")):
        values["lower_bound"] = {key: row.get(f"lower_bound_{key}") for key in ("rounds", "retreats")}
    if is_result and row.get("score"):
        values.setdefault("difficulty", row["score"])
    return values


def _name_in(cell: str, *, is_ours: bool) -> str:
    """Our own CSV pads no cell, and puts an apostrophe before a name that a spreadsheet would take for a formula."""
    return cell.removeprefix("'") if is_ours or re.match("'[-=+@']", cell) else cell.strip()


def _holds_cards(row: dict[str, str]) -> bool:
    """Without cards under it, a heading such as "row" or "lost" is the user's own. So is an "x" there, as a tick."""
    return any(len(row[key]) > 1 and is_read_by(parse_cards, row[key]) for key in row.keys() & PILE_KEYS)


def _is_comment(cells: list[str]) -> bool:
    if _ERROR_CELL.match(cells[0]):
        return False
    return cells[0].startswith("# ") or (cells[0].startswith(("#", "```")) and not any(cells[1:]))


def _fault_in_row(headings: tuple[str, ...], cells: list[str], values: dict[str, object]) -> str | None:
    for column in (*_SEED_COLUMNS, *values):
        if headings.count(column) > 1:
            return f"lies under two columns headed {column}: rename one"
    if any(cells[len(headings) :]):
        return "has more cells than the header: put quotes round a cell that holds the separator"
    if "format" not in values:  # in our own files, every other cell is an answer or a name
        if _SUMMARY.fullmatch(next(filter(None, cells), "")):
            return "is a summary, not a seed: delete it"
        for heading, cell in zip(headings, cells, strict=False):
            if cell and heading not in values and (fault := _fault_in_unread_cell(heading, cell, values)):
                return fault
    return None if values.keys() & {"seed", "row", "enemy_order"} else "has no seed: fill it in, or delete the row"


def _fault_in_unread_cell(heading: str, cell: str, values: dict[str, object]) -> str | None:
    """A cell of the user's own may yet hide a game, or say that the row is none, or another than the one read."""
    if "\n" in cell and re.search(r"\n[^\n]*[\t,;|][0-9]|\n[0-9]+[\t,;|]", cell):
        return "has a quote that takes in the rows below it: close the quote"
    if _TOTAL.fullmatch(cell):
        return "is a total, not a seed: delete it"
    if fix := option_advice(heading, cell):
        return f"has a column that cannot be read: {fix}"
    if not _RECIPE_CELL.fullmatch(cell) or (heading == "name" and "=" not in cell):
        return None
    for column, parse, usual in (("rules", parse_rules, MARS), ("shuffle", parse_shuffle, KEYS)):
        stated = str(values.get(column, usual))
        if "=" in cell.partition(",")[0] and is_read_by(parse, f"{stated},{cell}"):
            return f"has {quoted(cell)} outside the column {column}: put all of the {column} in that cell, in quotes"
        if is_read_by(parse, cell) and is_read_by(parse, stated) and parse(cell) != parse(stated):
            return f"has {quoted(cell)} under {quoted(heading)}: head that column `{column}`, or reword the cell"
    return None


def _headings(cells: list[str]) -> tuple[str, ...]:
    return tuple(_COLUMN_OF.get(key, key) for key in map(plain_key, cells))


def _is_header(headings: tuple[str, ...]) -> bool:
    return any(columns.issubset(headings) for columns in _GAME_COLUMNS)


def _entry(values: dict[str, object], name: str, number: int) -> Entry:
    if "format" in values:
        return Entry.of_pairs(values.items(), name, lambda _: number)
    return Entry(values, name, lambda _: number)


def _cells(row: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []
