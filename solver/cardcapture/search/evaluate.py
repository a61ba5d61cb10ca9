"""How promising a child is. This only orders moves, so no proof depends on it."""

import numpy as np

from cardcapture.game import ROW_SIZE
from cardcapture.jit import inline, popcount, shift_right
from cardcapture.jit.lanes import LANES, Lanes, in_all_lanes, lane_max, lane_min, lanes_at
from cardcapture.packed_rules.table import FACES, JOKERS, ONE_SUIT, SACRIFICE, Array, Record, row_card
from cardcapture.search.hands import CARDS_WANTED, NEEDS
from cardcapture.search.layout import FOR_DIVES, MAX_POWER, SUIT_COUNT, Work
from cardcapture.search.piles import piles_of
from cardcapture.search.state import JOKER_SUIT, RANK, SUIT, State

_EACH_SUIT = 0x0001_0001_0001_0001
_SCRAMBLERS = ((np.arange(1, LANES + 1) ** 3 * 40503) | 1).astype(np.int16)


def _tabulate_power() -> Array:
    """For each set of ranks in a suit: the sum of its two highest values, plus half of the third."""
    # strongest[n][ranks] is the sum of the n highest values. A new highest rank doubles each table.
    strongest = np.zeros((4, 1), np.int16)
    for value in range(2, 15):
        strongest = np.hstack([strongest, np.vstack([strongest[:1], strongest[:-1] + value])])
    return np.minimum((strongest[2] + strongest[3]) // 2, MAX_POWER).astype(np.int8)


_POWER = _tabulate_power()


@inline
def weigh_coming_enemies(work: Work) -> None:
    """For each cursor, how much strength the coming enemies will ask of each suit, in 16 bits a suit.

    An enemy counts for less the longer it waits: a quarter less a round for `near`, and a sixteenth for `far`.
    """
    near = far = 0
    work.near_demand[work.deck_size] = work.far_demand[work.deck_size] = 0
    for cursor in range(work.deck_size - 1, -1, -1):
        card = work.deck[cursor]
        demand = (RANK[card] - 1) << (16 * SUIT[card])
        near += 96 * demand - ((near >> 2) & (0x3FFF * _EACH_SUIT))
        far += 64 * demand - ((far >> 4) & (0x0FFF * _EACH_SUIT))
        work.near_demand[cursor], work.far_demand[cursor] = near, far


@inline
def weights_for(work: Work, purpose: int, state: State) -> Record:
    """Each stage of the game has its own."""
    return work.weights[purpose, popcount(state.enemies) >> 3]


@inline
def next_random(work: Work) -> int:
    """32 random bits."""
    work.random = work.random * 6364136223846793005 + 1442695040888963407
    return shift_right(work.random, 32)


@inline
def with_noise(work: Work, scores: Lanes) -> Lanes:
    """Each lane moves by up to four times `work.noise`, either way."""
    if work.noise:
        scores += (((lanes_at(_SCRAMBLERS, 0) * next_random(work)) >> 9) * work.noise) >> 4
    return scores


@inline
def rate_hands(work: Work, state: State, weights: Record) -> Lanes:
    """What each way of keeping cards is worth, once `weigh_next_hands` has run."""
    scores = lanes_at(work.sums, JOKER_SUIT) * weights.joker_held
    scores += lanes_at(CARDS_WANTED, 0) * weights.card_drawn
    best = in_all_lanes(0)
    for position in range(ROW_SIZE):
        target = row_card(state.row, position)
        attack = lanes_at(work.attacks, SUIT[target])
        takes = attack >= NEEDS[target]
        rank = RANK[target] & 15
        best = lane_max(best, takes & weights.best_target[rank])
        scores += takes & weights.each_target[rank]
        scores += lane_min(attack, NEEDS[target]) * weights.attack[rank]
    for wait in range(2):
        target = work.deck[state.cursor + wait] & 63
        attack = lanes_at(work.attacks, SUIT[target])
        scores += (attack >= NEEDS[target]) & weights.coming_target[wait]
        scores += lane_min(attack, NEEDS[target] & -(target != 0)) * weights.coming_attack[wait]
    total: Lanes = scores + best
    return total


@inline
def _power(owned: int, suit: int) -> int:
    """The strength of the player's best cards in a suit."""
    power: int = _POWER[(owned >> (13 * suit)) & ONE_SUIT] & 31
    return power


@inline
def rate_table(work: Work, state: State, kind: int, weights: Record) -> int:
    """What the rest of the table is worth after an action of this kind, once `weigh_coming_enemies` has run."""
    score: int = popcount(state.owned & JOKERS) * weights.joker_owned
    score += popcount(state.owned) * weights.card_owned
    score += popcount(state.owned & FACES) * weights.face_owned
    score += (kind == SACRIFICE) * weights.sacrifice
    score += popcount(state.draw) * weights.card_to_draw
    if not piles_of(work).KEEPS_ORDER:  # only then does `pile` count reshuffles
        score += state.pile * weights.reshuffle
    near, far = work.near_demand[state.cursor], work.far_demand[state.cursor]
    for suit in range(SUIT_COUNT):
        power = _power(state.owned, suit)
        score += weights.near_demand[power, (near >> (16 * suit + 8)) & 15]
        score += weights.far_demand[power, (far >> (16 * suit + 8)) & 15]
    suits = 0
    for position in range(ROW_SIZE):
        card = row_card(state.row, position)
        score += weights.row_card[_power(state.owned, SUIT[card]), RANK[card] & 15]
        score += ((FACES >> card) & 1) * weights.face_at[position]
        suits |= (card != 0) << SUIT[card]
    return int(score + weights.row_suits[popcount(suits)])


@inline
def rate_target(work: Work, state: State, position: int, spare_cards: int) -> int:
    """A guess at a capture's worth that is far cheaper than rating its children."""
    weights, card = weights_for(work, FOR_DIVES, state), row_card(state.row, position)
    score: int = weights.target[_power(state.owned, SUIT[card]), RANK[card] & 15]
    return int(score + weights.target_at[position] + spare_cards * weights.spare_card)


@inline
def rate_loss(work: Work, state: State, card: int) -> int:
    """How much one of the player's cards would be missed."""
    weights = weights_for(work, FOR_DIVES, state)
    if SUIT[card] == JOKER_SUIT:
        loss: int = weights.joker_lost
    else:
        loss = weights.card_lost[_power(state.owned, SUIT[card]), RANK[card]]
        loss += popcount((state.enemies >> (13 * SUIT[card])) & ONE_SUIT) * weights.loss_per_enemy
    return loss + (next_random(work) & (4 * work.noise - 1) if work.noise else 0)
