import json
import pickle
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from cardcapture.errors import ContradictionError
from cardcapture.game import (
    ALL_RULES,
    ENEMIES,
    PRESETS,
    Discard,
    Game,
    Outcome,
    Rules,
    Shuffle,
    counts_of,
    game_at,
    new_game,
    replay,
)
from cardcapture.result_types.verdicts import Bound, Finding, Verdict
from cardcapture.runtime.limits import Limits
from cardcapture.store import clear, entries, open_store, stats, store_path
from cardcapture.store.tables import Tables

EMPTY_SIZE = 20_480
GAME = new_game(1)
UNWINNABLE = Finding(Verdict.UNWINNABLE, nodes=7)


def find_win(game):
    from cardcapture import search  # late, so that the other tests can run where nothing is compiled

    return search.find_win(game, Limits())


@cache
def optimal():
    from cardcapture import search

    return search.find_optimal(GAME, Limits())


@cache
def longer():
    finding = find_win(GAME)
    assert (len(finding.line), counts_of(finding.line).retreats) > (40, 2)
    return finding


def after(*findings):
    for finding in findings:
        with open_store() as store:
            store.put(GAME, finding)
    with open_store() as store:
        return store.get(GAME)


def overwrite(value):
    with closing(sqlite3.connect(store_path())) as sql, sql:
        assert sql.execute("UPDATE findings SET value = CAST(? AS TEXT)", (value,)).rowcount == 1


def stored_text():
    with closing(sqlite3.connect(store_path())) as sql:
        return sql.execute("SELECT value FROM findings").fetchone()[0]


def test_a_finding_comes_back_as_it_went_in():
    assert after() is None
    assert after(optimal()) == optimal()


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_lines_of_every_kind_survive_in_a_few_hundred_bytes(rules):
    games = [new_game(seed, rules) for seed in range(100)]
    findings = [find_win(game) for game in games]
    with open_store() as store:
        for game, finding in zip(games, findings, strict=True):
            store.put(game, finding)
        assert [store.get(game) for game in games] == findings
    assert stats().results == 100
    assert stats().size < EMPTY_SIZE + 100 * 700


def test_a_better_line_replaces_a_worse_and_never_the_reverse():
    assert after(longer()).line == longer().line
    assert after(optimal()).line == optimal().line
    kept = after(longer(), Finding(Verdict.UNKNOWN))
    assert (kept.line, kept.optimal) == (optimal().line, True)


def test_a_bound_and_a_line_from_two_searches_prove_the_optimum():
    assert after(Finding(Verdict.UNKNOWN, lower_bound=Bound(40, 1))).lower_bound == Bound(40, 1)
    assert not after(Finding(Verdict.WINNABLE, optimal().line)).optimal
    assert after(Finding(Verdict.UNKNOWN, lower_bound=Bound(40, 2))).optimal


FALSE_CLAIMS = {
    "no win": lambda: UNWINNABLE,
    "a bound": lambda: Finding(Verdict.UNKNOWN, lower_bound=Bound(40, 3)),
    "an optimum": lambda: replace(longer(), optimal=True),
}


@pytest.mark.parametrize("claim", FALSE_CLAIMS.values(), ids=FALSE_CLAIMS)
def test_a_stored_claim_that_a_line_refutes_is_named_and_dropped(claim, caplog):
    after(claim())
    kept = after(Finding(Verdict.WINNABLE, optimal().line, lower_bound=Bound(40, 0)))
    assert (kept.line, kept.optimal, kept.lower_bound) == (optimal().line, False, Bound(40, 0))
    (warning,) = caplog.messages
    assert "(seed 1, mars, keys)" in warning
    assert "the solver has a fault" in warning


@pytest.mark.parametrize("claim", FALSE_CLAIMS.values(), ids=FALSE_CLAIMS)
def test_a_new_claim_that_a_stored_line_refutes_is_an_error(claim):
    after(optimal())
    with pytest.raises(ContradictionError, match="does better"):
        after(claim())
    assert after() == optimal()


def test_retracting_keeps_the_line_alone():
    after(optimal())
    with open_store() as store:
        store.retract(GAME)
        store.retract(new_game(2))
    assert (after(), stats().results) == (replace(optimal(), optimal=False, lower_bound=None), 1)


