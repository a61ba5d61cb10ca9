import pytest

from cardcapture.errors import InputError
from cardcapture.game import ALL_RULES, ENEMIES, MAX_SEED, PRESETS, STARTERS, Card, Rules, new_game, shuffled
from cardcapture.game.shuffle import GAMMA, mix
from known import cases


def stacked(top):
    first = tuple(map(Card, top.split()))
    return first + tuple(card for card in ENEMIES if card not in first)


@pytest.mark.parametrize("deal", cases("deals"), ids=lambda deal: str(deal["seed"]))
def test_a_seed_deals_the_known_cards(deal):
    seed = deal["seed"]
    assert mix(mix(seed + GAMMA) + GAMMA) == int(deal["key_of_2C_in_pile_0"], 16)
    assert " ".join(shuffled(ENEMIES, seed, 0)) == deal["pile_0"]
    assert " ".join(shuffled(STARTERS, seed, 1)) == deal["pile_1"]
    assert " ".join(shuffled(reversed(STARTERS), seed, 2)) == deal["starters_as_pile_2"]
    for preset, row in deal["row"].items():
        assert " ".join(new_game(seed, PRESETS[preset]).view().row) == row


@pytest.mark.parametrize(
    ("opening", "row", "buried", "next_enemy"),
    [
        ("no-faces", "8C 7C 6C 5C", "KS QS AS", "9C"),
        ("replace-once", "7C AS 6C 5C", "KS QS", "8C"),
        ("as-dealt", "6C QS 5C KS", "", "AS"),
    ],
)
def test_opening_row(opening, row, buried, next_enemy):
    game = new_game(1, Rules(opening_row=opening), stacked("KS 5C QS 6C AS 7C 8C 9C"))
    assert (" ".join(game.view().row), " ".join(game.view().buried)) == (row, buried)
    assert game.enemy_order[0] == next_enemy


def test_opening_hand_is_the_top_four_starters():
    order = shuffled(STARTERS, 3, 1)
    assert new_game(3).view().hand == ()
    game = new_game(3, Rules(opening_hand="yes"))
    assert (set(game.view().hand), game.draw_order) == (set(order[:4]), order[4:])


@pytest.mark.parametrize("seed", [-1, MAX_SEED + 1, 2**20000, True, 1.0, "1"], ids=lambda seed: type(seed).__name__)
def test_bad_seeds_are_refused(seed):
    with pytest.raises(InputError, match="is not a seed"):
        new_game(seed)


@pytest.mark.parametrize(
    ("rules", "order", "reason"),
    [
        ("mars", None, "opening row is unknown"),
        ("guide", ENEMIES, "opening hand is unknown"),
        ("mars", ENEMIES[1:], "missing 5C"),
        ("mars", ENEMIES + ENEMIES[:1], "5C twice"),
        ("mars", ENEMIES + STARTERS[:1], "2C, not of that pile"),
    ],
)
def test_a_deal_needs_whole_piles(rules, order, reason):
    with pytest.raises(InputError, match=reason):
        new_game(None, PRESETS[rules], order)


def test_all_rule_sets_are_read_back_from_their_names():
    assert len({str(rules) for rules in ALL_RULES}) == 162
    assert tuple(Rules.parse(str(rules)) for rules in ALL_RULES) == ALL_RULES
    assert Rules(jokers=0) == Rules.parse("jokers=0")
    assert Rules.parse(" Mars, JOKER = in_hand,opening-row=replace-once") == PRESETS["rulebook"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("rulebok", "did you mean 'rulebook'"),
        ("mars,jokers=played", "write joker=played"),
        ("mars,joker=0", "write jokers=0"),
        ("mars,joker=wild", "choose from played"),
        ("mars,guide", "not a rule option"),
        ("joker=played,joker=in-hand", "two values"),
    ],
)
def test_bad_rules_are_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        Rules.parse(text)
