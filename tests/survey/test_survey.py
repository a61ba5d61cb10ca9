import itertools
import sqlite3
import tracemalloc
from collections import Counter
from contextlib import closing

import numpy as np
import pytest

from cardcapture import hidden, search, version
from cardcapture.api.survey import study, survey, work
from cardcapture.api.survey.study import Question
from cardcapture.api.survey.totals import FirstSeeds
from cardcapture.errors import CardCaptureError, IllegalMoveError, InputError
from cardcapture.findings import Finding, Tally, Verdict
from cardcapture.game import MARS, MAX_SEED, PRESETS, Discard, Outcome, View, new_game
from cardcapture.odds import wilson
from cardcapture.store import stats, store_path
from known import cases


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setitem(study.CHUNK_SIZE, Question.WINNABLE, 100)


@pytest.mark.parametrize("rules", PRESETS)
def test_totals_are_the_kernels_whatever_the_chunks_and_cores(rules):
    tally = search.tally_seeds(range(50, 700), PRESETS[rules], 70, sample_every=1000, memory=64 * 2**20)
    alone, shared = (survey(range(50, 700), rules=rules, node_limit=70, jobs=jobs, cache=False) for jobs in (1, 3))
    assert alone == shared
    assert 0 < alone.unknown < 650
    assert (alone.games, alone.won, alone.lost, alone.nodes) == (650, tally.won, 0, tally.nodes)
    assert alone.not_won == alone.unknown_seeds == tally.unknown
    assert (alone.low, alone.high) == (wilson(alone.won, 650)[0], 1)
    assert stats().size == 0


def test_seeds_may_come_in_any_form():
    expected = survey(range(300), node_limit=70)
    for seeds in ("0..299", list(range(300)), iter(range(300)), np.arange(300)):
        assert survey(seeds, node_limit=70, cache=False) == expected
    backwards = survey(range(299, -1, -1), node_limit=70)
    assert (backwards.not_won, backwards.nodes) == (expected.not_won[::-1], expected.nodes)
    assert survey(range(MAX_SEED - 4, MAX_SEED + 1)).won == 5


def test_unknown_seeds_are_retried_with_growing_limits(monkeypatch):
    monkeypatch.setattr(work, "FIRST_NODE_LIMIT", 5)
    assert list(work.node_limits(2000)) == [5, 50, 500, 2000]
    totals = survey(range(100))
    assert (totals.won, totals.replayed, totals.not_won) == (100, 100, ())
    starved = survey(range(100), node_limit=20)
    assert (starved.unknown, starved.unknown_seeds) == (100, tuple(range(100)))


def test_lost_and_unknown_seeds_are_counted_apart(monkeypatch):
    """No seed is known to be unwinnable, so here the search is a stand-in."""
    verdicts = {3: Verdict.UNWINNABLE, 8: Verdict.UNKNOWN}
    monkeypatch.setattr(search, "tally_seeds", lambda *_, **__: Tally(7, (5,), (3, 8), 10, ()))
    monkeypatch.setattr(search, "find_win", lambda game, *_, **__: Finding(verdicts[game.seed], nodes=1))
    totals = survey(range(10))
    assert (totals.won, totals.lost, totals.unknown, totals.nodes) == (7, 2, 1, 10 + 1 + 3)
    assert (totals.not_won, totals.unknown_seeds) == ((3, 5, 8), (8,))
    assert (totals.low, totals.high) == (wilson(7, 10)[0], wilson(8, 10)[1])


def test_a_sample_of_wins_is_replayed_and_a_false_one_stops_the_survey(monkeypatch):
    assert survey(range(500), cache=False).replayed == 5
    assert survey(range(1, 4), cache=False).replayed == 3
    ((_, line),) = search.tally_seeds(range(1), MARS, 10**5, sample_every=1).sample
    monkeypatch.setattr(search, "tally_seeds", lambda *_, **__: Tally(1, (), (), 1, ((1, line),)))
    with pytest.raises(CardCaptureError, match="rules refuse"):
        survey([1])
    assert stats().chunks == 0


def test_overlapping_ranges_reuse_their_chunks():
    assert survey(range(50, 450), node_limit=70).reused == 0
    overlapping = survey(range(120, 620), node_limit=70)
    assert overlapping.reused == 200
    assert overlapping.to_json() == survey(range(120, 620), node_limit=70, cache=False).to_json()
    assert survey(range(120, 620), node_limit=70).reused == 500


@pytest.mark.parametrize(
    "change", [{"rules": "mars,joker=in-hand"}, {"node_limit": 99}, {"memory": "2M"}, {"player": "fair"}], ids=str
)
def test_other_settings_share_no_chunk(change):
    survey(range(20))
    assert survey(range(20), **change).reused == 0


@pytest.mark.parametrize("name", ["__version__", "PROOF_VERSION", "SEARCH_VERSION", "PLAYER_VERSION"])
def test_other_versions_share_no_chunk(name, monkeypatch):
    survey(range(20))
    monkeypatch.setattr(version, name, "other")
    assert survey(range(20)).reused == 0


