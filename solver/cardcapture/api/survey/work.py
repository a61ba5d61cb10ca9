"""Totalling one chunk, on a thread or on a cluster's worker. No seed's result depends on any other's."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from functools import partial

from cardcapture.api.survey.study import CHUNK_SIZE, Chunk, Question, Seeds, Study
from cardcapture.api.survey.totals import Totals
from cardcapture.errors import IllegalMoveError
from cardcapture.findings import Finding, Limits, Tally, Verdict
from cardcapture.game import Kind, Move, Outcome, View, count_actions, new_game, require_win

Bot = Callable[[View], Move]

# The batch cannot be interrupted, so it leaves the rare hard seed to a search that can.
FIRST_NODE_LIMIT = 100_000
NODE_LIMIT_GROWTH = 10
_SAMPLES_OF_A_SHORT_CHUNK = 10


def total_chunk(study: Study, chunk: Chunk, stop: threading.Event | None = None) -> Totals:
    """Once `stop` is set, the totals are worthless."""
    if study.question is Question.FAIR:
        from cardcapture.hidden import tally_fair

        return _tallied(study, chunk.seeds, partial(tally_fair, rules=study.rules))

    from cardcapture import search

    assert study.node_limit
    assert study.memory
    totals = Totals()
    if study.question is Question.OPTIMAL:
        for seed in chunk.seeds:
            limits = Limits(nodes=study.node_limit, memory=study.memory)
            finding = search.find_optimal(new_game(seed, study.rules), limits, stop=stop)
            _count(totals, study, seed, finding)
            if finding.line:
                totals.lengths.append((len(finding.line), count_actions(finding.line, Kind.RETREAT), finding.optimal))
        return totals

    first, *retries = node_limits(study.node_limit)
    tally = partial(search.tally_seeds, rules=study.rules, node_limit=first, memory=study.memory)
    batch = _tallied(study, chunk.seeds, tally)
    if not retries:
        return batch
    totals = Totals(won=batch.won, nodes=batch.nodes, replayed=batch.replayed)
    for seed in batch.not_won:
        finding = Finding(Verdict.UNKNOWN if seed in batch.unknown else Verdict.UNWINNABLE)
        for nodes in retries:
            if finding.verdict is Verdict.UNKNOWN:
                totals.nodes += finding.nodes
                limits = Limits(nodes=nodes, memory=study.memory)
                finding = search.find_win(new_game(seed, study.rules), limits, stop=stop)
        _count(totals, study, seed, finding)
    return totals


def total_bot_games(study: Study, chunk: Chunk, bot: Bot) -> Totals:
    """The plain rules judge every move as it is made."""
    totals = Totals()
    for seed in chunk.seeds:
        game = new_game(seed, study.rules)
        while game.outcome is None:
            move = bot(game.view())
            try:
                game = game.play(move)
            except IllegalMoveError as error:
                raise IllegalMoveError(f"seed {seed}: the player's move is illegal: {error}") from None
        if game.outcome is Outcome.WON:
            totals.won += 1
            totals.replayed += 1
        else:
            totals.not_won.append(seed)
    return totals


def node_limits(last: int) -> Iterator[int]:
    """The limit of each try at a seed."""
    nodes = FIRST_NODE_LIMIT
    while nodes < last:
        yield nodes
        nodes *= NODE_LIMIT_GROWTH
    yield last


def _tallied(study: Study, seeds: Seeds, tally_span: Callable[..., Tally]) -> Totals:
    # A replay costs as much as a hundred verdicts, so a full chunk gives one.
    is_full = len(seeds) == CHUNK_SIZE[study.question]
    sample_every = len(seeds) if is_full else max(1, len(seeds) // _SAMPLES_OF_A_SHORT_CHUNK)
    totals = Totals()
    for span in [seeds] if isinstance(seeds, range) else (range(seed, seed + 1) for seed in seeds):
        tally = tally_span(span, sample_every=sample_every)
        for seed, line in tally.sample:
            require_win(new_game(seed, study.rules), line)
        totals.won += tally.won
        totals.not_won += sorted(tally.lost + tally.unknown)
        totals.unknown += sorted(tally.unknown)
        totals.nodes += tally.nodes
        totals.replayed += len(tally.sample)
    return totals


def _count(totals: Totals, study: Study, seed: int, finding: Finding) -> None:
    totals.nodes += finding.nodes
    if finding.line is not None:
        require_win(new_game(seed, study.rules), finding.line)
        totals.won += 1
        totals.replayed += 1
        return
    totals.not_won.append(seed)
    if finding.verdict is Verdict.UNKNOWN:
        totals.unknown.append(seed)
