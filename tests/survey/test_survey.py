import itertools
import shutil
import sqlite3
import threading
import tracemalloc
from collections import Counter
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from cardcapture import search, version
from cardcapture.api.survey import SurveyRow, survey, work
from cardcapture.api.survey.study import PLAYERS, Aim, Study
from cardcapture.api.survey.totals import Totals
from cardcapture.errors import ContradictionError, IllegalMoveError, InputError
from cardcapture.game import (
    MAX_SEED,
    PRESETS,
    Discard,
    Outcome,
    Phase,
    Rules,
    Shuffle,
    View,
    counts_of,
    new_game,
    opening_piles,
)
from cardcapture.game.packed import END
from cardcapture.game.rule_of_thumb import rule_of_thumb
from cardcapture.no_peek import fair
from cardcapture.no_peek.fair import line_of, play_out
from cardcapture.result_types.odds import wilson
from cardcapture.result_types.verdicts import Verdict
from cardcapture.runtime.limits import Limits
from cardcapture.store import stats, store_path
from known import cases

MEMORY = 64 * 2**20
FULL_SIZE = Study.chunk_size


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(Study, "chunk_size", property(lambda study: min(100, FULL_SIZE.fget(study))))


def rows_of(seeds, **settings):
    rows = []
    return survey(seeds, on_row=rows.append, **settings), rows


def row_of(seed, line, nodes=0, otherwise="lost"):
    if not line:
        return SurveyRow(seed, otherwise, None, None, None, nodes)
    counts = (len(line), counts_of(line).retreats, counts_of(line).sacrifices)
    return SurveyRow(seed, "won", *counts, nodes)


@pytest.mark.parametrize(
    ("rules", "shuffle", "node_limit"),
    [
        *((rules, "keys", 70) for rules in PRESETS),
        ("guide,jokers=0", "keys", 20_000),
        ("mars,jokers=1,retreat=no", "keys", 500),
        ("mars", "mulberry32,ace=low", 20_000),
        ("guide,jokers=0,retreat=last-resort", "turn-over", 5000),
    ],
)
def test_totals_and_rows_are_those_of_one_search_a_seed_whatever_the_cores(rules, shuffle, node_limit):
    seeds, expected = range(70, 130), []
    for seed in seeds:
        game = new_game(seed, Rules.parse(rules), shuffle=Shuffle.parse(shuffle))
        found = search.find_win(game, Limits(nodes=node_limit, memory=MEMORY))
        otherwise = "lost" if found.verdict is Verdict.UNWINNABLE else "unknown"
        expected.append(row_of(seed, found.line, found.nodes, otherwise))
    settings = {"rules": rules, "shuffle": shuffle, "node_limit": node_limit, "cache": False}
    totals, rows = rows_of(seeds, jobs=3, **settings)
    assert rows == expected
    assert totals == survey(seeds, jobs=1, **settings)
    outcomes = Counter(row.outcome for row in rows)
    assert Counter(won=totals.won, lost=totals.lost, unknown=totals.unknown) == outcomes
    assert totals.nodes == sum(row.nodes for row in rows)
    assert totals.not_won == tuple(row.seed for row in rows if row.outcome != "won")
    assert totals.unknown_seeds == tuple(row.seed for row in rows if row.outcome == "unknown")
    assert (totals.low, totals.high) == (wilson(totals.won, 60)[0], wilson(60 - totals.lost, 60)[1])
    assert totals.to_json().get("shuffle", "keys") == shuffle
    assert stats().size == 0


def test_jokerless_verdicts_agree_with_the_known_values():
    known = [case for case in cases("packs") if case["game"]["rules"] == "guide,jokers=0" and case["nodes"] < 100_000]
    _, rows = rows_of([case["game"]["seed"] for case in known], rules="guide,jokers=0")
    assert [row.outcome for row in rows] == ["won" if case["verdict"] == "winnable" else "lost" for case in known]
    assert {row.outcome for row in rows} == {"won", "lost"}


def test_seeds_may_come_in_any_form():
    expected = survey(range(300), node_limit=70)
    for seeds in ("0..299", list(range(300)), iter(range(300)), np.arange(300)):
        assert survey(seeds, node_limit=70, cache=False) == expected
    backwards = survey(range(299, -1, -1), node_limit=70)
    assert (backwards.not_won, backwards.nodes) == (expected.not_won[::-1], expected.nodes)
    assert survey(range(MAX_SEED - 4, MAX_SEED + 1)).won == 5


def test_a_stated_sample_of_wins_is_checked(monkeypatch):
    assert survey(range(1, 4)).replayed == 3
    assert survey(range(20), shuffle="turn-over").replayed == survey(range(20)).replayed == 10
    monkeypatch.setattr(Study, "chunk_size", FULL_SIZE)
    totals = survey(range(20_000))
    assert totals.replayed == 2
    assert 200 <= totals.judged < 210


