"""`review`, in the library and at the command line."""

import random
import re

import pytest

import cardcapture
from cardcapture import jit
from cardcapture.api.inputs import as_record
from cardcapture.errors import ContradictionError
from cardcapture.formats import game_to_json, line_to_json
from cardcapture.game import ENEMIES, Discard, Outcome, Phase, game_at, new_game, replay
from cardcapture.no_peek import play_fair
from cardcapture.no_peek.ranking import prepare_ranking
from cardcapture.result_types.odds import Choice
from commands import assert_refused, cli
from known import CASES, cases
from samples import BLUNDER
from strategies import random_line

FAULTS = CASES / "faults"
FEW_NODES = ("--node-limit", 20_000)


def careless_game(seed, rounds=60, **keys):
    keys["seed"] = seed
    line, end = random_line(cardcapture.deal(keys), random.Random(seed), rounds, recorded=True)
    return keys | {"line": line_to_json(line)}, line, end


def test_every_move_is_ranked_in_both_phases():
    _, _, game = careless_game(3, rounds=4)
    for view in (game.view(), game.play(Discard()).view()):
        hint = cardcapture.hint(view, node_limit=1000)
        chances = [choice.chance for choice in hint.choices]
        assert sorted(map(str, view.moves())) == sorted(str(choice.move) for choice in hint.choices)
        assert chances == sorted(chances, reverse=True)
        assert (hint.phase, hint.exact, hint.best) == (view.phase, False, hint.choices[0].move)


def test_a_finished_game_has_no_choices():
    game, _, end = careless_game(3)
    assert end.outcome is Outcome.LOST
    assert cli("hint", "-", "--json", stdin=game).object["choices"] == []
    assert "The game is lost" in cli("hint", "-", stdin=game).out


def test_a_blunder_at_a_real_table():
    review = cardcapture.review(BLUNDER)
    (mistake,) = review.mistakes
    assert (mistake.played, mistake.chance, mistake.best, mistake.best_chance) == (Discard("KH"), 0, Discard(), 1)
    assert (mistake.round, mistake.exact, review.outcome, review.last_winnable_round) == (1, True, Outcome.LOST, None)
    text = cli("review", "-", stdin=BLUNDER)
    assert text.status == 0
    assert "cuts the risk of having no action this round from 100% to 0%" in mistake.why
    assert text.prose.count(mistake.why) == 1
    assert "better 100% discard nothing" in text.prose


@pytest.mark.parametrize("seed", [3, 4])
def test_the_last_winnable_round_agrees_with_check(seed):
    game, line, _ = careless_game(seed)
    review = cardcapture.review(game, node_limit=10**6)
    last = review.last_winnable_round
    before, after = (cardcapture.check(replay(new_game(seed), line[:rounds]), jobs=1) for rounds in (last - 1, last))
    assert (before.verdict, after.verdict, review.last_winnable_proved) == ("winnable", "unwinnable", True)
    assert all(choice.cost >= 0 for choice in review.choices)
    assert [choice.played for choice in review.choices if choice.phase is Phase.CAPTURE] == [
        round_.action for round_ in line if round_.action
    ]


def test_a_limit_proves_no_last_round():
    review = cardcapture.review(careless_game(3, rounds=3)[0], time_limit=1e-9)
    assert (review.last_winnable_round, review.last_winnable_proved) == (None, False)


def test_the_seed_changes_no_chance():
    game, line, _ = careless_game(3, rounds=5)
    at_a_table = game_to_json(game_at(new_game(3).view())) | {"line": line_to_json(line)}
    seeded, hidden = (cardcapture.review(each, node_limit=10_000) for each in (game, at_a_table))
    assert seeded.choices == hidden.choices
    assert (seeded.last_winnable_round, hidden.last_winnable_round) == (6, None)


def test_a_result_is_reviewed_whole():
    line = play_fair(new_game(42))
    result = {"format": 1, "seed": 42, "verdict": "winnable", "played": 0, "line": line_to_json(line)}
    review = cli("review", "-", "--json", *FEW_NODES, stdin=result).object
    assert (review["outcome"], review["last_winnable_round"]) == ("won", len(line))
    assert (review["choices"][-1]["round"], review["choices"][-1]["chance"]) == (len(line), 1)


