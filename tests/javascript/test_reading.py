"""JavaScript reads, refuses and verifies game objects as Python does."""

import copy
import json
import random
from pathlib import Path

import pytest

import cardcapture
from cardcapture.errors import InputError
from cardcapture.formats import game_to_json, line_to_json
from cardcapture.formats.keys import RESULT_KEYS
from cardcapture.game import ALL_RULES, PACK, Shuffle, game_at
from known import cases
from strategies import dealt_game, random_line

CATALOGUE = Path(__file__).parents[2] / "data" / "catalogue"
PILES = ("row", "hand", "discard", "lost", "buried", "draw", "draw_order", "enemy", "enemy_order")
SLIPS = {
    "rules": ["guide,jokers=0", "jokers=1", "Rulebook, retreat=no", "mars,joker=2", "venus", "", 5],
    "shuffle": ["turn-over", "listed", "mulberry32", "mulberry32,reseed=-1", "keys,ace=low", "mulberry32,suits=HH"],
    "seed": [0, "17", 2**32, 2**53, -1, 1.5, True],
    "phase": ["discard", "capture", "draw"],
    "reshuffles": [0, 3, -1],
    "random_used": [0, 52, 290],
    "random": [[0.5] * 300, [0.5] * 299, [1] * 300],
    "enemy_count": [0, 30, 36],
    "lost": ["rest"],
    "played": [0, 2, 99],
    "played_discard": [True, False],
    "format": [1, 2],
    "name": ["Monday", 7, ["a"]],
    "hands": [[]],
    "source": ["a friend"],
}
CLAIMS = {
    "verdict": ["unwinnable", "unknown"],
    "rounds": [40, 41],
    "retreats": [0, 1],
    "sacrifices": [0, 1],
    "optimal": [True],
    "lower_bound": [{"rounds": 40, "retreats": 0}, {"rounds": 59, "retreats": 0}],
    "played": [3, 40, 99],
    "played_discard": [True],
    "seed": [1],
    "rules": ["mars,retreat=no", "guide"],
}


def sound_games(chooser):
    """Tables and lines under each generator, determined and hidden."""
    for generator in 12 * ("keys", "keys", "turn-over", "mulberry32", "listed"):
        start = dealt_game(chooser.randrange(2**32), chooser.choice(ALL_RULES), Shuffle(generator))
        line, later = random_line(start, chooser, chooser.randrange(8), recorded=True)
        yield from map(game_to_json, (later, game_at(later.view())))
        yield game_to_json(chooser.choice([start, game_at(start.view())])) | {"line": line_to_json(line)}
    yield from (case["game"] for case in cases("unwinnable") + cases("shuffles")[::5])


def slip_in_cards(keys, names, chooser):
    if lists := [keys[name] for name in names if isinstance(keys.get(name), list)]:
        source, card = chooser.choice(lists), chooser.choice(PACK)
        if source and chooser.random() < 0.8:
            card = source.pop() if chooser.random() < 0.8 else source[-1]
        if chooser.random() < 0.8:
            chooser.choice(lists).append(card)


def with_slip(game, slips, chooser):
    game, kind = copy.deepcopy(game), chooser.randrange(6)
    if kind == 0:
        del game[chooser.choice(list(game))]
    elif kind == 1:
        return json.loads(json.dumps(game).replace('"X1"', '"X"').replace('"X2"', '"X"'))
    elif kind == 2 and game.get("line"):
        slip_in_cards(chooser.choice(game["line"]), ("discard", "drawn", "cards"), chooser)
    elif kind == 3 and game.get("line"):
        del game["line"][chooser.choice([0, -1])]
    elif kind < 4 and "row" in game:
        slip_in_cards(game, PILES, chooser)
    else:
        key = chooser.choice(list(slips))
        game[key] = chooser.choice(slips[key])
    return game


def or_refusal(read, game):
    try:
        return read(game)
    except InputError:
        return None


def test_slips_are_read_or_refused_alike(js_rules):
    chooser = random.Random(4)
    games = [with_slip(game, SLIPS, chooser) for game in sound_games(chooser) for _ in range(8)]
    games += [with_slip(game, SLIPS, chooser) for game in games[::3] if game]
    tables = js_rules("dealt", games)
    for game, table in zip(games, tables, strict=True):
        ours = or_refusal(cardcapture.deal, game)
        assert (None if "refused" in table else table) == (ours and game_to_json(ours)), (game, table)
    assert 0.25 < sum("refused" in table for table in tables) / len(tables) < 0.75