@pytest.mark.parametrize("spoilt", [0, -1])
def test_a_false_win_among_the_dives_stops_the_survey(monkeypatch, spoilt):
    dive_seeds = search.dive_seeds

    def cut_a_line_short(*arguments, **options):
        dives = dive_seeds(*arguments, **options)
        dives.lines[spoilt, 20:] = END
        return dives

    monkeypatch.setattr(Study, "chunk_size", FULL_SIZE)
    monkeypatch.setattr(search, "dive_seeds", cut_a_line_short)
    with pytest.raises(ContradictionError, match="rules refuse"):
        survey(range(10_000))
    assert stats().chunks == 0


@pytest.mark.parametrize("shuffle", ["keys", "turn-over"])
def test_a_false_win_of_a_longer_search_stops_the_survey(monkeypatch, shuffle):
    anothers = search.find_win(new_game(10**6), Limits())
    monkeypatch.setattr(search, "find_win", lambda *_, **__: anothers)
    with pytest.raises(ContradictionError, match="rules refuse"):
        survey(range(100), shuffle=shuffle, node_limit=70)


@pytest.mark.parametrize("aim", [Aim.WINNABLE, Aim.OPTIMAL])
def test_a_stopped_search_is_never_counted_as_unknown(aim):
    stop = threading.Event()
    stop.set()
    study = Study(aim, Rules.parse("guide,jokers=0"), node_limit=10**8, memory=MEMORY)
    with pytest.raises(KeyboardInterrupt):
        work.total_chunk(study, range(50), with_rows=False, stop=stop)


def test_a_resumed_survey_gives_every_row():
    _, expected = rows_of(range(400), node_limit=70, cache=False)
    survey(range(100), node_limit=70)
    rows_of(range(200, 300), node_limit=70)
    for reused in (100, 400):
        totals, rows = rows_of(range(400), node_limit=70)
        assert (rows, totals.reused) == (expected, reused)
    assert survey(range(400), node_limit=70).reused == 400


def test_chunks_of_release_0_1_0_are_kept_and_named_but_not_mixed_in(store_folder, caplog, monkeypatch):
    def old_chunks():
        with closing(sqlite3.connect(store_path())) as sql:
            return sql.execute("SELECT * FROM chunks WHERE key LIKE '0.1.0 %'").fetchall()

    monkeypatch.setattr(Study, "chunk_size", FULL_SIZE)
    store_folder.mkdir()
    shutil.copy(Path(__file__).parents[1] / "store/release-0.1.0.sqlite", store_path())
    before = old_chunks()
    with caplog.at_level("INFO", "cardcapture"):
        afresh, again, _ = survey(range(15_000)), survey(range(15_000)), survey(range(5))
    assert (afresh, afresh.reused, again.reused) == (survey(range(15_000), cache=False), 0, 15_000)
    assert sum("Another version" in message for message in caplog.messages) == 1
    assert (old_chunks(), len(before), stats().chunks, stats().set_aside) == (before, 2, 5, ())


def test_overlapping_ranges_reuse_their_chunks():
    assert survey(range(50, 450), node_limit=70).reused == 0
    overlapping = survey(range(120, 620), node_limit=70)
    assert overlapping.reused == 200
    assert overlapping.to_json() == survey(range(120, 620), node_limit=70, cache=False).to_json()
    assert survey(range(120, 620), node_limit=70).reused == 500


