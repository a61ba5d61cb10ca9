"""The sheet that `--shuffle turn-over` prints can be followed by someone who has only it and a pack of cards."""

import re

import pytest

import cardcapture
from commands import cli

CARD = r"joker|(?:10|[2-9JQKA])[♣♦♥♠]"


def cards(text):
    return re.findall(CARD, text)


def stack(text, label):
    return cards(re.search(rf"^{label}(.*(?:\n {{14}}.*)*)", text, re.MULTILINE)[1])


def set_up(enemies, prose):
    row = []
    for dealt in range(len(enemies)):
        card = enemies.pop(0)
        goes_under = "Put each face under" in prose or ("faces among them under" in prose and dealt < 4)
        if card[0] in "JQKA" and goes_under:
            enemies.append(card)
        else:
            row.insert(0, card)
        if len(row) == 4:
            break
    return row


@pytest.mark.parametrize(
    ("seed", "rules", "shuffle"),
    [(42, "mars", "turn-over"), (42, "rulebook", "turn-over,captured=first"), (5, "guide,jokers=1", "turn-over")],
)
def test_the_sheet_can_be_followed_at_a_table(seed, rules, shuffle):
    answer = cli("check", seed, "--line", "--rules", rules, "--shuffle", shuffle, "--no-cache", "-j1")
    assert "reshuffle" not in answer.out
    enemies, draw = stack(answer.out, "Enemy deck"), stack(answer.out, "Starters")
    row, hand, discard = set_up(enemies, answer.prose), [], []
    if "Draw four starters" in answer.prose:
        hand, draw = draw[:4], draw[4:]
    for line in re.findall(r"^ ?\d+  .*", answer.out, re.MULTILINE):
        number, shown_row, discarded, drawn, *_, action = re.split(r"  +", line.strip())
        assert cards(shown_row) == row
        for card in cards(discarded):
            hand.remove(card)
            discard.append(card)
        assert (f"turn the pile over in round {number}\n" in answer.out) == (len(cards(drawn)) > len(draw))
        for card in cards(drawn):
            if not draw:
                draw, discard = discard, []
            assert draw.pop(0) == card
            hand.append(card)
        *played, target = cards(action)
        for card in played:
            hand.remove(card)
        if "takes" in action:
            discard += [*played, target] if "captured enemy after" in answer.prose else [target, *played]
        enemies += [target] * ("sacrifice" in action)
        row.remove(target)
        row, enemies = enemies[:1] + row, enemies[1:]
    assert row == []


def test_typed_stacks_get_a_sure_verdict_with_no_seed():
    game = cardcapture.deal(7, rules="guide", shuffle="turn-over")
    enemies, starters = (*game.view().row[::-1], *game.enemy_order), game.hand_order + game.draw_order
    text = f"rules: guide\nshuffle: turn-over\nenemy_order: {' '.join(enemies)}\ndraw_order: {' '.join(starters)}\n"
    answer = cli("check", "-", "--no-cache", "-j1", stdin=text)
    assert answer.out.startswith("Stacked deal, guide rules, turn-over shuffle\n")
    assert (answer.status, "Winnable by a player" in answer.prose) == (0, True)
