"""A game as a file gives it: where it starts, the rounds played from there, and what a result says of them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cardcapture.errors import InputError
from cardcapture.formats.keys import game_to_json, new_game_to_json
from cardcapture.game import Cards, Game, Line, Phase, Rules, Shuffle, new_game, opening_piles, replay
from cardcapture.result_types.verdicts import Bound, Verdict


@dataclass(frozen=True, slots=True)
class Claims:
    """What a result states. Each is None where nothing is stated."""

    verdict: Verdict | None = None
    rounds: int | None = None
    retreats: int | None = None
    sacrifices: int | None = None
    optimal: bool | None = None
    lower_bound: Bound | None = None
    fair: bool | None = None
    #: Which of `RATING_KEYS` the result has.
    ratings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class GameRecord:
    """A game's start and its line. If it was read from a result, only the first `played` rounds were really played."""

    start: Game
    line: Line = ()
    played: int | None = None
    claims: Claims = Claims()
    #: A new game's `enemy_order` and `draw_order` before set-up, where it gave them.
    stacked: tuple[tuple[str, Cards], ...] = field(default=(), compare=False)
    #: Where it was read, as the start of a message (``games.jsonl, line 3: ``); empty if not from a file.
    place: str = field(default="", compare=False)
    #: The user's own label, which results carry unchanged.
    name: str | None = None
    #: Whether the discard after the `played` rounds had been made too; None where a result does not say.
    played_discard: bool | None = None

    @property
    def label(self) -> str:
        """What tells a new game from others in a list: the seed if that alone deals it, else its name or its place."""
        return (self.name or self.place.removesuffix(": ")) if self.stacked else str(self.start.seed)

    @property
    def played_line(self) -> Line:
        """What counts as played: all of a game file's line, and as much of a result's as its input had."""
        rounds = self.line[: self.played]
        if self.played_discard and len(rounds) < len(self.line) and (rounds or self.start.phase is Phase.DISCARD):
            return (*rounds, replace(self.line[len(rounds)], action=None, dealt=None))
        return rounds

    def current(self) -> Game:
        """The game after the played rounds."""
        return replay(self.start, self.played_line)

    def keys(self) -> dict[str, Any]:
        """The JSON keys that give `start`, and its name. A new game needs only its recipe and any stacked piles."""
        keys = new_game_to_json(self.start, dict(self.stacked)) if self.is_new_game() else game_to_json(self.start)
        return keys if self.name is None else {"name": self.name} | keys

    def is_new_game(self) -> bool:
        """Whether `start` is as its seed and its stacked piles set it up."""
        start, stacked = self.start, dict(self.stacked)
        piles = stacked.get("enemy_order"), stacked.get("draw_order")
        try:
            return start == new_game(start.seed, start.rules, *piles, shuffle=start.shuffle, random=start.random)
        except InputError:
            return False

    def deal(self) -> SeedDeal | GameRecord:
        """The start alone, which must be a new determined game. It is a `SeedDeal` if its seed alone deals it."""
        start, view = self.start, self.start.view()
        if start.seed is not None and GameRecord(start).is_new_game():
            return SeedDeal(start.seed, start.rules, start.shuffle, self.name)
        # A table that is spelt out, as by `deal --json`, is stacked again in an order that sets it up.
        enemies = view.buried + view.row[::-1] + (start.enemy_order or ())
        restacked = ("enemy_order", enemies), ("draw_order", start.hand_order + (start.draw_order or ()))
        deal = GameRecord(start, stacked=self.stacked or restacked, place=self.place, name=self.name)
        if not (start.is_determined and deal.is_new_game()):
            fault = "this is a table, and not a new game with every shuffle known"
            raise InputError(f"{self.place}{fault}: give the file as a game")
        return deal

    def piles_before_set_up(self) -> tuple[Cards, Cards] | None:
        """The enemy deck and the starters, top first, if `start` is a new game and both are known."""
        start, stacked = self.start, dict(self.stacked)
        if not self.is_new_game():
            return None
        if len(stacked) == 2:
            return stacked["enemy_order"], stacked["draw_order"]
        if start.seed is None:
            return None
        enemies, starters = opening_piles(start.seed, start.rules, start.shuffle)
        return stacked.get("enemy_order", enemies), stacked.get("draw_order", starters)


class SeedDeal(NamedTuple):
    """A seed that has not been dealt yet, since dealing takes longer than winning. Calling it deals the game."""

    seed: int
    rules: Rules
    shuffle: Shuffle
    name: str | None = None

    @property
    def label(self) -> str:
        return str(self.seed)

    def __call__(self) -> GameRecord:
        return GameRecord(new_game(self.seed, self.rules, shuffle=self.shuffle), name=self.name)
