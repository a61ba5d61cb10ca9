"""Real pack's log, under node: a slip and its correction give the table of the true game."""

import random
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import cardcapture
from cardcapture.formats import move_to_json, record_from_dict
from in_node import map_in_node

in_page = partial(map_in_node, Path(cardcapture.__file__).parent / "javascript" / "lib", "page.mjs")

PILES = ("row", "hand", "draw", "discard", "enemy", "buried", "lost")
RULES = ("mars", "guide,jokers=1", "rulebook,jokers=0")


def true_game(seed):
    """Each move of a game played at random, with the table before it and after it."""
    game, choose = cardcapture.deal(seed, rules=RULES[seed % 3]), random.Random(seed).choice
    steps = []
    while not game.outcome:
        captures = [move for move in game.moves() if getattr(move, "kind", "") == "capture"]
        move = choose(captures or game.moves())
        before, game = game.view(), game.play(move)
        steps.append((before, move_to_json(move), game.view()))
    return steps


def chance_at(before, move, after):
    """What turned up, which of those the player taps, and the cards among which they are tapped."""
    if "discard" in move:
        kept = set(before.hand) - set(move["discard"])
        drawn = sorted(set(after.hand) - kept)
        if len(drawn) < len(before.draw):
            return drawn, drawn, before.draw
        return drawn, sorted(set(drawn) - set(before.draw)), (*before.discard, *move["discard"])
    dealt = sorted(set(after.row) - set(before.row))
    return dealt, dealt if len(before.enemy) > 1 else [], before.enemy


def entered_line(steps, slip_at, wrong, right):
    """The rounds as they are entered by a player who taps `wrong` for `right` at one step.

    From then on the page has each of the two where the other is, so the player must tap one for the other, until they
    share a pile. The line ends if `wrong` is to be tapped as turning up, since the page does not offer it.
    """
    line, names = [], {}
    for index, (before, move, after) in enumerate(steps):
        cards, tapped, _ = chance_at(before, move, after)
        is_discard = "discard" in move
        if any({wrong, right} <= set(getattr(before, pile)) for pile in PILES if pile != "row"):
            names = {}
        if {wrong, right} <= set(before.row) and move.get("target") in names and move["action"] != "retreat":
            names = {}
        entry = {key: renamed(value, names) for key, value in move.items()}
        if is_discard and {wrong, right} <= {*before.discard, *move["discard"]}:
            names = {}
        if names and wrong in tapped and right not in cards:
            return line, before
        if index == slip_at:
            names = {right: wrong, wrong: right}
        if tapped:
            entry |= {"drawn": renamed(cards, names)} if is_discard else {"dealt": renamed(cards[0], names)}
        if is_discard:
            line.append(entry)
        else:
            line[-1] |= entry
    return line, steps[-1][2]


def renamed(value, names):
    return [names.get(card, card) for card in value] if isinstance(value, list) else names.get(value, value)


def start_of(view):
    return {"rules": str(view.rules), "phase": "discard"} | {pile: getattr(view, pile) for pile in PILES}


