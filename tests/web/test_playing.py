"""The routes that need only the plain rules."""

import json
import random
from itertools import pairwise
from urllib.parse import parse_qsl

import pytest

import cardcapture
from cardcapture.formats import move_to_json, record_from_text
from cardcapture.game import ALL_RULES, ENEMIES, PRESETS, STARTERS, Discard, new_game, shuffled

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
    piles = {"dealt": shuffled(ENEMIES, seed, 0), "drawn": shuffled(STARTERS, seed, 1)}
    seen = {}
    while (answer := client.ask("setup", rules=str(rules), **seen))["status"] == "ask":
        seen[answer["key"]] = piles[answer["key"]][: len(answer["known"]) + answer["count"]]
    return answer["state"]


def choose(game, dice):
    moves = game.moves()
    return dice.choice([move for move in moves if getattr(move, "kind", "") == "capture"] or moves)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_a_real_pack_is_set_up_as_the_library_deals(client, rules):
    for seed in range(3):
        state = set_up(client, seed, rules)
        assert_shows(state, new_game(seed, rules))
        assert "seed" not in state["game"]


@pytest.mark.parametrize("rules", PRESETS.values(), ids=str)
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