@pytest.mark.parametrize("nodes", [1, 30, 100, 300, 1000, 10**6])
def test_a_best_chance_that_is_called_exact_is_right(nodes):
    (choice,) = cardcapture.review(FAULTS / "review-exact.txt", node_limit=nodes).choices
    if choice.exact or nodes == 10**6:
        assert (choice.exact, round(choice.chance, 3), round(choice.best_chance, 3)) == (True, 0.886, 0.962)


@pytest.mark.parametrize(("chance", "is_proved_best"), [(0.9, False), (1.0, True)])
def test_a_solved_move_may_be_beaten_by_one_that_is_only_estimated(monkeypatch, chance, is_proved_best):
    def choices(ranking):
        solved, moves = Discard("2C QD"), ranking.view.moves()
        others = (Choice(move, 0.5, False, capture_chance=1) for move in moves if move != solved)
        return (Choice(solved, chance, True, capture_chance=1), *others)

    record = as_record(FAULTS / "review-exact.txt")
    monkeypatch.setattr("cardcapture.no_peek.ranking.Ranking.choices", choices)
    assert cardcapture.review(record).choices[0].exact == is_proved_best
    assert ("is not proved the best" in cli("hint", "-", stdin=game_to_json(record.start)).prose) != is_proved_best


def test_the_move_that_lost_a_face_is_reviewed():
    review = cardcapture.review(FAULTS / "lost-a-face.txt", node_limit=1000)
    assert (review.outcome, review.rounds, review.lost_from, review.rescue) == (Outcome.LOST, 16, 4, None)
    assert (review.cause.kind, review.cause.cards) == ("face-lost", ("JH",))
    assert (str(review.choices[-1].played), review.choices[-1].chance) == ("retreat JH with 4S", 0)
    text = cli("review", FAULTS / "lost-a-face.txt", "--node-limit", 1000)
    assert text.out.splitlines()[2].startswith("Round 4 sealed the loss")
    assert "Then you drew 4♦. You have no capture, and every choice in this round gives up a suit" in text.prose
    assert "The game ended in round 16. J♥ is lost" in text.prose
    assert [line.split()[0] for line in text.out.splitlines() if " exact " in line] == ["4-16"]


def test_an_unfinished_game_that_cannot_be_won_has_its_cause():
    review = cardcapture.review(FAULTS / "doomed-suit.txt", node_limit=1000).to_json()
    assert (review["outcome"], review["lost_from"], review["cause"]["kind"]) == (None, 4, "search")
    turn = review["turning_point"]
    assert (turn["round"], turn["played"], turn["foresight"]) == (4, {"discard": []}, False)
    assert review["choices"][turn["choice"]]["best"] == turn["better"]


def review_with_a_first_move_said_to_lose(monkeypatch, *, are_later_chances_exact):
    def choices(ranking):
        moves = ranking.view.moves()
        if ranking.view.enemies_left == len(ENEMIES) and line[0].action in moves:
            return tuple(Choice(move, 0.0 if move == line[0].action else 0.5, exact=True) for move in moves)
        return tuple(Choice(move, 0.5, are_later_chances_exact) for move in moves)

    _, line, _ = careless_game(3, rounds=3)
    monkeypatch.setattr("cardcapture.no_peek.ranking.Ranking.choices", choices)
    return cardcapture.review(game_to_json(game_at(new_game(3).view())) | {"line": line_to_json(line)})


def test_what_follows_a_move_proved_to_lose_needs_no_proof_of_its_own(monkeypatch):
    review = review_with_a_first_move_said_to_lose(monkeypatch, are_later_chances_exact=False)
    assert (review.lost_from, review.turning_point.choice.round) == (2, 1)
    assert {(choice.best_chance, choice.exact) for choice in review.choices[1:]} == {(0, True)}


def test_a_proved_chance_after_a_proved_loss_is_loud(monkeypatch):
    with pytest.raises(ContradictionError, match="proved hopeless"):
        review_with_a_first_move_said_to_lose(monkeypatch, are_later_chances_exact=True)


def test_a_face_thrown_away_decides_a_game_that_was_won():
    line = [{"discard": [], "drawn": ["JC", "QC", "KC"], "action": "retreat", "target": "QH", "cards": ["JC"]}]
    review = cardcapture.review(BLUNDER | {"line": line})
    assert (review.lost_from, review.turning_point.choice.cost, review.dead_end.round) == (None, 1, 1)
    assert review.turning_point.text.startswith("Round 1 decided the game.")
    assert review.turning_point.text.endswith('Better was "K♥ takes Q♥". The better move wins the game at once.')


