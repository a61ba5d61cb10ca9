"""A game as a file gives it: where it starts, the rounds played from there, and what a result says of them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.findings import Verdict
from cardcapture.formats.keys import COUNT_KEYS
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.piles import read_new_game, read_table
from cardcapture.formats.reading.rounds import RoundError, line_from_json
from cardcapture.formats.reading.seeds import parse_seed
from cardcapture.formats.reading.values import parse_count, parse_rules, parse_word
from cardcapture.formats.writing.games import game_to_json
from cardcapture.game import MARS, Cards, Game, Line, Rules, new_game, replay

_VERDICTS = tuple(verdict.value for verdict in Verdict)


@dataclass(frozen=True, slots=True)
class Claims:
    """What a result states. Each is None where nothing is stated."""

    verdict: Verdict | None = None
    rounds: int | None = None
    retreats: int | None = None
    sacrifices: int | None = None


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

    @property
    def played_line(self) -> Line:
        """The rounds that count as played: all of a game file's, and the first `played` of a result's."""
        return self.line[: self.played]

    def current(self) -> Game:
        """The game after the played rounds."""
        return replay(self.start, self.played_line)

    def keys(self) -> dict[str, Any]:
        """The JSON keys that give `start`: for a new game, only its seed, its rules and any stacked piles."""
        start, stacked = self.start, dict(self.stacked)
        if (start.seed is None and not stacked) or start != new_game(start.seed, start.rules, **stacked):
            return game_to_json(start)
        seed = {} if start.seed is None else {"seed": start.seed}
        return seed | {"rules": str(start.rules)} | {key: list(map(str, cards)) for key, cards in self.stacked}


def record_of_game(game: Game) -> GameRecord:
    return GameRecord(game)


def record_of_entry(entry: Entry, rules: Rules | str | None, seed: int | None, check_line: bool) -> GameRecord:
    """`rules` and `seed` supply what the entry leaves out, and may not contradict it."""
    rules, seed = agreed_rules(entry, rules), _agreed_seed(entry, seed)
    start, stacked = (
        (read_table(entry, seed, rules), {}) if "row" in entry.values else read_new_game(entry, seed, rules)
    )
    try:
        line = line_from_json(entry.values.get("line", ()), start)
    except RoundError as error:
        raise entry.error(error.number, error) from None
    played = entry.read("played", parse_count)
    if played is None and ("verdict" in entry.values or "format" in entry.values):
        played = 0
    verdict = entry.read("verdict", lambda value: Verdict(parse_word(value, _VERDICTS)))
    claims = Claims(verdict, *(entry.read(key, parse_count) for key in COUNT_KEYS))
    record = GameRecord(start, line, played, claims, tuple(stacked.items()), entry.place(None))
    if check_line:
        _require_legal_line(entry, record)
    return record


def agreed_rules(entry: Entry, given: Rules | str | None) -> Rules:
    stated = entry.read("rules", parse_rules)
    asked = None if given is None else parse_rules(given)
    if stated and asked and stated != asked:
        raise entry.error("rules", f"the game's rules are {stated}, but --rules is {asked}: leave one of them out")
    return stated or asked or MARS


def _agreed_seed(entry: Entry, given: int | None) -> int | None:
    stated = entry.read("seed", parse_seed)
    if given is None:
        return stated
    asked = parse_seed(given)
    if stated not in (None, asked):
        raise entry.error("seed", f"the game's seed is {stated}, but --seed is {asked}: leave one of them out")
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
