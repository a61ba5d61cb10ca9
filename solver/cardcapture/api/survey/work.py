"""Playing one chunk, on a thread or on a cluster's worker. No seed's result depends on any other's."""

from __future__ import annotations

import threading
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cardcapture.api.survey.study import Aim, Chunk, Deal, Study, label_of
from cardcapture.api.survey.totals import OUTCOMES, Length, Totals
from cardcapture.game import Game, Line, counts_of, require_win
from cardcapture.game.packed import END, LINE_BYTES, pack_line, unpack_line
from cardcapture.result_types.verdicts import Finding, Verdict
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import unless_stopped

SAMPLE_EVERY = 100
_SAMPLES_OF_A_SHORT_CHUNK = 10
_UNKNOWN, _WON, _LOST = map(OUTCOMES.index, ("unknown", "won", "lost"))
_COUNTS = ("rounds", "retreats", "sacrifices")
_ROW = np.dtype([("outcome", "u1"), *((count, "u1") for count in _COUNTS), ("nodes", "<i8")])  # as `PACKED_ROW`


def total_chunk(study: Study, chunk: Chunk, *, with_rows: bool, stop: threading.Event | None = None) -> Totals:
    """Plays every seed of the chunk. Raises `KeyboardInterrupt` once `stop` is set."""
    sheet = _Sheet(study, chunk)
    is_seeds = not isinstance(chunk[0], Deal)
    if study.player != "foresight":
        (_play_seeds if is_seeds else _play_deal)(sheet)
    elif study.aim is Aim.WINNABLE and is_seeds:
        _dive_then_search(sheet, stop)
    else:
        _search_each(sheet, stop)
    return sheet.totals(with_rows)


class _Sheet:
    """A chunk's results while it is played: a row for each seed, whose outcome is unknown until it is entered."""

    def __init__(self, study: Study, chunk: Chunk) -> None:
        self.study, self.chunk = study, chunk
        self.rows = np.zeros(len(chunk), _ROW)
        self.lengths: list[Length] = []
        self.replayed = self.judged = 0
        # A replay by the plain rules costs as much as a hundred verdicts, so a full chunk gets only one.
        is_full = len(chunk) == study.chunk_size
        self.replays = 1 if is_full else _SAMPLES_OF_A_SHORT_CHUNK
        self.sample_every = max(1, min(SAMPLE_EVERY, len(chunk) // self.replays))

    @cached_property
    def seeds(self) -> NDArray[np.int64]:
        chunk = self.chunk
        return np.arange(chunk.start, chunk.stop) if isinstance(chunk, range) else np.array(chunk, np.int64)

    @property
    def limits(self) -> Limits:
        assert self.study.memory
        return Limits(nodes=self.study.node_limit, memory=self.study.memory)

    def game(self, place: int) -> Game:
        return self.study.game(self.chunk[place])

    def enter(self, place: int, finding: Finding) -> None:
        if finding.line:
            self.rows[place] = (_WON, *counts_of(finding.line), finding.nodes)
        else:
            self.rows[place] = (_LOST if finding.verdict is Verdict.UNWINNABLE else _UNKNOWN, 0, 0, 0, finding.nodes)

    def replay(self, place: int, line: Line) -> None:
        require_win(self.game(place), line)
        self.replayed += 1

    def totals(self, with_rows: bool) -> Totals:
        outcomes = self.rows["outcome"]
        return Totals(
            won=int(np.count_nonzero(outcomes == _WON)),
            not_won=self._labels(outcomes != _WON),
            unknown=self._labels(outcomes == _UNKNOWN),
            nodes=int(self.rows["nodes"].sum()),
            replayed=self.replayed,
            judged=max(self.judged, self.replayed),
            lengths=self.lengths,
            rows=self.rows.tobytes() if with_rows else b"",
        )

    def _labels(self, wanted: NDArray[np.bool_]) -> list[int | str]:
        return [label_of(self.chunk[place]) for place in np.flatnonzero(wanted).tolist()]


def _dive_then_search(sheet: _Sheet, stop: threading.Event | None) -> None:
    """The compiled rules judge a sample of the dives' wins, and every win of the longer search."""
    from cardcapture import search
    from cardcapture.packed_rules.judge import require_wins

    study, limits, every = sheet.study, sheet.limits, sheet.sample_every
    dives = search.dive_seeds(sheet.seeds, study.rules, study.shuffle, limits, line_every=every)
    sheet.rows["outcome"][dives.won] = _WON
    for count in (*_COUNTS, "nodes"):
        sheet.rows[count] = getattr(dives, count)
    sampled = np.flatnonzero(dives.won[::every])
    places, lines = (sampled * every).tolist(), dives.lines[sampled].tobytes()
    for place in np.flatnonzero(~dives.won).tolist():
        finding = unless_stopped(search.find_win(sheet.game(place), limits, stop=stop), stop)
        sheet.enter(place, finding)
        if finding.line:
            places.append(place)
            lines += pack_line(finding.line).ljust(LINE_BYTES, bytes([END]))
    packed = np.frombuffer(bytearray(lines), np.uint8).reshape(-1, LINE_BYTES)
    require_wins(sheet.seeds[places], study.rules, study.shuffle, packed)
    sheet.judged = len(places)
    for place, line in zip(places[: sheet.replays], packed, strict=False):
        sheet.replay(place, unpack_line(line.tobytes()))


def _search_each(sheet: _Sheet, stop: threading.Event | None) -> None:
    """The plain rules replay every win."""
    from cardcapture.search import find_optimal, find_win

    find = find_optimal if sheet.study.aim is Aim.OPTIMAL else find_win
    for place in range(len(sheet.chunk)):
        finding = unless_stopped(find(sheet.game(place), sheet.limits, stop=stop), stop)
        sheet.enter(place, finding)
        if finding.line:
            sheet.replay(place, finding.line)
            sheet.lengths.append((len(finding.line), counts_of(finding.line).retreats, finding.optimal))


def _play_seeds(sheet: _Sheet) -> None:
    from cardcapture.no_peek import play_seeds

    study = sheet.study
    games = play_seeds(sheet.seeds, study.rules, study.shuffle, player=study.player, line_every=sheet.sample_every)
    sheet.rows["outcome"] = np.where(games.won, _WON, _LOST)
    for count in _COUNTS:
        sheet.rows[count] = getattr(games, count)
    for place, line in games.lines.items():
        sheet.replay(place, line)


def _play_deal(sheet: _Sheet) -> None:
    from cardcapture.no_peek.fair import line_of, play_out

    game = sheet.game(0)
    played = play_out(game, player=sheet.study.player)
    sheet.rows[0] = (_WON if played["won"] else _LOST, *(played[count] for count in _COUNTS), 0)
    if played["won"]:
        sheet.replay(0, line_of(played, game.phase))