def slips(seed, count):
    """Each is a log with one wrong card, the correction of that card, and the table of the true game."""
    steps, choose = true_game(seed), random.Random(seed).choice
    for _ in range(count):
        index = choose(range(len(steps)))
        cards, tapped, among = chance_at(*steps[index])
        if tapped and (others := sorted(set(among) - set(cards))):
            line, table = entered_line(steps, index, choose(others), choose(tapped))
            place = {"round": index // 2 + 1, "step": "dealt" if index % 2 else "drawn"}
            yield [{"game": start_of(steps[0][0]), "line": line}, place, cards], table


def piles_of(view):
    """Real jokers look alike, and only the row and the buried cards have an order."""
    piles = {pile: ["X" if card.startswith("X") else card for card in getattr(view, pile)] for pile in PILES}
    return {pile: cards if pile in ("row", "buried") else sorted(cards) for pile, cards in piles.items()}


def table_of(answer):
    return record_from_dict(answer["game"]).current().view()


def test_a_slip_and_its_correction_give_the_table_of_the_true_game():
    corrections, tables = zip(*(slip for seed in range(40) for slip in slips(seed, 30)), strict=True)
    assert len(corrections) > 800
    for correction, table, answer in zip(corrections, tables, in_page("correct", corrections), strict=True):
        assert answer["stop"] is None, correction
        assert piles_of(table_of(answer)) == piles_of(table), correction
        assert not any("slips" in entry for entry in answer["log"]["line"] if "action" in entry)


def log_of(*rounds, row="8S 7H 6D 5C", **keys):
    game = {"row": row, "enemy_count": 36, **keys}
    (opened,) = in_page("open", [f"#mirror?{urlencode(game | {'line': '|'.join(rounds)})}"])
    return {"game": game, "line": opened["line"]}


def test_a_card_that_the_page_itself_filled_in_raises_no_doubt():
    def log(retreated, certain):
        return log_of(
            "drawn 4D 4C 2D X1; capture 8C with 4C X1; dealt 7C",
            f"discard 4D 2D; drawn 3D 4S 3C {retreated}; retreat 7H with {retreated}; dealt 5C",
            "discard 3D 4S 3C; drawn 4H 2C X2 3S; capture 5H with 4H X2; dealt KC",
            f"discard 3S; drawn 3H {certain} 4H; retreat TC with {certain}; dealt 9D",
            row="TC 5H 7H 8C",
            buried="AS AH JC KH",
        )

    right = log("2S", "2H")
    (answer,) = in_page("correct", [[log("2H", "2S"), {"round": 2, "step": "drawn"}, right["line"][1]["drawn"]]])
    assert answer["stop"] is None
    assert table_of(answer) == table_of(in_page("read", [right])[0])


def test_once_both_cards_are_in_the_hand_each_is_entered_as_itself():
    def log(first):
        return log_of(
            f"drawn 2C 3C 4H {first}; capture 5C with 2C 3C; dealt 9C",
            "drawn 3D 4D; capture 6D with 3D 4D; dealt TC",
            "discard 4H; drawn 3H X1 X2; capture 7H with 3H X1 X2; dealt JC",
            "drawn 3S 4S 4C; capture 7S with 3S 4S; dealt QC",
            "retreat 9C with 2S; dealt KC",
            row="7S 7H 6D 5C",
        )

    right = log("2S")
    (answer,) = in_page("correct", [[log("2H"), {"round": 1, "step": "drawn"}, right["line"][0]["drawn"]]])
    assert table_of(answer).lost == ("9C", "2S")


def test_a_card_that_was_tapped_twice_over_is_doubted_until_the_player_mends_it():
    def log(first, second):
        return log_of(
            f"drawn {first} 3C 4C 2D; capture 5C with 3C 4C; dealt 9C",
            f"discard {first} 2D; drawn {second} 3D 4D 2H; capture 6D with 3D 4D; dealt TC",
            f"retreat 7H with {second}; drawn 3H 4H; dealt JC",
        )

    right = log("3S", "4S")
    first, second = ({"round": number, "step": "drawn"} for number in (1, 2))
    (doubted,) = in_page("correct", [[log("2S", "3S"), first, right["line"][0]["drawn"]]])
    assert doubted["stop"]["reason"] == "3S cannot be drawn here, since it is now entered earlier"
    assert in_page("read", [doubted["log"]])[0]["stop"] == doubted["stop"]
    (mended,) = in_page("correct", [[doubted["log"], second, right["line"][1]["drawn"]]])
    assert table_of(mended) == table_of(in_page("read", [right])[0])


def test_a_log_stops_at_the_first_step_that_is_missing_or_wrong():
    log = log_of("drawn 2C 3C 4H X1; capture 5C with 2C 3C; dealt 9C", "discard 4H; drawn 2D 2H 3S")
    first, second = log["line"]
    faults = {
        (1, "drawn", None): [{key: first[key] for key in first.keys() - {"drawn"}}, second],
        (1, "dealt", None): [{key: first[key] for key in first.keys() - {"dealt"}}, second],
        (1, "action", "cannot capture"): [first | {"target": "6D"}, second],
        (1, "dealt", "8S cannot be dealt"): [first | {"dealt": "8S"}, second],
        (2, "discard", "2C"): [first, second | {"discard": ["2C"]}],
        (2, "drawn", "3 must be drawn"): [first, second | {"drawn": ["2D"]}],
    }
    answers = in_page("read", [log | {"line": line} for line in faults.values()])
    for (round_, step, words), answer in zip(faults, answers, strict=True):
        stop = answer["stop"]
        assert (stop["round"], stop["step"]) == (round_, step)
        assert words in stop["reason"] if words else stop["reason"] is None
