"""Random tables of several kinds, and a way to put one question at a time to the depth-first search."""

import random
from dataclasses import replace

import numpy as np

from cardcapture.game import ALL_RULES, ENEMIES, KEYS, Phase, Shuffle, Stream, View, game_at, new_game
from cardcapture.game.packed import unpack_line
from cardcapture.search.beam import new_beam
from cardcapture.search.dive import load_game
from cardcapture.search.layout import ALL_CUTS, PAUSED, WON
from cardcapture.search.schedule import SCHEDULE
from cardcapture.search.thread_data import new_works
from cardcapture.search.transposition import TranspositionTable
from cardcapture.search.turns import play_turn
from cardcapture.search_driver import cost_of

ORDERED = [
    Shuffle.parse(text) for text in ("turn-over", "turn-over,captured=first", "mulberry32", "mulberry32,reseed=5")
]
ROOMY, OVERFLOWING = 2**18, 128  # bytes: the second holds four entries
FACES = [card for card in ENEMIES if card.is_face]
NUMBERS = [card for card in ENEMIES if not card.is_face]


def table_of(chooser, rules, enemies, own):
    phase = chooser.choice(list(Phase))
    chooser.shuffle(own)
    held = 4 if phase is Phase.CAPTURE else chooser.randint(0, 3)
    drawable = chooser.randint(held, len(own))
    piles = (enemies[:4], own[:held], own[held:drawable], own[drawable:], enemies[4:], ())
    lost = tuple(card for card in rules.pack if card not in enemies + own)
    view, seed = View(rules, phase, *map(tuple, piles), lost, chooser.randint(0, 9)), chooser.randrange(2**32)
    if chooser.recipe == KEYS:
        return game_at(view, seed)
    used = 99 if chooser.recipe.has_one_stream else None
    return game_at(view, seed, view.enemy, view.draw, shuffle=chooser.recipe, stream=Stream(used=used))


def faces_left(chooser, rules):
    """Seven to twelve faces against eight to sixteen cards: sacrificed faces come back, and their order matters."""
    enemies = chooser.sample(FACES, chooser.randint(7, 12))
    own = [card for card in FACES if card not in enemies]
    others = [card for card in rules.pack if not card.is_face]
    return table_of(chooser, rules, enemies, own + chooser.sample(others, max(0, chooser.randint(8, 16) - len(own))))


def last_rounds(chooser, rules):
    """A few enemies against a large pile, of which only a part can still be drawn."""
    enemies = chooser.sample(ENEMIES, chooser.randint(3, 9))
    others = [card for card in rules.pack if card not in enemies and not card.is_face]
    own = [card for card in FACES if card not in enemies] + chooser.sample(others, chooser.randint(4, len(others)))
    return table_of(chooser, rules, enemies, own)


def weak_suits(chooser, rules):
    """As in an opening, but short: one or two suits must be built up from low cards, with little to spare."""
    weak = chooser.sample(sorted({card.suit for card in ENEMIES}), chooser.randint(1, 2))
    enemies = [card for card in ENEMIES if card.suit in weak and (card.is_face or chooser.random() < 0.6)]
    enemies = chooser.sample(enemies, len(enemies))
    own = [card for card in FACES if card.suit not in weak]
    own += [card for card in rules.starters if chooser.random() < (0.9 if card.suit in weak else 0.3)]
    return table_of(chooser, rules, enemies, own)


def opening(chooser, rules):
    return new_game(chooser.randrange(2**32), replace(rules, jokers="0"), shuffle=chooser.recipe)


def numbered(kind, number, keeps_order=False):
    chooser = random.Random(number)
    chooser.recipe = ORDERED[number % len(ORDERED)] if keeps_order else KEYS
    return kind(chooser, chooser.choice(ALL_RULES))


def asker(game, cuts=ALL_CUTS, memory=ROOMY, patience=0, table=None):
    """Asks the depth-first search. Every question shares one table, as in a real search."""
    works, schedules = new_works(game.rules, game.shuffle), np.zeros(1, SCHEDULE)
    table = table or TranspositionTable(memory)
    work, turn, beam = works[0], schedules[0]["turn"], new_beam(1, game.shuffle.keeps_order)
    work["cuts_off"], turn["patience"], turn["rates_moves"] = ALL_CUTS ^ cuts, patience, True
    load_game(works, game, nodes=0)

    def status(sacrifices, retreats, nodes=10**9, slices=10**9):
        turn["number"], turn["sacrifices"], turn["retreats"], turn["nodes"] = (
            turn["number"] + 1,
            sacrifices,
            retreats,
            nodes,
        )
        while (answer := play_turn(works, schedules, table.words, beam, slices)) == PAUSED:
            table.make_room(4 * int(work["stored"]), lambda: False)
        if answer == WON:
            status.line = unpack_line(work["line"].tobytes())
            assert cost_of(status.line).sacrifices <= sacrifices
            assert cost_of(status.line).retreats <= retreats
        return answer

    status.works, status.work, status.table = works, work, table
    return status
