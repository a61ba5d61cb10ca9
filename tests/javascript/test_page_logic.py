"""The page's links, files and logs, against the commands' reading of the same games."""

import json
import random
from functools import partial
from pathlib import Path

import cardcapture
from any_input import from_standard_input
from cardcapture.formats import move_to_json, read_games, record_from_bytes, record_from_dict
from cardcapture.game import Discard
from cardcapture.website import playing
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
        assert course(record_from_bytes(written["file"].encode())) == expected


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


def log_of(game):
    return {"game": {key: game[key] for key in game.keys() - {"line"}}, "line": game["line"]}


def gist(stop):
    return stop and [bool(stop["reason"]), *map(stop.get, ("round", "step", "count", "among", "known"))]


def test_a_log_stops_where_the_api_says_that_it_does():
    logs, choose = [], random.Random(1).choice
    for game in REAL_GAMES * 6:
        line = [dict(each) for each in game["line"]]
        key = choose(list(entry := choose(line)))
        if key in ("drawn", "dealt") and choose([True, False]):
            del entry[key]
        else:
            entry[key] = choose([each for each in line if key in each])[key]
        logs.append(log_of(game | {"line": line}))
    for log, answer in zip(logs, in_page("stopOf", logs), strict=True):
        stop = json.loads(json.dumps(playing.replay(json.dumps(log).encode())["stop"]))
        assert gist(answer["stop"]) == gist(stop)


def test_a_corrected_draw_is_carried_until_each_card_is_played_and_no_further():
    def log(first, second):
        rounds = [
            f"drawn {first} 3C 4C 2D; capture 5C with 3C 4C; dealt 9C",
            f"discard {first} 2D; drawn {second} 3D 4D 2H; capture 6D with 3D 4D; dealt TC",
            f"discard {second} 2H; drawn 3H 4H 2C 4S; capture 7H with 3H 4H; dealt JC",
            "discard 2C 4S; drawn X1 X2 2S 3C; sacrifice JC with 2S 3C; dealt QC",
        ]
        game = keys | {"line": "|".join(rounds)}
        return log_of(playing.table(json.dumps({"game": game}).encode())["game"])

    keys = {"row": "8S 7H 6D 5C", "enemy_count": 36}
    wrong, right = log("2S", "3S"), log("3S", "2S")
    first, second = ({"round": number, "step": "drawn"} for number in (1, 2))
    (carried,) = in_page("correct", [[wrong, first, right["line"][0]["drawn"]]])
    assert carried["stop"]["reason"] == "3S cannot be drawn here, since it is now entered earlier"
    (mended,) = in_page("correct", [[wrong | {"line": carried["whole"]}, second, right["line"][1]["drawn"]]])
    assert record_from_dict(keys | {"line": mended["line"]}) == record_from_dict(keys | {"line": right["line"]})
