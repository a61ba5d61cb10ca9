"""A game as a file gives it: where it starts, the rounds played from there, and what a result says of them."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.findings import Bound, Verdict
from cardcapture.formats.keys import COUNT_KEYS
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.piles import read_new_game, read_table
from cardcapture.formats.reading.rounds import RoundError, line_from_json
from cardcapture.formats.reading.seeds import parse_seed
from cardcapture.formats.reading.values import (
    parse_bound,
    parse_count,
    parse_flag,
    parse_name,
    parse_rules,
    parse_shuffle,
    parse_word,
)
from cardcapture.formats.writing.games import game_to_json, new_game_to_json
from cardcapture.game import KEYS, MARS, Cards, Game, Line, Rules, Shuffle, new_game, replay

T = TypeVar("T")

_VERDICTS = tuple(verdict.value for verdict in Verdict)


@dataclass(frozen=True, slots=True)
class Claims:
    """What a result states. Each is None where nothing is stated."""

    verdict: Verdict | None = None
    rounds: int | None = None
    retreats: int | None = None
    sacrifices: int | None = None
    optimal: bool | None = None
    lower_bound: Bound | None = None
    fair: bool | None = None


@dataclass(frozen=True, slots=True)
class GameRecord:
    """`played` is set only when the input was a result, and then `line` may go on past the rounds really played."""

    start: Game
    line: Line = ()
    played: int | None = None
    claims: Claims = Claims()
    #: A new game's `enemy_order` and `draw_order` before set-up, where it gave them.
    stacked: tuple[tuple[str, Cards], ...] = field(default=(), compare=False)
    #: Where it was read, as the start of a message (``games.jsonl, line 3: ``); empty if not from a file.
    place: str = field(default="", compare=False)
    #: The user's own label, which results carry unchanged.
    name: str | None = None

    @property
    def played_line(self) -> Line:
        """The rounds that count as played: all of a game file's, and the first `played` of a result's."""
        return self.line[: self.played]

    def current(self) -> Game:
        """The game after the played rounds."""
        return replay(self.start, self.played_line)

    def keys(self) -> dict[str, Any]:
        """The JSON keys that give `start`, and its name. A new game needs only its recipe and any stacked piles."""
        keys = new_game_to_json(self.start, dict(self.stacked)) if self.is_new_game() else game_to_json(self.start)
        return keys if self.name is None else {"name": self.name} | keys

    def is_new_game(self) -> bool:
        """Whether `start` is as its seed and its stacked piles set it up."""
        start, stacked = self.start, dict(self.stacked)
        piles = stacked.get("enemy_order"), stacked.get("draw_order")
        try:
            return start == new_game(start.seed, start.rules, *piles, shuffle=start.shuffle, random=start.random)
        except InputError:
            return False


@dataclass(frozen=True, slots=True)
class Given:
    """What a caller says of a game. It supplies what the game leaves out, and may not contradict it."""

    rules: Rules | str | None = None
    shuffle: Shuffle | str | None = None
    seed: int | None = None
    #: For a game that names no rules, where `rules` is None too.
    default_rules: Rules = MARS


def record_of_game(game: Game) -> GameRecord:
    return GameRecord(game)


def record_of_entry(entry: Entry, given: Given, check_line: bool) -> GameRecord:
    rules, shuffle = agreed_recipe(entry, given)
    seed = _agreed(entry, "seed", parse_seed, given.seed)
    if "row" in entry.values:
        start, stacked = read_table(entry, seed, rules, shuffle), {}
    else:
        start, stacked = read_new_game(entry, seed, rules, shuffle)
    try:
        line = line_from_json(entry.values.get("line", ()), start)
    except RoundError as error:
        raise entry.error(error.number, error) from None
    played = entry.read("played", parse_count)
    if played is None and ("verdict" in entry.values or "format" in entry.values):
        played = 0
    verdict = entry.read("verdict", lambda value: Verdict(parse_word(value, _VERDICTS)))
    rounds, retreats, sacrifices = (entry.read(key, parse_count) for key in COUNT_KEYS)
    optimal, fair = entry.read("optimal", parse_flag), entry.read("fair", parse_flag)
    claims = Claims(verdict, rounds, retreats, sacrifices, optimal, entry.read("lower_bound", parse_bound), fair)
    name = entry.read("name", parse_name)
    record = GameRecord(start, line, played, claims, tuple(stacked.items()), entry.place(None), name)
    if check_line:
        _require_legal_line(entry, record)
    return record


def agreed_recipe(entry: Entry, given: Given) -> tuple[Rules, Shuffle]:
    rules = _agreed(entry, "rules", parse_rules, given.rules) or given.default_rules
    return rules, _agreed(entry, "shuffle", parse_shuffle, given.shuffle) or KEYS


def _agreed(entry: Entry, key: str, parse: Callable[[object], T], given: object) -> T | None:
    stated = entry.read(key, parse)
    if given is None:
        return stated
    asked = parse(given)
    if stated is not None and stated != asked:
        verb = "are" if key == "rules" else "is"
        raise entry.error(key, f"the game's {key} {verb} {stated}, but --{key} is {asked}: leave one of them out")
    return asked


def _require_legal_line(entry: Entry, record: GameRecord) -> None:
    if record.played and record.played > len(record.line):
        raise entry.error(
            "played",
            f"played is {record.played}, but the line has {len(record.line)} rounds: "
            "give the game's own file, or a result that has its line",
        )
    try:
        record.current()
    except InputError as error:
        number = re.match(r"round ([0-9]+)", str(error))
        raise IllegalMoveError(f"{entry.place(int(number[1]) if number else 'line')}{error}") from None
