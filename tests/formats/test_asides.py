"""Titles, notes, totals and the user's own columns: passed over, warned of, or refused."""

import json
from dataclasses import replace

import pytest

from any_input import from_standard_input, read_seeds, record_from_text
from cardcapture.errors import InputError
from cardcapture.formats import keys_to_text, read_games
from known import CASES, cases

TABLE = (CASES / "typed" / "table-clean.txt").read_text()
PRETTY = (CASES / "typed" / "table-pretty.json").read_text(encoding="utf-8-sig")
GAMES, LISTS = (TABLE, PRETTY), ("5\n6\n7\n", "seed\n5\n6\n7\n", "day,seed\n1,5\n2,6\n3,7\n")


def games_in(text, **given):
    return from_standard_input(read_games, text.encode(), **given)


def seeds_in(text, **given):
    return [each.seed for each in from_standard_input(read_seeds, text.encode(), **given)]


def lines_warned_of(caplog):
    return [int(message.split(":")[0].split()[-1]) for message in caplog.messages]


@pytest.mark.parametrize("case", cases("ordinary"), ids=lambda case: ascii(case["text"][:20]))
def test_ordinary_files(case):
    data = case["text"].encode(case["encoding"])
    if "seeds" in case:
        assert [each.seed for each in from_standard_input(read_seeds, data)] == case["seeds"]
    elif "seed" in case:
        with pytest.raises(InputError, match=f"line 1: .* 'seed: {case['seed']}'"):
            from_standard_input(read_games, data)
    else:
        (record,) = from_standard_input(read_games, data)
        assert (list(record.start.view().row), record.name) == (case["row"], case.get("name"))


@pytest.mark.parametrize(
    "aside",
    [
        *("joker: in-hand", "jokers=0", "Played without jokers", "One joker", "Rules (house): guide", "Rules,guide"),
        *("rules: guide", "Guide rules", "Week 12 (guide rules)", "Daily: rulebook rules", "turn-over shuffle"),
    ],
)
def test_a_rule_that_would_change_any_game_is_refused(aside):
    for data in (*LISTS, PRETTY):
        with pytest.raises(InputError, match=r"line 1: .* would change the game"):
            games_in(f"{aside}\n{data}")
    with pytest.raises(InputError, match=r"line 4: .* would change the game"):
        games_in(f"{LISTS[0]}{aside}")


@pytest.mark.parametrize(
    "aside",
    [
        *("Lost (so far): 2S 4S", "Lost so far - AS", "lost 2s", "Seed (daily): 42", "Seed was 5", "Seed #5"),
        *("Seed: #5", "Reshuffles (so far) 2", "In phase (now) discard"),
    ],
)
def test_a_key_is_refused_above_a_game_and_warned_of_above_a_list(caplog, aside):
    for data in GAMES:
        with pytest.raises(InputError, match=r"line 1: .* would change the game"):
            games_in(f"{aside}\n{data}")
    for data in LISTS:
        assert seeds_in(f"{aside}\n{data}") == [5, 6, 7]
    assert lines_warned_of(caplog) == [1] * len(LISTS)


