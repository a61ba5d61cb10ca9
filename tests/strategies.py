"""Hypothesis strategies for games. Each covers all 162 rule sets, and takes ``shuffles=all_shuffles`` or the like."""

import random

from hypothesis import strategies as st

from cardcapture.game import (
    ALL_RULES,
    ENEMIES,
    HAND_SIZE,
    KEYS,
    MAX_SEED,
    ROW_SIZE,
    Kind,
    Phase,
    Round,
    Shuffle,
    Stream,
    View,
    game_at,
    new_game,
    opening_piles,
)

rule_sets = st.sampled_from(ALL_RULES)
seeds = st.integers(0, MAX_SEED)
# One drawn number makes all of a game's choices, which is far quicker than a draw for each.
choosers = st.integers(0, 2**32).map(random.Random)

_ends = st.sampled_from(("last", "first"))
keys_only = st.just(KEYS)
other_shuffles = st.one_of(
    st.builds(Shuffle, st.just("turn-over"), captured=_ends),
    st.builds(Shuffle, st.just("listed"), captured=_ends, top=_ends),
    st.builds(
        Shuffle,
        st.just("mulberry32"),
        captured=_ends,
        top=_ends,
        first=st.sampled_from(("starters", "enemies")),
        suits=st.permutations("CDHS").map("".join),
        ace=st.sampled_from(("high", "low")),
        reseed=st.none() | st.integers(0, 2**32 - 1),
    ),
)
all_shuffles = keys_only | other_shuffles


def dealt_game(seed, rules, shuffle=KEYS):
    """A new game under any shuffle. The seed is cut to the shuffle's range, and makes the lists of `listed`."""
    if shuffle.generator == "listed":
        return new_game(None, rules, *opening_piles(seed, rules), shuffle=shuffle, random=_numbers(seed))
    return new_game(seed & shuffle.max_seed, rules, shuffle=shuffle)


def _numbers(seed):
    chooser = random.Random(seed)
    return tuple(chooser.random() for _ in range(300))


def random_line(game, chooser, rounds, *, recorded=False):
    """Up to `rounds` random rounds of a determined game, and the game after them.

    Captures are favoured, so that games last. A lost game's line may end with no action.
    With `recorded`, each round says what was drawn and dealt.
    """
    line = []
    while len(line) < rounds and game.outcome is None:
        discard, drawn = (), ()
        if game.phase is Phase.DISCARD:
            move = chooser.choice(game.moves())
            kept = set(game.view().hand) - set(move.cards)
            game, discard = game.play(move), move.cards
            drawn = tuple(card for card in game.hand_order if card not in kept)
        actions = game.moves()
        if not actions:
            line.append(Round(discard, None, drawn if recorded else None))
            break
        captures = [action for action in actions if action.kind is Kind.CAPTURE]
        action = chooser.choice(captures if captures and chooser.random() < 0.9 else actions)
        row = game.view().row
        game = game.play(action)
        dealt = game.view().row[0] if len(game.view().row) == len(row) else None
        line.append(Round(discard, action, drawn, dealt) if recorded else Round(discard, action))
    return tuple(line), game


@st.composite
def reachable_games(draw, rules=rule_sets, max_rounds=40, shuffles=keys_only):
    """Determined games that random play reaches from a deal, in either phase. Some are over."""
    chooser = draw(choosers)
    start = dealt_game(draw(seeds), draw(rules), draw(shuffles))
    _, game = random_line(start, chooser, draw(st.integers(0, max_rounds)))
    if game.outcome is None and draw(st.booleans()):
        game = game.play(chooser.choice(game.moves()))
    return game


@st.composite
def endgames(draw, rules=rule_sets, max_enemies=5, max_own=8, shuffles=keys_only):
    """Determined tables small enough for brute force, in either phase. They are valid, but need not be reachable.

    No face is lost, so the player holds every face that is not an enemy: at least ``16 - max_enemies`` cards. Up to
    `max_own` other cards join them.
    """
    chooser, rules, shuffle = draw(choosers), draw(rules), draw(shuffles)
    count = draw(st.integers(1, max_enemies))
    # Faces are what makes an endgame hard, and a fair sample would have few.
    faces = [card for card in ENEMIES if card.is_face]
    enemies = chooser.sample(faces if draw(st.booleans()) and count <= len(faces) else ENEMIES, count)
    others = [card for card in rules.pack if card not in enemies and not card.is_face]
    own = [card for card in faces if card not in enemies]
    own += chooser.sample(others, min(draw(st.integers(0, max_own)), len(others)))
    chooser.shuffle(own)
    phase = draw(st.sampled_from(Phase))
    held = HAND_SIZE if phase is Phase.CAPTURE else draw(st.integers(0, HAND_SIZE - 1))
    cut = chooser.randint(held, max(held, len(own)))
    unseen = chooser.randint(ROW_SIZE, max(ROW_SIZE, count))
    piles = (enemies[:ROW_SIZE], own[:held], own[held:cut], own[cut:], enemies[ROW_SIZE:unseen], enemies[unseen:])
    lost = tuple(card for card in others if card not in own)
    view, seed = View(rules, phase, *map(tuple, piles), lost, draw(st.integers(0, 9))), draw(seeds) & shuffle.max_seed
    if not shuffle.keeps_order:
        return game_at(view, seed)
    numbers = _numbers(seed) if shuffle.generator == "listed" else None
    used = draw(st.integers(0, 40)) if shuffle.has_one_stream else None
    return game_at(view, seed, view.enemy, view.draw, shuffle=shuffle, stream=Stream(numbers, used))