@pytest.mark.parametrize(
    "keys", [{}, {"rules": "guide,jokers=0"}, {"rules": "mars,retreat=no"}, {"shuffle": "turn-over"}], ids=str
)
@pytest.mark.parametrize("seed", [1, 2, 5])
def test_the_rescue_parts_from_the_game_at_its_turning_point(seed, keys):
    game, line, _ = careless_game(seed, **keys)
    review = cardcapture.review(game, node_limit=200_000)
    start, last, turn = review.record.start, review.last_winnable_round, review.turning_point
    if last is None:
        assert review.rescue is None
        return
    assert replay(start, review.rescue).outcome is Outcome.WON
    assert review.rescue[: last - 1] == line[: last - 1]
    assert cardcapture.verify(game | {"line": review.to_json()["rescue"]})
    assert last <= review.lost_from
    if review.last_winnable_proved:
        ours, theirs = review.rescue[last - 1], line[last - 1]
        moves = (
            (ours.action, theirs.action)
            if turn.choice.phase is Phase.CAPTURE
            else (Discard(ours.discard), Discard(theirs.discard))
        )
        assert (turn.foresight, turn.choice.round, (turn.better, turn.choice.played)) == (True, last, moves)
        assert turn.better != turn.choice.played
        table = replay(start, line[: last - 1])
        if turn.choice.phase is Phase.CAPTURE:
            table = table.play(Discard(theirs.discard))
        if cardcapture.check(table.play(turn.choice.best), jobs=1, node_limit=10_000).verdict == "winnable":
            assert turn.better == turn.choice.best


def test_the_text_leads_with_the_turning_point_and_then_the_rescue():
    game, _, _ = careless_game(3, name="Tuesday")
    review = cardcapture.review(game, node_limit=10**6)
    text = cli("review", "-", "--node-limit", 10**6, stdin=game).prose
    marks = [
        "Tuesday",
        f"Round {review.last_winnable_round} decided the game",
        "better",
        "This line wins",
        "Before After",
    ]
    assert sorted(marks, key=text.index) == marks
    assert review.to_json()["name"] == cardcapture.hint(game).to_json()["name"] == "Tuesday"


def test_a_deal_that_could_never_be_won_blames_no_choice():
    case = min((case for case in cases("packs") if case["verdict"] == "unwinnable"), key=lambda case: case["nodes"])
    game, _, _ = careless_game(**case["game"])
    review = cardcapture.review(game, node_limit=10**6)
    assert (review.turning_point, review.rescue, review.last_winnable_round) == (None, None, None)
    assert "could not be won from its start" in cli("review", "-", "--node-limit", 10**6, stdin=game).prose


def test_a_game_that_can_still_be_won_has_no_cause():
    review = cardcapture.review(careless_game(3, rounds=2)[0], node_limit=10_000)
    assert (review.cause, review.lost_from, review.turning_point, review.rescue) == (None,) * 4


@pytest.mark.parametrize("keys", [{}, {"shuffle": "turn-over"}], ids=str)
def test_a_peek_agrees_with_check(keys):
    game, line, _ = careless_game(3, **keys)
    game["line"] = game["line"][: cardcapture.review(game, node_limit=10**6).last_winnable_round - 1]
    table = cardcapture.deal(game)
    for table in (table, table.play(Discard(line[len(game["line"])].discard))):  # noqa: B020
        hint, blind = cardcapture.hint(table, peek=True, node_limit=10**6), cardcapture.hint(table, node_limit=1000)
        table = table if table.phase is hint.phase else table.play(Discard())
        verdicts = [cardcapture.check(table.play(each.move), jobs=1).verdict == "winnable" for each in hint.choices]
        assert [each["winnable"] for each in hint.to_json()["choices"]] == verdicts == sorted(verdicts, reverse=True)
        assert "winnable" not in blind.to_json()["choices"][0]
        assert (hint.why is None) == (hint.best == hint.obvious)
    assert False in verdicts


