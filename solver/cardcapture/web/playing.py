"""The routes that need only the plain rules. Each takes a request's body."""

import io
from dataclasses import replace

from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.formats import GameRecord, decode_chunks, line_from_json, record_from_text, record_of_game
from cardcapture.game import (
    ENEMIES,
    STARTERS,
    Cards,
    Discard,
    Game,
    Move,
    Phase,
    Round,
    game_at,
    in_order,
    join_lines,
    listed,
    new_game,
)
from cardcapture.web.fields import Fields, Json
from cardcapture.web.state import state_of


def table(body: bytes) -> Json:
    return state_of(Fields(body, "game").game())


def read(body: bytes) -> Json:
    """The body is a game file, however it was saved. A result keeps its whole line, so that it can be watched."""
    record = record_from_text("".join(decode_chunks(io.BytesIO(body), "")))
    return state_of(replace(record, played=None))


def move(body: bytes) -> Json:
    """A move that the rules forbid is a fair question with an answer, and so no bad request."""
    fields = Fields(body, "game", "move")
    record = fields.game()
    game = record.current()
    half = _half_round(fields.object("move"), game)
    chosen = half.action or Discard(half.discard)
    try:
        game.play(chosen, (half.dealt,) if half.dealt else half.drawn)
    except IllegalMoveError as refusal:
        return {"status": "refused", "reason": str(refusal)}
    except InputError:
        return _ask_what_turned_up(game, chosen)
    return _done(replace(record, line=join_lines(record.line, (half,))))


def undo(body: bytes) -> Json:
    record = Fields(body, "game").game()
    if not record.line:
        raise InputError("there is no move to undo")
    *line, last = record.line
    if last.action and (line or record.start.phase is Phase.DISCARD):
        line.append(replace(last, action=None, dealt=None))
    return state_of(replace(record, line=tuple(line)))


def setup(body: bytes) -> Json:
    """A real pack's opening, a card at a time. The library deals from piles with those cards on top."""
    fields = Fields(body, "rules", "dealt", "drawn")
    dealt, drawn = fields.cards("dealt"), fields.cards("drawn")
    enemies, starters = _under(dealt, ENEMIES, "dealt"), _under(drawn, STARTERS, "drawn")
    view = new_game(None, fields.rules(), dealt + enemies, drawn + starters).view()
    for key, given, used in (("dealt", dealt, view.row + view.buried), ("drawn", drawn, view.hand)):
        if len(given) > len(used):
            raise InputError(f"{key} has {len(given)} cards, and the set-up takes {len(used)}")
    if len(dealt) < len(view.row + view.buried):
        return _ask("dealt", 1, enemies, dealt)
    if len(drawn) < len(view.hand):
        return _ask("drawn", len(view.hand) - len(drawn), starters, drawn)
    return _done(record_of_game(game_at(view)))


def _half_round(keys: Json, game: Game) -> Round:
    try:
        (half,) = line_from_json([keys], game)
    except InputError as error:
        raise InputError(f"move: {str(error).removeprefix('round 1: ')}") from None
    if half.action and (half.discard or half.drawn is not None):
        raise InputError("move: give a discard or an action, one at a time, and name no card twice")
    return half


def _ask_what_turned_up(game: Game, chosen: Move) -> Json:
    """Playing the move under any seed shows how many cards turn up, and from which pile."""
    before = game.view()
    if not isinstance(chosen, Discard):
        return _ask("dealt", 1, before.enemy, ())
    after = game_at(before, seed=0).play(chosen).view()
    reshuffle = after.reshuffles > before.reshuffles
    certain = before.draw if reshuffle else ()
    settled = (set(before.hand) - set(chosen.cards)) | set(certain)
    by_chance = tuple(card for card in after.hand if card not in settled)
    return _ask("drawn", len(by_chance), in_order(by_chance + after.draw), certain, reshuffle=reshuffle)


def _under(top: Cards, pile: Cards, key: str) -> Cards:
    if wrong := [card for card in dict.fromkeys(top) if card not in pile or top.count(card) > 1]:
        raise InputError(f"{key} has {listed(wrong)}, which is named twice or is not of that pile")
    return tuple(card for card in pile if card not in top)


def _ask(key: str, count: int, among: Cards, known: Cards, *, reshuffle: bool = False) -> Json:
    return {"status": "ask", "key": key, "count": count, "among": among, "known": known, "reshuffle": reshuffle}


def _done(record: GameRecord) -> Json:
    return {"status": "done", "state": state_of(record)}
