"""`serve`: its files, its guards, and the command."""

import contextlib
import errno
import http.client
import os
import re
import signal
import socket
import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from cardcapture.website import server as serving
from cardcapture.website.server import TableServer
from cardcapture.website.site import BUILT, site_files
from commands import PATIENCE, assert_refused, cli, started


def fetch(address, path, method="GET", **headers):
    """The response, with its body as `content`."""
    with contextlib.closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.content = response.read()
    return response


@contextlib.contextmanager
def served():
    with TableServer("127.0.0.1", 0) as server:
        server.start_building()
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.address
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def address():
    with served() as address:
        yield address


def test_serve_gives_the_files_that_export_writes_and_they_need_nothing_from_elsewhere(address):
    assert "default-src 'self'" in fetch(address, "/?from=home").getheader("Content-Security-Policy")
    for name, content in site_files().items():
        assert fetch(address, f"/{name}").content == content
        if name.endswith((".html", ".js", ".css")):
            assert not re.search(rb"https?://(?!www\.w3\.org/2000/svg)|innerHTML", content), name


@pytest.mark.parametrize(
    ("path", "kind"), [("/", "text/html"), ("/lib/index.js", "text/javascript"), ("/static/icon.svg", "image/svg+xml")]
)
def test_a_file_has_its_type_and_head_has_no_body(address, path, kind):
    response = fetch(address, path, "HEAD")
    assert (response.headers.get_content_type(), response.content) == (kind, b"")
    assert int(response.getheader("Content-Length")) == len(fetch(address, path).content)


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("POST", "/api/v1/solve", 501), ("GET", "/api/v1/about", 404), ("GET", "/static/../../version.py", 404)],
)
def test_nothing_else_is_served(address, method, path, status):
    assert fetch(address, path, method).status == status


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
def test_the_host_header_is_checked(address, host, status):
    assert fetch(address, "/", Host=host).status == status


def test_a_public_table_answers_to_its_addresses_and_its_own_name(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Desk")
    monkeypatch.setattr(socketserver.TCPServer, "server_activate", lambda _: None)  # so it never listens
    with TableServer("0.0.0.0", 0) as server:
        statuses = [server.answer(host, "/")[0] for host in ("192.0.2.1:8054", "desk.local:8054", "table.example")]
    assert statuses == [200, 200, 400]


def test_the_table_is_playable_while_the_solver_is_built(monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(serving, "site_files", lambda: may_finish.wait(PATIENCE) and dict.fromkeys(BUILT, b"built"))
    with served() as address, ThreadPoolExecutor(1) as pool:
        solver = pool.submit(fetch, address, f"/{BUILT[0]}")
        assert (fetch(address, "/lib/core.js").status, solver.done()) == (200, False)
        may_finish.set()
        assert solver.result().content == b"built"


def test_a_failed_build_is_reported_and_the_table_stays(monkeypatch, caplog):
    def fail():
        raise OSError("the disk is full")

    monkeypatch.setattr(serving, "site_files", fail)
    with served() as address:
        assert [fetch(address, path).status for path in (f"/{BUILT[0]}", "/")] == [500, 200]
    assert "the disk is full" in caplog.text


def test_serve_prints_its_address_and_ends_quietly_on_ctrl_c():
    with started("serve", "--port", 0, "--no-browser") as process:
        address = process.stdout.readline().strip()
        assert urlsplit(address).hostname == "127.0.0.1"
        assert fetch(address, "/").status == 200
        if os.name == "posix":
            process.send_signal(signal.SIGINT)
            _, messages = process.communicate(timeout=PATIENCE)
            assert process.returncode == 130
            assert "Interrupted." in messages
            assert "Traceback" not in messages


@pytest.mark.parametrize("code", [errno.EADDRINUSE, errno.EACCES, 10013])  # the last is Windows's for a reserved port
def test_the_usual_port_gives_way_to_a_free_one_and_a_chosen_port_does_not(monkeypatch, code):
    def bind(server, bind=socketserver.TCPServer.server_bind):
        if server.server_address[1]:
            raise OSError(code, "forbidden")
        bind(server)

    monkeypatch.setattr(TableServer, "server_bind", bind)
    monkeypatch.setattr(TableServer, "start_building", lambda _: None)
    monkeypatch.setattr(TableServer, "serve_forever", lambda _: None)
    run = cli("serve", "--no-browser")
    assert (run.status, urlsplit(run.out.strip()).hostname) == (0, "127.0.0.1")
    assert_refused(cli("serve", "--no-browser", "--port", 8054), "8054")


def test_a_taken_or_impossible_port_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_refused(cli("serve", "--port", taken.getsockname()[1], "--no-browser"), "in use")
    assert_refused(cli("serve", "--port", 70000), "--port")
