"""Watch, links and files, in a real browser."""

import json
import re

import pytest

import cardcapture
from cardcapture.formats import describe_move
from cardcapture.game import Discard
from commands import cli
from known import cases

browsing = pytest.importorskip("browsing", reason="Playwright is not installed")
after, expect, link_to = browsing.after, browsing.expect, browsing.link_to

FOUND = "Winnable: the (optimal|best) line"


def test_a_line_is_watched_and_taken_over_by_keyboard(desktop):
    desktop.open("#watch?seed=1&rules=mars&round=2")
    desktop.says(desktop.advice, FOUND)
    desktop.key("ArrowRight", "ArrowRight", "ArrowLeft")
    desktop.reload().says(desktop.prompt, "Round 3 of")
    desktop.says(desktop.advice, FOUND)
    target, *cards = desktop.cards(".picked")
    row, hand = desktop.cards(".row .card"), desktop.cards(".hand .card")

    desktop.page.get_by_text("Play from here").press("Enter")
    desktop.says(desktop.prompt, "Round 3. Pick")
    desktop.key("Enter", *("qwer"[hand.index(card)] for card in cards))
    desktop.page.locator(f"[data-card='{target}']").press("Space")
    expect(desktop.page.locator(f"[data-card='{target}']")).to_be_focused()
    desktop.page.locator("#controls .primary").first.press("Enter")
    desktop.says(desktop.prompt, "Round 4.")
    assert desktop.cards(".row .card") != row


def test_a_link_holds_its_line_and_needs_no_search(desktop, phone):
    desktop.open("#watch?seed=1&shuffle=turn-over&round=20")
    desktop.says(desktop.advice, FOUND)
    desktop.says(desktop.prompt, "Round 20 of")
    phone.open(desktop.link).says(phone.advice, "a winning line.*has not been checked here")
    for selector in (".card", ".picked"):
        assert phone.cards(selector) == desktop.cards(selector)
    phone.assert_in_view(".row", ".hand", "#controls", "#notice")
    assert phone.questions == []
    assert len(desktop.link) < 160


def test_each_tab_keeps_its_own_place_in_a_link(desktop, win):
    desktop.open(link_to({"seed": 1, "line": win}, "watch") + "&round=12")
    other = desktop.another(desktop.link)
    other.key("ArrowRight")
    desktop.reload().says(desktop.prompt, "Round 12 of")
    other.says(other.prompt, "Round 13 of")


def test_a_link_says_what_it_could_not_do(desktop, win):
    link = link_to({"seed": 1, "line": win}, "watch")
    desktop.open(f"{link}&round=999").says(desktop.notice, f"asks for round 999, but this game has {len(win)} rounds")
    desktop.open(link[: link.index("|", 200)]).says(desktop.notice, "may have been cut short")


def test_a_line_is_called_unproved_only_in_what_is(desktop):
    def said(rounds, bound):
        script = """async ([line, result]) =>
          (await import('./static/js/views/verdict.js')).lineAdvice(line, { result }).view.at(-1).textContent"""
        result = {"verdict": "winnable", "optimal": False, "lower_bound": {"rounds": bound, "retreats": 0}}
        return desktop.page.evaluate(script, [[{"action": "retreat"}] * rounds, result])

    desktop.open("#play?seed=1")
    assert re.fullmatch(r"Proved: no win is shorter\. .* fewer retreats\.", said(40, 40))
    assert said(42, 41) == "This line is not proved to be the shortest. Proved: no win is shorter than 41 rounds."


def test_an_unwinnable_game_says_so_and_shows_its_best_try(desktop):
    games = (case["game"] for case in cases("positions") if case["verdict"] == "unwinnable")
    game = next(game for game in games if cardcapture.check(game, cache=False, jobs=1).cause.kind == "search")
    desktop.open(link_to(game, "watch")).says(desktop.advice, "^This game cannot be won.*The longest try found")
    desktop.press("Watch that try.*")
    desktop.key("End")
    desktop.says(desktop.advice, "^The longest try")
    assert desktop.log.locator("li").count() > 0


