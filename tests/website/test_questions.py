"""The routes that search."""

import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import cardcapture
from cardcapture.website import questions, searches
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


def test_a_hint_can_peek(client):
    hint = client.ask("hint", game={"seed": 1}, peek=True)
    assert (hint["phase"], hint["choices"][0]["winnable"]) == ("capture", True)
    assert hint["obvious_text"] in [choice["text"] for choice in hint["choices"]]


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
        return cardcapture.Result(record, cardcapture.Verdict.UNKNOWN, None)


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


def test_many_searches_leave_the_servers_memory_as_it_was(client):
    def reserved_after(seeds):
        for seed in seeds:
            client.ask("solve", game={"seed": seed}, time_limit=0.02)
        return psutil.Process().memory_info().vms

    before = reserved_after(range(100, 104))
    gc.disable()
    try:
        growth = reserved_after(range(104, 128)) - before
    finally:
        gc.enable()
    # A thread's first search may reserve a little for good. A kept table would be most of 256 MiB each time.
    assert growth < 2**30


def test_a_lost_game_is_answered_with_its_cause_and_its_rescue(client, lost):
    cause = client.ask("table", game=lost)["cause"]
    review = client.ask("review", game=lost)
    assert client.ask("check", game=lost)["cause"] == client.ask("hint", game=lost)["cause"] == review["cause"] == cause
    assert review["last_winnable_round"] <= review["lost_from"]
    assert cardcapture.verify({"seed": 1, "line": review["rescue"]}).valid


def test_a_deal_is_graded_on_request(client):
    assert (
        client.ask("check", game={"seed": 3}, grade=True)["difficulty"]
        == cardcapture.check(3, grade=True).difficulty.to_json()
    )
    assert "difficulty" not in client.ask("check", game={"seed": 3})


def test_every_question_takes_another_shuffle(client):
    found = client.ask("generate", shuffle="mulberry32", grade=True, start=9, time_limit=60)
    assert (found["shuffle"], cardcapture.verify(found).valid) == ("mulberry32", True)
    assert found["difficulty"]["grade"] in ("easy", "medium", "hard")
    game = {"seed": found["seed"], "shuffle": "mulberry32", "line": found["line"][:5]}
    assert cardcapture.verify(client.ask("check", game=game)).valid
    state = client.ask("table", game=game)
    assert sorted(each["discard"] for each in client.ask("hint", game=game)["choices"]) == sorted(
        each["discard"] for each in state["moves"]
    )
    actions = [each["played_text"] for each in client.ask("review", game=game)["choices"] if each["phase"] == "capture"]
    assert actions == [each["summary"] for each in state["rounds"]]