@pytest.mark.parametrize(
    "change",
    [
        *({"rules": f"mars,{option}"} for option in ("joker=in-hand", "jokers=1", "retreat=last-resort")),
        {"shuffle": "turn-over"},
        {"node_limit": 99},
        {"memory": "2M"},
        *({"player": player} for player in ("fair", "ten-rules", "casual")),
    ],
    ids=str,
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


def test_memory_does_not_grow_with_the_range(monkeypatch):
    monkeypatch.setattr(work, "total_chunk", lambda _, chunk, **__: Totals(not_won=list(chunk)))

    def peak(games):
        tracemalloc.start()
        try:
            assert survey(range(games), jobs=1).lost == games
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
        survey(itertools.count(), jobs=2, on_progress=watch)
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


@pytest.mark.parametrize("shuffle", ["keys", "mulberry32", "turn-over,captured=first"])
def test_the_fair_players_rows_are_its_games(shuffle):
    rules, seeds = Rules.parse("guide,jokers=0"), [*range(90, 110), 3]
    games = [play_out(new_game(seed, rules, shuffle=Shuffle.parse(shuffle))) for seed in seeds]
    lines = [line_of(game, Phase.DISCARD) if game["won"] else None for game in games]
    totals, rows = rows_of(seeds, rules=rules, shuffle=shuffle, player="fair")
    assert rows == list(map(row_of, seeds, lines))
    assert (totals.player, totals.won, totals.lost) == ("fair", 21 - lines.count(None), lines.count(None))
    assert 0 < totals.replayed <= totals.won < 21


@pytest.mark.parametrize("shuffle", ["keys", "mulberry32,reseed=7,top=last", "turn-over,captured=first"])
def test_the_ten_rules_play_the_readable_bots_games(shuffle):
    settings = {"rules": "guide,jokers=1", "shuffle": shuffle}
    totals, rows = rows_of(range(15), player="ten-rules", **settings)
    assert rows == rows_of(range(15), player=rule_of_thumb, **settings)[1]
    assert (totals.player, totals.replayed) == ("ten-rules", totals.won)
    assert 0 < totals.won < 15


def test_the_simple_players_are_weaker_repeatable_and_stored_apart():
    wins = [survey(range(300), player=player).won for player in PLAYERS]
    assert wins[1] > wins[2] > wins[3] > 0
    stored = survey(range(300), player="casual")
    assert (stored, stored.reused) == (survey(range(300), player="casual", cache=False, jobs=1), 300)
    assert survey(range(299, -1, -1), player="casual").not_won == stored.not_won[::-1]


@pytest.mark.parametrize("player", PLAYERS[1:])
def test_a_players_false_win_stops_the_survey_whatever_the_seeds(monkeypatch, player):
    monkeypatch.setattr(fair, "line_of", lambda played, phase: line_of(played, phase)[:-1])
    with pytest.raises(ContradictionError):
        survey(range(1, 81, 2), player=player)


@pytest.mark.parametrize(
    "settings", [*({"player": player} for player in (*PLAYERS, rule_of_thumb)), {"optimal": True, "node_limit": 3000}]
)
def test_an_editions_deals_go_as_the_seeds_that_it_listed(settings):
    """`turn-over` with both piles given needs no seed, so these are deals, with the seeds' own cards."""
    rules, shuffle, seeds = Rules.parse("guide,jokers=0"), "turn-over", range(8)
    piles = (dict(zip(("enemy_order", "draw_order"), opening_piles(seed, rules), strict=True)) for seed in seeds)
    deals = [{"rules": str(rules), "shuffle": shuffle, **each} for each in piles]
    expected, rows = rows_of(seeds, rules=rules, shuffle=shuffle, **settings)
    totals, mixed = rows_of([*deals[:6], 6, deals[7]], **settings)
    assert [row.outcome for row in mixed] == [row.outcome for row in rows]
    assert [row.seed for row in mixed] == [*[None] * 6, 6, None]
    assert totals.not_won == tuple(seed if seed == 6 else f"deal {seed + 1}" for seed in expected.not_won) != ()
    assert (totals.replayed, totals.rules, str(totals.shuffle)) == (totals.won, rules, shuffle)


def test_a_bot_sees_only_views_and_has_nothing_stored():
    game, script = new_game(4), {}
    line = search.find_win(game, Limits()).line
    for move in itertools.chain.from_iterable((Discard(round_.discard), round_.action) for round_ in line):
        script[game.view()], game = move, game.play(move)
    assert game.outcome is Outcome.WON

    def bot(view):
        assert type(view) is View
        return script.get(view) or view.moves()[-1]

    totals, rows = rows_of(range(3, 6), player=bot, jobs=2)
    assert rows == [row_of(3, None), row_of(4, line), row_of(5, None)]
    assert (totals.player, totals.won, totals.lost, totals.not_won) == ("custom", 1, 2, (3, 5))
    assert stats().size == 0


def test_a_bots_illegal_move_names_the_seed_and_the_round():
    with pytest.raises(IllegalMoveError, match=r"seed 9, round 1: .* not a move"):
        survey([9], player=lambda view: None)
    with pytest.raises(IllegalMoveError, match="seed 9, round 2: the player's move is illegal"):
        survey([9], player=lambda view: Discard(["AS"]) if view.lost else view.moves()[-1])


@pytest.mark.parametrize("error", [KeyError("oops"), SystemExit("oops")], ids=repr)
def test_a_bots_error_names_the_seed_the_round_and_its_place(error):
    def bot(view):
        if view.lost:
            raise error
        return view.moves()[-1]

    with pytest.raises(InputError, match=r"seed 9, round 2: the player raised .*oops.*test_survey\.py, line") as raised:
        survey([9], player=bot)
    assert raised.value.__cause__ is error


@pytest.mark.parametrize(
    ("seeds", "settings", "cause"),
    [
        ([], {}, "no seeds"),
        (range(7, 3), {}, "no seeds"),
        (1000, {}, "not a set of seeds"),
        ([1, "two"], {}, "not a seed"),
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
        (range(2**32 + 1), {"shuffle": "mulberry32"}, "not a seed of mulberry32"),
        ([1, 2**32], {"shuffle": "mulberry32"}, "not a seed of mulberry32"),
        ([1], {"shuffle": "listed"}, "nothing from a seed"),
        ([1], {"jobs": 0}, "jobs"),
        ([1], {"node_limit": 0}, "node limit"),
    ],
)
def test_bad_arguments_name_their_cause(seeds, settings, cause):
    with pytest.raises(InputError, match=cause):
        survey(seeds, **settings)