def test_watch_keeps_up_with_play_unless_its_win_is_being_followed(desktop, win, lost):
    desktop.open("#play?seed=1").play(win[0])
    desktop.press("Watch")
    desktop.press("Play")
    for round_ in win[1:3]:
        desktop.play(round_)
    desktop.press("Watch")
    desktop.says(desktop.prompt, "Round 4. The table as it stands")
    desktop.assert_shows(after(win[:3]))
    assert desktop.questions == []

    desktop.open(link_to({"seed": 1, "line": win}, "watch") + "&round=3").press("Play from here")
    desktop.act(win[2])
    desktop.press("Watch")
    desktop.says(desktop.prompt, f"Round 3 of {len(win)}")
    desktop.press("Play")
    desktop.play(lost["line"][3])
    desktop.press("Watch")
    desktop.says(desktop.prompt, "Round 5. The table as it stands")


def test_a_finished_games_link_may_be_to_its_deal_unplayed(desktop, win):
    desktop.page.evaluate("void (navigator.clipboard.writeText = async (text) => (window.copied = text))")
    desktop.open(link_to({"seed": 1, "line": win}, "watch") + "&round=41").press("Copy link")
    desktop.press("This game, with every move")
    assert desktop.page.evaluate("copied") == desktop.address + desktop.link
    desktop.press("Copy link")
    desktop.press("The same deal, unplayed")
    desktop.page.goto(desktop.page.evaluate("copied"))
    desktop.says(desktop.prompt, "Round 1. Draw")
    desktop.assert_shows(cardcapture.deal(1))


def test_load_solves_no_unfinished_game_and_advises_no_command_that_would_refuse_the_file(desktop, win, tmp_path):
    (path := tmp_path / "game.json").write_text(json.dumps({"seed": 1, "line": win[:3]}))
    desktop.open("#watch?seed=9&solve=no").load(path)
    desktop.says(desktop.advice, "An unfinished game")
    assert desktop.questions == []

    refusals = {
        cli("solve", 1).out: "with --json",
        cli("hint", 1, "--json").out: "does not hold the game",
        "seed: 1\nline: retreat 7H with 3H": "position 1",
    }
    for text, words in refusals.items():
        path.write_text(text, encoding="utf-8")
        desktop.load(path)
        desktop.says(desktop.page.locator("#sheet"), words)
        assert desktop.page.locator("#sheet pre").count() == 0
        desktop.press("Close")


def test_a_damaged_link_says_so_and_deals_nothing(desktop):
    for fragment, words in {
        desktop.open("#watch?seed=42&solve=no").link[:-12]: "cut short",
        "#watch?round=12": "names no game",
        "#watchseed=42": "#watchseed=42",
        "#watch?seed=42&round=x": "“round” cannot be “x”",
        "#play?seed=1&seed=2": "“seed” twice",
        "#play?sed=42": r"did you mean 'seed'\?$",
        "#play?seed=<b>1</b>": "<b>1</b>",
        "#play?seed=1&line=capture+7": "ound 1",
    }.items():
        desktop.open(fragment).says(desktop.notice.locator("> span"), words)
        desktop.says(desktop.prompt, "This link is damaged")
        assert desktop.cards(".card") == ()
    desktop.press("New game")
    desktop.press("Deal")
    desktop.says(desktop.prompt, "Round 1.")


def test_a_loaded_result_keeps_its_verdict_and_its_round(desktop, solved, win, tmp_path):
    (path := tmp_path / "result.json").write_text(json.dumps(solved | {"played": 7}))
    desktop.open("#mirror").load(path)
    desktop.says(desktop.advice, "the optimal line.*The file says that after the play so far")
    desktop.reload().says(desktop.prompt, "Round 8 of")
    desktop.assert_shows(after(win[:7]).play(Discard(win[7]["discard"])))

    path.write_text(json.dumps({"format": 1, "seed": 1, "verdict": "unwinnable"}))
    desktop.load(path)
    desktop.says(desktop.advice, "Unwinnable, says the file")
    assert desktop.questions == []
    desktop.press("Check that now")
    desktop.says(desktop.advice, FOUND)


