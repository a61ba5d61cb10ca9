"""The page's links and files, against the commands' reading of the same games."""

import json
import random
from functools import partial
from pathlib import Path

import cardcapture
from any_input import from_standard_input, record_from_text
from cardcapture.formats import move_to_json, read_games, record_from_dict
from cardcapture.game import Discard
from commands import cli
from in_node import map_in_node
from known import CASES, cases

in_page = partial(map_in_node, Path(cardcapture.__file__).parent / "javascript" / "lib", "page.mjs")

RECIPES = [
    {},
    {"rules": "guide,jokers=1", "name": 'Zoë & "co", #1 = 100%'},
    {"rules": "rulebook", "shuffle": "turn-over"},
    {"shuffle": "mulberry32,ace=low,reseed=0x9e3779b9"},
]


def random_game(seed, recipe, *, is_real=False):
    """Played to its end. A real one has no seed, and records what turned up."""
    game, line, choose = cardcapture.deal({"seed": seed, **recipe}), [], random.Random(seed).choice
    view = game.view()
    piles = {pile: getattr(view, pile) for pile in ("row", "hand", "draw", "enemy", "buried")}
    while not game.outcome:
        moves = game.moves()
        move = choose([each for each in moves if getattr(each, "kind", "") == "capture"] or moves)
        before, game = game.view(), game.play(move)
        if isinstance(move, Discard):
            seen = {"drawn": sorted(set(game.view().hand) - (set(before.hand) - set(move.cards)))}
            line.append({})
        else:
            seen = {"dealt": game.view().row[0]} if len(game.view().row) == len(before.row) else {}
        line[-1] |= move_to_json(move) | (seen if is_real else {})
    start = {"rules": str(view.rules), "phase": "discard", **piles} if is_real else {"seed": seed, **recipe}
    return start | {"line": line}


GAMES = [random_game(seed, RECIPES[seed % 4]) for seed in range(12)]
REAL_GAMES = [random_game(seed, RECIPES[seed % 2], is_real=True) for seed in range(12)]


def course(record):
    """A record of what was certain to turn up makes no difference."""
    return record.name, record.start, [(each.discard, each.action) for each in record.line], record.current()


def test_a_link_and_a_saved_file_hold_the_whole_game():
    for game, written in zip(GAMES + REAL_GAMES, in_page("write", GAMES + REAL_GAMES), strict=True):
        expected = course(record_from_dict(game))
        assert course(record_from_dict(written["linked"])) == expected
        assert course(record_from_text(written["file"])) == expected


def test_a_link_means_the_same_for_ever_however_its_signs_are_escaped():
    link = (
        "#lkgyug/watch?rules=mars,jokers%3D1&phase=discard&reshuffles=0&row=tfRD&hand=&discard=&lost="
        "&enemy=EFGHIJKLMQSTUVWXYZdeghijklmqrsuvwxyz&buried=&draw=ABCNOPabcnop0&moves=NKjX&seen=ABc0HNaoz&round=12"
    )
    line = [
        {
            "discard": [],
            "drawn": ["2C", "3C", "4H", "X1"],
            "action": "capture",
            "target": "5C",
            "cards": ["2C", "3C"],
            "dealt": "9C",
        },
        {
            "discard": ["4H"],
            "drawn": ["2D", "2H", "3S"],
            "action": "sacrifice",
            "target": "9C",
            "cards": ["2D", "X1"],
            "dealt": "AS",
        },
    ]
    game = {"rules": "mars,jokers=1", "row": "8S 7H 6D 5C", "enemy_count": 36, "line": line}
    assert in_page("write", [game])[0]["link"] == link
    for opened in in_page("open", [link, link.replace(",", "%2C").replace("%3D", "=")]):
        assert record_from_dict(opened) == record_from_dict(game)


def test_no_link_opens_if_it_is_cut_short():
    links = [each["link"] for each in in_page("write", GAMES[:4] + REAL_GAMES[:2])]
    assert in_page("silentCuts", links) == [[]] * len(links)


def test_load_reads_what_the_commands_write():
    table = REAL_GAMES[1] | {"line": REAL_GAMES[1]["line"][:2], "name": '=1,\n"two" # 3'}
    texts = [
        *(cli("generate", "--count", 2, "--jobs", 1, "--format", form).out for form in ("text", "json", "csv")),
        *(cli("deal", "-", *flags, stdin=game).out for game in (table, *GAMES[:4]) for flags in ([], ["--json"])),
        *(cli("check", "-", "--samples", 1, "--format", form, stdin=table).out for form in ("json", "csv")),
        cli("check", 1, "--line", "--format", "csv").out,
        json.dumps(GAMES[:2], indent=2),
        cli("calendar", "2027-01-06", "--jobs", 1, "--shuffle", "turn-over").out,
        cli("puzzles", "--count", 1, "--jobs", 1, "--format", "csv").out,
    ]
    files = [text.encode(encoding) for text in texts for encoding in ("utf-8", "utf-16")]
    for file, games in zip(files, in_page("load", list(map(list, files))), strict=True):
        expected = [(each.name, each.start, each.line) for each in from_standard_input(read_games, file)]
        assert [(each.name, each.start, each.line) for each in map(record_from_dict, games)] == expected


def test_a_typed_file_is_read_as_the_commands_read_it_or_refused():
    files = [path.read_bytes() for path in sorted((CASES / "typed").iterdir()) if not path.name.startswith("seeds")]
    files += [case["text"].encode(case["encoding"]) for case in cases("ordinary")]
    opened = [
        pair
        for pair in zip(files, in_page("load", list(map(list, files))), strict=True)
        if pair[1] and "refused" not in pair[1]
    ]
    assert opened
    for file, games in opened:
        assert list(map(record_from_dict, games)) == from_standard_input(read_games, file), file


def test_a_report_for_people_is_refused_with_the_advice_that_the_commands_give():
    table = REAL_GAMES[1] | {"line": [], "name": "My table"}
    runs = [cli("solve", 1), cli("check", 1, "--line"), cli("hint", "-", stdin=table), cli("puzzles", "--count", 1)]
    for answer in in_page("load", [list(run.out.encode()) for run in runs]):
        assert "with --json" in answer["refused"]


def test_no_long_run_in_a_file_or_a_link_takes_quadratic_time():
    """Each would take hours, and so outlast the tests' patience."""
    runs = [
        ("seed: 1\nname: a", " ", "b"),
        ("seed: 1\nname:", " ", "a\u2028b"),
        ("seed: 1\nname: a", " #", "\u2028b"),
        ("seed", ",format", " "),
        ("seed", ",format", "!\n1"),
        ('seed,format\n1,"', '""', ""),
        ('{"seed": 1}', " \n", "]"),
        ("date | day ", "|\n", ""),
        ("#play?seed=1&line=discard", "+", "x"),
    ]
    assert len(in_page("repeat", [[*run, 500_000] for run in runs])) == len(runs)
    keys = "&".join(f"k{number}=1" for number in range(300_000))
    assert "twice" in in_page("open", [f"#play?{keys}&k299999=2"])[0]["refused"]
