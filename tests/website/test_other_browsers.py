"""A short game, won by following hints with the server gone, in Firefox and in WebKit."""

import shutil
import time

import pytest

import webdrivers
from commands import cli
from hosting import hosted

ENDGAME = "#play?seed=1&row=6C+5C&hand=KC+AC+2H+3H&draw=JC+QC+JD+QD+KD+AD+JH+QH+KH+AH+JS+QS+KS+AS&enemy=&lost=rest"
DOUBLE_PRESS_SECONDS = 0.55


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


def wait_for(send, path):
    """The driver waits until an element has this XPath."""
    (element,) = send("element", using="xpath", value=path).values()
    return element


def press(send, path):
    time.sleep(DOUBLE_PRESS_SECONDS)
    send("click", id=wait_for(send, path))


def win_by_hints_offline(send, folder):
    assert cli("export", folder / "table").status == 0
    with hosted(folder) as address:
        send("url", url=f"{address}table/index.html")
        wait_for(send, "//*[@id='offline'][contains(., 'works offline')]")
    send("url", url=f"{address}table/{ENDGAME}")
    for _ in range(3):  # a capture, a discard, and a capture
        press(send, "//button[@data-name='Hint']")
        wait_for(send, "//*[@id='notice'][contains(., '% to win')]")
        press(send, "//*[@id='controls']//button[@class='primary']")
    wait_for(send, "//*[@id='prompt'][contains(., 'You won!')]")
    wait_for(send, "//*[@id='advice']/h2[. = 'Review']")


def test_firefox(tmp_path):
    with webdrivers.firefox(program("firefox-esr", "firefox"), tmp_path) as send:
        win_by_hints_offline(send, tmp_path / "host")


@pytest.mark.slow
def test_webkit(tmp_path, monkeypatch):
    program("Xvfb")
    with webdrivers.webkit(program("WebKitWebDriver"), monkeypatch) as send:
        win_by_hints_offline(send, tmp_path)
