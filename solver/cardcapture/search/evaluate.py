"""How promising a child is. This only orders moves, so no proof depends on it."""

import numpy as np

from cardcapture.engine.table import FACES, JOKERS, ONE_SUIT, SACRIFICE, row_card
from cardcapture.jit import inline, popcount, shift_right
from cardcapture.jit.lanes import LANES, Lanes, in_all_lanes, lane_max, lane_min, lanes_at
from cardcapture.search.hands import CARDS_WANTED, NEEDS
from cardcapture.search.layout import Work
from cardcapture.search.state import JOKER_SUIT, RANK, SUIT, State

_EACH_SUIT = 0x0001_0001_0001_0001
_SCRAMBLERS = ((np.arange(1, LANES + 1) ** 3 * 40503) | 1).astype(np.int16)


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
def stage_of(state: State) -> int:
    return popcount(state.enemies) >> 3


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
def rate_hands(work: Work, acted: State, stage: int) -> Lanes:
    """What each way of keeping cards is worth, once `weigh_next_hands` has run."""
    scores = lanes_at(work.sums, JOKER_SUIT) * work.weight_joker_held[stage]
    scores += lanes_at(CARDS_WANTED, 0) * work.weight_card_drawn[stage]
    best = in_all_lanes(0)
    for position in range(4):
        target = row_card(acted.row, position)
        attack = lanes_at(work.attacks, SUIT[target])
        takes = attack >= NEEDS[target]
        rank = RANK[target] & 15
        best = lane_max(best, takes & work.weight_best_target[stage, rank])
        scores += takes & work.weight_each_target[stage, rank]
        scores += lane_min(attack, NEEDS[target]) * work.weight_attack[stage, rank]
    for wait in range(2):
        target = work.deck[acted.cursor + wait] & 63
        attack = lanes_at(work.attacks, SUIT[target])
        scores += (attack >= NEEDS[target]) & work.weight_coming_target[stage, wait]
        scores += lane_min(attack, NEEDS[target] & -int(target != 0)) * work.weight_coming_attack[stage, wait]
    total: Lanes = scores + best
    return total


@inline
def _power(work: Work, owned: int, suit: int) -> int:
    """The strength of the player's best cards in a suit."""
    power: int = work.power[(owned >> (13 * suit)) & ONE_SUIT] & 31
    return power


@inline
def rate_table(work: Work, acted: State, kind: int, stage: int) -> int:
    """What the rest of the table is worth after an action of this kind, once `weigh_coming_enemies` has run."""
    score: int = popcount(acted.owned & JOKERS) * work.weight_joker_owned[stage]
    score += popcount(acted.owned) * work.weight_card_owned[stage]
    score += popcount(acted.owned & FACES) * work.weight_face_owned[stage]
    score += (kind == SACRIFICE) * work.weight_sacrifice[stage]
    score += popcount(acted.draw) * work.weight_card_to_draw[stage] + acted.pile * work.weight_reshuffle[stage]
    near, far = work.near_demand[acted.cursor], work.far_demand[acted.cursor]
    for suit in range(4):
        power = _power(work, acted.owned, suit)
        score += work.weight_near_demand[stage, power, (near >> (16 * suit + 8)) & 15]
        score += work.weight_far_demand[stage, power, (far >> (16 * suit + 8)) & 15]
    suits = 0
    for position in range(4):
        card = row_card(acted.row, position)
        score += work.weight_row_card[stage, _power(work, acted.owned, SUIT[card]), RANK[card] & 15]
        score += ((FACES >> card) & 1) * work.weight_face_at[stage, position]
        suits |= int(card != 0) << SUIT[card]
    return int(score + work.weight_row_suits[stage, popcount(suits)])


@inline
def rate_target(work: Work, state: State, position: int, spare_cards: int) -> int:
    """A guess at a capture's worth that is far cheaper than rating its children."""
    stage, card = stage_of(state), row_card(state.row, position)
    score: int = work.weight_target[stage, _power(work, state.owned, SUIT[card]), RANK[card] & 15]
    return int(score + work.weight_target_at[stage, position] + spare_cards * work.weight_spare_card[stage])


@inline
def rate_loss(work: Work, state: State, card: int) -> int:
    """How much one of the player's cards would be missed."""
    stage = stage_of(state)
    if SUIT[card] == JOKER_SUIT:
        loss: int = work.weight_joker_lost[stage]
    else:
        loss = work.weight_card_lost[stage, _power(work, state.owned, SUIT[card]), RANK[card]]
        loss += popcount((state.enemies >> (13 * SUIT[card])) & ONE_SUIT) * work.weight_loss_per_enemy[stage]
    return loss + (next_random(work) & (4 * work.noise - 1) if work.noise else 0)
