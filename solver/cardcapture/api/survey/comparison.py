"""`compare`: a survey of the same seeds for each rule set and each player."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from cardcapture.api.inputs import ShuffleLike, as_rules, as_series, as_shuffle
from cardcapture.api.limits import require_count
from cardcapture.api.survey.bot import Bot
from cardcapture.api.survey.run import OnProgress, aim_of, survey
from cardcapture.api.survey.study import PLAYERS
from cardcapture.api.survey.totals import Survey
from cardcapture.errors import InputError
from cardcapture.formats import RESULT_FORMAT, parse_seed
from cardcapture.game import KEYS, MARS, Rules, Shuffle
from cardcapture.version import __version__

DEFAULT_GAMES = 2000
#: What a row gives of each player's survey.
FIGURES = ("won", "unknown", "low", "high")
_ROW_KEYS = ("rules", "games", "start", "shuffle", "version", "format")


@dataclass(frozen=True, slots=True)
class Comparison:
    """A table of surveys, by the rule set's text and then by the player's name: ``surveys["mars"]["fair"].won``."""

    surveys: Mapping[str, Mapping[str, Survey]]
    players: tuple[str, ...]
    seeds: range
    shuffle: Shuffle

    def __str__(self) -> str:
        from cardcapture.api.text.style import PRINTED
        from cardcapture.api.text.survey import comparison_text

        return comparison_text(self, PRINTED)

    def __repr__(self) -> str:
        return f"<Comparison of {' and '.join(self.surveys):.60}, on {len(self.seeds):,} seeds>"

    def to_json(self) -> list[dict[str, Any]]:
        """The command's JSON: an object for each rule set."""
        return [
            {
                "rules": rules,
                "games": len(self.seeds),
                **{player: {name: getattr(totals, name) for name in FIGURES} for player, totals in row.items()},
                "start": self.seeds.start,
                **({} if self.shuffle == KEYS else {"shuffle": str(self.shuffle)}),
                "version": __version__,
                "format": RESULT_FORMAT,
            }
            for rules, row in self.surveys.items()
        ]


def compare(
    rules: Iterable[Rules | str] | Rules | str,
    *,
    players: Iterable[str | Bot] | str | Bot = PLAYERS,
    games: int = DEFAULT_GAMES,
    start: int = 0,
    shuffle: ShuffleLike = None,
    node_limit: int | None = None,
    jobs: int | None = None,
    cache: bool = True,
    on_progress: OnProgress | None = None,
) -> Comparison:
    """How often each player wins under each rule set, on the same `games` seeds from `start`.

    A player is as `survey` takes it, and a function goes by its ``__name__``. `node_limit` is for foresight alone.
    `on_progress(games, reused)` counts the games of all the surveys together.
    """
    rule_sets, named = _rule_sets(rules), _by_name(players)
    start, shuffle = parse_seed(start), as_shuffle(shuffle) or KEYS
    seeds = range(start, start + require_count(games, "the number of games"))
    node_limit = None if node_limit is None else require_count(node_limit, "the node limit")
    finished: list[Survey] = []

    def tell(games: int, reused: int) -> None:
        if on_progress:
            on_progress(games + len(finished) * len(seeds), reused + sum(each.reused for each in finished))

    run = partial(survey, seeds, shuffle=shuffle, jobs=jobs, cache=cache, on_progress=tell)
    surveys: dict[str, dict[str, Survey]] = {text: {} for text in rule_sets}
    for text, row in surveys.items():
        for name, player in named.items():
            row[name] = run(rules=text, player=player, node_limit=node_limit if player == "foresight" else None)
            finished.append(row[name])
    return Comparison(surveys, tuple(named), seeds, shuffle)


def _rule_sets(rules: object) -> list[str]:
    given = [rules] if isinstance(rules, Rules | str) else as_series(rules, "some rule sets: give such as ['mars']")
    if not (texts := [str(as_rules(each) or MARS) for each in given]):
        raise InputError("there are no rule sets to compare")
    return texts


def _by_name(players: Any) -> dict[str, str | Bot]:
    is_one = isinstance(players, str) or callable(players)
    named: dict[str, str | Bot] = {}
    for player in [players] if is_one else as_series(players, "some players: give such as ['fair', 'casual']"):
        aim_of(player)  # refuses a bad one before any survey starts
        name = player if isinstance(player, str) else getattr(player, "__name__", "custom")
        if name in _ROW_KEYS or named.setdefault(name, player) != player:
            raise InputError(f"the table already has a column named {name}: give that function another __name__")
    if not named:
        raise InputError("there are no players to compare")
    return named
