"""Bad requests, the guards, the files, and the command."""

import asyncio
import errno
import json
import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from cardcapture.website.app import API, MAX_BODY_BYTES, make_app
from cardcapture.website.guard import Guard, json_response
from cardcapture.website.pages import Pages
from cardcapture.website.searches import Searches
from cardcapture.website.server import TableServer
from cardcapture.website.site import site_files
from commands import PATIENCE, assert_refused, cli, started
from serving import Client

GAME = {"seed": 1}
PATHS = [route.path for route in make_app(Searches(), Pages(Searches())).routes]
ROUTES = [path.removeprefix(f"{API}/") for path in PATHS if path.startswith(API)]
POSTED = [route for route in ROUTES if route != "about"]


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("table", {}, "game must be a JSON object"),
        ("table", {"gaem": GAME}, "did you mean 'game'"),
        ("table", {"game": {"seed": -1}}, "seed"),
        ("table", {"game": {"seed": "\ud800"}}, "seed"),
        ("table", {"game": {"seed": 1, "rules": "mras"}}, "did you mean 'mars'"),
        ("table", {"game": {"seed": 1, "line": "capture AS with 2C"}}, "round 1"),
        ("move", {"game": GAME, "move": {"action": "pass"}}, "move: unknown value 'pass'"),
        (
            "move",
            {"game": GAME, "move": {"discard": ["2C"], "action": "retreat", "target": "5C", "cards": []}},
            "one at",
        ),
        ("undo", {"game": GAME}, "no move to undo"),
        ("setup", {"dealt": ["5C", "5C"]}, "5C, which is named twice"),
        ("setup", {"dealt": ["2C"]}, "not of that pile"),
        ("setup", {"dealt": ["5C", "6C", "7C", "8C", "9C"]}, "the set-up takes 4"),
        ("replay", {"game": GAME | {"line": "discard nothing"}}, "give the rounds beside it"),
        ("replay", {"game": GAME, "setup": {}}, "unknown key 'seed'"),
        ("replay", {"game": GAME, "line": 5}, "not a line"),
        ("read?rules=mras", b"seed: 1", "did you mean 'mars'"),
        ("table", {"game": GAME | {"rules": "mars,joker=0"}}, "jokers=0"),
        ("table", {"game": {"seed": 2**32, "shuffle": "mulberry32"}}, "mulberry32"),
        ("check", {"game": GAME, "grade": "yes"}, "true or false"),
        ("generate", {"shuffle": "mulbery32"}, "did you mean 'mulberry32'"),
        ("read", b"PK\x03\x04", "workbook"),
        ("review", {"game": GAME}, "nothing to review"),
        ("solve", {"game": {"row": "5C 6C 7C 8C", "enemy_count": 36}}, "hidden"),
        ("generate", {"difficulty": "brutal"}, "easy, medium, hard"),
        *[("solve", {"game": GAME, "time_limit": bad}, "at most 60") for bad in (0, 61, True, "9", float("nan"))],
    ],
)
def test_a_bad_request_is_told_why(client, route, body, words):
    status, answer = client.post(route, body)
    assert status == 400
    assert words in answer["error"]


@pytest.mark.parametrize("route", POSTED)
def test_no_body_is_a_server_error(client, route):
    bodies = [b"", b"{", b"\xff\xfe\xfd", b"[" * 50_000, b"9" * 5000, b"null", b"[]"]
    keys = ("game", "move", "rules", "dealt", "drawn", "start", "difficulty", "time_limit", "shuffle")
    bodies += [{key: value} for key in keys for value in (-1.5, "?", [[]], {"row": {}})]
    for body in bodies:
        status, answer = client.post(route, body)
        assert (status, list(answer)) == (400, ["error"]), body


def test_a_request_cannot_name_a_file(client, tmp_path):
    (path := tmp_path / "game.txt").write_text("seed: 1\n")
    for route in ("table", "check", "hint", "review"):
        assert client.post(route, {"game": str(path)})[0] == 400