def test_a_file_of_many_games_is_listed_and_a_typed_one_names_the_command_that_converts_it(desktop, tmp_path):
    (path := tmp_path / "deals.csv").write_text(cli("generate", "--count", 3, "--format", "csv", "--jobs", 1).out)
    desktop.open("#play?seed=9").load(path)
    desktop.tap("#sheet button", "^3. Seed 2")
    desktop.says(desktop.advice, "a winning line")

    (path := tmp_path / "typed.txt").write_text("Front line = five of clubs, 6C 7C 8C\nenemy_count: 36\n")
    desktop.load(path)
    command = desktop.page.inner_text("#sheet pre")
    assert command == "cardcapture deal typed.txt --json > game.json"
    desktop.press("Close")
    (converted := tmp_path / "game.json").write_text(cli("deal", path, "--json").out)
    desktop.load(converted)
    assert desktop.cards(".row .card") == ("5C", "6C", "7C", "8C")


def test_watch_solves_the_table_that_was_loaded_under_the_chosen_rules(desktop, tmp_path):
    table = {"seed": 5, "row": "5C 6C 7C 8C", "hand": "2C 3C 4C X", "draw": "AC KC", "enemy": "9C", "lost": "rest"}
    path = tmp_path / "table.txt"
    path.write_text("".join(f"{key}: {value}\n" for key, value in table.items()))
    desktop.open("#play?seed=1&rules=rulebook").load(path)
    desktop.says(desktop.notice, "`lost: rest` takes")
    desktop.says(desktop.caption, "rulebook rules")

    faces = " ".join(rank + suit for rank in "JQKA" for suit in "CDHS")
    table |= {"draw": faces, "rules": "guide"}
    path.write_text("".join(f"{key}: {value}\n" for key, value in table.items()))
    desktop.load(path)
    desktop.says(desktop.caption, "guide rules")
    desktop.settle().press("Watch")
    desktop.says(desktop.advice, FOUND)
    desktop.says(desktop.prompt, "Round 1 of 5")
    desktop.assert_shows(cardcapture.deal(table))


def test_a_lost_game_shows_its_cause_the_table_before_each_mistake_and_the_rescue(desktop, lost):
    review = cardcapture.review(lost)
    desktop.open(link_to(lost)).says(desktop.notice, re.escape(review.cause.text))
    link = desktop.link
    desktop.says(desktop.advice, f"{review.turning_point.headline}.*{re.escape(review.dead_end.cause.text)}")
    expect(desktop.advice).to_contain_text(review.mistakes[0].why)

    worst = review.mistakes[0]
    desktop.press(f"Round {worst.round}, {'discard' if worst.phase == 'discard' else 'action'}")
    desktop.says(desktop.notice, f"^Better: {re.escape(describe_move(worst.view, worst.best))}")
    assert desktop.cards(".hand .card") == worst.view.hand
    desktop.key("End")
    desktop.says(desktop.notice, re.escape(review.cause.text))
    desktop.key("Home", "ArrowRight")
    expect(desktop.notice).to_be_empty()
    desktop.press("Before the discard")
    desktop.press("Play from here")
    desktop.says(desktop.prompt, "Round 2. Pick any cards to discard")
    desktop.assert_shows(after(lost["line"][:1]))

    desktop.open(link).says(desktop.advice, "Watch a win from round")
    desktop.press("See that table")
    turn = review.turning_point
    desktop.says(desktop.notice, f"^Better: {re.escape(describe_move(turn.choice.view, turn.better))}")
    better = set(turn.better.cards) | {getattr(turn.better, "target", None)} - {None}
    assert set(desktop.cards(".picked")) == better
    desktop.open(link).says(desktop.advice, "Watch a win from round")
    desktop.press("Watch a win from round.*")
    desktop.says(desktop.advice, "a winning line")
    desktop.says(desktop.prompt, f"Round {review.last_winnable_round}\\b")