def test_a_writer_that_loses_a_race_merges_with_the_winner(monkeypatch):
    swap = Tables.swap

    def swap_after_a_rival(*arguments, **keywords):
        monkeypatch.setattr(Tables, "swap", swap)
        after(Finding(Verdict.UNKNOWN, lower_bound=Bound(40, 2)))
        return swap(*arguments, **keywords)

    monkeypatch.setattr(Tables, "swap", swap_after_a_rival)
    assert after(Finding(Verdict.WINNABLE, optimal().line)).optimal


def test_clearing_the_store_under_a_reader_never_raises():
    def write_and_clear():
        for _ in range(20):
            after(UNWINNABLE)
            clear()

    with open_store() as store, ThreadPoolExecutor(1) as threads:
        clearing = threads.submit(write_and_clear)
        while not clearing.done():
            assert store.get(GAME) in (None, UNWINNABLE)
        clearing.result()


def test_a_bare_unknown_is_not_kept():
    assert after(Finding(Verdict.UNKNOWN, nodes=5)) is None
    assert stats().results == 0


def test_another_proof_version_keeps_its_line_and_loses_its_claims(monkeypatch):
    other = new_game(2)
    with open_store() as store:
        store.put(GAME, optimal())
        store.put(other, UNWINNABLE)
        monkeypatch.setattr(entries, "PROOF_VERSION", entries.PROOF_VERSION + 1)
        assert store.get(other) is None
    assert after() == replace(optimal(), optimal=False, lower_bound=None)
    assert not after(longer()).optimal
    assert after(optimal()).optimal


def test_the_key_tells_apart_all_that_matters():
    view, enemies, draw = GAME.view(), GAME.enemy_order, GAME.draw_order
    games = [
        *(Game(replace(view, rules=rules), 1, enemies, draw) for rules in ALL_RULES),
        game_at(view, 2, enemies, draw),
        game_at(view, 1, enemies[::-1], draw),
        game_at(view, 1, enemies, draw[::-1]),
        game_at(replace(view, reshuffles=1), 1, enemies, draw),
        game_at(replace(view, row=view.row[::-1]), 1),
        game_at(replace(view, draw=view.draw[1:], discard=view.draw[:1]), 1),
        game_at(replace(view, draw=view.draw[1:], lost=view.draw[:1]), 1),
        game_at(replace(view, draw=view.draw[1:], hand=view.draw[:1]), 1),
        GAME.play(Discard()),
        game_at(replace(GAME.play(Discard()).view(), phase=view.phase), 1),
    ]
    assert len(set(map(entries.position_key, games))) == len(games)


def test_the_key_tells_apart_all_that_matters_under_other_shuffles():
    recipes = ["turn-over", "turn-over,captured=first", "mulberry32", "mulberry32,top=last", "mulberry32,reseed=1"]
    same_cards = [replace(GAME, shuffle=Shuffle.parse(recipe)) for recipe in recipes]
    listed = [replace(GAME, shuffle=Shuffle("listed"), random=(0.5,) * 299 + (last,)) for last in (0.25, 0.25 + 1e-16)]
    drawn = new_game(1, shuffle=Shuffle("mulberry32")).play(Discard())
    hand, discards = drawn.hand_order[:2], drawn.hand_order[2:]
    orders = [(hand, discards), (hand[::-1], discards), (hand, discards[::-1])]
    games = [GAME, *same_cards, *listed, drawn, replace(drawn, random_used=drawn.random_used + 1)]
    games += [replace(drawn, _orders=order) for order in orders]
    assert len(set(map(entries.position_key, games))) == len(games)


def test_a_determined_game_with_no_seed_is_kept():
    stacked = new_game(None, Rules(), ENEMIES, Rules().starters, shuffle=Shuffle("turn-over"))
    with open_store() as store:
        store.put(stacked, UNWINNABLE)
        assert store.get(stacked) == UNWINNABLE
        assert store.get(new_game(None, Rules(), ENEMIES, Rules().starters)) is None


def test_a_position_is_the_same_however_it_was_reached():
    reached = replay(GAME, optimal().line[:9])
    with open_store() as store:
        store.put(reached, Finding(Verdict.WINNABLE, optimal().line[9:]))
        assert store.get(game_at(reached.view(), 1)).line == optimal().line[9:]


