"""Every move at a table with its chance of winning: exact where that fits the limits, else estimated."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from cardcapture.engine.packing import pack_move, pack_view
from cardcapture.findings import Limits
from cardcapture.game import Phase, View, new_game
from cardcapture.hidden.budget import Budget
from cardcapture.hidden.exact import Endgames, nodes_worth_spending
from cardcapture.hidden.kernels.lookahead import estimate_move
from cardcapture.hidden.workspace import workspace
from cardcapture.odds import Choice

#: How many of the possible draws an estimate averages over.
_BREADTH = 1000
#: An estimate is never this sure, since 0 and 1 are kept for what is proved.
_DOUBT = 1e-9
#: The network learns the chances of play without lookahead, and the player does a little better: by up to three points,
#: where the chance is two in three. Fitted to its results from 10,000 positions.
_LOOKAHEAD_GAIN = 0.2


def rank_choices(view: View, limits: Limits) -> tuple[Choice, ...]:
    """Every legal move, best first."""
    return rank_in_turn([view], limits)[0]


def rank_in_turn(views: Sequence[View], limits: Limits) -> list[tuple[Choice, ...]]:
    """`rank_choices` for the decisions of one game, which share the limits."""
    prepare_ranking()
    estimates = [estimate_choices(view) for view in views]
    budget = Budget(limits)
    endgames, rankings = Endgames(budget), []
    # From the end, where solving is cheapest. Each decision leaves as many nodes as it may spend for those before it.
    for earlier in reversed(range(len(views))):
        view, nodes = views[earlier], (budget.nodes - endgames.nodes) // (2 if earlier else 1)
        last_node = endgames.nodes + nodes_worth_spending(view, nodes)
        choices = []
        for choice in estimates[earlier]:
            chance = endgames.chance_after(view, choice.move, last_node)
            choices.append(choice if chance is None else replace(choice, chance=chance, exact=True))
        rankings.append(_best_first(choices))
    return rankings[::-1]


def estimate_choices(view: View, breadth: int = _BREADTH) -> tuple[Choice, ...]:
    """Every legal move, best first, with no search."""
    table, acting, network = pack_view(view), view.phase is Phase.CAPTURE, workspace().network
    choices = []
    for move in view.moves():
        risk = estimate_move(network, table, acting, pack_move(view, move), breadth)
        risk *= 1 - _LOOKAHEAD_GAIN * (1 - risk) ** 2
        choices.append(Choice(move, min(max(1 - risk, _DOUBT), 1 - _DOUBT), exact=False))
    return _best_first(choices)


@cache
def prepare_ranking() -> None:
    view = new_game(0).view()
    (choice,) = estimate_choices(view, breadth=1)
    Endgames(Budget(Limits())).chance_after(view, choice.move, 0)


def _best_first(choices: list[Choice]) -> tuple[Choice, ...]:
    """Ties keep their order, so equal exact chances stay as the estimates ranked them."""
    return tuple(sorted(choices, key=lambda choice: -choice.chance))
