import pytest

from cardcapture.errors import InputError
from cardcapture.formats.reading.cards import parse_cards
from cardcapture.game import PACK


@pytest.mark.parametrize(
    "typed",
    [
        *("TH", "th", "10H", "10h", "H10", "hT", "10♥", "♥10", "10♡", "10♥️", "10❤️", "10 ♥", "♥ 10", "１０Ｈ", "🂺"),
        *("ten of hearts", "Ten Of Hearts", "10 of hearts", "ten hearts", "the ten of ♥", "ten-of-hearts", "'TH'"),
    ],
)
def test_ten_of_hearts(typed):
    assert parse_cards(typed) == parse_cards([typed]) == ("TH",)


@pytest.mark.parametrize("typed", ["X", "x", "JK", "joker", "Joker", "*", "🃏"])
def test_unnumbered_joker(typed):
    assert parse_cards(f"2C {typed} 2D") == ("2C", None, "2D")
    assert parse_cards(f"{typed} 2 ♦") == (None, "2D")


@pytest.mark.parametrize("typed", ["X2", "x2", "JK2", "joker2", "joker 2", "🃏2"])
def test_numbered_joker(typed):
    assert parse_cards(f"{typed} 3H") == ("X2", "3H")


@pytest.mark.parametrize("separator", [" ", ",", ", ", ";", "\t", "\u00a0", "\u202f", " and ", " + ", "/", "\n"])
def test_separators(separator):
    assert parse_cards(separator.join(PACK).lower()) == PACK


def test_pips_need_no_separator():
    assert parse_cards("7♥10♠A♦") == parse_cards("♥7♠10♦A") == ("7H", "TS", "AD")


@pytest.mark.parametrize("typed", ["", "-", "none", "Nothing", "(empty)", "[]", []])
def test_no_cards(typed):
    assert parse_cards(typed) == ()


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("2C 7Z 3C", "'7Z' is not a card"),
        ("1H", "did you mean AH"),
        ("12s", "did you mean QS"),
        ("7", "'7' is not a card"),
        ("X3", "'X3' is not a card"),
        ("cats", "'cats' is not a card"),
        ("ten of cups", "'ten of cups' is not a card"),
        ("7? 8?", "save the file as UTF-8"),
        ("\x1b[2J", r"'\\x1b\[2J' is not a card"),
        ([7], "7 is not a card"),
        ([["7H"]], "a list is not a card"),
        (7, "not a list of cards"),
        ("2C " * 201, "over 200 cards"),
    ],
)
def test_what_is_no_card_is_quoted(typed, message):
    with pytest.raises(InputError, match=message):
        parse_cards(typed)
