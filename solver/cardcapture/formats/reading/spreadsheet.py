"""Games from the rows of a spreadsheet's CSV."""

import csv
import logging
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from cardcapture.errors import InputError
from cardcapture.formats.keys import COUNT_KEYS, GAME_KEYS, PILE_KEYS, RATING_KEYS
from cardcapture.formats.reading.asides import RECIPE_WORDS, Aside, aside_of_line, stated_by
from cardcapture.formats.reading.cards import mentions_cards
from cardcapture.formats.reading.entry import is_value_of, on_line
from cardcapture.formats.reading.items import Item, game_of
from cardcapture.formats.reading.rounds import is_round
from cardcapture.formats.reading.seeds import ERROR_CELL, SEED_HEADINGS, holds_seeds, parse_seed
from cardcapture.formats.reading.source import Lines, error_at, place
from cardcapture.formats.reading.totals import RowKind, RowsAbove
from cardcapture.formats.reading.values import WORD, nearest, plain_key, plain_text, quoted
from cardcapture.game.shuffle import GENERATORS

_COLUMN_OF = dict.fromkeys(SEED_HEADINGS, "seed") | dict.fromkeys(("rule", "rule_set", "ruleset"), "rules")
#: A header has one of these sets of columns.
_GAME_COLUMNS = ({"seed"}, {"enemy_order", "draw_order"}, {"row", "hand"})
_SEED_COLUMNS = frozenset(("seed", "rules", "shuffle"))
_TABLE_COLUMNS = frozenset(GAME_KEYS) - {"name", "line"}
_CLAIM_COLUMNS = {"line", "format", "verdict", "played", "played_discard", "optimal", *COUNT_KEYS, *RATING_KEYS}
_COMMENT = re.compile(r" *#(?! *[\t,;|])")  # "#" alone may head a column
_COMMENT_ROW = re.compile(r"# |```|#(?![A-Z/0]+[!?]|N/?[AVD]\b)[^\t,;|]*[\t,;|]*$")  # but not #N/A or #VALUE!
_OPEN_QUOTE = re.compile(r"\n[^\n]*[\t,;|][0-9]|\n[0-9]+[\t,;|]")
_INNER_APOSTROPHE = re.compile(r"""(?<=[;\t\r\n])'(?=[ "']*+[-=+@])""")
_RECIPE_CELL = re.compile(r"(?i)(?:rulebook|guide|turn-over|mulberry32)(?:$|[,;])|(?:joker|retreat|opening)\S*=")
_log = logging.getLogger("cardcapture")


class Header(NamedTuple):
    delimiter: str
    headings: tuple[str, ...]

    def is_above(self, row: str) -> bool:
        """Whether the row has a seed or a table where this header says so."""
        cells = dict(zip(self.headings, _cells(row, self.delimiter), strict=False))
        return holds_seeds(cells.get("seed", "")) or _is_table(cells)


def header_of(row: str) -> Header | None:
    if not re.search("seed|order|hand", row.lower()) or _COMMENT.match(row):
        return None
    headers = (Header(delimiter, _headings(_cells(row, delimiter))) for delimiter in "\t,;|")
    return max((h for h in headers if _is_header(h.headings)), key=lambda header: len(header.headings), default=None)


def sheet_items(lines: Lines, name: str, header: Header) -> Iterator[Item]:
    """The games and notes in the rows below a header."""
    headings, above, warned = header.headings, RowsAbove(), set[str | None]()
    for number, typed in _rows(lines, name, header.delimiter):
        cells, at = [plain_text(cell) for cell in typed], place(name, number)
        row, text = dict(zip(headings, cells, strict=False)), header.delimiter.join(cells)
        values, seed = _values_in(row), row.get("seed", "")
        has_game = seed[:1].isdigit() or not values.keys().isdisjoint(PILE_KEYS)
        if not has_game and _is_header(_headings(cells)):  # files joined with `cat` need not have the same columns
            headings, above = _headings(cells), RowsAbove()
            continue
        if not has_game and (_COMMENT_ROW.match(text) or not text.strip("-=: \t,;|")):
            continue
        if fault := _fault_in_row(headings, cells, values):
            yield InputError(f"{at}the row {quoted(text)} {fault}")
            continue
        is_ours = "format" in values  # we write no totals, and no notes
        kind = "seed" if is_ours else _kind_of_row(headings, cells, seed, above)
        if kind == "total" or (not has_game and _is_note(cells, seed, above)):
            yield aside_of_line(text, at, among_data=True)
            continue
        if kind == "doubtful":
            _log.warning("%sthe row %s is counted as a seed: if it is a total, delete it", at, quoted(text))
        unread = [(key, cell) for key, cell in zip_longest(headings, cells) if cell and key not in values]
        if "name" in row:
            values["name"] = _name_in(typed[headings.index("name")], is_ours=is_ours)
        yield game_of(values, name, on_line(number), () if is_ours else _asides_in(unread, at, warned))


def _is_note(cells: list[str], seed: str, above: RowsAbove) -> bool:
    """Whether a row with no number for a seed is a note. Otherwise its seed is a bad one."""
    if ERROR_CELL.match(seed) or not WORD.search(seed):
        return not seed
    if seed == cells[0]:  # words alone, or the label of the figures beside it
        return not any(map(str.isalpha, "".join(cells[1:])) if above.count else cells[1:])
    is_sentence = above.count > 0 and " " in seed and not any(map(str.isdigit, seed))
    return (is_sentence or above.are_numbered) and not any(map(str.isdigit, cells[0]))