@pytest.mark.parametrize(
    ("text", "given"),
    [
        (f"Mars rules\n{LISTS[0]}", {}),
        (f"Rules: guide\n{LISTS[0]}", {"rules": "guide"}),
        (f"Rulebook rules\n{LISTS[2]}", {"rules": "rulebook,joker=played"}),
        (f"No jokers\n{LISTS[1]}", {"rules": "guide,jokers=0"}),
        ("seed,jokers\n5,0\n", {"rules": "mars,jokers=0"}),
        ("seed,rules,jokers\n5,mars,2\n", {}),
        ("Guide rules\nseed,rules\n5,guide\n", {}),
        (f"Seed #7\n{TABLE}", {}),
        ("Seed #5\n" + TABLE.replace("seed: 7", ""), {"seed": 5}),
        (f"{TABLE}jokers: 2", {}),
    ],
)
def test_what_is_already_so_passes_in_silence(caplog, text, given):
    assert games_in(text, **given)[0].start.seed in (5, 7)
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("title", "is_doubtful"),
    [
        *((title, True) for title in ("Round 3 at home", "From the guide", "guide", "I gave up the 2♠", "Week: 12")),
        *((title, True) for title in ("Gone (both): joker joker", "2026 season", "Class: 4C", "Monday,5", "Game #3")),
        *(
            (title, False)
            for title in ("On 2026-12-25", "2026-12-25", "Capture the flag", "Played: yesterday", "Seeds")
        ),
    ],
)
def test_a_title_is_warned_of_if_it_could_be_data(caplog, title, is_doubtful):
    for data in (*GAMES, *LISTS):
        caplog.clear()
        assert games_in(f"{title}\n{data}") == games_in(data)
        assert lines_warned_of(caplog) == [1] * is_doubtful


@pytest.mark.parametrize("note", ["Good luck!", "Note: the 4C was a mistake", "forty"])
def test_a_note_among_the_data_is_always_warned_of(caplog, note):
    for data in (*LISTS, TABLE, "seed: 1\nline:\nretreat 8D with 4C\n"):
        caplog.clear()
        assert games_in(data + note) == games_in(data)
        assert lines_warned_of(caplog) == [data.count("\n") + 1]


