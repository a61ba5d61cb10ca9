"""How the no-peek player's play differs from that of the rule-of-thumb panel, and what each difference is worth.

    python bench/strategy.py [--games N] [--rules RULES]

The player here is the network alone, with no lookahead, so that it can be bound to a rule or handed half of a game.
"""

import argparse
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cardcapture.engine.dealer import MAX_DECISIONS, play_move, set_up
from cardcapture.engine.moves import NO_MOVE, can_capture, list_actions, list_discards, suit_start, value_of
from cardcapture.engine.packing import new_dealer
from cardcapture.engine.rules import pack_rules
from cardcapture.engine.table import (
    ALL_CARDS,
    ALL_ENEMIES,
    CAPTURE,
    FACES,
    JOKERS,
    ONE_SUIT,
    RETREAT,
    SACRIFICE,
    SUIT_SIZE,
    Array,
    Record,
    Table,
    action_parts,
    row_card,
)
from cardcapture.game import ROW_SIZE, Rules
from cardcapture.hidden.kernels.network import cost_of, evaluate, risk_of
from cardcapture.hidden.kernels.panel import HABITS, habitual_move
from cardcapture.hidden.weights import own_player
from cardcapture.jit import entry, kernel

FIRST_SEED = 7_000_000
#: Between the cautious player and the hurried one: people too would rather not drag a game out.
ROUND_COST = 6.5e-5
FREE, SACRIFICE_LAST, CAPTURE_FIRST, BOTH, DISCARD_ALL, KEEP_ROW_SUITS, DISCARD_JOKERS, CAPTURE_BIGGEST = range(8)
BINDINGS = {
    SACRIFICE_LAST: "sacrifice only when nothing else is legal",
    CAPTURE_FIRST: "always capture when it can",
    BOTH: "both of those",
    DISCARD_ALL: "discard everything but jokers",
    KEEP_ROW_SUITS: "keep every suit that the row shows",
    DISCARD_JOKERS: "never keep a joker",
    CAPTURE_BIGGEST: "when it captures, take the biggest enemy that it can",
}
#: `cards` are those kept at a discard, or played in an action. `loss` is the risk that the move adds to the best one's.
DECISION = np.dtype(
    [
        *[(name, np.int64) for name in ("round", "hand", "owned", "row_suits", "cards", "kind", "target", "best_kind")],
        ("best_cards", np.int64),
        ("slot", np.int64),
        ("could_capture", np.bool_),
        ("loss", np.float64),
    ],
    align=True,
)
DISCARD = -1
KINDS = {CAPTURE: "capture", RETREAT: "retreat", SACRIFICE: "sacrifice"}
SUITS = [ONE_SUIT << (SUIT_SIZE * suit) for suit in range(4)]
LOW_CARDS = ALL_CARDS & ~ALL_ENEMIES & ~JOKERS


class Games(NamedTuple):
    won: Array
    decisions: Array


def play(rules: Rules, games: int, *, discards: bool = True, acts: bool = True, binding: int = FREE) -> Games:
    """The network makes the discards, or the actions, or both. The panel's players take turns at the rest."""
    won, log = np.zeros(games, np.bool_), np.zeros((games, MAX_DECISIONS), DECISION)
    _play(
        own_player(ROUND_COST),
        new_dealer(),
        pack_rules(rules),
        (discards, acts),
        binding,
        np.zeros(1, np.int64),
        won,
        log,
    )
    return Games(won, log[log["round"] > 0])


@entry
def _play(
    players: Array,
    dealers: Array,
    rules: int,
    roles: tuple[bool, bool],
    binding: int,
    dice: Array,
    won: Array,
    log: Array,
) -> None:
    network = players[0].network
    for game in range(len(won)):
        table = set_up(dealers[0], FIRST_SEED + game, rules)
        for step in range(MAX_DECISIONS):
            acting = step % 2 == 1
            move = best = _best_move(network, table, acting, binding) if table.row else NO_MOVE
            if best == NO_MOVE:
                break
            if not roles[step % 2]:
                move = habitual_move(game % HABITS, table, acting, network.moves, dice)
            log[game, step].round = 1 + step // 2
            _record(log[game, step], network, table, acting, move, best)
            table = play_move(dealers[0], table, acting, move)
        won[game] = table.row == 0


@kernel
def _best_move(network: Record, table: Table, acting: bool, binding: int) -> int:
    """Of the moves that break the binding least."""
    best, least = NO_MOVE, np.inf
    for move in network.moves[: list_actions(table, network.moves) if acting else list_discards(table, network.moves)]:
        cost = cost_of(network, risk_of(evaluate(network, table, acting, move))) + 2 * _breach(
            table, acting, move, binding
        )
        if cost < least:
            best, least = move, cost
    return best


@kernel
def _breach(table: Table, acting: bool, move: int, binding: int) -> int:
    kind, slot, _ = action_parts(move)
    if not acting:
        kept = table.hand ^ move
        if binding == DISCARD_ALL:
            return kept & ~JOKERS != 0
        if binding == KEEP_ROW_SUITS:
            return move & _suits_of(table.row) != 0
        return binding == DISCARD_JOKERS and kept & JOKERS != 0
    if binding == CAPTURE_BIGGEST and kind == CAPTURE:
        for other in range(ROW_SIZE):
            target = row_card(table.row, other)
            alone = Table(table.hand, 0, 0, 0, target, 0, table.queue, table.rules)
            if value_of(target) > value_of(row_card(table.row, slot)) and can_capture(alone):
                return 1
    is_sacrifice_last, is_capture_first = binding in (SACRIFICE_LAST, BOTH), binding in (CAPTURE_FIRST, BOTH)
    return (is_sacrifice_last and kind == SACRIFICE) + (is_capture_first and kind != CAPTURE)