def _kind_of_row(headings: tuple[str, ...], cells: list[str], seed: str, above: RowsAbove) -> RowKind:
    """A row's label is its first cell, or the second if the seed is first. A rule set or a shuffle is no label."""
    at = 1 if cells[0] == seed else 0
    label = "".join(cells[at : at + 1])
    if at < len(headings) and headings[at] in ("rules", "shuffle") and is_value_of(headings[at], label):
        label = ""
    elif at == 1:  # numbers to the right of the seed are scores and the like, which do not number the rows
        label = "".join(filter(str.isalpha, label))
    try:
        return above.kind_of_next(label, parse_seed(seed))
    except InputError:
        return "seed"


def _rows(lines: Lines, name: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, after the number of the line on which it ends."""
    number = 0
    try:
        texts = (row for at, row in lines if (number := at))
        for cells in csv.reader(texts, delimiter=delimiter, skipinitialspace=True):
            yield number, cells
    except csv.Error as error:
        raise error_at(name, number, f"bad CSV ({error}): check that every quote is closed") from None


def _values_in(row: dict[str, str]) -> dict[str, object]:
    """A row's game keys and claims. A blank cell is a key left out."""
    wanted = _TABLE_COLUMNS if _is_table(row) else _SEED_COLUMNS
    # Columns such as "played" are read only if "line" holds a line of play. Otherwise all are the user's own.
    line = row.get("line")
    is_result = line is not None and (not line or "format" in row or mentions_cards(line) or is_round(line))
    values: dict[str, object] = {
        key: cell for key, cell in row.items() if cell and (key in wanted or (is_result and key in _CLAIM_COLUMNS))
    }
    if "shuffle" in values and not nearest(re.split("[,;]", row["shuffle"].lower())[0], tuple(GENERATORS)):
        del values["shuffle"]  # such as "riffle"
    if is_result and (row.get("lower_bound_rounds") or row.get("lower_bound_retreats")):
        values["lower_bound"] = {key: row.get(f"lower_bound_{key}") for key in ("rounds", "retreats")}
    if is_result and row.get("best_rounds"):
        values.setdefault("best", row["best_rounds"])
    if is_result and row.get("score"):
        values.setdefault("difficulty", row["score"])
    return values


def _is_table(row: dict[str, str]) -> bool:
    """Whether a row describes a game by its cards. Beside a seed, a column such as "hand" alone is the user's own."""
    if not any(mentions_cards(row[key]) for key in row.keys() & PILE_KEYS):
        return False
    places_the_rest = any(map(row.get, ("enemy", "draw", "enemy_count"))) or "rest" in row.get("lost", "").lower()
    has_order = mentions_cards(f"{row.get('enemy_order')} {row.get('draw_order')}")
    return has_order or ("row" in row and (places_the_rest or not row.get("seed")))


def _fault_in_row(headings: tuple[str, ...], cells: list[str], values: dict[str, object]) -> str | None:
    if twice := [column for column in ("seed", "rules", *values) if headings.count(column) > 1]:
        return f"lies under two columns headed {twice[0]}: rename one"
    if any(cell and not WORD.search(cell) for cell in cells[len(headings) :]):  # words there are only a note
        return "has more cells than the header: put quotes round a cell that holds the separator"
    if "format" not in values and any("\n" in cell and _OPEN_QUOTE.search(cell) for cell in cells):
        return "has a quote that takes in the rows below it: close the quote"
    return None


def _asides_in(unread: list[tuple[str | None, str]], at: str, warned: set[str | None]) -> Iterator[Aside]:
    """Those of a row's unread cells that may say something of the game. `warned` keeps it to a warning a column."""
    for heading, cell in unread:
        stated, is_doubtful = _said_by_cell(heading, cell[:200])
        if stated or (is_doubtful and heading not in warned):
            what = f"{quoted(cell)} in the column {quoted(heading)}" if heading else f"the cell {quoted(cell)}"
            fix = "Put quotes round a cell that holds a comma" if "=" in cell else "If that column is a note, rename it"
            yield Aside(at, what, stated, is_doubtful, fix)
        if is_doubtful:
            warned.add(heading)


def _said_by_cell(heading: str | None, cell: str) -> tuple[dict[str, str], bool]:
    """What a cell plainly states, under its heading or as ``option=value``, and whether it is doubtful otherwise."""
    stated = stated_by(cell) if "=" in cell else {}
    if heading and heading.startswith(RECIPE_WORDS):
        stated |= stated_by(f"{heading} {cell.partition(',')[0]}")
    is_key = heading in (None, "shuffle") or (heading in PILE_KEYS and mentions_cards(cell))
    return stated, not stated and (is_key or (heading != "name" and bool(_RECIPE_CELL.match(cell))))


def _name_in(cell: str, *, is_ours: bool) -> str:
    """A name without the apostrophes that keep it from being a formula. Only a user's own file has spaces trimmed."""
    if is_ours:
        return _INNER_APOSTROPHE.sub("", cell.removeprefix("'"))
    return cell[1:] if re.match("'[-=+@']", cell) else cell.strip()


def _headings(cells: list[str]) -> tuple[str, ...]:
    return tuple(_COLUMN_OF.get(key, key) for key in map(plain_key, cells))


def _is_header(headings: tuple[str, ...]) -> bool:
    return any(columns.issubset(headings) for columns in _GAME_COLUMNS)


def _cells(row: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []
