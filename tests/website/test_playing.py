"""The routes that need only the plain rules."""

import json
import random
from itertools import pairwise
from urllib.parse import parse_qsl

import pytest

import cardcapture
from any_input import record_from_text
from cardcapture.formats import move_to_json
from cardcapture.game import ALL_RULES, ENEMIES, MARS, PRESETS, Discard, Rules, new_game, shuffled

PILES = ("row", "hand", "draw", "discard", "enemy", "buried", "lost")


def assert_shows(state, game):
    view = game.view()
    piles = {pile: list(getattr(view, pile)) for pile in PILES}
    assert state["table"] == {"phase": view.phase, "outcome": view.outcome, **piles}


def assert_survives_link_and_file(client, state):
    assert client.ask("table", game=dict(parse_qsl(state["query"], keep_blank_values=True))) == state
    assert client.post("read", state["file"].encode()) == (200, state)


def set_up(client, seed, rules):
    """Turn up a seed's cards as the server asks for them."""
    piles = {"dealt": shuffled(ENEMIES, seed, 0), "drawn": shuffled(rules.starters, seed, 1)}
    seen = {}
    while (answer := client.ask("setup", rules=str(rules), **seen))["status"] == "ask":
        seen[answer["key"]] = piles[answer["key"]][: len(answer["known"]) + answer["count"]]
    return answer["state"]


def choose(game, dice):
    moves = game.moves()
    return dice.choice([move for move in moves if getattr(move, "kind", "") == "capture"] or moves)


@pytest.mark.parametrize(
    "rules", [each for each in ALL_RULES if (each.joker, each.retreat) == ("played", "yes")], ids=str
)
def test_a_real_pack_is_set_up_as_the_library_deals(client, rules):
    for seed in range(3):
        state = set_up(client, seed, rules)
        assert_shows(state, new_game(seed, rules))
        assert "seed" not in state["game"]


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules.parse("guide,jokers=0,retreat=last-resort")], ids=str)
def test_a_mirrored_game_follows_the_real_one_to_its_end_and_back(client, rules):
    game, dice, states, reshuffles = new_game(5, rules), random.Random(5), [set_up(client, 5, rules)], 0
    while not game.outcome:
        move = choose(game, dice)
        before, game, told = game.view(), game.play(move), move_to_json(move)
        answer = client.ask("move", game=states[-1]["game"], move=told)
        if answer["status"] == "ask":
            if isinstance(move, Discard):
                seen = set(game.view().hand) - (set(before.hand) - set(move.cards))
            else:
                seen = {game.view().row[0]}
            by_chance = seen - set(answer["known"])
            assert len(by_chance) == answer["count"]
            assert by_chance < set(answer["among"])
            reshuffles += answer["reshuffle"]
            answer = client.ask("move", game=states[-1]["game"], move=told | {answer["key"]: sorted(seen)})
        states.append(answer["state"])
        assert_shows(states[-1], game)
    assert reshuffles
    start = states[0]["game"]
    assert client.ask("replay", game=start, line=states[-1]["game"]["line"])["state"] == states[-1]
    for earlier, later in pairwise(states[:13]):
        assert client.ask("undo", game=later["game"]) == earlier
    for state in (*states[:4], states[-1]):
        assert_survives_link_and_file(client, state)


def test_a_seed_is_played_without_questions(client):
    game, dice, state = new_game(7), random.Random(7), client.ask("table", game={"seed": 7})
    assert state["query"] == "seed=7&rules=mars"
    for _ in range(9):
        assert state["moves"] == list(map(move_to_json, game.moves()))
        move = choose(game, dice)
        game, state = game.play(move), client.ask("move", game=state["game"], move=move_to_json(move))["state"]
        assert_shows(state, game)
        assert_survives_link_and_file(client, state)
    assert record_from_text(state["file"]).current() == game


def test_a_table_at_its_capture_phase_is_undone_to_itself(client):
    start = client.ask("table", game={"row": "5C 6C 7C 8C", "hand": "2C 3C 2H X", "enemy_count": 36})
    assert start["table"]["phase"] == "capture"
    move = start["moves"][0] | {"dealt": start["table"]["enemy"][0]}
    after = client.ask("move", game=start["game"], move=move)["state"]
    assert_survives_link_and_file(client, after)
    assert client.ask("undo", game=after["game"]) == start