def test_hidden_games_and_a_disabled_store_keep_nothing(store_folder):
    with open_store() as store, open_store(enabled=False) as disabled:
        store.put(game_at(GAME.view()), UNWINNABLE)
        disabled.put(GAME, UNWINNABLE)
        assert store.get(game_at(GAME.view())) is disabled.get(GAME) is None
    clear()
    assert stats().size == 0
    assert not store_folder.exists()


def test_threads_share_one_store():
    def round_trip(seed):
        store.put(new_game(seed), replace(UNWINNABLE, nodes=seed))
        return store.get(new_game(seed)).nodes

    with open_store() as store, ThreadPoolExecutor(4) as threads:
        assert list(threads.map(round_trip, range(200))) == list(range(200))


def test_clear_forgets_results_and_chunks():
    with open_store() as store:
        store.put(GAME, UNWINNABLE)
        store.put_chunk("key", {"won": 1})
        assert (stats().results, stats().chunks, store.get_chunk("key", dict)) == (1, 1, {"won": 1})
        clear()
        assert (store.get(GAME), store.get_chunk("key", dict)) == (None, None)


def sealed(**entry):
    return entries.seal(entries.position_key(GAME), {"proof": entries.PROOF_VERSION, "nodes": 1, **entry})


TAMPERING = {
    "not json": lambda text: text[:50],
    "not text": lambda _: b"\xff\xfe\xfd",
    "a number": lambda _: 7,
    "a list": lambda _: "[]",
    "deep": lambda _: "[" * 100_000,
    "a claim added": lambda text: text.replace('"nodes"', '"optimal":true,"nodes"'),
    "a line cut short": lambda text: sealed(line=json.loads(text)["line"].rpartition(" ")[0], optimal=True),
    "an illegal line": lambda text: sealed(line=json.loads(text)["line"].partition(" ")[2]),
    "an empty line": lambda _: sealed(line=""),
    "a line of junk": lambda _: sealed(line="?: ::"),
    "a line of another type": lambda _: sealed(line=[1]),
    "a bound that its own line beats": lambda text: sealed(line=json.loads(text)["line"], bound=[99, 0]),
    "an infinite bound": lambda _: sealed(bound=[float("inf"), 0]),
}


@pytest.mark.parametrize("tamper", TAMPERING.values(), ids=TAMPERING)
def test_a_tampered_entry_is_ignored_and_then_replaced(tamper, caplog):
    after(longer())
    overwrite(tamper(stored_text()))
    assert after() is None
    assert after(longer()) == longer()
    assert [record.levelname for record in caplog.records] == ["WARNING"]


def test_an_entry_copied_from_another_position_is_ignored():
    with open_store() as store:
        store.put(new_game(2), UNWINNABLE)
    with closing(sqlite3.connect(store_path())) as sql, sql:
        sql.execute("UPDATE findings SET key = ?", (entries.position_key(GAME),))
    assert after() is None


def test_a_pickle_is_not_loaded(tmp_path):
    class MakesFile:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    after(longer())
    overwrite(pickle.dumps(MakesFile()))
    assert after() is None
    assert not (tmp_path / "ran").exists()


def test_a_store_of_format_1_still_opens(store_folder, monkeypatch):
    store_folder.mkdir()
    shutil.copy(Path(__file__).with_name("format-1.sqlite"), store_path())
    monkeypatch.setattr(entries, "PROOF_VERSION", 1)
    finding = after()
    assert replay(GAME, finding.line).outcome is Outcome.WON
    assert (finding.optimal, finding.lower_bound) == (True, Bound(40, 2))
    assert stats().chunks == 1


def test_what_release_0_1_0_stored_is_served_under_its_own_rules_only(store_folder, caplog):
    store_folder.mkdir()
    shutil.copy(Path(__file__).with_name("release-0.1.0.sqlite"), store_path())
    with open_store() as store:
        for seed, rules in [(1, "mars"), (2, "guide"), (3, "guide"), (2, "mars,joker=in-hand,opening-hand=yes")]:
            assert store.get(new_game(seed, Rules.parse(rules))).line
            assert store.get(new_game(seed, Rules.parse(f"{rules},retreat=last-resort"))) is None
            assert store.get(new_game(seed, Rules.parse(rules), shuffle=Shuffle("turn-over"))) is None
    assert (stats().results, stats().chunks, caplog.messages) == (4, 2, [])
