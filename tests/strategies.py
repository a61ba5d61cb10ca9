"""Hypothesis strategies for games. Each covers all 18 rule sets."""

import random

from hypothesis import strategies as st

from cardcapture.game import (
    ALL_RULES,
    ENEMIES,
    HAND_SIZE,
    MAX_SEED,
    PACK,
    ROW_SIZE,
    Kind,
    Phase,
    Round,
    View,
    game_at,
    new_game,
)

rule_sets = st.sampled_from(ALL_RULES)
seeds = st.integers(0, MAX_SEED)
# One drawn number makes all of a game's choices, which is far quicker than a draw for each.
choosers = st.integers(0, 2**32).map(random.Random)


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
            drawn = tuple(card for card in game.view().hand if card not in kept)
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
def reachable_games(draw, rules=rule_sets, max_rounds=40):
    """Determined games that random play reaches from a deal, in either phase. Some are over."""
    chooser = draw(choosers)
    _, game = random_line(new_game(draw(seeds), draw(rules)), chooser, draw(st.integers(0, max_rounds)))
    if game.outcome is None and draw(st.booleans()):
        game = game.play(chooser.choice(game.moves()))
    return game


@st.composite
def endgames(draw, rules=rule_sets, max_enemies=5, max_own=8):
    """Determined tables small enough for brute force, in either phase. They are valid, but need not be reachable.

    No face is lost, so the player holds every face that is not an enemy: at least ``16 - max_enemies`` cards. Up to
    `max_own` other cards join them.
    """
    chooser = draw(choosers)
    count = draw(st.integers(1, max_enemies))
    # Faces are what makes an endgame hard, and a fair sample would have few.
    faces = [card for card in ENEMIES if card.is_face]
    enemies = chooser.sample(faces if draw(st.booleans()) and count <= len(faces) else ENEMIES, count)
    others = [card for card in PACK if card not in enemies and not card.is_face]
    own = [card for card in faces if card not in enemies]
    own += chooser.sample(others, min(draw(st.integers(0, max_own)), len(others)))
    chooser.shuffle(own)
    phase = draw(st.sampled_from(Phase))
    held = HAND_SIZE if phase is Phase.CAPTURE else draw(st.integers(0, HAND_SIZE - 1))
    cut = chooser.randint(held, max(held, len(own)))
    unseen = chooser.randint(ROW_SIZE, max(ROW_SIZE, count))
    piles = (enemies[:ROW_SIZE], own[:held], own[held:cut], own[cut:], enemies[ROW_SIZE:unseen], enemies[unseen:])
    lost = tuple(card for card in others if card not in own)
    return game_at(View(draw(rules), phase, *map(tuple, piles), lost, draw(st.integers(0, 9))), draw(seeds))
