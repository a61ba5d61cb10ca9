"""Where order matters, an entry stands for every state that differs only in cards that its refutation never read.

Lines of one game seldom reach two such states with different answers. So here one table serves many games, which have
the same enemies and differ only in the order of the player's cards.
"""

import random
from dataclasses import replace

import pytest

from asking import FACES, NUMBERS, ORDERED, asker
from cardcapture.game import MARS, Phase, Stream, View, game_at
from cardcapture.jit import entry
from cardcapture.search.layout import ALL_CUTS, CUT_HORIZON, CUT_TOP_CARDS, REFUTED, WON
from cardcapture.search.piles import piles_of
from cardcapture.search.state import State, load_state
from cardcapture.search.steps import foresee_draws
from cardcapture.search.transposition import ENTRY_WORDS, TranspositionTable

WHOLE_HAND = 0b1111


def lookalikes(chooser, recipe, cards_owned):
    """Each game differs from the last by a swap within the hand or the piles, or in where the draw pile ends."""
    enemies = chooser.sample(FACES, chooser.randint(2, 4)) + chooser.sample(NUMBERS, chooser.randint(1, 3))
    enemies = chooser.sample(enemies, len(enemies))
    own = [card for card in FACES if card not in enemies]
    own += chooser.sample([card for card in MARS.pack if card not in enemies + own], max(0, cards_owned - len(own)))
    own = chooser.sample(own, len(own))
    lost = tuple(card for card in MARS.pack if card not in enemies + own)
    end, stream = chooser.randint(4, len(own)), Stream(used=99 if recipe.has_one_stream else None)
    for _ in range(20):
        piles = (enemies[:4], own[:4], own[4:end], own[end:], enemies[4:], ())
        view = View(MARS, Phase.CAPTURE, *map(tuple, piles), lost, 1)
        yield game_at(view, 7, view.enemy, view.draw, shuffle=recipe, stream=stream)
        if chooser.random() < 0.15:
            end = chooser.randint(4, len(own))
        first, second = chooser.sample(range(4) if chooser.random() < 0.15 else range(4, len(own)), 2)
        own[first], own[second] = own[second], own[first]


@pytest.mark.parametrize(("cards_owned", "cuts"), [(24, ALL_CUTS), (24, ALL_CUTS ^ CUT_HORIZON), (15, ALL_CUTS)])
def test_an_entry_refutes_no_state_that_can_be_won(cards_owned, cuts):
    mixed = 0
    for number in range(30):
        table, answers = TranspositionTable(2**18), set()
        for game in lookalikes(random.Random(number), ORDERED[number % len(ORDERED)], cards_owned):
            if game.outcome is None:
                alone = asker(game, cuts ^ CUT_TOP_CARDS, memory=2**12)(0, 0)
                assert asker(game, cuts, table=table)(0, 0) == alone, number
                answers.add(alone)
        mixed += answers == {WON, REFUTED}
    assert mixed > 4


@entry
def key_of_root(works):
    work = works[0]
    state = load_state(work.states, 0)
    foresee_draws(work, state)
    return piles_of(work).key_after_draw(work, state, WHOLE_HAND, 0)[:4]


@pytest.mark.parametrize("cards_owned", [15, 24])
def test_keys_differ_just_where_the_cards_that_they_name_do(cards_owned):
    for number in range(12):
        recipe, pairs = ORDERED[number % len(ORDERED)], set()
        for game in lookalikes(random.Random(number), recipe, cards_owned):
            draw, discard = game.draw_order, game.discard_order
            if recipe.generator == "turn-over":
                draw, discard = draw + discard, ()
            named = (game.hand_order, draw, discard) if cards_owned <= 16 else (frozenset(game.hand_order), draw[:12])
            pairs.add((named, key_of_root(asker(game).works)))
        assert len(pairs) == len({named for named, _ in pairs}) == len({key for _, key in pairs})


def refutation(status):
    """The nodes that it takes to refute a win of captures alone, and the cards of the draw pile that it reads."""
    before, root = int(status.work["nodes"]), State(*status.work["states"][0].tolist())
    if status(0, 0) != REFUTED:
        return None
    return int(status.work["nodes"]) - before, int(status.work["frames"][0]["furthest_read"]) - root.pile


@pytest.mark.parametrize("cuts", [ALL_CUTS, ALL_CUTS ^ CUT_HORIZON])
def test_a_refutation_reads_no_more_cards_than_it_says(cuts):
    """With the other cards in another order it takes no more nodes. With entries, it says that it read no fewer."""
    tried, without_entries = 0, cuts ^ CUT_TOP_CARDS
    for number in range(400):
        chooser = random.Random(number)
        game = next(lookalikes(chooser, ORDERED[2], 30))
        found = game.outcome is None and refutation(asker(game, without_entries, memory=2**12))
        if not found or found[1] > len(game.draw_order):
            continue
        read, unread = game.draw_order[: found[1]], game.draw_order[found[1] :]
        order = read + tuple(chooser.sample(unread, len(unread)))
        other = game_at(game.view(), 7, game.enemy_order, order, shuffle=game.shuffle, stream=Stream(used=99))
        assert refutation(asker(other, without_entries, memory=2**12))[0] <= found[0], number
        status = asker(game, cuts)
        assert all(refutation(status)[1] >= found[1] for _ in range(2)), number
        tried += found[0] > 1
    assert tried > 20


def test_a_refutation_that_reached_a_reshuffle_is_not_stored():
    """Every node reads four cards, so no entry may be for a draw pile of fewer. 63 marks a place with no card."""
    for number in range(40):
        game = next(lookalikes(random.Random(number), ORDERED[2], 24))
        view, cards = game.view(), game.draw_order + game.discard_order
        view = replace(view, draw=cards[:5], discard=cards[5:])
        game = game_at(view, 7, game.enemy_order, view.draw, shuffle=game.shuffle, stream=Stream(used=99))
        status = asker(game, cuts=CUT_TOP_CARDS)
        status(0, 0)
        for first_ten in status.table.words[::ENTRY_WORDS].tolist():
            assert all(first_ten >> (6 * place) & 63 != 63 for place in range(4)), number
