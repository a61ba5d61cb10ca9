"""The JavaScript rules deal, offer, play and refuse as Python's do."""

import random

import pytest
from hypothesis import given, settings

import cardcapture
from cardcapture.errors import InputError
from cardcapture.formats import game_to_json, move_to_json
from cardcapture.game import (
    ALL_RULES,
    KEYS,
    MAX_SEED,
    PACK,
    Action,
    Discard,
    Kind,
    Phase,
    Shuffle,
    game_at,
    opening_piles,
)
from known import cases
from strategies import all_shuffles, dealt_game, endgames


def random_shuffle(generator, chooser):
    options = {"captured": chooser.choice(["first", "last"])}
    if generator != "turn-over":
        options["top"] = chooser.choice(["first", "last"])
    if generator == "mulberry32":
        options["first"], options["ace"] = chooser.choice(["starters", "enemies"]), chooser.choice(["high", "low"])
        options["suits"] = "".join(chooser.sample("CDHS", 4))
        options["reseed"] = chooser.choice([None, None, 0, 7, chooser.randrange(2**32)])
    return Shuffle(generator, **options)


def wild_move(game, chooser):
    """Usually illegal, and nearly legal."""
    view = game.view()
    pool = sorted({*view.hand, *chooser.sample(PACK, chooser.random() < 0.1)})
    cards = chooser.sample(pool, min(len(pool), chooser.choice([0, 1, 1, 1, 2, 2, 3, 4])))
    if chooser.random() < (0.7 if view.phase is Phase.DISCARD else 0.05):
        return Discard(cards)
    targets = view.row if view.row and chooser.random() < 0.95 else PACK
    return Action(chooser.choice(list(Kind)), chooser.choice(targets), cards)


def answer(game, move, turned_up):
    try:
        return game_to_json(game.play(move, turned_up))
    except InputError as error:
        return {"refused": str(error)}


def turned_up_by(move, before, after):
    if isinstance(move, Discard):
        return [card for card in after.hand_order if card in move.cards or card not in before.hand_order]
    return list(after.view().row[:1]) if len(after.view().row) == len(before.view().row) else []


def as_shown(game, tries):
    view, hand = game.view(), game.hand_order
    shown = {"phase": view.phase, "outcome": view.outcome, "row": list(view.row), "hand": list(hand)}
    shown |= {"table": game_to_json(game), "view": game_to_json(game_at(view))}
    shown["moves"] = [move_to_json(move, hand) for move in game.moves()]
    return shown | {"answers": [answer(game, *each) for each in tries]}


def walk(true_game, game, chooser):
    """Random play to the end, as steps for JavaScript and as what it should see. `game` may hide `true_game`."""
    steps, expected = [], []
    while True:
        moves = game.moves()
        captures = [move for move in moves if getattr(move, "kind", None) is Kind.CAPTURE]
        move = chooser.choice(captures or moves) if moves else None
        tries = [(wild_move(game, chooser), None) for _ in range(2)]
        if move:
            following = true_game.play(move)
            seen = turned_up_by(move, true_game, following)
            tries.append((move, chooser.sample([*seen, *chooser.sample(PACK, 1), *seen[:1]], len(seen) or 1)))
        expected.append(as_shown(game, tries))
        steps.append({"tries": [(move_to_json(tried), cards) for tried, cards in tries]})
        if not move:
            return steps, expected
        seen = None if game.is_determined else seen
        steps[-1]["taken"] = move_to_json(move), seen
        true_game, game = following, game.play(move, seen)


def assert_same_play(js_rules, games, chooser):
    """`games` has a game object for each game, and the determined game that decides what turns up in it."""
    walks = [walk(true_game, cardcapture.deal(start), chooser) for start, true_game in games]
    asked = [{"start": start, "steps": steps} for (start, _), (steps, _) in zip(games, walks, strict=True)]
    for theirs, (_, ours) in zip(js_rules("walked", asked), walks, strict=True):
        for their_step, our_step in zip(theirs, ours, strict=True):
            assert their_step == our_step
        middle = theirs[len(theirs) // 2]
        read_back = cardcapture.deal(middle["table"])
        assert game_to_json(game_at(read_back.view())) == middle["view"]
        assert not read_back.is_determined or game_to_json(read_back) == middle["table"]


def new_game_object(rules, shuffle, chooser):
    seed = chooser.randint(0, shuffle.max_seed)
    game, keys = dealt_game(seed, rules, shuffle), {"rules": str(rules), "shuffle": str(shuffle)}
    if not game.random:
        return keys | {"seed": seed}, game
    enemies, starters = opening_piles(seed, rules)
    return keys | {"enemy_order": enemies, "draw_order": starters, "random": game.random}, game


def test_every_rule_set_is_played_alike(js_rules):
    chooser = random.Random(1)
    assert_same_play(js_rules, [new_game_object(rules, KEYS, chooser) for rules in ALL_RULES], chooser)


@pytest.mark.parametrize(("generator", "count"), [("turn-over", 12), ("mulberry32", 40), ("listed", 8)])
def test_every_shuffle_is_played_alike(js_rules, generator, count):
    chooser = random.Random(generator)
    rule_sets = chooser.sample(ALL_RULES, count)
    games = [new_game_object(rules, random_shuffle(generator, chooser), chooser) for rules in rule_sets]
    assert_same_play(js_rules, games, chooser)


def test_hidden_games_are_played_alike(js_rules):
    chooser, games = random.Random(2), []
    for rules in chooser.sample(ALL_RULES, 30):
        shuffle = random_shuffle(chooser.choice(["turn-over", "mulberry32"]), chooser) if len(games) % 2 else KEYS
        game = dealt_game(chooser.randint(0, MAX_SEED), rules, shuffle)
        forgotten = {"draw_order": "draw", "enemy_order": "enemy"}
        games.append(
            ({forgotten.get(key, key): value for key, value in game_to_json(game).items()} | {"seed": None}, game)
        )
    assert_same_play(js_rules, games, chooser)


def test_endgames_are_played_alike(js_rules):
    games = [(case["game"], cardcapture.deal(case["game"])) for case in cases("positions")]

    @settings(max_examples=60)
    @given(endgames(shuffles=all_shuffles))
    def collect(game):
        games.append((game_to_json(game), game))

    collect()
    assert_same_play(js_rules, games, random.Random(3))


def test_seeds_deal_the_known_piles(js_rules):
    games = [{"seed": case["seed"], "rules": "mars,opening-row=as-dealt"} for case in cases("deals")]
    for table, case in zip(js_rules("dealt", games), cases("deals"), strict=True):
        assert table["row"][::-1] + table["enemy_order"] == case["pile_0"].split()
        assert table["draw_order"] == case["pile_1"].split()


def test_the_known_games_are_read_alike(js_rules):
    games = [case["game"] for name in ("shuffles", "hidden", "unwinnable", "packs") for case in cases(name)]
    assert js_rules("dealt", games) == [game_to_json(cardcapture.deal(game)) for game in games]


def test_one_round_leads_to_the_known_number_of_tables(js_rules):
    counts = js_rules("tablesAfterOneRound", [case["game"] for case in cases("tables")])
    assert counts == [case["tables_after_round"][0] for case in cases("tables")]


def test_a_game_cannot_be_changed(js_rules):
    assert js_rules("isUnchangeable", [42]) == [True]
