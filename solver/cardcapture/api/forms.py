"""The forms that a `Game` or a `View` takes outside the rules: text, JSON and HTML, and its moves as text."""

from typing import Any, cast

from cardcapture.api.text.style import PRINTED
from cardcapture.api.text.tableau import table_lines
from cardcapture.api.text.wording import game_name
from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.formats import GameRecord, card_label, counted, game_to_json, line_from_json, quoted
from cardcapture.game import Card, Cards, Discard, Game, Move, View, listed
from cardcapture.game.shown import Shown

# Dark enough for the white of a card, which is the same in a light notebook and a dark one.
_SUIT_COLOURS = {"C": "#14733b", "D": "#a35400", "H": "#c01c28", "S": "#1a4fb4", "": "#813d9c"}
_CARD_STYLE = (
    "display:inline-block;margin:2px;padding:.5em .4em;border:1px solid #888;border-radius:5px;background:#fff"
)


def move_from_text(text: object, game: Game) -> tuple[Move, Cards | None]:
    """The move in a line of one round, as text or JSON, and any cards that it says turned up after it."""
    try:
        rounds = line_from_json(text, game)
    except InputError as error:
        raise IllegalMoveError(str(error).removeprefix("round 1: ")) from None
    if len(rounds) != 1 or (rounds[0].action and (rounds[0].discard or rounds[0].drawn)):
        raise IllegalMoveError(f"{quoted(text)} is not one move, such as 'discard 3D' or 'capture 5H with 3H 4H'")
    (round_,) = rounds
    if round_.action:
        return round_.action, None if round_.dealt is None else (round_.dealt,)
    return Discard(round_.discard), round_.drawn


def table_json(table: Shown) -> dict[str, Any]:
    return game_to_json(_as_game(table))


def table_text(table: Shown) -> str:
    game = _as_game(table)
    return "\n".join([_title(game), "", *table_lines(game, PRINTED, lists_unseen=True)])


def table_repr(table: Shown) -> str:
    game = _as_game(table)
    seed = "" if game.seed is None else f"seed {game.seed}, "
    state = game.outcome or f"to {'act' if game.phase == 'capture' else 'discard'}"
    return f"<{type(table).__name__} {seed}{game.rules}: row {listed(game.row)}, hand {listed(game.hand)}, {state}>"


def table_html(table: Shown) -> str:
    """The table as its player sees it. All its words are our own, so none needs escaping."""
    game = _as_game(table)
    view = game.view()
    buried = f", and under them {_cards_html(view.buried)}" if view.buried else ""
    piles = {
        "Enemy deck": counted(len(view.enemy), "unseen card") + buried,
        "Row": _cards_html(view.row) + " ← position 1" * bool(view.row),
        "Hand": _cards_html(game.hand_order),
        "Draw pile": _cards_html(view.draw),
        "Discard pile": _cards_html(game.discard_order),
        "Lost": _cards_html(view.lost),
    }
    rows = "".join(f'<tr><th>{name}</th><td style="text-align:left">{cards}</td></tr>' for name, cards in piles.items())
    return f"<table><caption>{_title(game)}: {game.outcome or f'{game.phase} phase'}</caption>{rows}</table>"


def _as_game(table: Shown) -> Game:
    return Game(table) if isinstance(table, View) else cast(Game, table)


def _title(game: Game) -> str:
    return game_name(GameRecord(*game.history()))


def _cards_html(cards: Cards) -> str:
    return "".join(map(_card_html, cards)) or "empty"


def _card_html(card: Card) -> str:
    return f'<b style="{_CARD_STYLE};color:{_SUIT_COLOURS[card.suit]}">{card_label(card, signs=True)}</b>'