def test_a_large_request_is_refused_whether_or_not_it_states_its_length(client):
    body = json.dumps({"game": GAME}).encode().ljust(MAX_BODY_BYTES)
    assert client.post("table", body)[0] == 200
    assert client.post("table", body + b" ")[0] == 413
    assert client.post("table", iter([body, b" "]))[0] == 413


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1234", 200),
        ("LOCALHOST", 200),
        ("[::1]:1234", 200),
        ("table.example", 400),
        ("localhost.table.example", 400),
        ("192.0.2.1", 400),
        ("", 400),
    ],
)
def test_the_host_header_is_checked(client, host, status):
    assert client.send("GET", "/", headers={"Host": host}).status == status


@pytest.mark.parametrize(("host", "status"), [("192.0.2.1:8054", 200), ("desk:8054", 200), ("table.example", 400)])
def test_a_public_table_answers_to_its_addresses_and_its_own_name(host, status):
    sent = []

    async def send(message):
        sent.append(message)

    guard = Guard(json_response({}), names=["Desk"], public=True)
    # On a thread of its own, since Playwright may have an event loop running on this one.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, guard({"type": "http", "headers": [(b"host", host.encode())]}, None, send)).result()
    assert sent[0]["status"] == status


def test_only_the_tables_own_page_may_ask(client):
    assert client.post("table", {"game": GAME}, {"Origin": client.address.rstrip("/")})[0] == 200
    for origin in ("http://table.example", "null"):
        assert client.post("table", {"game": GAME}, {"Origin": origin})[0] == 403


@pytest.mark.parametrize(
    ("path", "status"), [("/api/v1/table", 405), ("/api/v2/table", 404), ("/static/../app.py", 404)]
)
def test_a_wrong_path_or_method_has_a_reason(client, path, status):
    response = client.send("GET", path)
    assert (response.status, list(json.loads(response.content))) == (status, ["error"])


def test_serve_gives_the_files_that_export_writes_and_they_need_nothing_from_elsewhere(client):
    assert "default-src 'self'" in client.send("GET", "/").getheader("Content-Security-Policy")
    for name, content in site_files().items():
        assert client.send("GET", f"/{name}").content == content
        if name.endswith((".html", ".js", ".css")):
            assert not re.search(rb"https?://(?!www\.w3\.org/2000/svg)|innerHTML", content), name


def test_every_route_is_documented():
    manual = (Path(__file__).parents[2] / "docs" / "web.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"^\| `(?:GET|POST) (\w+)`", manual, re.MULTILINE)) == sorted(ROUTES)


def test_serve_prints_its_address_and_ends_quietly_on_ctrl_c():
    with started("serve", "--port", 0, "--no-browser") as process:
        address = process.stdout.readline().strip()
        assert urlsplit(address).hostname == "127.0.0.1"
        assert Client(address).ask("table", game=GAME)["game"]["seed"] == 1
        if os.name == "posix":
            process.send_signal(signal.SIGINT)
            _, messages = process.communicate(timeout=PATIENCE)
            assert (process.returncode, messages.splitlines()[-1]) == (130, "Interrupted.")
            assert "Traceback" not in messages


@pytest.mark.parametrize("code", [errno.EADDRINUSE, errno.EACCES, 10013])  # the last is Windows's for a reserved port
def test_the_usual_port_gives_way_to_a_free_one_and_a_chosen_port_does_not(monkeypatch, code):
    def create_server(address, listen=socket.create_server, **options):
        if address[1]:
            raise OSError(code, "forbidden")
        return listen(address, **options)

    monkeypatch.setattr(socket, "create_server", create_server)
    monkeypatch.setattr(Searches, "begin", lambda *_: None)
    monkeypatch.setattr(TableServer, "run", lambda _, listeners: listeners[0].close())
    run = cli("serve", "--no-browser")
    assert (run.status, urlsplit(run.out.strip()).hostname) == (0, "127.0.0.1")
    assert_refused(cli("serve", "--no-browser", "--port", 8054), "8054")


def test_a_taken_or_impossible_port_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_refused(cli("serve", "--port", taken.getsockname()[1], "--no-browser"), "in use")
    assert_refused(cli("serve", "--port", 70000), "--port")