def test_certificates_are_judged_alike(js_rules):
    sound = [case["game"] | {"line": case["line"]} for case in cases("shuffles") if "line" in case]
    for name in ("hard", "perfect", "jokerless"):
        sound += map(json.loads, (CATALOGUE / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()[:10])
    chooser = random.Random(5)
    certificates = sound + [with_slip(each, CLAIMS, chooser) for each in sound for _ in range(8)]
    verdicts = js_rules("verified", certificates)
    assert verdicts[: len(sound)] == len(sound) * [{"valid": True, "reason": None}]
    for certificate, theirs in zip(certificates, verdicts, strict=True):
        ours = or_refusal(cardcapture.verify, certificate)
        assert theirs.get("valid") == getattr(ours, "valid", None), (certificate, theirs)
        if ours is not None and str(ours.reason).startswith("round"):
            assert theirs["reason"].split(":")[0] == ours.reason.split(":")[0]
    assert sum(each.get("valid") is False for each in verdicts) > len(sound)


def test_no_key_of_a_result_is_refused(js_rules):
    readable = {"format": 1, "played": 0, "played_discard": False}
    tables = js_rules("dealt", [{"seed": 1, key: readable.get(key, "anything")} for key in RESULT_KEYS])
    assert tables == len(RESULT_KEYS) * [game_to_json(cardcapture.deal(1))]


BAD_GAMES = [
    (None, "null is not a game"),
    ([1], "a list is not a game"),
    (-1, "-1 is not a seed"),
    (2**53, "is not a seed"),
    ('{"seed": 1}', "JSON.parse"),
    ({}, "give a seed"),
    ({"sede": 1}, "did you mean 'seed'"),
    ({"seed": 1, "rules": "rulbook"}, "did you mean 'rulebook'"),
    ({"seed": 1, "rules": "constructor"}, "unknown rule set 'constructor'"),
    ({"seed": 1, "rules": "mars,jokers=3"}, "choose from 2, 1, 0"),
    ({"seed": 1, "rules": {"jokers": 0}}, "rules: an object"),
    ({"seed": 2**32, "shuffle": "mulberry32"}, "from 0 to 4294967295"),
    ({"row": "5C 6C 7C 8C", "hand": [{"rank": 2}]}, "hand: an object is not a card"),
    ({"row": "5C 6C 7C 8C", "hand": "5C"}, "5C is named twice, in hand and in row"),
    ({"row": "5C 6C 7C 8C"}, "enemy_count is needed"),
    ({"row": "5C 6C 7C", "enemy_count": 37}, "refill it to four"),
    ({"seed": 1, "line": [{"discard": "2C"}]}, "round 1: 2C cannot be discarded"),
]
TABLE = {"row": "5C 6C 7C 8C", "hand": "4C X 2D 3D", "enemy_count": 36}
BAD_MOVES = [
    (None, "null is not a move"),
    ({"discard": [], "action": "capture"}, "a round is two moves"),
    ({"action": "captrue", "target": "5C", "cards": ["4C"]}, "did you mean 'capture'"),
    ({"action": "capture", "cards": ["4C"]}, "needs a target"),
    ({"action": "capture", "target": "8C", "cards": ["4C", "4C"]}, "named twice"),
    ({"action": "capture", "target": "8C", "cards": ["4C", "X"]}, "say what was dealt"),
]


@pytest.mark.parametrize(
    ("function", "faults"), [("dealt", BAD_GAMES), ("played", [([TABLE, move], cause) for move, cause in BAD_MOVES])]
)
def test_an_error_names_its_cause(js_rules, function, faults):
    for (_, cause), answer in zip(faults, js_rules(function, [fault for fault, _ in faults]), strict=True):
        assert cause in answer["refused"]


def test_very_long_texts_get_short_refusals(js_rules):
    """Any pattern that took quadratic time over one of these would never finish."""
    games = []
    for filling in (" ", "1", ",", "=", "2C "):
        text = f"1{filling * 400_000}z"
        games += [{"seed": text}, {"seed": 1, text: 1}, TABLE | {"hand": text}, TABLE | {"lost": text}]
        games += [{"seed": 1, "rules": f"mars,joker={text}"}, {"seed": 1, "shuffle": f"mulberry32,reseed={text}"}]
    games.append(TABLE | {"hand": "2C", "line": [{"discard": [], "drawn": "3C " * 400_000}]})
    assert max(len(answer["refused"]) for answer in js_rules("dealt", games)) < 300


def test_a_move_may_leave_its_joker_unnumbered(js_rules):
    table, move = TABLE | {"hand": "4C X2 2D 3D"}, {"action": "capture", "target": "8c", "cards": ["4c", "X"]}
    (after,) = js_rules("played", [[table, move, "10H"]])
    assert (after["discard"], after["row"]) == (["4C", "8C", "X2"], ["TH", "5C", "6C", "7C"])


def test_rules_beside_a_seed_are_not_ignored(js_rules):
    *refusals, mapped = js_rules("dealtWith", [[42, {"rules": "guide"}], [42, "guide"], [42, 1, [0, 42]]])
    assert all("one argument" in each["refused"] for each in refusals)
    assert mapped["seed"] == 42


def test_a_face_that_the_rest_takes_is_warned_of(js_rules):
    table = game_to_json(cardcapture.deal(0)) | {"lost": "rest"}
    assert js_rules("warnings", [table, table | {"buried": table["buried"][1:]}]) == [
        [],
        ['lost: "rest" takes AS, so the game is lost. Is a pile left out?'],
    ]
