import threading

import pytest

import cardcapture
from cardcapture.web.server import TableServer
from serving import Client


@pytest.fixture(scope="session")
def client():
    server = TableServer("127.0.0.1", 0)
    thread = threading.Thread(target=server.serve_for_ever)
    thread.start()
    yield Client(server.address)
    server.should_exit = True
    thread.join()


@pytest.fixture(scope="session")
def win():
    """A winning line for seed 1, as JSON."""
    return cardcapture.check(1, line=True, cache=False).to_json()["line"]
