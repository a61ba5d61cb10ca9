"""Just enough WebDriver for the browsers that Playwright cannot drive as Debian ships them."""

import contextlib
import http.client
import json
import socket
import subprocess
import time

from commands import PATIENCE


@contextlib.contextmanager
def _running(*command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _connect(port):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with contextlib.suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), PATIENCE)
        time.sleep(0.1)
    raise TimeoutError("the browser did not start")


@contextlib.contextmanager
def firefox(program, profile):
    """Yields ``send(command, **parameters)``, which speaks Marionette, Firefox's own form of WebDriver."""
    names = {"url": "Navigate", "element": "FindElement", "click": "ElementClick"}
    port = _free_port()
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = (program, "--headless", "--marionette", "--no-remote", "--profile", profile)
    with _running(*command), _connect(port) as connection, connection.makefile("rb") as stream:

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

        def send(name, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{names.get(name, name)}", parameters]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, error, answer = receive()
            assert not error, error
            return answer.get("value")

        receive()
        send("NewSession", timeouts={"implicit": 1000 * PATIENCE})
        yield send


@contextlib.contextmanager
def webkit(program, monkeypatch):
    """The same for WebKitGTK, which needs a display even so."""
    port = _free_port()

    def request(method, path, body):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request(method, path, json.dumps(body))
            response = connection.getresponse()
            assert response.status == 200, response.read()
            return json.load(response)["value"]

    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True
    ) as display:
        try:
            monkeypatch.setenv("DISPLAY", f":{display.stdout.readline().strip()}")
            with _running(program, f"--port={port}"):
                _connect(port).close()
                wanted = {"alwaysMatch": {"timeouts": {"implicit": 1000 * PATIENCE}}}
                session = "/session/" + request("POST", "/session", {"capabilities": wanted})["sessionId"]
                try:
                    yield lambda name, id=None, **body: request(
                        "POST", f"{session}/{f'element/{id}/' if id else ''}{name}", body
                    )
                finally:
                    request("DELETE", session, {})
        finally:
            display.terminate()
