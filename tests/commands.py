"""Running the command, in this process or in a real one."""

import contextlib
import io
import json
import os
import signal
import subprocess
import sys
from typing import NamedTuple
from unittest import mock

from cardcapture.cli import run

COMMAND = [sys.executable, "-m", "cardcapture"]
PATIENCE = 240  # seconds; enough to compile on a busy machine


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def object(self):
        (only,) = self.objects
        return only

    @property
    def prose(self):
        """The output with its line breaks undone."""
        return " ".join(self.out.split())


def cli(*arguments, stdin="", terminal=False):
    """In this process, with UTF-8 pipes or a terminal without colour. A dict or a list as `stdin` is sent as JSON."""
    text = stdin if isinstance(stdin, str) else json.dumps(stdin)
    source, out, err = (
        io.TextIOWrapper(io.BytesIO(content), encoding="utf-8") for content in (text.encode(), b"", b"")
    )
    out.isatty = lambda: terminal
    screen = mock.patch.dict(os.environ, {"NO_COLOR": "1", "COLUMNS": "120"} if terminal else {})
    with screen, mock.patch("sys.stdin", source), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = run(list(map(str, arguments)))
    out.seek(0)
    err.seek(0)
    return Run(status, out.read(), err.read())


@contextlib.contextmanager
def started(*arguments, env=None, **options):
    """A real process, which is killed if the test leaves it running."""
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    if os.name == "posix":  # a test run in the background would hand down its deafness to Ctrl-C
        options.setdefault("preexec_fn", lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {})
    with subprocess.Popen([*COMMAND, *map(str, arguments)], encoding="utf-8", env=environment, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def spawn(*arguments, **options):
    """In a real process, to its end."""
    with started(*arguments, **options) as process:
        out, err = process.communicate(timeout=PATIENCE)
    return Run(process.returncode, out, err)


def assert_refused(result, *words):
    assert (result.status, result.out) == (2, "")
    assert len(result.err.splitlines()) == 1
    for word in words:
        assert word in result.err