def test_an_illegal_move_is_refused_with_the_rules_reason(client):
    game = cardcapture.deal(1).play(Discard())
    move = {"action": "retreat", "target": game.view().row[0], "cards": game.view().hand[:1]}
    answer = client.ask("move", game={"seed": 1, "line": [{"discard": []}]}, move=move)
    assert answer["status"] == "refused"
    assert "a retreat must take position 1" in answer["reason"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_loaded_result_keeps_its_whole_line(client, win, encoding):
    result = {"format": 1, "seed": 1, "verdict": "winnable", "played": 0, "line": win}
    status, state = client.post("read", json.dumps(result).encode(encoding))
    assert (status, state["table"]["outcome"], len(state["rounds"])) == (200, "won", len(win))
    assert state["rounds"][0]["story"][0].startswith("Draw ")
    assert client.ask("table", game=result)["rounds"] == []


def test_the_links_of_version_1_still_open(client):
    query = "seed=1&rules=mars&line=discard+nothing"
    state = client.ask("table", game=dict(parse_qsl(query)))
    assert_shows(state, new_game(1).play(Discard()))
    assert state["query"] == query


@pytest.mark.parametrize(
    "keys",
    [
        {"seed": 7, "shuffle": "turn-over,captured=first", "name": "Tom & Jerry's #1"},
        {"seed": 7, "shuffle": "mulberry32,ace=low,reseed=0x9e3779b9", "rules": "guide,jokers=1"},
        {"shuffle": "listed", "enemy_order": ENEMIES, "draw_order": MARS.starters, "random": [0.1, 0.7, 0.45] * 400},
    ],
    ids=lambda keys: keys["shuffle"],
)
def test_another_shuffle_is_played_in_the_hands_order(client, keys):
    game, dice, state = cardcapture.deal(keys), random.Random(7), client.ask("table", game=keys)
    while not game.outcome and game.view().reshuffles < 2:
        move = choose(game, dice)
        game, state = game.play(move), client.ask("move", game=state["game"], move=move_to_json(move))["state"]
        assert state["table"]["hand_order"] == list(game.hand_order)
        assert state["table"]["discard_order"] == list(game.discard_order)
    assert state["determined"]
    assert game.view().reshuffles
    assert_survives_link_and_file(client, state)


def test_a_game_that_ends_by_losing_a_face_has_its_cause(client):
    start = {"row": "5C 6C 7C AD", "hand": "2C 3C 2H X", "enemy_count": 36}
    retreat = {"action": "retreat", "target": "AD", "cards": ["2H"]}
    assert client.ask("move", game=start, move=retreat)["status"] == "refused"
    reading = client.ask("replay", game=start, line=[retreat])
    assert (reading["stop"], reading["state"]["cause"]["kind"]) == (None, "face-lost")


SETUP = {"game": {"rules": "mars"}, "setup": {"dealt": ["5C", "6D", "7H", "8S"]}}
FIRST = "discard nothing; drawn 2C 3C 4H X1; capture 5C with 2C 3C; dealt 9C"


@pytest.mark.parametrize(
    ("line", "place", "reason"),
    [
        ("discard nothing", (1, "drawn"), None),
        (FIRST.removesuffix("; dealt 9C"), (1, "dealt"), None),
        (FIRST.replace("9C", "6D"), (1, "dealt"), "6D cannot be dealt"),
        (FIRST.replace("3C 4H", "3D 4H"), (1, "action"), "3C is not in the hand"),
        (f"{FIRST}|discard 2S; drawn 2D 3D 4D", (2, "discard"), "2S cannot be discarded"),
        (f"{FIRST}|discard 4H; drawn 2D 3D", (2, "drawn"), "3 must be drawn"),
        (f"discard nothing; drawn 2C 3C 4H X1|{FIRST}", (1, "action"), "no action"),
    ],
)
def test_a_log_is_followed_as_far_as_it_holds(client, line, place, reason):
    reading = client.ask("replay", **SETUP, line=line)
    stop, state = reading["stop"], reading["state"]
    assert (stop["round"], stop["step"]) == place
    assert reason in stop["reason"] if reason else stop["reason"] is None
    assert ("among" in stop) == (stop["step"] in ("drawn", "dealt"))
    assert state["table"]["phase"] == ("discard" if stop["step"] in ("discard", "drawn") else "capture")
    assert client.ask("table", game=state["game"]) == state


def test_a_log_may_name_either_joker(client):
    reading = client.ask("replay", **SETUP, line=f"{FIRST}|discard X2; drawn 2D 3D X1")
    assert reading["stop"] is None
    assert reading["state"]["table"]["hand"] == ["2D", "3D", "4H", "X2"]


def test_a_set_up_is_followed_under_changed_rules(client):
    setup = {"dealt": ["JC", "5C", "6D", "7H", "8S"], "drawn": ["2C", "3C", "4C", "X1"]}
    assert client.ask("replay", game={"rules": "guide"}, setup=setup)["state"]["table"]["row"][0] == "7H"
    reading = client.ask("replay", game={"rules": "guide,jokers=0"}, setup=setup)
    assert (reading["state"], len(reading["pack"]), reading["stop"]["step"]) == (None, 52, "drawn")
    assert "X1" in reading["stop"]["reason"]


def test_a_file_takes_the_given_rules_only_if_it_names_none(client):
    assert client.post("read?rules=guide", b"seed: 1")[1]["game"]["rules"] == "guide"
    assert client.post("read?rules=guide", b"seed: 1\nrules: mars")[1]["game"]["rules"] == "mars"


def test_about_lists_the_first_rule_sets_where_they_always_were(client):
    about = client.get("about")
    assert about["presets"] == ["mars", "rulebook", "guide"]
    assert about["rule_sets"][:2] == ["mars", "mars,joker=in-hand"]
    assert [text for text in about["rule_sets"][:18] if "jokers" in text or "retreat" in text] == []
    assert sorted(about["rule_sets"]) == sorted(map(str, ALL_RULES))