def test_a_tampered_chunk_is_redone():
    honest = survey(range(100), node_limit=1)
    with closing(sqlite3.connect(store_path())) as sql, sql:
        sql.execute("""UPDATE chunks SET value = json_set(value, '$.won', 100, '$.not_won', json('[]'))""")
    again = survey(range(100), node_limit=1)
    assert (again, again.reused) == (honest, 0)


def test_only_the_first_thousand_seeds_not_won_are_listed():
    totals = survey(range(1500), node_limit=1, jobs=3)
    assert (totals.unknown, totals.not_won) == (1500, tuple(range(1000)))
    first = FirstSeeds()
    for place in (3, 0, 4, 2, 1):
        first.add(place, list(range(400 * place, 400 * place + 400)))
    assert (first.count, first.listed()) == (2000, tuple(range(1000)))


def test_memory_does_not_grow_with_the_range(monkeypatch):
    monkeypatch.setattr(search, "tally_seeds", lambda seeds, **_: Tally(0, tuple(seeds), (), 0, ()))

    def peak(games):
        tracemalloc.start()
        try:
            assert survey(range(games), jobs=2, node_limit=1).lost == games
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(50_000) < peak(5000) + 100_000


def test_an_endless_source_is_read_lazily_and_progress_is_told():
    told = []

    def watch(games, reused):
        told.append((games, reused))
        if games == 300:
            raise KeyboardInterrupt

    survey(range(100))
    with pytest.raises(KeyboardInterrupt):
        survey(itertools.count(), on_progress=watch)
    assert told == [(100, 100), (200, 100), (300, 100)]


def test_too_little_memory_for_all_cores_uses_fewer_and_changes_no_total(caplog):
    with caplog.at_level("INFO", "cardcapture"):
        assert survey(range(300), memory="130M", jobs=4, cache=False) == survey(range(300), jobs=1, cache=False)
    assert "Using 2 of 4 cores" in caplog.text


def test_optimal_lengths_agree_with_the_known_values():
    known = [case for case in cases("optimal") if case["game"]["rules"] == "mars" and case["nodes"] < 30_000][:15]
    totals = survey([case["game"]["seed"] for case in known], optimal=True)
    expected = Counter((case["rounds"], case["retreats"]) for case in known)
    assert totals.to_json()["lengths"] == [
        {"rounds": rounds, "retreats": retreats, "proved": count, "unproved": 0}
        for (rounds, retreats), count in sorted(expected.items())
    ]
    assert totals.replayed == totals.won == 15
    assert survey([case["game"]["seed"] for case in known], optimal=True) == totals


def test_unproved_lengths_are_counted_apart():
    totals = survey(range(20), optimal=True, node_limit=500)
    assert sum(count.unproved for count in totals.lengths) > 0
    assert sum(count.proved + count.unproved for count in totals.lengths) == totals.won


def test_the_fair_players_totals_are_its_games():
    rules = PRESETS["guide"]
    lost = tuple(seed for seed in range(90, 130) if hidden.play_fair(new_game(seed, rules)) is None)
    totals = survey(range(90, 130), rules=rules, player="fair")
    assert (totals.player, totals.won, totals.lost, totals.not_won) == ("fair", 40 - len(lost), len(lost), lost)
    assert totals.replayed > 0


def test_a_bot_sees_only_views_and_has_nothing_stored():
    game, script = new_game(4), {}
    ((_, line),) = search.tally_seeds(range(4, 5), MARS, 10**5, sample_every=1).sample
    for move in itertools.chain.from_iterable((Discard(round_.discard), round_.action) for round_ in line):
        script[game.view()], game = move, game.play(move)
    assert game.outcome is Outcome.WON

    def bot(view):
        assert type(view) is View
        return script.get(view) or view.moves()[-1]

    totals = survey(range(3, 6), player=bot, jobs=2)
    assert (totals.player, totals.won, totals.lost, totals.not_won) == ("custom", 1, 2, (3, 5))
    assert stats().size == 0


def test_a_bots_illegal_move_names_the_seed():
    with pytest.raises(IllegalMoveError, match=r"seed 9: .* not a move"):
        survey([9], player=lambda view: None)


@pytest.mark.parametrize(
    ("seeds", "settings", "cause"),
    [
        ([], {}, "no seeds"),
        (range(7, 3), {}, "no seeds"),
        (1000, {}, "range"),
        ([1, "2"], {}, "not a seed"),
        ([1.5], {}, "not a seed"),
        ([True], {}, "not a seed"),
        (range(-1, 5), {}, "not a seed"),
        (range(MAX_SEED + 2), {}, "not a seed"),
        ("2026-12-25", {}, "20261225"),
        ([1], {"player": "best"}, "not a player"),
        ([1], {"player": "fair", "optimal": True}, "foresight"),
        ([1], {"player": "fair", "node_limit": 5}, "does not apply"),
        ([1], {"player": print, "scheduler": "tcp://127.0.0.1:1"}, "in this process"),
        ([1], {"scheduler": " "}, "needs an address"),
        ([1], {"jobs": 0}, "jobs"),
        ([1], {"node_limit": 0}, "node limit"),
    ],
)
def test_bad_arguments_name_their_cause(seeds, settings, cause):
    with pytest.raises(InputError, match=cause):
        survey(seeds, **settings)