def test_the_dead_end_is_the_first_table_that_names_the_cards():
    review = cardcapture.review(FAULTS / "dead-end.txt", node_limit=10**6).to_json()
    assert (review["turning_point"]["cause"]["cards"], review["dead_end"]["round"]) == ([], 6)
    assert (review["dead_end"]["cause"]["kind"], len(review["dead_end"]["cause"]["cards"])) == ("suit", 8)
    assert all((choice["why"] is not None) == (choice["cost"] >= 0.01) for choice in review["choices"])
    assert review["dead_end"]["cause"]["text"] in cli("review", FAULTS / "dead-end.txt", "--node-limit", 10**6).prose


@pytest.mark.parametrize("rules", ["mars", "mars,jokers=0"])
def test_no_review_says_a_sentence_twice(rules):
    for seed in range(12):
        text = cli("review", "-", "--node-limit", 20_000, stdin=careless_game(seed, rules=rules)[0]).prose
        sentences = re.findall(r"\b[A-Z][a-z]+ [^.]*\.(?= |$)", text.partition("# Before")[0])
        assert len(sentences) == len(set(sentences)) > 1


def test_a_review_of_a_game_without_mistakes_says_so():
    game = BLUNDER | {"line": [{"drawn": ["JC", "QC", "KC"], "action": "capture", "target": "QH", "cards": ["KH"]}]}
    assert "You made no mistakes" in cli("review", "-", stdin=game).prose
    assert cardcapture.review(game).dead_end is None


@pytest.mark.parametrize(
    "command", [["hint", "1"], ["check", "1", "--hidden", "--samples", "1"], ["review", FAULTS / "dead-end.txt"]]
)
def test_one_job_leaves_no_compiling_to_a_second_process(monkeypatch, command):
    shares, prepare = [], jit.prepare
    monkeypatch.setattr(jit, "prepare", lambda here, beside=(): (shares.append(beside), prepare([*here, *beside])))
    for jobs in (1, 2):
        prepare_ranking.cache_clear()
        assert cli(*command, "--jobs", jobs, "--node-limit", 1000).status == 0
        assert any(shares) == (jobs == 2)


def test_bad_input():
    assert_refused(cli("review", 42), "nothing to review")
    assert_refused(cli("review", "-", stdin=BLUNDER | {"line": [{"discard": ["KH"]}]}), "round 1", "drawn")
    wrong = {"format": 1, "seed": 42, "played": 0, "line": [{"discard": ["AS"]}]}
    assert_refused(cli("review", "-", stdin=wrong), "round 1")
    assert_refused(cli("hint", 42, "--time-limit", 0), "time limit")


def played_by_the_rules(game):
    while not game.outcome:
        game = game.play(cardcapture.rule_of_thumb(game.view()))
    return game


def test_a_game_just_played_is_reviewed_and_prints_as_the_command_does():
    game = played_by_the_rules(cardcapture.deal(4, rules="mars,jokers=0"))
    review = cardcapture.review(game, node_limit=2000)
    start, line = game.history()
    written = game_to_json(start) | {"line": line_to_json(line)}
    assert f"{review}\n" == cli("review", "-", "--node-limit", 2000, stdin=written).out
    assert repr(review) == f"<Review: lost after {review.rounds} rounds, {len(review.mistakes)} mistakes>"
    hidden = cardcapture.deal(cardcapture.deal(4).view()).play(Discard(), "2C 3C 4C 2D")
    assert len(cardcapture.review(hidden.play(hidden.moves()[0], hidden.view().enemy[:1]), node_limit=1).choices) == 1


def test_a_review_says_when_a_suit_became_thin_and_folds_the_quiet_rounds():
    review = cardcapture.review(played_by_the_rules(cardcapture.deal(15, rules="mars,jokers=0")), node_limit=2000)
    thin = [{each.suit for each in cardcapture.hint(choice.view, node_limit=1).thin_suits} for choice in review.choices]
    news = zip(review.choices, thin, thin[1:], strict=False)
    expected = [(choice.round, suit) for choice, before, after in news for suit in sorted(after - before)]
    assert [(each["round"], each["suit"]) for each in review.to_json()["thin_suits"]] == expected != []
    eventful = {choice.round for choice in review.choices if not choice.quiet}
    assert eventful >= {choice.round for choice in review.mistakes} | {round_ for round_, _ in expected}
    table = str(review).partition("Played\n")[2].partition("\n\n")[0].splitlines()
    assert {int(line.split()[0]) for line in table if "no mistake" not in line and "already" not in line} <= eventful
    assert 0 < len(table) < len(review.choices) / 2
    assert all(each.text in str(review) for each in review.thin_suits)
