"""A result in words: what was proved, and what was not."""

from dataclasses import replace

from cardcapture.api.results import Result
from cardcapture.api.text.advice import prose
from cardcapture.api.text.odds import odds_lines, odds_summary
from cardcapture.api.text.style import Style
from cardcapture.api.text.tableau import following_text, paragraph, round_lines, set_up_text, stack_lines, table_lines
from cardcapture.api.text.wording import game_name, length
from cardcapture.formats import RoundStory, counted, narrate
from cardcapture.game import Game, Line
from cardcapture.result_types.verdicts import Bound, Cause, CauseKind, Verdict

_COLOURS = {Verdict.WINNABLE: "green", Verdict.UNWINNABLE: "red", Verdict.UNKNOWN: "yellow", Verdict.CHANCE: "cyan"}


def brief_text(result: Result, style: Style, *, solving: bool) -> str:
    """The result in one line."""
    text = f"{game_name(result.record)}: {style.strong(result.verdict, _COLOURS[result.verdict])}"
    if result.odds:
        text += f", {odds_summary(result.odds)}"
    elif solving and result.line is not None:
        proof = "optimal" if result.optimal else "not proved optimal"
        text += f" in {length(result.rounds, result.retreats, result.sacrifices)} ({proof})"
    if result.difficulty and result.difficulty.grade != result.verdict:
        text += f", {result.difficulty.grade} ({result.difficulty.score:.2f})"
    return f"{text}. {prose(result.cause.text, style)}" if result.cause else text


def full_text(result: Result, style: Style, *, solving: bool, with_line: bool, hidden: bool) -> str:
    """The table as it was understood, any line, and the verdict last, where the eye lands."""
    game = result.record.current()
    has_rounds = with_line and result.line is not None and not game.outcome
    blocks = [[style.strong(game_name(result.record))]]
    is_for_real_cards = has_rounds and game.shuffle.generator == "turn-over" and not result.record.played_line
    if is_for_real_cards and (stacks := result.record.piles_before_set_up()):
        blocks += [stack_lines(*stacks, style), paragraph(set_up_text(game.rules), style)]
    else:
        blocks.append(table_lines(Game(game.view()) if hidden else game, style))
    if has_rounds:
        if game.shuffle.keeps_order:  # it must be read before the first card is played
            blocks.append(paragraph(following_text(game.shuffle), style))
        blocks.append(round_lines(_rounds_to_play(result, result.line or ()), style))
    headline, *rest = paragraph(_conclusion(result, game, solving=solving, with_line=with_line), style)
    verdict = result.verdict.capitalize()
    blocks.append([headline.replace(verdict, style.strong(verdict, _COLOURS[result.verdict]), 1), *rest])
    if result.cause:
        blocks += _cause_blocks(result, result.cause, style, points_to_try=not hidden)
    if result.difficulty and result.difficulty.grade != Verdict.UNWINNABLE:
        score = f"{result.difficulty.score:.2f}, where 0 is easiest and 1 hardest"
        blocks.append([f"Difficulty: {result.difficulty.grade} ({score})."])
    if result.odds:
        blocks.append(odds_lines(result.odds, style))
    if has_rounds and not game.shuffle.keeps_order:
        blocks.append([style.faint(line) for line in paragraph(following_text(game.shuffle), style)])
    return "\n\n".join("\n".join(block) for block in blocks)


def _cause_blocks(result: Result, cause: Cause, style: Style, *, points_to_try: bool) -> list[list[str]]:
    text, tried = prose(cause.text, style), result.best_try
    if tried is None:
        has_try = points_to_try and cause.kind is CauseKind.SEARCH and not cause.cards
        return [paragraph(text + " `check --line` of this game alone shows the best try." * has_try, style)]
    luck = "" if result.game.is_determined else ", for one way that the cards could fall"
    ending = f"In round {len(tried.line)} no action is possible."
    if tried.cause.kind is CauseKind.SUIT:
        ending = f"In round {len(tried.line)} every action gives up a suit, as the one shown does."
    return [
        paragraph(f"{text} This is the longest try found{luck}:", style),
        round_lines(_rounds_to_play(result, tried.line), style),
        paragraph(f"{ending} {prose(tried.cause.text, style)}", style),
    ]


def _rounds_to_play(result: Result, line: Line) -> tuple[RoundStory, ...]:
    """The rounds after those already played. If the input had made a round's discard, only its action is shown."""
    first, *rest = narrate(result.game, line)[result.played :]
    if len(result.record.played_line) > result.played:
        first = replace(first, discard=(), drawn=(), reshuffled=False, drawn_after_reshuffle=(), new_pile=None)
    return (first, *rest)


def _conclusion(result: Result, game: Game, *, solving: bool, with_line: bool) -> str:
    if game.outcome:
        return f"{result.verdict.capitalize()}: the game is already {game.outcome}."
    if result.odds:
        return {
            Verdict.WINNABLE: "Winnable: perfect play wins however the cards fall.",
            Verdict.UNWINNABLE: "Unwinnable: no play wins, however the cards fall.",
        }.get(result.verdict, "Chance: the outcome depends on cards that cannot be seen.")
    if result.verdict is Verdict.UNWINNABLE:
        return "Unwinnable, proved."
    if result.verdict is Verdict.UNKNOWN:
        return (
            f"Unknown: the search stopped after {counted(result.nodes, 'state')}, with no win found and none ruled out."
            " A higher --time-limit or --node-limit may settle it."
        )
    if not with_line:
        return "Winnable by a player who knows the shuffles: a win was found and replayed. --line shows it."
    return f"Winnable in {length(result.rounds, result.retreats, result.sacrifices)}. {_proof(result, solving)}"


def _proof(result: Result, solving: bool) -> str:
    if result.optimal:
        scope = "after the play so far, " if result.record.played_line else ""
        return f"Proved optimal: {scope}no win is shorter, and none as short has fewer retreats."
    if not solving:
        return "This is just a win; `solve` finds the best one."
    bound = f" {_bound_text(result.lower_bound)}" if result.lower_bound else ""
    return f"Not proved optimal: the search stopped early.{bound} A higher limit may improve or prove it."


def _bound_text(bound: Bound) -> str:
    retreats = (
        f", and none of that length has fewer than {counted(bound.retreats, 'retreat')}" if bound.retreats else ""
    )
    return f"No win is shorter than {counted(bound.rounds, 'round')}{retreats}."
