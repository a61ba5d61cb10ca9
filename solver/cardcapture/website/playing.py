"""The routes that need only the plain rules. Each takes a request's body."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace

from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.formats import GameRecord, line_from_json, record_from_bytes
from cardcapture.game import Discard, Game, Phase, Round, Rules, game_at, join_lines
from cardcapture.website.fields import Fields, Json
from cardcapture.website.logs import Misfit, Unseen, follow, opening, unseen_after
from cardcapture.website.state import state_of


def table(body: bytes) -> Json:
    return state_of(Fields(body, "game").game())


def read(body: bytes, rules: Rules) -> Json:
    """The body is a game file, however it was saved. A result keeps its whole line, so that it can be watched."""
    with _warnings() as warnings:
        record = record_from_bytes(body, default_rules=rules)
    state = state_of(replace(record, played=None))
    if record.claims.verdict:
        state["claims"] = asdict(record.claims) | {"played": record.played}
    return (state | {"warnings": warnings}) if warnings else state


def move(body: bytes) -> Json:
    """A move that the rules forbid is a fair question with an answer, and so no bad request."""
    fields = Fields(body, "game", "move")
    record = fields.game()
    game = record.current()
    half = _half_round(fields.object("move"), game)
    try:
        game.play(half.action or Discard(half.discard), (half.dealt,) if half.dealt else half.drawn)
    except IllegalMoveError as refusal:
        return {"status": "refused", "reason": str(refusal)}
    except InputError:
        return _ask(unseen_after(game, half))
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
    """A real pack's opening, a card at a time."""
    fields = Fields(body, "rules", "dealt", "drawn")
    dealt, drawn = fields.cards("dealt"), fields.cards("drawn")
    view = opening(fields.rules(), dealt, drawn)
    if isinstance(view, Misfit):
        if view.reason or not view.unseen:
            raise InputError(view.reason)
        return _ask(view.unseen)
    for key, given, used in (("dealt", dealt, view.row + view.buried), ("drawn", drawn, view.hand)):
        if len(given) > len(used):
            raise InputError(f"{key} has {len(given)} cards, and the set-up takes {len(used)}")
    return _done(GameRecord(game_at(view)))


def replay(body: bytes) -> Json:
    """A log that is unfinished or impossible is no bad request either: the answer says how far it holds."""
    fields = Fields(body, "game", "setup", "line")
    line = line_from_json(() if fields.get("line") is None else fields.get("line"))
    if fields.get("setup") is None:
        record = fields.game()
        if record.line:
            raise InputError("game is the start of the log: give the rounds beside it, as line")
    else:
        rules = Fields(fields.object("game"), "rules").rules()
        cards = Fields(fields.object("setup"), "dealt", "drawn")
        view = opening(rules, cards.cards("dealt"), cards.cards("drawn"))
        if isinstance(view, Misfit):
            return _reading(rules, None, view)
        record = GameRecord(game_at(view))
    held, stop = follow(record.start, line)
    return _reading(record.start.rules, state_of(replace(record, line=held)), stop)


@contextmanager
def _warnings() -> Iterator[list[str]]:
    """What the library warns of meanwhile on this thread, since the others serve other requests."""
    texts: list[str] = []
    thread = threading.get_ident()

    def collect(warning: logging.LogRecord) -> bool:
        if warning.thread == thread:
            texts.append(warning.getMessage())
        return warning.thread != thread

    logger = logging.getLogger("cardcapture")
    logger.addFilter(collect)
    try:
        yield texts
    finally:
        logger.removeFilter(collect)


def _half_round(keys: Json, game: Game) -> Round:
    try:
        (half,) = line_from_json([keys], game)
    except InputError as error:
        raise InputError(f"move: {str(error).removeprefix('round 1: ')}") from None
    if half.action and (half.discard or half.drawn is not None):
        raise InputError("move: give a discard or an action, one at a time, and name no card twice")
    return half


def _reading(rules: Rules, state: Json | None, stop: Misfit | None) -> Json:
    return {"rules": str(rules), "pack": rules.pack, "state": state, "stop": stop and _stop(stop)}


def _stop(stop: Misfit) -> Json:
    return {"round": stop.round, "step": stop.step, "reason": stop.reason} | (
        asdict(stop.unseen) if stop.unseen else {}
    )


def _ask(unseen: Unseen) -> Json:
    return {"status": "ask", **asdict(unseen)}


def _done(record: GameRecord) -> Json:
    return {"status": "done", "state": state_of(record)}
