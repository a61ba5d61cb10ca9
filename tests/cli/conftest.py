import pytest

import cardcapture
from known import cases


@pytest.fixture(scope="session")
def certificate():
    """Seed 1's optimal line. Making it also compiles the search, so that no test meets the notice of that."""
    cardcapture.check(1, cache=False)
    return cardcapture.solve(1, cache=False, jobs=1, node_limit=10**8).to_json()


@pytest.fixture(scope="session")
def doomed():
    """A position that cannot be won, though it is not yet lost."""
    return next(
        case["game"]
        for case in cases("positions")
        if case["verdict"] == "unwinnable" and 20 < case["nodes"] < 5000 and not cardcapture.deal(case["game"]).outcome
    )
