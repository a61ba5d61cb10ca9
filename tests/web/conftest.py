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
    """A shortest win for seed 1, as JSON."""
    return cardcapture.solve(1, cache=False, jobs=1, node_limit=10**8).to_json()["line"]
