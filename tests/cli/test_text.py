"""Text for people."""

import re

import pytest

import cardcapture
from cardcapture.api.text.style import Style
from cardcapture.api.text.tableau import round_lines
from cardcapture.api.text.wording import percent
from cardcapture.formats import line_from_json, record_from_dict
from cardcapture.formats.writing.narration import describe_action, narrate
from cardcapture.game import Action
from commands import cli
from known import CASES

CARD = r"joker|(?:10|[2-9JQKA])[♣♦♥♠]"
FACES = " ".join(rank + suit for rank in "JQKA" for suit in "CDHS")


def cards(text):
    return re.findall(CARD, text)


def printed_pile(text, label):
    return cards(re.search(rf"^{label}(.*(?:\n {{14}}.*)*)", text, re.MULTILINE)[1])


@pytest.mark.parametrize("question", [("solve", 1), ("check", 5, "--line", "--rules", "guide")])
def test_a_line_can_be_followed_with_real_cards(question):
    """Plays from the printed text alone, keeping piles as a person would."""
    text = cli(*question).out
    row, hand, draw = (printed_pile(text, label) for label in ("Row", "Hand", "Draw pile"))
    enemies = printed_pile(text, "Enemy deck") + (printed_pile(text, "  under it") if "under it" in text else [])
    discard, stacked = [], None
    for line in re.findall(r"^(?: ?\d+  |    reshuffle).*(?:\n {14,}.*)*", text, re.MULTILINE):
        if "reshuffle" in line:
            stacked = cards(line)
            continue
        _, shown_row, discarded, drawn, *_, action = re.split(r"  +", line.strip())
        assert cards(shown_row) == row
        for card in cards(discarded):
            hand.remove(card)
            discard.append(card)
        for card in cards(drawn):
            if not draw:
                assert sorted(stacked) == sorted(discard)
                draw, discard, stacked = stacked, [], None
            assert draw.pop(0) == card
            hand.append(card)
        assert len(hand) == 4 or not draw + discard
        *played, target = cards(action)
        for card in played:
            hand.remove(card)
        discard += [*played, target] * ("takes" in action)
        enemies += [target] * ("sacrifice" in action)
        row.remove(target)
        row, enemies = enemies[:1] + row, enemies[1:]
    assert row == []


def test_a_round_already_begun_shows_only_its_action(certificate):
    stories = narrate(cardcapture.deal(1), line_from_json(certificate["line"]))
    begun = next(story for story in stories if story.reshuffled)
    line = [*certificate["line"][: begun.number - 1], {"discard": begun.discard}]
    text = cli("check", "-", "--line", stdin={"seed": 1, "line": line}).out
    number, _, discarded, drawn, *_ = re.split(r"  +", re.search(r"Action\n(.*)", text)[1].strip())
    assert (number, discarded, drawn) == (str(begun.number), "-", "-")


def test_the_summary_says_what_was_proved():
    run = cli("solve", 1)
    assert "Winnable in 40 rounds, 2 retreats. Proved optimal" in run.prose
    assert "depends on knowing the shuffles" in run.prose
    assert "\x1b" not in run.out


def test_many_seeds_take_a_line_each():
    run = cli("check", "1..2")
    assert run.out == "Seed 1, mars rules: winnable\nSeed 2, mars rules: winnable\n"
    assert run.err.endswith("2 games: 2 winnable.\n")
    assert cli("solve", 1, "--brief").out == "Seed 1, mars rules: winnable in 40 rounds, 2 retreats (optimal)\n"


def test_a_typed_table_is_shown_as_it_was_understood(doomed):
    run = cli("check", 1, "-", stdin=doomed)
    assert len(printed_pile(run.out, "Row")) == len(doomed["row"])
    assert len(printed_pile(run.out, "Lost")) == len(doomed["lost"])
    assert "Unwinnable, proved" in run.prose


def test_rounds_already_played_keep_their_numbers(certificate):
    text = cli("solve", "-", stdin={"seed": 1, "line": certificate["line"][:37]}).out
    assert re.findall(r"^(\d+)  ", text, re.MULTILINE) == ["38", "39", "40"]


@pytest.mark.parametrize("width", [60, 80, 100, 120])
def test_rounds_fit_the_screen(certificate, width):
    record = record_from_dict(certificate)
    text = "\n".join(round_lines(narrate(record.start, record.line), Style(signs=True, width=width)))
    assert max(map(len, text.splitlines())) <= width
    assert text.count(" takes ") == 38


@pytest.mark.parametrize(
    ("rules", "action", "told"),
    [
        ("mars", ("capture", "7H", "4H X1"), "4♥ + joker = 8 takes 7♥"),
        ("mars", ("capture", "7H", "TH"), "10♥ takes 7♥"),
        ("rulebook", ("capture", "7H", "X1"), "joker = 10 takes 7♥"),
        ("guide", ("capture", "7H", "4H TH X1"), "10♥ + 4♥ + joker = 18 takes 7♥"),
        ("mars", ("retreat", "8C", "2S"), "retreat: lose 2♠ and 8♣"),
        ("mars", ("sacrifice", "7H", "2S X1"), "sacrifice 2♠ joker to bury 7♥"),
    ],
)
def test_an_action_is_told_with_its_sum(rules, action, told):
    game = cardcapture.deal({"rules": rules, "row": "7H 8C", "hand": "4H TH X1 2S", "enemy": ""})
    assert describe_action(game.view(), Action(*action)) == told


def test_a_game_without_a_seed_is_narrated_from_its_record():
    game = cardcapture.deal(
        {"row": "5H", "hand": "2C 3C", "draw": "4H", "discard": FACES + " X1", "enemy": "", "lost": "rest"}
    )
    line = line_from_json([{"drawn": ["4H", "X1"], "action": "capture", "target": "5H", "cards": ["4H", "X1"]}], game)
    (story,) = narrate(game, line)
    assert (story.drawn, story.drawn_after_reshuffle, story.new_pile, story.dealt) == (("4H",), ("X1",), None, None)


@pytest.mark.parametrize("game", [42, CASES / "typed/table-pips.txt"])
@pytest.mark.parametrize("options", [(), ("--json",)])
def test_what_deal_writes_is_the_same_game(game, options):
    assert cli("deal", "-", "--json", stdin=cli("deal", game, *options).out) == cli("deal", game, "--json")


def test_no_chance_is_rounded_to_a_certainty():
    assert list(map(percent, (0, 1e-9, 0.5, 1 - 1e-9, 1))) == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]
