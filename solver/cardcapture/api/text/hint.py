"""A hint in words: the move to make and why, any warning, and then how the other choices stand."""

from collections import Counter
from collections.abc import Iterator

from cardcapture.api.advice.explaining import choice_of
from cardcapture.api.advice.hint import Hint
from cardcapture.api.advice.reasons import more_games
from cardcapture.api.text.advice import CHANCE_WIDTH, basis_text, chance_text, joined, prose
from cardcapture.api.text.style import Style, columns, visible_width
from cardcapture.api.text.tableau import LABEL_WIDTH, paragraph, table_lines
from cardcapture.api.text.wording import game_name
from cardcapture.formats import describe_move
from cardcapture.game import Action, Discard, Kind, Move, Phase, game_at
from cardcapture.result_types.odds import LEAST_GAIN, Choice, Standing

CHOICES_SHOWN = 5
_STANDINGS = {
    Standing.GOOD: ("as good", "green"),
    Standing.WEAKER: ("a little worse", None),
    Standing.RISKY: ("risky", "yellow"),
    Standing.LOSES: ("losing", "red"),
}
_VERDICTS = {True: "wins", False: "loses", None: "unknown"}
_CAN_CAPTURE = "Capture: the chance that your hand, once drawn up, can capture an enemy now in the row."
_AS_GOOD = "As good: it wins as often, to within one game in 1,000, though it may take longer."
_PEEK = "Peek: whether the game can still be won, with every card known."
_EXACT = "Exact: the chance of winning with perfect play and no peeking."
_ESTIMATED = "Estimated: our no-peek player's judgement of its own chance of winning. It proves nothing."
_TURN_OVER = "These figures take every draw to be fair. If you remember the order of the discards, you can do better."
_INDENT = " " * LABEL_WIDTH


def hint_lines(answer: Hint, style: Style, *, shows_all: bool = False) -> list[str]:
    table = table_lines(game_at(answer.view), style, answer.hand_order)
    blocks = [[style.strong(game_name(answer.record))], table]
    cause = f" {answer.cause.text}" if answer.cause else ""
    if not answer.choices:
        ending = f"The game is {answer.outcome}, so there is nothing to choose.{cause}"
        return joined([*blocks, paragraph(prose(ending, style), style)])
    blocks.append(paragraph(prose(f"No choice can win.{cause}", style), style) if cause else _advice(answer, style))
    if answer.move and answer.why_not:
        blocks.append(_entry("Your move", _move_text(answer, answer.move, style), answer.why_not, style))
    if not cause:
        blocks.append([line for suit in answer.thin_suits for line in _warning(suit.text, style)])
    # Choices that differ only in which joker they use have the same wording, so they are shown once.
    distinct: dict[tuple[str, bool | None], Choice] = {}
    for choice in answer.choices:
        distinct.setdefault((describe_move(answer.view, choice.move), choice.winnable), choice)
    choices = list(distinct.values())
    shown = choices if shows_all else choices[:CHOICES_SHOWN]
    if len(choices) > 1:
        blocks.append(_choice_lines(answer, shown, style) + _rest(choices[len(shown) :], style))
    notes = [style.faint(line) for note in _notes(answer, shown) for line in paragraph(note, style)]
    return joined([*blocks, notes])


def _advice(answer: Hint, style: Style) -> list[str]:
    first = answer.choices[0]
    chance = f"wins {chance_text(first.chance, first.exact).strip()}, {basis_text(first.exact, Style())}"
    move = f"{_move_text(answer, first.move, style)}  {style.faint(f'({chance})')}"
    if first.move == Discard() and not answer.view.hand:
        return _entry("First choice", move, "Then put the cards under `hand`, and ask again for the action.", style)
    if answer.why is None or answer.obvious is None:
        rule = answer.rule and f"Rule {answer.rule.number}: {answer.rule.text}"
        return _entry("First choice", move, rule or "You have no other move.", style)
    lead = first.chance - choice_of(answer.choices, answer.obvious).chance
    cost = style.faint(f"  (loses about {more_games(lead)})") if lead >= LEAST_GAIN else ""
    obvious = _move_text(answer, answer.obvious, style) + cost
    return _entry("First choice", move, "", style) + _entry("Obvious move", obvious, answer.why, style)


