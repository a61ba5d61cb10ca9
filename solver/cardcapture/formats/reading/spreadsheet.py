"""Entries from a list of seeds: one a line, or a column of a spreadsheet's CSV."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from cardcapture.errors import InputError
from cardcapture.formats.keys import COUNT_KEYS, GAME_KEYS, plain_key, plain_text
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.limits import MAX_TITLE_LINES
from cardcapture.formats.reading.messages import error_at, quoted
from cardcapture.formats.reading.seeds import parse_range, parse_seed, parse_seeds
from cardcapture.formats.reading.text_file import content_of

Lines = Iterator[tuple[int, str]]

_DELIMITERS = "\t,;|"
_SEED_HEADINGS = ("seed", "seeds", "seed_number", "seed_no", "seed_no.", "seed_#", "seed#")
_COLUMN_OF = dict.fromkeys(_SEED_HEADINGS, "seed") | dict.fromkeys(("rule", "rule_set", "ruleset"), "rules")
# Only beside a line: elsewhere a column such as "played" is the user's own.
_CERTIFICATE_COLUMNS = ("line", "format", "verdict", "played", *COUNT_KEYS, "optimal", "fair")
_PADDING = _DELIMITERS + " \"'"
_COMMENT = re.compile(rf" *#(?! *[{_DELIMITERS}])")  # "#" alone may head a column
_ERROR_CELL = re.compile(r' *"?#(?:N/?[AVD]\b|[A-Z/0]+[!?])')  # such as #N/A or #VALUE!, which are no comments
_WORD = re.compile(r"[^\W\d_]{2}")


@dataclass(frozen=True, slots=True)
class _Header:
    delimiter: str
    headings: tuple[str, ...]

    def is_above(self, row: str) -> bool:
        """Whether the row has a seed where this header says so."""
        cells = dict(zip(self.headings, _cells(row, self.delimiter), strict=False))
        return holds_seeds(cells.get("seed", ""))


def header_of(row: str) -> _Header | None:
    if "seed" not in row.lower() or _COMMENT.match(row):
        return None
    headers = (
        _Header(delimiter, tuple(_COLUMN_OF.get(key, key) for key in map(plain_key, cells)))
        for delimiter in _DELIMITERS
        for cells in [_cells(row, delimiter)]
    )
    return max((h for h in headers if "seed" in h.headings), key=lambda header: len(header.headings), default=None)


def holds_seeds(row: str) -> bool:
    """Whether the row is a seed or a range, and no more."""
    try:
        return bool(parse_seeds(content_of(row).strip(_PADDING)))
    except InputError:
        return False


def sheet_entries(lines: Lines, name: str) -> Iterator[Entry]:
    header, rows = _find_header(lines)
    if header and len(header.headings) > 1:
        return _rows_under(header, rows, name)
    return _listed_seeds(rows, name, headed=header is not None)


def _find_header(lines: Lines) -> tuple[_Header | None, Lines]:
    """The header and the lines below it. A title may itself be "Seeds", so the last header above the data counts."""
    header = None
    below: list[tuple[int, str]] = []
    for number, row in lines:
        if found := header_of(row):
            header, below = found, []
            continue
        below.append((number, row))
        # One number alone may still be a title, such as a year.
        has_data = header.is_above(row) if header else sum(holds_seeds(text) for _, text in below) > 1
        if has_data or number > MAX_TITLE_LINES:
            break
    return header, chain(below, lines)


def _listed_seeds(lines: Lines, name: str, *, headed: bool) -> Iterator[Entry]:
    started = False
    for number, row in lines:
        text = row if row.isdigit() or _ERROR_CELL.match(row) else content_of(row).strip(_PADDING)
        is_title = not (started or headed) and number <= MAX_TITLE_LINES and _is_title(text)
        if not text.strip("-=_*") or is_title or text.lower() in _SEED_HEADINGS:
            continue
        started = True
        try:
            is_one_cell = (headed or row.startswith('"')) and not text.isdigit()
            seeds = (parse_range(text) or (parse_seed(text),)) if is_one_cell else parse_seeds(text)
        except InputError as error:
            raise error_at(name, number, error) from None
        for seed in seeds:
            yield _entry({"seed": seed}, name, number)


def _is_title(text: str) -> bool:
    """Words, unless they follow a number as a note would: to skip that line might lose a seed."""
    return bool(_WORD.search(text) and not text[0].isdigit() and not _ERROR_CELL.match(text))


def _rows_under(header: _Header, lines: Lines, name: str) -> Iterator[Entry]:
    headings = header.headings
    number = 0

    def rows() -> Iterator[str]:
        nonlocal number
        for number, row in lines:  # noqa: B007 (the reader below reports this line)
            yield row + "\n"

    try:
        for cells in csv.reader(rows(), delimiter=header.delimiter, skipinitialspace=True):
            values = _values_in(dict(zip(headings, cells, strict=False)))
            cells = [plain_text(cell) for cell in cells]
            seed = str(values.get("seed", ""))
            if (
                not any(cell.strip("-=: ") for cell in cells)
                or _is_comment(cells, seed)
                or plain_key(seed) in _SEED_HEADINGS
            ):
                continue
            if fault := _fault_in_row(headings, cells, bool(seed or values.keys() & {"row", "enemy_order"})):
                raise error_at(name, number, f"the row {quoted(header.delimiter.join(cells))} {fault}")
            yield _entry(values, name, number)
    except csv.Error as error:
        raise error_at(name, number, f"bad CSV ({error}): check that every quote is closed") from None


def _values_in(row: dict[str, str]) -> dict[str, object]:
    """A row's game keys and claims, from its cells by heading."""
    is_result = "format" in row or "line" in row
    wanted = {"seed", "rules", "shuffle", *((*_CERTIFICATE_COLUMNS, *GAME_KEYS) if is_result else ())}
    values: dict[str, object] = {key: text for key in row if key in wanted and (text := plain_text(row[key]))}
    if name := row.get("name"):
        values["name"] = name.removeprefix("'")
    if is_result and (row.get("lower_bound_rounds") or row.get("lower_bound_retreats")):
        values["lower_bound"] = {key: row.get(f"lower_bound_{key}") for key in ("rounds", "retreats")}
    if values.keys() & {"row", "phase"}:
        # In a table an empty cell is an empty pile.
        values.setdefault("row", "")
        is_ordered = values.keys() & {"seed", "enemy_order", "draw_order"}
        for pile in ("enemy", "draw"):
            if row.keys() & {pile, f"{pile}_order"} and not values.keys() & {pile, f"{pile}_order"}:
                values[f"{pile}_order" if is_ordered else pile] = ""
    return values


def _is_comment(cells: list[str], seed: str) -> bool:
    if seed[:1].isdigit() or _ERROR_CELL.match(cells[0]):
        return False
    return cells[0].startswith("# ") or (cells[0].startswith(("#", "```")) and not any(cells[1:]))


def _fault_in_row(headings: tuple[str, ...], cells: list[str], has_game: bool) -> str | None:
    for column in ("seed", "rules"):
        if headings.count(column) > 1:
            return f"lies under two columns headed {column}: rename one"
    if any(cells[len(headings) :]):
        return "has more cells than the header: put quotes round a cell that holds the separator"
    if any("\n" in cell and re.search(r"\n[^\n]*[\t,;|][0-9]|\n[0-9]+[\t,;|]", cell) for cell in cells):
        return "has a quote that takes in the rows below it: close the quote"
    return None if has_game else "has no seed: fill it in, or delete the row"


def _entry(values: dict[str, object], name: str, number: int) -> Entry:
    if "format" in values:
        return Entry.of_pairs(values.items(), name, lambda _: number)
    return Entry(values, name, lambda _: number)


def _cells(row: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []
