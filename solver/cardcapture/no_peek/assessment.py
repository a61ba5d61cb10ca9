"""The odds of a hidden game.

Orders that fit the table are sampled, and each is played with foresight and without. The exact chance is added if the
limits allow it to be computed.
"""

from collections import Counter
from dataclasses import replace

from cardcapture import search
from cardcapture.errors import ContradictionError
from cardcapture.game import Game, Outcome, require_win
from cardcapture.game.shuffle import ENEMY_PILE, STARTER_PILE, shuffled
from cardcapture.no_peek.budget import Budget
from cardcapture.no_peek.fair import line_of, play_out, prepare_playing
from cardcapture.no_peek.kernels.solving import BEST_CHANCE, ENDGAME_ENEMIES, LONG_SHOT_SHARE
from cardcapture.no_peek.ranking import Endgames, Ranking, prepare_ranking
from cardcapture.result_types.odds import DEFAULT_SAMPLES, Foresight, NoPeek, Odds
from cardcapture.result_types.verdicts import Finding, Verdict
from cardcapture.runtime.limits import Limits

#: Sample n is the game shuffled by this seed plus n. The network was not trained on any of these seeds.
FIRST_SAMPLE_SEED = 2**39
#: The plain rules replay the wins of one sample in this many.
REPLAY_EVERY = 20
#: The nodes of a first attempt at the exact chance. If that proves a win or a loss, no sample needs searching.
GLANCE_NODES = 8_000
#: The most nodes for the exact chance of a table that is far from its end, however high the limit is.
MOST_FOR_A_LONG_SHOT = 50_000_000


def assess(game: Game, limits: Limits, *, samples: int = DEFAULT_SAMPLES) -> Odds:
    """The game's odds. Half of the node limit goes to the samples, and half to the exact chance.

    A sample keeps any order that the game gives, but not its seed.
    """
    if game.outcome:
        won = samples * (game.outcome is Outcome.WON)
        return Odds(Foresight(won, samples - won, 0), NoPeek(won, samples), won / samples)
    view = game.view()
    prepare_ranking(limits.threads)
    prepare_playing()
    search.prepare(shuffle=game.shuffle)
    ranking, budget = Ranking(view), Budget(limits)
    endgames, exact_nodes = Endgames(budget, game.shuffle), budget.nodes // 2
    if view.enemies_left > ENDGAME_ENEMIES:
        exact_nodes = min(exact_nodes // LONG_SHOT_SHARE, MOST_FOR_A_LONG_SHOT)

    exact = _exact_chance(ranking, endgames, min(exact_nodes, GLANCE_NODES))
    if exact == 0:
        return Odds(Foresight(0, samples, 0), NoPeek(0, samples), exact, endgames.nodes)
    foresight, no_peek, nodes = _sample(game, samples, budget, is_won=exact == 1)
    if exact is None:
        exact = _exact_chance(ranking, endgames, exact_nodes - endgames.nodes)
    return Odds(_with_proof(foresight, exact), no_peek, exact, nodes + endgames.nodes)


def determinised(game: Game, seed: int) -> Game:
    """The game with this seed, which decides its reshuffles and each order that the game leaves open."""
    view = game.view()
    return replace(
        game,
        seed=seed & game.shuffle.max_seed,
        enemy_order=game.enemy_order or shuffled(view.enemy, seed, ENEMY_PILE),
        draw_order=game.draw_order or shuffled(view.draw, seed, STARTER_PILE + view.reshuffles),
    )


def _sample(game: Game, samples: int, budget: Budget, *, is_won: bool) -> tuple[Foresight, NoPeek, int]:
    """Plays the samples both ways, and also returns the nodes spent.

    `is_won` says that every order is already known to be winnable, so that none needs a search.
    """
    verdicts: Counter[Verdict] = Counter()
    played = fair_wins = nodes = 0
    while played < samples and (limits := budget.limits(max(budget.nodes // 2 // samples, 1))):
        sample = determinised(game, FIRST_SAMPLE_SEED + played)
        fair = play_out(sample)
        finding = Finding(Verdict.WINNABLE) if is_won else search.find_win(sample, limits)
        if fair["won"] and finding.verdict is Verdict.UNWINNABLE:
            raise ContradictionError(f"the no-peek player won sample {played + 1}, which the search called unwinnable")
        if played % REPLAY_EVERY == 0:
            if finding.line is not None:
                require_win(sample, finding.line)
            if fair["won"]:
                require_win(sample, line_of(fair, game.phase))
        # The player's own win settles a sample that the search left open.
        verdicts[Verdict.WINNABLE if fair["won"] else finding.verdict] += 1
        played, fair_wins, nodes = played + 1, fair_wins + int(fair["won"]), nodes + finding.nodes
    won, lost = verdicts[Verdict.WINNABLE], verdicts[Verdict.UNWINNABLE]
    return Foresight(won, lost, samples - won - lost), NoPeek(fair_wins, played), nodes


def _exact_chance(ranking: Ranking, endgames: Endgames, nodes: int) -> float | None:
    """The table's exact chance, or None. It is known once some move is a sure win, or every move is solved."""
    endgames.solve(ranking, nodes, BEST_CHANCE)
    choices = ranking.choices()
    return choices[0].chance if choices[0].chance == 1 or all(choice.exact for choice in choices) else None


def _with_proof(foresight: Foresight, exact: float | None) -> Foresight:
    """An exact chance of 0 or 1 holds for every order, so it decides every sample."""
    if exact not in (0, 1):
        return foresight
    if foresight.lost if exact else foresight.won:
        raise ContradictionError(f"the exact chance is {exact:.0f}, yet a sample is {'lost' if exact else 'won'}")
    return Foresight(foresight.samples, 0, 0) if exact else Foresight(0, foresight.samples, 0)