@pytest.mark.parametrize(
    ("text", "seeds", "warned"),
    [
        ("day,seed\n1,5\n2,6\n3,7\nTotal games,3\n", [5, 6, 7], [5]),
        ("day,seed\n1,5\n2,6\n3,7\n合計,18\n", [5, 6, 7], [5]),
        ("day,seed\n1,5\n2,6\n3,7\n,18\n", [5, 6, 7], [5]),
        ("seed,rounds\n5,40\n6,41\nTotal,81\n", [5, 6], [4]),
        ((CASES / "typed" / "either-seeds-total-row.csv").read_text(), [3, 42, 20261225], [5]),
        ("day,seed\n1,5\n2,\n3,7\n", [5, 7], [3]),
        ((CASES / "faults" / "labelled-total.csv").read_text(), [12, 30, 44], [5]),
        ("name,seed\nMon,5\nTue,6\nWed,7\nYhteensä,18\nMäärä,3\n", [5, 6, 7], [5, 6]),
        ("name,seed\nMon,5\nTue,8\nSum,13\nMon,7\nTue,2\nSum,9\nAll,22\n", [5, 8, 7, 2], [4, 7, 8]),
        ("seed,name\n5,Mon\n6,Tue\n11,Total\n", [5, 6], [4]),
        ("day,seed\n1,10\n2,20\nTotal,30\nAverage,15\n", [10, 20], [4, 5]),
        ("name,seed\nMon,500\nTue,7000\nAverage,3750\n", [500, 7000], [4]),
        ("day,seed\n1,5\n2,6\nNote,all of these are fun\n", [5, 6], [4]),
        ("day,seed\n1,5\n2,6\nAuthor,Ann\nNote,see day 2\nRules,mars\n", [5, 6], [4, 5]),
        ("name,seed\nAnn,1\nBen,2\nTotal,3\n", [1, 2], [4]),
        ("name,seed\nAnn,10\nBen,20\nGrand total,30\n", [10, 20], [4]),
        ("rules,seed\nmars,1\nmars,4\nSumme,5\n", [1, 4], [4]),
        ("day,seed\n1,5\n2,6\nTotal,12\n", [5, 6], [4]),
        ("day,seed\n1,5\nTotal,5\n", [5], [3]),
        # With only one sign of a total, or a figure that chance explains, a row is a seed.
        ("name,seed\nJaws,5\nAlien,6\nTotal Recall,9\n", [5, 6, 9], []),
        ("day,seed\n1,5\n2,6\nbonus,9\n", [5, 6, 9], [4]),
        ("day,seed\nTotal,11\n1,5\n2,6\n", [11, 5, 6], [2]),
        ("rules,seed\nmars,1\nmars,4\nguide,5\n", [1, 4, 5], []),
        ("seed,shuffle\n42,keys\n43,keys\n2,turn-over\n", [42, 43, 2], []),
        ("seed,par\n5,45\n7,46\n6,none\n", [5, 7, 6], []),
        ("name,seed\nAnn,3\nBen,1\nCy,2\n", [3, 1, 2], []),
        ("day,seed\nJan 30,0\nJan 31,1\nFeb 1,2\n", [0, 1, 2], []),
        ("name,seed\nA,1\nB,2\nC,3\n", [1, 2, 3], []),
        ("day,seed\n1,5\n2,6\n3,11\n", [5, 6, 11], []),
        ("name,seed\nAnn,10\nBen,20\nCy,30\nDi,40\n", [10, 20, 30, 40], [4]),
        ("difficulty,seed\neasy,5\nhard,7\naverage,90\n", [5, 7, 90], []),
        # A column is warned of once.
        ("seed,source\n5,guide\n6,guide\n", [5, 6], [2]),
        ("seed,row\n5,KS 5H 7C 8D\n6,5C 6C 7C 8C\n", [5, 6], [2]),
        ("seed,shuffle\n5,riffle\n", [5], [2]),
        ("seed,note\n5,hard, but fun\n", [5], [2]),
        ("Seeds: 3\n5\n6\n7\n", [5, 6, 7], [1]),
        ("2026\nseed\n5\n", [5], [1]),
        ("Mon,3\nday,seed\nTue,42\n", [42], [1]),
    ],
)
def test_doubtful_rows_are_named(caplog, text, seeds, warned):
    assert (seeds_in(text), lines_warned_of(caplog)) == (seeds, warned)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("seed,jokers\n5,2\n6,0\n", "line 3: .* 'rules: mars,jokers=0'"),
        ("seed,variant\n5,guide\n", "line 2: .* 'rules: guide'"),
        ("seed,rules\n5,mars,retreat=no\n", "line 2: .* 'rules: mars,retreat=no'"),
        ("seed,shuffle,name\n5,mulberry32,ace=low\n", "line 2: .* 'shuffle: mulberry32,ace=low'"),
        ("seed,shuffle\n5,mulbery32\n", "line 2: .* did you mean 'mulberry32'"),
    ],
)
def test_a_cell_that_would_change_the_game_is_refused(text, meant):
    with pytest.raises(InputError, match=meant):
        seeds_in(text)


@pytest.mark.parametrize("is_table", [False, True])
def test_the_keys_of_calendars_and_puzzles_are_passed_over(caplog, is_table):
    text = TABLE if is_table else "seed: 5\n"
    game = record_from_text(text)
    move = {"action": "capture", "target": "7H", "cards": "3H 4H"}
    extra = {"date": "2027-01-01", "level": 3, "par": 45, "best": {"rounds": 40, "retreats": 1}, "version": "0.2.0"}
    extra |= {"solution": move, "chance": 0.8, "runner_up": 0.6, "why": "Keep 4C: no jokers", "best_try": {"line": []}}
    for keys in (extra | game.keys(), game.keys() | extra):
        rows = [row.partition(":")[::2] for row in keys_to_text(keys).splitlines()]
        sheet = "\n".join(";".join(row[column].strip() or "none" for row in rows) for column in (0, 1))
        for written in (json.dumps(keys), keys_to_text(keys), sheet):
            (read,) = games_in(written)
            assert replace(read, claims=game.claims) == game
            # `verify` lists these as unchecked. In a sheet with no line they are the user's own columns.
            assert read.claims.ratings == (() if written == sheet else ("level", "par", "best"))
    assert caplog.messages == []
