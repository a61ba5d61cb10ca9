import json

import pytest

from any_input import read_seeds
from cardcapture.errors import InputError
from cardcapture.formats import game_to_json, parse_range, parse_seed
from cardcapture.game import KEYS, MARS, MAX_SEED, PRESETS, Discard, Shuffle, new_game
from known import CASES

SEEDS = [3, 42, 20261225]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "seeds"
        path.write_text(text, encoding="utf-8")
        return path

    return save


@pytest.mark.parametrize(
    "typed",
    [
        "20261225",
        " 020261225\u00a0",
        "20261225.0",
        "20261225,00",
        "20,261,225",
        "20.261.225",
        "2.0261225E+07",
        20261225.0,
    ],
)
def test_a_seed_as_typed(typed):
    assert parse_seed(typed) == 20261225


def test_the_ends_of_the_seeds():
    assert (parse_seed("0"), parse_seed(str(MAX_SEED))) == (0, MAX_SEED)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("9.0072E+15", "lost digits"),
        ("9,0072E+15", "lost digits"),
        (9.0072e15, "lost digits"),
        ("42.000", "could be 42 or 42000"),
        ("2026-12-25", "write 20261225"),
        ("2026/1/5", "write 20260105"),
        ("25/12/2026", "is a date"),
        *((bad, "not a seed") for bad in ("", "-1", "4.5", "1.234", "1.55e1", "²x", str(2**53), float("nan"), None)),
        pytest.param("9" * 5000, "not a seed", id="long"),
    ],
)
def test_what_is_no_seed(typed, message):
    with pytest.raises(InputError, match=message):
        parse_seed(typed)


def test_ranges_include_both_ends():
    assert parse_range("1..100") == parse_range("1-100") == parse_range("1 – 100") == range(1, 101)
    assert parse_range(f"0..{MAX_SEED}") == range(2**53)
    assert [parse_range(text) for text in ("7", "game-1.txt", "../1", "-", "2026-12-25.txt")] == [None] * 5


@pytest.mark.parametrize(("typed", "message"), [("9..1", "write 1..9"), ("2026-12-25", "write 20261225")])
def test_what_is_no_range(typed, message):
    with pytest.raises(InputError, match=message):
        parse_range(typed)


@pytest.mark.parametrize("path", sorted((CASES / "typed").glob("seeds-*")), ids=lambda path: path.name)
def test_typed_lists_are_the_clean_one(path):
    assert [seed for seed, *_ in read_seeds(path)] == SEEDS