def test_a_reviews_better_move_outranks_the_hint_that_lost(desktop):
    hinted = {"discard": [], "action": "retreat", "target": "6D", "cards": ["2C"]}
    desktop.open(link_to({"seed": 22, "rules": "mars,jokers=0", "line": [hinted]})).press("Review")
    desktop.says(desktop.advice, "With every shuffle known")
    desktop.tap("summary")
    desktop.press("See that table")
    desktop.press("Play from here")
    desktop.says(desktop.notice, "^Better: retreat: lose 2♦ and 6♦")
    assert desktop.cards(".picked") == ("6D", "2D")
    desktop.pick("2D")
    desktop.press("Hint")
    desktop.says(desktop.notice, "^Better: .*the hint is: retreat: lose 2♣ and 6♦")
    assert desktop.cards(".picked") == ("6D", "2D")


def test_a_review_folds_the_quiet_rounds_and_says_when_a_suit_became_thin(desktop, lost):
    review = cardcapture.review(lost).to_json()
    desktop.open(link_to(lost)).says(desktop.advice, "the luck of the cards")
    told = desktop.advice.locator(".timeline li").all_text_contents()
    assert review["thin_suits"]
    assert all(suit["text"] in told for suit in review["thin_suits"])
    spans = [re.match(r"Rounds? (\d+)(?: to (\d+))?: ", text) for text in told]
    folded = {round_ for span in spans if span for round_ in range(int(span[1]), int(span[2] or span[1]) + 1)}
    eventful = {choice["round"] for choice in review["choices"] if not choice["quiet"]}
    assert folded == {choice["round"] for choice in review["choices"]} - eventful != set()


def test_a_swing_of_luck_is_laid_to_all_that_turned_up(desktop):
    script = """async (phases) => {
      const { timeline } = await import("./static/js/views/timeline.js");
      const choices = phases.map((phase, round) => ({ round, phase, chance: round / 4, best_chance: round / 4 }));
      return [...timeline(choices, { thin_suits: [] }, {}).children].map((item) => item.textContent);
    }"""
    told = desktop.page.evaluate(script, ["capture", "discard", "capture", "capture"])
    causes = [re.search("good luck: (.*) took", text)[1] for text in told]
    assert causes == ["the new enemy", "the draw", "the new enemy and the draw"]


def test_no_win_is_offered_in_a_game_that_its_review_proved_lost(desktop, lost):
    desktop.open(link_to(lost | {"line": lost["line"][:-1]})).press("Review")
    desktop.says(desktop.advice, "no play could win")
    desktop.press("See that table")
    desktop.says(desktop.advice, "^The turning point")
    assert desktop.advice.locator("button").count() == 0


def test_a_review_keeps_what_only_the_shuffles_show_in_its_fold(desktop):
    games = (case["game"] for case in cases("packs") if case["verdict"] == "unwinnable")
    desktop.open(link_to(next(games))).draw()
    desktop.press("Review")
    desktop.says(desktop.advice.locator("details"), "No choice lost this game")
    assert not re.search("lost|none wins|could", desktop.advice.inner_text())


def test_an_unfinished_deal_is_not_revealed_unasked_and_keeps_its_grade(desktop, lost):
    desktop.open("#play?seed=1").press(r"How hard is this deal\?")
    desktop.says(desktop.caption, r"\((easy|medium|hard)\)")
    for round_ in lost["line"][:5]:
        desktop.play(round_)
    desktop.press("Review")
    desktop.says(desktop.advice, r"Round \d+, (action|discard)")
    desktop.tap(".timeline button")
    desktop.key("End")
    desktop.says(desktop.advice, "^A mistake in round")
    desktop.says(desktop.caption, r"\((easy|medium|hard)\)")
    assert desktop.log.locator("li").count() == 5

    desktop.open("#play?seed=2").draw()
    desktop.press("Watch")
    desktop.says(desktop.caption, "Seed 2 ")
    desktop.says(desktop.advice, "An unfinished game.*Look for a win")
    assert desktop.questions == ["check", "review"]
