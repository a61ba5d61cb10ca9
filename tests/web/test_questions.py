"""The routes that search."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardcapture
from cardcapture.web import questions, searches
from commands import PATIENCE
from known import cases


def test_solve_gives_a_certificate_of_the_known_length(client):
    known = cases("optimal")[1]
    result = client.ask("solve", game=known["game"], time_limit=60)
    assert (result["optimal"], result["rounds"], result["retreats"]) == (True, known["rounds"], known["retreats"])
    assert cardcapture.verify(result).valid


def test_check_tells_a_doomed_table_from_a_sound_one(client):
    doomed = next(case for case in cases("positions") if case["verdict"] == "unwinnable" and 20 < case["nodes"] < 5000)
    assert client.ask("check", game=doomed["game"])["verdict"] == "unwinnable"
    assert cardcapture.verify(client.ask("check", game={"seed": 1})).valid


def test_a_hint_is_for_the_phase_on_the_table(client):
    assert [choice["text"] for choice in client.ask("hint", game={"seed": 1})["choices"]] == ["draw"]
    state = client.ask("table", game={"seed": 1, "line": [{"discard": []}]})
    choices = client.ask("hint", game=state["game"])["choices"]
    moves = [{key: choice[key] for key in ("action", "target", "cards")} for choice in choices]
    assert sorted(moves, key=str) == sorted(state["moves"], key=str)


def test_a_review_words_each_choice(client, win):
    review = client.ask("review", game={"seed": 1, "line": win[:3]})
    actions = [choice["played_text"] for choice in review["choices"] if choice["phase"] == "capture"]
    assert actions == [each["summary"] for each in client.ask("table", game={"seed": 1, "line": win[:3]})["rounds"]]
    assert review["last_winnable_round"] == 4


def test_a_fresh_deal_is_the_one_that_generate_finds(client):
    expected = next(cardcapture.generate(1, start=50, rules="rulebook", fair=True, difficulty="hard", jobs=1))
    assert client.ask("generate", rules="rulebook", difficulty="hard", start=50, time_limit=60) == expected.to_json()


class EndlessSearch:
    """Stands in for a search that ends only when it is told to."""

    def __init__(self):
        self.stops, self.begun = [], threading.Semaphore(0)

    def answer(self, record, *, stop):
        self.stops.append(stop)
        self.begun.release()
        stop.wait(PATIENCE)
        return cardcapture.Result(record, cardcapture.Verdict.UNKNOWN)


@pytest.fixture
def endless(monkeypatch):
    search = EndlessSearch()
    monkeypatch.setattr(questions.Question, "answer", search.answer)
    return search


def test_the_table_answers_while_every_search_thread_is_busy(client, endless, monkeypatch):
    monkeypatch.setattr(searches, "MAX_WAITING", searches.AT_ONCE)
    with ThreadPoolExecutor(searches.AT_ONCE) as pool:
        asked = [pool.submit(client.ask, "solve", game={"seed": 1}) for _ in range(searches.AT_ONCE)]
        assert all(endless.begun.acquire(timeout=PATIENCE) for _ in asked)
        assert len(client.ask("table", game={"seed": 2})["table"]["row"]) == 4
        assert client.post("solve", {"game": {"seed": 1}})[0] == 429
        for stop in endless.stops:
            stop.set()
        assert {answer.result()["verdict"] for answer in asked} == {"unknown"}


def test_a_search_stops_when_its_client_leaves(client, endless):
    with client.connect() as connection:
        connection.request("POST", "/api/v1/solve", '{"game": {"seed": 1}}')
        assert endless.begun.acquire(timeout=PATIENCE)
    assert endless.stops[0].wait(30)
