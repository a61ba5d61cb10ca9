"""A table and a winning line as text, laid out so that a person can follow them with real cards."""

import textwrap
from collections.abc import Iterator

from cardcapture.api.text.style import Style, columns, visible_width
from cardcapture.formats import RoundStory, describe_action
from cardcapture.game import Cards, Game, Kind, Phase, Rules, Shuffle

LABEL_WIDTH = 14
_READING_WIDTH = 100
_MOST_UNSEEN_LISTED = 8  # a player plans for each of so few
_OPENING_ROWS = {
    "no-faces": "Put each face under the enemy deck as it turns up, and deal on until four other cards lie there.",
    "replace-once": "Put any faces among them under the enemy deck, in the order dealt, close up to the right, and deal"
    " replacements, which stay.",
    "as-dealt": "",
}


def paragraph(text: str, style: Style, indent: str = "") -> list[str]:
    width = min(style.width, _READING_WIDTH) - len(indent)
    return [indent + line for line in textwrap.wrap(text, max(width, 20), break_on_hyphens=False)]


def stack_lines(enemies: Cards, starters: Cards, style: Style) -> list[str]:
    """The two piles as they lie before set-up."""
    lines = pile_lines("Enemy deck", enemies, style, f"{len(enemies)} before set-up, top first")
    return lines + pile_lines("Starters", starters, style, f"{len(starters)} before set-up, top first")


def set_up_text(rules: Rules) -> str:
    """How to get from the two stacks to round 1."""
    stacks = "Stack the two piles face down as listed. Deal four enemies face up, from right to left."
    hand = "Draw four starters." if rules.opening_hand == "yes" else ""
    return " ".join(filter(None, (stacks, _OPENING_ROWS[rules.opening_row], hand)))


def following_text(shuffle: Shuffle) -> str:
    """Instructions for following a line with real cards, or in another edition."""
    if not shuffle.keeps_order:
        return (
            "The line depends on knowing the shuffles. To follow it with real cards, stack the piles as shown,"
            " and when the draw pile runs out, stack the new one as its reshuffle lists it, top first."
        )
    order = (
        "Order matters: put cards on the discard pile one at a time, as they are written from left to right, with a"
        f" captured enemy {'after' if shuffle.captured == 'last' else 'before'} the cards that take it."
    )
    if shuffle.generator == "turn-over":
        return (
            f"{order} Keep that pile face up. When you need a card and the draw pile is empty, turn the discard pile"
            " over to make the new one. Never shuffle."
        )
    return (
        f"{order} The line holds only in a game that reshuffles as {shuffle} does; each new pile is listed top first."
    )


def table_lines(game: Game, style: Style, hand: Cards = (), *, lists_unseen: bool = False) -> list[str]:
    """Every pile that holds cards, in its order where that is known. `hand` orders the hand of a hidden game.

    Many enemies in an unknown order are only counted, unless `lists_unseen` is set.
    """
    view = game.view()
    lines = pile_lines("Row", view.row, style, "position 1 is on the right" if view.row else "")
    due = "" if game.outcome else "to act" if view.phase is Phase.CAPTURE else "to discard and draw"
    lines += pile_lines("Hand", hand or game.hand_order, style, due if view.hand else "")
    lines += _face_down_lines("Draw pile", view.draw, game.draw_order, style)
    lines += _enemy_deck_lines(game, style, lists_unseen)
    if view.discard:
        is_ordered = game.shuffle.keeps_order and len(view.discard) > 1
        lines += pile_lines("Discard pile", game.discard_order, style, "first discarded first" if is_ordered else "")
    return lines + pile_lines("Lost", view.lost, style) if view.lost else lines


def _enemy_deck_lines(game: Game, style: Style, lists_unseen: bool) -> list[str]:
    unseen, buried = game.view().enemy, game.view().buried
    order = "top first" if len(buried) > 1 else ""
    if buried and not unseen:
        return pile_lines("Enemy deck", buried, style, f"{len(buried)} buried, {order}" if order else "buried")
    if game.enemy_order is None and len(unseen) > _MOST_UNSEEN_LISTED and not lists_unseen:
        lines = [style.strong("Enemy deck".ljust(LABEL_WIDTH)) + f"{len(unseen)} unseen cards"]
    else:
        lines = _face_down_lines("Enemy deck", unseen, game.enemy_order, style)
    return lines + pile_lines("  under it", buried, style, order) if buried else lines


def _face_down_lines(label: str, cards: Cards, order: Cards | None, style: Style) -> list[str]:
    remark = f"{len(cards)}, {'top first' if order else 'order unknown'}" if len(cards) > 1 else ""
    return pile_lines(label, order or cards, style, remark)


def round_lines(stories: tuple[RoundStory, ...], style: Style) -> list[str]:
    """One round a line, with the hand if there is room; on a narrow screen, the action goes on a second line."""
    rows = [[style.strong(title) for title in (" #", "Row", "Discard", "Draw", "Hand", "Action")]]
    rows += [_cells(story, style) for story in stories]
    without_hand = [[*row[:4], row[5]] for row in rows]
    for layout in (rows, without_hand):
        aligned = columns(layout)
        if max(map(visible_width, aligned)) <= style.width:
            break
    else:
        aligned = [f"{left}\n    {row[5]}" for left, row in zip(columns(row[:4] for row in rows), rows, strict=True)]
    lines = aligned[:1]
    for story, line in zip(stories, aligned[1:], strict=True):
        lines += [*_reshuffle_lines(story, style), line]
    return lines


def _cells(story: RoundStory, style: Style) -> list[str]:
    drawn = style.cards(story.drawn + story.drawn_after_reshuffle)
    action = describe_action(story.table, story.action, style.card, story.hand_order) if story.action else ""
    if story.action and story.action.kind is not Kind.CAPTURE:
        action = action.replace(story.action.kind, style.strong(story.action.kind), 1)
    number = style.strong(f"{story.number:2}")
    return [
        number,
        style.cards(story.table.row),
        style.cards(story.discard),
        drawn,
        style.cards(story.hand_order or story.table.hand),
        action,
    ]


def _reshuffle_lines(story: RoundStory, style: Style) -> Iterator[str]:
    if story.reshuffled and story.shuffle.generator == "turn-over":
        yield style.faint(f"    turn the pile over in round {story.number}")
    elif story.reshuffled:
        label = f"    reshuffle in round {story.number}" + (":" if story.new_pile else "")
        faint = Style(signs=style.signs)
        yield from map(style.faint, _flow(label + " ", [faint.card(card) for card in story.new_pile or ()], style))


def pile_lines(label: str, cards: Cards, style: Style, remark: str = "") -> list[str]:
    words = [style.card(card) for card in cards] or [style.faint("empty")]
    if remark:
        words.append(style.faint(f" ({remark})"))
    return _flow(style.strong(label) + " " * (LABEL_WIDTH - len(label)), words, style)


def _flow(label: str, words: list[str], style: Style) -> list[str]:
    """The words after a label, wrapped under the first."""
    lines, indent = [label], " " * visible_width(label)
    for word in words:
        if visible_width(lines[-1] + word) > min(style.width, _READING_WIDTH) and lines[-1] != label:
            lines.append(indent)
        lines[-1] += word + " "
    return [line.rstrip() for line in lines]
