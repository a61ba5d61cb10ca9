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
from cardcapture.result_types.verdicts import BestTry, Bound, CauseKind, Verdict

_COLOURS = {Verdict.WINNABLE: "green", Verdict.UNWINNABLE: "red", Verdict.UNKNOWN: "yellow", Verdict.CHANCE: "cyan"}


def brief_text(result: Result, style: Style) -> str:
    """The result in one line."""
    text = _summary(result, style)
    return f"{text}. {prose(result.cause.text, style)}" if result.cause else text


def result_repr(result: Result) -> str:
    return f"<{type(result).__name__} {_summary(result, Style())}>"


def full_text(result: Result, style: Style) -> str:
    """The verdict, the table as it was understood, and any line. `solve` ends on its verdict, where the eye lands."""
    game = result.record.current()
    heading = [style.strong(game_name(result.record))]
    verdict, table = _verdict_blocks(result, game, style), _table_blocks(result, game, style)
    blocks = [heading, *table, *verdict] if result.seeks_optimum else [heading, *verdict, *table]
    if result.cause and result.best_try:
        blocks += _best_try_blocks(result, result.best_try, style)
    if _has_rounds(result, game) and not game.shuffle.keeps_order:
        blocks.append([style.faint(line) for line in paragraph(following_text(game.shuffle), style)])
    return "\n\n".join("\n".join(block) for block in blocks)


def _summary(result: Result, style: Style) -> str:
    text = f"{game_name(result.record)}: {style.strong(result.verdict, _COLOURS[result.verdict])}"
    if result.odds:
        text += f", {odds_summary(result.odds)}"
    elif result.seeks_optimum and result.line is not None:
        proof = "optimal" if result.optimal else "not proved optimal"
        text += f" in {length(result.rounds, result.retreats, result.sacrifices)} ({proof})"
    if result.difficulty and result.difficulty.grade != result.verdict:
        text += f", {result.difficulty.grade} ({result.difficulty.score:.2f})"
    return text


def _has_rounds(result: Result, game: Game) -> bool:
    return result.writes_line and result.line is not None and not game.outcome


def _verdict_blocks(result: Result, game: Game, style: Style) -> list[list[str]]:
    headline, *rest = paragraph(_conclusion(result, game), style)
    verdict = result.verdict.capitalize()
    blocks = [[headline.replace(verdict, style.strong(verdict, _COLOURS[result.verdict]), 1), *rest]]
    if cause := result.cause:
        has_try = cause.kind is CauseKind.SEARCH and not (cause.cards or result.best_try or _forgets_orders(result))
        pointer = " `check --line` of this game alone shows the best try." if has_try else ""
        blocks.append(paragraph(prose(cause.text, style) + pointer, style))
    if result.difficulty and result.difficulty.grade != Verdict.UNWINNABLE:
        score = f"{result.difficulty.score:.2f}, where 0 is easiest and 1 hardest"
        blocks.append([f"Difficulty: {result.difficulty.grade} ({score})."])
    if result.odds:
        blocks.append(odds_lines(result.odds, style))
    return blocks


def _table_blocks(result: Result, game: Game, style: Style) -> list[list[str]]:
    """Hidden orders would spoil the deal, so they are shown only to one who asks for its line."""
    record, has_rounds = result.record, _has_rounds(result, game)
    is_for_real_cards = has_rounds and game.shuffle.generator == "turn-over" and not record.played_line
    if is_for_real_cards and (stacks := record.piles_before_set_up()):
        blocks = [stack_lines(*stacks, style), paragraph(set_up_text(game.rules), style)]
    else:
        shows_orders = result.writes_line and not _forgets_orders(result)
        shown = game if shows_orders else replace(game, enemy_order=None, draw_order=None)
        # The unseen enemies of a typed table may have been inferred, so its author can check them.
        blocks = [table_lines(shown, style, lists_unseen=not record.is_new_game())]
    if has_rounds:
        if game.shuffle.keeps_order:  # it must be read before the first card is played
            blocks.append(paragraph(following_text(game.shuffle), style))
        blocks.append(round_lines(_rounds_to_play(result, result.line or ()), style))
    return blocks


def _forgets_orders(result: Result) -> bool:
    """Whether `--hidden` was given: a determined game has odds only then."""
    return result.odds is not None and result.game.is_determined


def _best_try_blocks(result: Result, tried: BestTry, style: Style) -> list[list[str]]:
    luck = "" if result.game.is_determined else ", for one way that the cards could fall"
    ending = f"In round {len(tried.line)} no action is possible."
    if tried.cause.kind is CauseKind.SUIT:
        ending = f"In round {len(tried.line)} every action gives up a suit, as the one shown does."
    return [
        paragraph(f"This is the longest try found{luck}:", style),
        round_lines(_rounds_to_play(result, tried.line), style),
        paragraph(f"{ending} {prose(tried.cause.text, style)}", style),
    ]


def _rounds_to_play(result: Result, line: Line) -> tuple[RoundStory, ...]:
    """The rounds after those already played. If the input had made a round's discard, only its action is shown."""
    first, *rest = narrate(result.game, line)[result.played :]
    if len(result.record.played_line) > result.played:
        first = replace(first, discard=(), drawn=(), reshuffled=False, drawn_after_reshuffle=(), new_pile=None)
    return (first, *rest)


def _conclusion(result: Result, game: Game) -> str:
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
    if not result.writes_line:
        return "Winnable by a player who knows the shuffles: a win was found and replayed. --line shows it."
    return f"Winnable in {length(result.rounds, result.retreats, result.sacrifices)}. {_proof(result)}"


def _proof(result: Result) -> str:
    if result.optimal:
        scope = "after the play so far, " if result.record.played_line else ""
        return f"Proved optimal: {scope}no win is shorter, and none as short has fewer retreats."
    if not result.seeks_optimum:
        return "This is just a win; `solve` finds the best one."
    bound = f" {_bound_text(result.lower_bound)}" if result.lower_bound else ""
    return f"Not proved optimal: the search stopped early.{bound} A higher limit may improve or prove it."


def _bound_text(bound: Bound) -> str:
    retreats = (
        f", and none of that length has fewer than {counted(bound.retreats, 'retreat')}" if bound.retreats else ""
    )
    return f"No win is shorter than {counted(bound.rounds, 'round')}{retreats}."
