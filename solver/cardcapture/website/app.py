"""The routes, and the status that each kind of failure gets."""

from collections.abc import Callable

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from cardcapture.errors import CardCaptureError, InputError, MachineError
from cardcapture.game import ALL_RULES, MARS, PRESETS
from cardcapture.game.rules import OPTIONS
from cardcapture.version import __version__
from cardcapture.website import playing, questions
from cardcapture.website.fields import MAX_SECONDS, Fields, Json
from cardcapture.website.guard import json_response
from cardcapture.website.pages import Pages
from cardcapture.website.searches import Searches

API = "/api/v1"
MAX_BODY_BYTES = 2**17

_PLAIN = (playing.table, playing.move, playing.undo, playing.setup, playing.replay)
_SEARCHING = (questions.check, questions.solve, questions.hint, questions.review, questions.generate)


def make_app(searches: Searches, pages: Pages) -> Starlette:
    routes = [
        Route(f"{API}/about", _about),
        Route(f"{API}/read", _read, methods=["POST"]),
        *map(_plain_route, _PLAIN),
        *(_searching_route(question, searches) for question in _SEARCHING),
        *pages.routes(),
    ]
    failures = (HTTPException, CardCaptureError, MemoryError, ClientDisconnect)
    return Starlette(routes=routes, exception_handlers=dict.fromkeys(failures, _report))


def _about(_: Request) -> Response:
    # The sets with the usual pack and retreats come first, where clients that know only those have always found them.
    rule_sets = sorted(ALL_RULES, key=lambda rules: (rules.jokers, rules.retreat) != (MARS.jokers, MARS.retreat))
    rules = {
        "presets": list(PRESETS),
        "rule_sets": list(map(str, rule_sets)),
        "options": OPTIONS,
        "preset_options": {name: preset.options() for name, preset in PRESETS.items()},
    }
    return json_response({"version": __version__, **rules, "max_bytes": MAX_BODY_BYTES, "max_seconds": MAX_SECONDS})


async def _read(request: Request) -> Response:
    """The body is a file, so the rules come in the query."""
    rules = Fields(dict(request.query_params), "rules").rules()
    return json_response(await run_in_threadpool(playing.read, await _body(request), rules))


def _plain_route(answer: Callable[[bytes], Json]) -> Route:
    async def endpoint(request: Request) -> Response:
        return json_response(await run_in_threadpool(answer, await _body(request)))

    return Route(f"{API}/{answer.__name__}", endpoint, methods=["POST"])


def _searching_route(question: Callable[[bytes], questions.Search], searches: Searches) -> Route:
    async def endpoint(request: Request) -> Response:
        search = await run_in_threadpool(question, await _body(request))
        return json_response(await searches.answer(search, request.is_disconnected))

    return Route(f"{API}/{question.__name__}", endpoint, methods=["POST"])


async def _body(request: Request) -> bytes:
    """Counted as it comes, since a request need not state its length."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise HTTPException(413, f"the request is over the limit of {MAX_BODY_BYTES:,} bytes: send one game")
    return bytes(body)


def _report(_: Request, failure: Exception) -> Response:
    if isinstance(failure, HTTPException):
        return json_response({"error": failure.detail}, failure.status_code, failure.headers)
    if isinstance(failure, InputError | ClientDisconnect):
        return json_response({"error": str(failure)}, 400)
    if isinstance(failure, MemoryError):
        return json_response({"error": "the server is out of memory"}, 503)
    return json_response({"error": str(failure)}, 503 if isinstance(failure, MachineError) else 500)
