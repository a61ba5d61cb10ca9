"""The odds of a hidden game: sampled orders, played with foresight and without, and the exact chance if it fits."""

from collections import Counter

from cardcapture.findings import Limits, Verdict
from cardcapture.game import Game, Outcome, View, game_at, new_game, require_win
from cardcapture.hidden.budget import Budget
from cardcapture.hidden.exact import Endgames, nodes_worth_spending
from cardcapture.hidden.fair import line_of, play_fair, play_from
from cardcapture.hidden.ranking import estimate_choices, prepare_ranking
from cardcapture.odds import DEFAULT_SAMPLES, Foresight, NoPeek, Odds

#: A seed shuffles uniformly, so sample n is the game under this seed plus n. Training deals none of these.
FIRST_SAMPLE_SEED = 2**39
#: The plain rules replay the wins of one sample in this many.
REPLAY_EVERY = 20


def prepare_assessing() -> None:
    from cardcapture import search

    search.prepare()
    prepare_ranking()
    play_fair(new_game(0))


def assess(game: Game, limits: Limits, *, samples: int = DEFAULT_SAMPLES) -> Odds:
    """Samples keep any order that the game gives, but no seed. Half of the nodes go to them, and half to `exact`."""
    if game.outcome:
        won = samples * (game.outcome is Outcome.WON)
        return Odds(Foresight(won, samples - won, 0), NoPeek(won, samples), won / samples)
    prepare_assessing()
    budget = Budget(limits)
    foresight, no_peek, nodes = _sample(game, samples, budget)
    endgames = Endgames(budget)
    exact = _exact_chance(game.view(), endgames, nodes_worth_spending(game.view(), budget.nodes // 2))
    return Odds(foresight, no_peek, exact, nodes + endgames.nodes)


def determinised(game: Game, seed: int) -> Game:
    return game_at(game.view(), seed, game.enemy_order, game.draw_order)


def _sample(game: Game, samples: int, budget: Budget) -> tuple[Foresight, NoPeek, int]:
    from cardcapture.search import find_win

    seeds = range(FIRST_SAMPLE_SEED, FIRST_SAMPLE_SEED + samples)
    verdicts: Counter[Verdict] = Counter()
    fair_wins = nodes = 0
    for index, played in enumerate(play_from(game, seeds)):
        limits = budget.limits(max(budget.nodes // 2 // samples, 1))
        if limits is None:
            break
        sample = determinised(game, seeds[index])
        finding = find_win(sample, limits)
        # The player's own win settles a sample that the search left open.
        verdicts[Verdict.WINNABLE if played["won"] else finding.verdict] += 1
        fair_wins, nodes = fair_wins + int(played["won"]), nodes + finding.nodes
        if index % REPLAY_EVERY == 0:
            if finding.line is not None:
                require_win(sample, finding.line)
            if played["won"]:
                require_win(sample, line_of(played, game.phase))
    won, lost = verdicts[Verdict.WINNABLE], verdicts[Verdict.UNWINNABLE]
    return Foresight(won, lost, samples - won - lost), NoPeek(fair_wins, verdicts.total()), nodes


def _exact_chance(view: View, endgames: Endgames, last_node: int) -> float | None:
    best = 0.0
    for choice in estimate_choices(view):
        chance = endgames.chance_after(view, choice.move, last_node)
        if chance is None or chance == 1:
            return chance
        best = max(best, chance)
    return best
