"""A review in words: what decided the game, the mistakes, the way out, and then the game in brief."""

import re
from collections.abc import Iterator
from itertools import groupby

from cardcapture.api.advice.reviewed import SLIM_CHANCE, Review, ReviewedChoice, TurningPoint
from cardcapture.api.text.advice import CHANCE_WIDTH, basis_text, chance_text, joined, prose
from cardcapture.api.text.style import Style, columns
from cardcapture.api.text.tableau import paragraph, round_lines
from cardcapture.api.text.wording import game_name
from cardcapture.formats import counted, describe_move, narrate
from cardcapture.game import Move, Outcome

_MISTAKES_SHOWN = 5
_LEGEND = (
    "Before is the chance of winning with the best choice, and After with the one played, both without peeking."
    " A ? marks a mistake. A change between one line and the next is mostly the luck of the cards."
)


def review_lines(answer: Review, style: Style) -> list[str]:
    return joined(_Writer(answer, style).blocks())


class _Writer:
    """It remembers its sentences, and leaves out any that it has already written."""

    def __init__(self, answer: Review, style: Style) -> None:
        self._answer, self._style = answer, style
        self._said: dict[str, int | None] = {}  # each sentence, with the round that it was about

    def blocks(self) -> Iterator[list[str]]:
        answer, style = self._answer, self._style
        state = f"{answer.outcome or 'unfinished'} after {counted(answer.rounds, 'round')}"
        if answer.outcome is Outcome.LOST:
            state = f"lost in round {len(answer.record.line)}"
        yield [style.strong(f"{game_name(answer.record, played=False)}: {state}")]
        if answer.turning_point:
            yield self._turning_point(answer.turning_point)
        yield from map(self._prose, self._endings())
        yield [line for suit in answer.thin_suits for line in self._prose(suit.text)]
        yield from self._mistakes()
        if answer.outcome is not Outcome.WON and answer.record.start.is_determined and not answer.opening_cause:
            yield self._prose(_hindsight(answer))
        if answer.rescue and answer.last_winnable_round:
            yield round_lines(narrate(answer.record.start, answer.rescue)[answer.last_winnable_round - 1 :], style)
        if answer.choices:
            yield self._every_choice()
            yield list(map(style.faint, paragraph(_LEGEND, style)))

    def _turning_point(self, turn: TurningPoint) -> list[str]:
        choice = turn.choice
        # The chances ignore the hidden orders, so they are left out where only those orders made the move a bad one.
        has_chances = not turn.foresight or (choice.is_mistake and turn.better == choice.best)
        played = self._move("played", choice, choice.played, choice.chance if has_chances else None)
        lines = [f"{self._style.strong(turn.headline)}: {self._table(choice)}", played, *self._prose(turn.story, 4)]
        if turn.better:
            lines.append(self._move("better", choice, turn.better, choice.best_chance if has_chances else None))
        return lines + self._prose(turn.why or "", 4, choice.round)

    def _endings(self) -> Iterator[str]:
        """How the loss came to show, and how the game ended."""
        answer, end, cause = self._answer, self._answer.dead_end, self._answer.cause
        if answer.opening_cause:
            yield f"No choice lost this game: it could not be won from its start. {answer.opening_cause.text}"
        if end and self._is_news(end.cause.text):
            yield f"By round {end.round} the loss showed in the cards. {end.cause.text}"
        if cause and answer.outcome and self._is_news(cause.text):
            yield f"The game ended in round {len(answer.record.line)}. {cause.text}"
        elif cause and not (answer.turning_point or answer.opening_cause or end):
            yield f"The game can no longer be won. {cause.text}"
        if cause and not end:
            yield "`check --line` on this game shows how the best try ends."

    def _mistakes(self) -> Iterator[list[str]]:
        answer, turn = self._answer, self._answer.turning_point
        if not answer.mistakes:
            text = "You made no mistakes: on what you could see, no choice cost as much as one game in 100."
            yield self._prose(text) if answer.choices and not answer.opening_cause else []
            return
        shown = turn.choice if turn and turn.better == turn.choice.best and turn.choice.is_mistake else None
        others = [mistake for mistake in answer.mistakes if mistake is not shown]
        if turn and turn.choice.best_chance < SLIM_CHANCE and answer.mistakes[0].round < turn.choice.round:
            chance = chance_text(turn.choice.best_chance, turn.choice.exact).strip()
            yield self._prose(f"By round {turn.choice.round} your chance was already down to {chance}.")
        title = counted(len(others), "other mistake" if shown else "mistake")
        if len(others) > 1:
            title += ", of which these cost most" if len(others) > _MISTAKES_SHOWN else ", the costliest first"
        yield [self._style.strong(f"{title}:")] if others else ["No other choice was a mistake."]
        yield from map(self._mistake, others[:_MISTAKES_SHOWN])

    def _mistake(self, choice: ReviewedChoice) -> list[str]:
        points = (
            f"{100 * choice.cost:.1f} points" if choice.exact else f"about {counted(round(100 * choice.cost), 'point')}"
        )
        reason = choice.why or ""
        first_said = self._said.get(_sentences(reason)[0])
        if first_said is not None:
            reason = f"Round {choice.round}'s {choice.phase} phase repeats the mistake of round {first_said}."
        return [
            f"Round {choice.round} cost {points}: {self._table(choice)}",
            self._move("played", choice, choice.played, choice.chance),
            self._move("better", choice, choice.best, choice.best_chance),
            *self._prose(reason, 4, choice.round),
        ]

    def _every_choice(self) -> list[str]:
        style, choices = self._style, self._answer.choices
        rows = [[style.strong(title) for title in (" #", "Before", "After".rjust(CHANCE_WIDTH), "", "", "Played")]]
        eventful = {choice.round for choice in choices if not choice.quiet}

        def folding(choice: ReviewedChoice) -> str | None:
            if choice.best_chance == 0:
                return "already lost, whatever was played"
            return None if choice.round in eventful else "no mistake, and no great swing of luck"

        for summary, group in groupby(choices, folding):
            run = list(group)
            rows += [self._row(run, summary)] if summary else [self._row([choice]) for choice in run]
        return columns(rows)

    def _row(self, run: list[ReviewedChoice], summary: str | None = None) -> list[str]:
        """One choice, or several that are folded into a summary."""
        style, first, last = self._style, run[0], run[-1]
        rounds = f"{first.round:2}" + (f"-{last.round}" if last.round > first.round else "")
        exact = first.exact and last.exact
        chances = [chance_text(chance, exact) for chance in (first.best_chance, last.chance)]
        mark = style.strong("?", "red") if first.is_mistake else ""
        played = describe_move(first.view, first.played, style.card, first.hand_order)
        return [rounds, *chances, basis_text(exact, style), mark, style.faint(summary) if summary else played]

    def _table(self, choice: ReviewedChoice) -> str:
        return (
            f"row {self._style.cards(choice.view.row)}, hand {self._style.cards(choice.hand_order or choice.view.hand)}"
        )

    def _move(self, label: str, choice: ReviewedChoice, move: Move, chance: float | None) -> str:
        figure = "" if chance is None else f" {chance_text(chance, choice.exact)}"
        return f"  {label}{figure}  {describe_move(choice.view, move, self._style.card, choice.hand_order)}"

    def _is_news(self, text: str) -> bool:
        return any(sentence not in self._said for sentence in _sentences(text))

    def _prose(self, text: str, indent: int = 0, about_round: int | None = None) -> list[str]:
        news = [sentence for sentence in dict.fromkeys(_sentences(text)) if sentence not in self._said]
        self._said |= dict.fromkeys(news, about_round)
        return paragraph(prose(" ".join(news), self._style), self._style, " " * indent)


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.) ", text)


def _hindsight(answer: Review) -> str:
    last, more_time = answer.last_winnable_round, "try a higher --time-limit"
    if last is None:
        return f"The limit ended the search for the last winnable round: {more_time}."
    if answer.last_winnable_proved and not answer.cause:
        return f"With every order known, the game can still be won from round {last}."
    found = f"With every order known, the game could be won from the start of round {last}"
    if answer.last_winnable_proved:
        return f"{found}, and from no later round. This line wins:"
    return f"{found}. The limit left what followed undecided: {more_time}.{' This line wins:' if answer.rescue else ''}"