@pytest.mark.parametrize(
    "text",
    [
        "My seeds\n\n3  # easy\n42,\n20261225",
        'Seeds:\n3..3\n42.0\n"20,261,225"\n',
        "Seed\n----\n3,0\n42,0\n20\u00a0261\u00a0225\n",
        'seed\n"3"\n"42"\n"20,261,225"\n',
        "Day\tSeed\n1\t3\n2\t42\n3\t20 261 225\n",
        "sep=;\nSeeds;;\n;;\nDay; SEED ;Played\n1;3,0;yes\n;;\n2;42,0;\n3;20261225,0;no\n",
        'Deals of 2026,\nnote,seed\n"two\nlines, here",3\n# a comment\n,42\nnote,seed\n#3,"20,261,225"\n',
        "| day | seed |\n|---|---|\n| 1 | 3 |\n| 2 | 42 |\n| 3 | 20261225 |\n",
        "```csv\n#,Seed\n1,3\n2,42\n3,20261225\n```\n",
        "[3, 42,\n20261225]",
        "Seeds: 3; 42..42; 20261225",
        "seed\n3 42 20261225\n\n",
        "- 3\n- 42\n- 20261225\n",
        "row,seed,lost,month\n1,3,x,mars\nnote,seed\n,42\nseed,20261225\n",
        "".join(json.dumps(game_to_json(new_game(seed))) + "\n" for seed in SEEDS),
    ],
    ids=range(15),
)
def test_untidy_lists(saved, text):
    assert [seed for seed, *_ in read_seeds(saved(text))] == SEEDS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3\n4x2\n", "line 2: '4x2' is not a seed"),
        ("4x2\n3\n", "line 1: '4x2' is not a seed"),
        ("2026-12-25\n2026-12-26\n", "line 1: .* write 20261225"),
        ("3\n2026-12-25\n", "line 2: .* write 20261225"),
        ("3 easy\n42 hard\n", "line 1: '3 easy' is not one seed"),
        ("3\n42 hard\n", "line 2: '42 hard' is not one seed"),
        ("1,3\n2,42\n", "line 1: '1,3' is not one seed: .* a column headed `seed`"),
        ("1,234\n2,567\n", "line 1: '1,234' is not one seed"),
        ("seed,day\n#N/A,1\n3,2\n", "line 2: seed: '#N/A' is not a seed"),
        ("seed,day\n####,1\n3,2\n", "line 2: seed: '####' is not a seed"),
        ("#VALUE!\n3\n", "line 1: '#VALUE!' is not a seed"),
        ("3\n#N/A\n", "line 2: '#N/A' is not a seed"),
        ("100 200 300\n", "is not one seed"),
        ("9,0072E+15\n", "lost digits"),
        ("day,seed\n1,20,261,225\n", "line 2: .* more cells than the header"),
        ("day,seed\n1,9.0072E+15\n", "line 2: .* lost digits"),
        ('seed,note\n3,"open\n42,x\n', "close the quote"),
        ("seed,Seed\n1,2\n", "two columns headed seed"),
        ("seed,rules,rule set\n1,mars,guide\n", "two columns headed rules"),
        ("day,seed\n", "no seed"),
        ("1, 3\n2, 42\n", "line 1: '1, 3' is not one seed"),
        ("1,234", "line 1: '1,234' is not one seed"),
        ("seed,shuffle\n4294967296,mulberry32\n", "line 2: seed: 4294967296 is not a seed of mulberry32"),
        ('{"rules": "mars"}', "has no seed"),
        (json.dumps(game_to_json(new_game(1).play(Discard()))), "this is a table"),
    ],
    ids=lambda value: value[:20],
)
def test_a_doubtful_list_is_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        list(read_seeds(saved(text)))


@pytest.mark.parametrize("heading", ["rules", "Rule set", "Ruleset"])
def test_a_list_may_give_each_seed_its_rules(saved, heading):
    path = saved(f"seed,{heading}\n1,\n2,guide\n")
    assert list(read_seeds(path)) == [(1, MARS, KEYS, None), (2, PRESETS["guide"], KEYS, None)]
    with pytest.raises(InputError, match="line 3: the game's rules are guide, but --rules is mars"):
        list(read_seeds(path, rules=MARS))


def test_a_list_may_give_each_seed_a_shuffle_and_a_name(saved):
    path = saved("Name,Seed,Shuffle\n Monday ,1,turn-over\n'=1+1,2,\n")
    assert list(read_seeds(path)) == [(1, MARS, Shuffle("turn-over"), "Monday"), (2, MARS, KEYS, "=1+1")]
    with pytest.raises(InputError, match="line 3: the shuffle here is keys, but turn-over above"):
        list(read_seeds(path, same_rules=True))
    with pytest.raises(InputError, match="line 2: the game's shuffle is turn-over, but --shuffle is mulberry32"):
        list(read_seeds(path, shuffle="mulberry32"))


def test_a_bare_seed_must_suit_the_shuffle(saved):
    with pytest.raises(InputError, match="line 2: seed: 4294967296 is not a seed of mulberry32"):
        list(read_seeds(saved("4294967295\n4294967296\n"), shuffle="mulberry32"))


@pytest.mark.parametrize(("result", "warnings"), [("", 1), ("format: 1\nplayed: 1\n", 1), ("format: 1\n", 0)])
def test_a_list_warns_of_rounds_played(saved, caplog, result, warnings):
    assert [seed for seed, *_ in read_seeds(saved(f"seed: 1\n{result}line: retreat 8D with 4C"))] == [1]
    assert sum("rounds played are left out" in message for message in caplog.messages) == warnings