def _entry(label: str, move: str, text: str, style: Style) -> list[str]:
    return [style.strong(label.ljust(LABEL_WIDTH)) + move, *paragraph(prose(text, style), style, _INDENT)]


def _warning(text: str, style: Style) -> list[str]:
    first, *rest = paragraph(prose(text, style), style, _INDENT)
    return [style.strong("Take care".ljust(LABEL_WIDTH), "yellow") + first.lstrip(), *rest]


def _move_text(answer: Hint, move: Move, style: Style) -> str:
    return describe_move(answer.view, move, style.card, answer.hand_order)


def _choice_lines(answer: Hint, shown: list[Choice], style: Style) -> list[str]:
    """Chances are given only if they read differently. A remark stands beside its choice, or else under it."""
    has_chances = len({chance_text(choice.chance, choice.exact) for choice in shown}) > 1
    titles = ["", *["Peek"] * answer.peeked, *["Chance".rjust(CHANCE_WIDTH), ""] * has_chances]
    titles += ["Capture"] * (answer.phase is Phase.DISCARD)
    rows = [list(map(style.strong, (*titles, "Choice, best first")))]
    for choice in shown:
        standing, colour = _STANDINGS[choice.standing]
        row = [style.strong("first" if choice is shown[0] and choice.chance else standing, colour)]
        row += [_VERDICTS[choice.winnable]] * answer.peeked
        row += [chance_text(choice.chance, choice.exact), basis_text(choice.exact, style)] * has_chances
        if choice.capture_chance is not None:
            row.append(chance_text(choice.capture_chance, exact=False).rjust(len("Capture")))
        rows.append([*row, _move_text(answer, choice.move, style)])
    aligned, lines = columns(rows), []
    width = max(map(visible_width, aligned)) + 2
    for line, remark in zip(aligned, ["", *(prose(_remark(answer, choice), style) for choice in shown)], strict=True):
        if remark and width + len(remark) <= style.width:
            lines.append(line + " " * (width - visible_width(line)) + style.faint(remark))
        else:
            lines += [line, *map(style.faint, paragraph(remark, style, indent=" " * (CHANCE_WIDTH + 2)))]
    return lines


def _remark(answer: Hint, choice: Choice) -> str:
    is_slower = choice.standing is Standing.GOOD and _is_sacrifice(choice.move) and not _is_sacrifice(answer.best)
    return choice.reason or ("but adds a round" if is_slower else "")


def _is_sacrifice(move: Move | None) -> bool:
    return isinstance(move, Action) and move.kind is Kind.SACRIFICE


def _rest(choices: list[Choice], style: Style) -> list[str]:
    counts = Counter(choice.standing for choice in choices)
    tally = ", ".join(f"{counts[standing]} {word}" for standing, (word, _) in _STANDINGS.items() if counts[standing])
    text = f"and {len(choices)} more ({tally}): --all shows them" if choices else ""
    return list(map(style.faint, paragraph(text, style)))


def _notes(answer: Hint, shown: list[Choice]) -> Iterator[str]:
    yield from (_EXACT if exact else _ESTIMATED for exact in dict.fromkeys(choice.exact for choice in shown))
    if shown[0].exact and shown[0].chance < 1 and not answer.exact and not answer.peeked:
        yield "The first choice is not proved the best, since others are only estimated."
    if any(choice.standing is Standing.GOOD for choice in shown[1:]):
        yield _AS_GOOD
    if answer.phase is Phase.DISCARD and len(shown) > 1:
        yield _CAN_CAPTURE
    if answer.shuffle.generator == "turn-over" and not answer.exact:
        yield _TURN_OVER
    if answer.peeked:
        yield _PEEK
        if any(choice.winnable is None for choice in shown):
            yield "A higher --time-limit may settle the unknown ones."