@kernel
def _suits_of(row: int) -> int:
    suits = 0
    for slot in range(ROW_SIZE):
        suits |= ONE_SUIT << suit_start(row_card(row, slot)) if row_card(row, slot) else 0
    return suits


@kernel
def _record(decision: Record, network: Record, table: Table, acting: bool, move: int, best: int) -> None:
    decision.hand, decision.owned = table.hand, table.hand | table.draw | table.discard
    decision.row_suits, decision.could_capture = _suits_of(table.row), can_capture(table)
    decision.loss = risk_of(evaluate(network, table, acting, move)) - risk_of(evaluate(network, table, acting, best))
    if acting:
        decision.kind, decision.slot, decision.cards = action_parts(move)
        decision.target = row_card(table.row, decision.slot)
        decision.best_kind, _, decision.best_cards = action_parts(best)
    else:
        decision.kind = decision.best_kind = DISCARD
        decision.cards, decision.best_cards = table.hand ^ move, table.hand ^ best


def count(masks: Array) -> Array:
    return np.bitwise_count(masks).astype(np.int64)


def habits(games: Games) -> dict[str, str]:
    log = games.decisions
    discards, actions = log[log["kind"] == DISCARD], log[log["kind"] != DISCARD]
    sacrifices, able = actions[actions["kind"] == SACRIFICE], actions[actions["could_capture"]]
    given_up, later = actions["cards"][actions["kind"] != CAPTURE], actions["owned"][actions["round"] == 20]

    def kept(cards: int | Array) -> str:
        return f"{count(discards['cards'] & cards).sum() / max(count(discards['hand'] & cards).sum(), 1):.0%}"

    def share(condition: Array) -> str:
        return f"{condition.mean():.0%}"

    return {
        "games won": f"{games.won.mean():.2%}",
        "jokers kept": kept(JOKERS),
        "2s, 3s and 4s kept, of a suit in the row": kept(discards["row_suits"] & LOW_CARDS),
        "higher cards kept, of a suit in the row": kept(discards["row_suits"] & ~LOW_CARDS),
        "cards kept, of other suits": kept(~discards["row_suits"] & ~JOKERS),
        "discards that keep two suits or more": share(sum(discards["cards"] & suit != 0 for suit in SUITS) > 1),
        "retreats, of all actions": share(actions["kind"] == RETREAT),
        "sacrifices, of all actions": share(actions["kind"] == SACRIFICE),
        "retreats where it could capture": share(able["kind"] == RETREAT),
        "sacrifices where it could capture": share(able["kind"] == SACRIFICE),
        "sacrifices aimed at a face": share(FACES >> sacrifices["target"] & 1),
        "sacrifices aimed at position 1": share(sacrifices["slot"] == 0),
        "retreats and sacrifices that give up a joker": f"{(given_up & JOKERS != 0).mean():.1%}",
        "2s, 3s and 4s owned in round 20": f"{count(later & LOW_CARDS).mean():.1f}",
        "cards owned in round 20": f"{count(later).mean():.1f}",
    }


def mistakes(games: Games) -> Iterator[str]:
    """The panel's moves by how they differ from the network's, with their share of the chance thrown away."""
    log = games.decisions
    kind, best = log["kind"], log["best_kind"]
    too_many, too_few = log["cards"] & ~log["best_cards"] != 0, log["best_cards"] & ~log["cards"] != 0
    sorts = {
        "keeps a card that should go": (kind == DISCARD) & too_many & ~too_few,
        "discards a card that should stay": (kind == DISCARD) & too_few & ~too_many,
        "does both": (kind == DISCARD) & too_many & too_few,
    }
    for played, name in KINDS.items():
        for better, other in KINDS.items():
            label = f"the wrong {name}" if played == better else f"a {name}, where a {other} is better"
            sorts[label] = (kind == played) & (best == better)
    losses = {label: log["loss"][chosen].clip(0) for label, chosen in sorts.items()}
    total = sum(each.sum() for each in losses.values())
    for label, each in sorted(losses.items(), key=lambda item: -item[1].sum()):
        yield f"{label:55}{each.sum() / total:8.0%}"


def report(rules: Rules, games: int) -> Iterator[str]:
    player, panel = play(rules, games), play(rules, games, discards=False, acts=False)
    yield f"{'== habits':55}{'player':>8}{'panel':>8}"
    for (label, ours), theirs in zip(habits(player).items(), habits(panel).values(), strict=True):
        yield f"{label:55}{ours:>8}{theirs:>8}"
    yield "== won by the panel, if the player makes its"
    yield f"{'discards':55}{play(rules, games, acts=False).won.mean():8.2%}"
    yield f"{'actions':55}{play(rules, games, discards=False).won.mean():8.2%}"
    yield "== won by the player, if it must"
    for binding, label in BINDINGS.items():
        yield f"{label:55}{play(rules, games, binding=binding).won.mean():8.2%}"
    yield "== the panel's mistakes"
    yield from mistakes(panel)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=3000, help="for each figure")
    parser.add_argument("--rules", type=Rules.parse, default="mars")
    options = parser.parse_args()
    for row in report(options.rules, options.games):
        print(row, flush=True)
