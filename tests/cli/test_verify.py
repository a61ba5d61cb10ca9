import copy
import json

import pytest

import cardcapture
from any_input import from_standard_input
from cardcapture.formats import Catalogue, read_games
from cardcapture.formats.keys import GAME_KEYS
from commands import PATIENCE, assert_refused, cli, started
from known import CASES


def verify(certificate, *options):
    return cli("verify", "-", *options, stdin=certificate)


def test_a_valid_certificate_and_what_is_not_checked(certificate):
    run = verify(certificate)
    assert run.status == 0
    assert "valid, a win in 40 rounds, 2 retreats" in run.out
    assert "not any claim that a line is optimal" in run.out
    assert verify(certificate, "--json").object["valid"] is True


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"seed": 2}, "round 1: "),
        ({"rules": "guide"}, "round "),
        ({"rounds": 39}, "states rounds 39, but the line shows 40"),
        ({"retreats": 0}, "states retreats 0, but the line shows 2"),
        ({"sacrifices": 1}, "states sacrifices 1"),
        ({"verdict": "unwinnable"}, "states verdict unwinnable"),
        ({"played": 41}, "states played 41"),
        ({"played": 40, "played_discard": True}, "states played_discard true"),
        ({"line": []}, "no winning line"),
    ],
)
def test_one_key_changed(certificate, change, reason):
    run = verify(certificate | change)
    assert run.status == 1
    assert "invalid: " in run.out
    assert reason in run.out


@pytest.mark.parametrize("index", [0, 3, 5])
@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cards": ["AS"]}, "AS is not in the hand"),
        ({"target": "2S"}, "2S is not in the row"),
        ({"discard": ["AS"]}, "AS cannot be discarded"),
    ],
)
def test_one_round_changed(certificate, index, change, reason):
    changed = copy.deepcopy(certificate)
    changed["line"][index] |= change
    run = verify(changed, "--json")
    assert (run.status, run.object["valid"]) == (1, False)
    assert run.object["reason"].startswith(f"round {index + 1}: {reason}")


def test_a_missing_last_round_and_one_too_many(certificate):
    line = certificate["line"]
    assert "round 39: the line ends there, 1 card short" in verify(certificate | {"line": line[:-1]}).out
    assert "round 41: the game is already won" in verify(certificate | {"line": line + line[-1:]}).out


def test_a_result_without_its_line_is_invalid():
    run = verify(cli("check", 1, "--json").out)
    assert run.status == 1
    assert "--line" in run.out


def test_every_certificate_is_judged_and_bad_input_outranks(certificate):
    run = cli("verify", "missing.json", "-", "--json", stdin=[certificate | {"seed": 2}, certificate])
    assert run.status == 2
    assert [verdict["valid"] for verdict in run.objects] == [False, True]


UNWINNABLE = {"seed": 1608, "rules": "guide,jokers=0", "verdict": "unwinnable"}


def bound(rounds, retreats):
    return {"lower_bound": {"rounds": rounds, "retreats": retreats}}


@pytest.fixture(scope="module")
def wasteful(certificate):
    """A win of seed 1 that is not optimal."""
    result = cli("check", 1, "--line", "--json", "--no-cache").object
    assert (result["rounds"], result["retreats"]) > (40, 3)
    return {key: value for key, value in result.items() if key != "lower_bound"}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (bound(45, 0) | {"optimal": False}, "lower bound of 45 rounds and 0 retreats, but the line wins in 40"),
        (bound(40, 3) | {"optimal": False}, "lower bound of 40 rounds and 3 retreats"),
        (bound(40, 1), "is optimal, but a lower bound of only 40 rounds and 1 retreat"),
    ],
)
def test_a_claim_that_the_line_belies(certificate, change, reason):
    run = verify(certificate | change, "--json")
    assert (run.status, run.object["valid"]) == (1, False)
    assert reason in run.object["reason"]


def test_json_names_the_claims_left_unchecked(certificate, wasteful):
    assert verify(certificate, "--json").object["unchecked"] == ["optimal", "lower_bound"]
    assert verify(wasteful | bound(40, 1) | {"fair": True}, "--json").object["unchecked"] == ["lower_bound", "fair"]
    assert verify(wasteful | bound(40, 0), "--json").object["unchecked"] == []


@pytest.mark.parametrize(("valid", "invalid"), [(0, 1), (0, 3000), (200, 1), (200, 0)])
def test_a_closed_pipe_does_not_change_the_status(tmp_path, certificate, valid, invalid):
    (path := tmp_path / "games.jsonl").write_text(f"{json.dumps(certificate)}\n" * valid + '{"seed": 1}\n' * invalid)
    with started("verify", path) as process:
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (min(invalid, 1), "")


def test_an_unwinnable_result_needs_proofs():
    run = verify(UNWINNABLE, "--json")
    assert (run.status, run.object["valid"], run.object["unchecked"]) == (1, False, ["verdict"])
    assert "--proofs" in run.object["reason"]


@pytest.mark.parametrize("change", [{"optimal": True}, {"retreats": 0}, {"played": 1}])
def test_an_unwinnable_result_that_belies_itself(change):
    assert verify(UNWINNABLE | change, "--proofs").status == 1


def test_unwinnable_is_confirmed_by_a_second_search(store_folder):
    run = verify(cli("check", 1608, "--rules", "guide,jokers=0", "--json", "--no-cache").out, "--proofs")
    assert run.status == 0
    assert "valid. Confirmed by a second search: unwinnable" in run.out
    assert not store_folder.exists()


def test_an_optimum_is_confirmed(certificate):
    run = verify(certificate | {"fair": True}, "--proofs", "--json")
    assert (run.status, run.object["valid"]) == (0, True)
    assert (run.object["confirmed"], run.object["unchecked"]) == (["optimal", "lower_bound"], ["fair"])


def test_under_another_shuffle_it_is_a_second_search_too():
    result = cli("solve", 54, "--shuffle", "mulberry32", "--json").object
    del result["shuffle"]
    assert verify(result).status == 1
    run = verify(result, "--proofs", "--shuffle", "mulberry32")
    assert run.status == 0
    assert "Confirmed by a second search" in run.out
    assert verify(result, "--proofs", "--shuffle", "mulberry32", "--json").object["unchecked"] == []


@pytest.mark.parametrize(
    ("forgery", "stated"),
    [
        ({"optimal": True}, "that the line is optimal"),
        (bound(40, 3), "a lower bound of 40 rounds and 3 retreats"),
        ({"verdict": "unwinnable", "line": [], "rounds": None, "retreats": None, "sacrifices": None}, "unwinnable"),
    ],
)
def test_a_forged_claim_is_refuted_with_a_line(wasteful, forgery, stated):
    forged = {key: value for key, value in (wasteful | forgery).items() if value is not None}
    run = verify(forged, "--proofs", "--json")
    assert (run.status, run.object["valid"]) == (1, False)
    assert f"{stated}, but there is a win in" in run.object["reason"]
    assert verify({"seed": 1, "line": run.object["counterexample"]}).status == 0


def test_a_claim_is_about_what_follows_the_played_rounds(wasteful):
    result = cardcapture.solve({"seed": 1, "line": wasteful["line"][:30]}, cache=False).to_json()
    assert result["optimal"]
    assert (result["rounds"], result["retreats"]) > (40, 2)
    assert verify(result, "--proofs").status == 0
    assert verify(result | {"played": 0}, "--proofs").status == 1


def results_after_a_discard(line, rounds):
    game = cardcapture.deal({"seed": 1, "line": line[:rounds]})
    for discard in game.moves():
        yield cardcapture.solve({"seed": 1, "line": [*line[:rounds], {"discard": list(discard.cards)}]}, cache=False)


def test_a_discard_already_made_never_makes_a_true_result_invalid(certificate):
    results = [result for rounds in range(33, 39) for result in results_after_a_discard(certificate["line"], rounds)]
    verified = [cardcapture.verify(result, proofs=True) for result in results]
    assert all(each.valid and not each.left_open for each in verified)
    older = [cardcapture.verify(result.to_json() | {"played_discard": None}, proofs=True) for result in results]
    assert all(older)
    assert any("unless the discard of round" in (each.left_open or "") for each in older)


def test_a_false_optimum_is_invalid_unless_an_older_result_leaves_a_doubt():
    claim = json.loads((CASES / "faults" / "false-optimum.json").read_text())
    run = verify(claim, "--proofs")
    assert (run.status, "but there is a win in 5 rounds and 0 retreats" in run.out) == (1, True)
    del claim["played_discard"]
    assert verify(claim, "--proofs").status == 3


@pytest.mark.parametrize("written", ["json", "csv"])
@pytest.mark.parametrize("discard", [None, [], ["JD"]])
def test_a_result_resumes_at_the_decision_that_was_due(written, discard):
    claim = json.loads((CASES / "faults" / "false-optimum.json").read_text())
    game = cardcapture.deal(claim)
    given = {key: claim[key] for key in claim.keys() & GAME_KEYS} | {"line": []}
    if discard is not None:
        game, given["line"] = game.play(cardcapture.Discard(discard)), [{"discard": discard}]
    result = cli("solve", "-", "--format", written, "--no-cache", stdin=given).out
    assert cardcapture.deal(cli("deal", "-", "--json", stdin=result).object) == game
    assert verify(result, "--proofs").status == 0


@pytest.mark.parametrize("written", ["text", "json", "csv"])
def test_a_generated_opening_hand_is_known_to_be_untouched(written):
    made = cli("generate", "--count", 2, "--rules", "guide", "--format", written, "-j1").out
    assert [record.played_discard for record in from_standard_input(read_games, made.encode())] == [False, False]


@pytest.mark.parametrize("proofs", [(), ("--proofs",)])
@pytest.mark.parametrize("written", ["text", "json", "csv"])
def test_ratings_are_listed_as_unchecked(certificate, written, proofs):
    forged = certificate | {"optimal": False, "lower_bound": {"rounds": 40, "retreats": 0}, "fair": False}
    catalogue = Catalogue(written)
    text = catalogue.header() + catalogue.entry(forged | {"difficulty": {"grade": "hard", "score": 1}})
    assert verify(text, "--json", *proofs).object["unchecked"] == ["difficulty", "fair"]
    assert "Not checked: difficulty and fair" in verify(text, *proofs).out


def test_unwinnable_after_a_discard_is_about_that_discard():
    start = {"seed": 1800, "rules": "guide,jokers=0,retreat=no"}
    assert cardcapture.check(start).verdict == "winnable"
    results = [
        cardcapture.check(start | {"line": [{"discard": move.cards}]}) for move in cardcapture.deal(start).moves()
    ]
    lost = [result for result in results if result.verdict == "unwinnable"]
    assert lost
    assert all(cardcapture.verify(result, proofs=True) for result in lost)


def test_a_limit_leaves_a_claim_unchecked(certificate):
    run = verify([certificate, UNWINNABLE], "--proofs", "--node-limit", 5, "--json", "--jobs", 2)
    assert run.status == 3
    assert [(each["valid"], each["unchecked"]) for each in run.objects] == [
        (True, ["optimal", "lower_bound"]),
        (False, ["verdict"]),
    ]
    assert "unchecked. Not checked, since a limit" in verify(UNWINNABLE, "--proofs", "--node-limit", 5).out


def test_a_hidden_game_is_unchecked():
    claim = (CASES / "faults" / "doomed-suit.txt").read_text() + "\nverdict: unwinnable\n"
    run = verify(claim, "--proofs")
    assert run.status == 3
    assert "the game is hidden" in run.out


def test_a_limit_without_proofs_is_refused(certificate):
    assert_refused(verify(certificate, "--time-limit", 1), "--proofs")


def test_a_bad_line_is_an_error_and_the_rest_are_verified(certificate):
    good = json.dumps(certificate)
    run = cli("verify", "-", stdin=f"{good}\n{good[:200]}\n{good}\n")
    assert (run.status, "2 valid. The rest could not be read" in run.out, "line 2: " in run.err) == (2, True, True)


@pytest.mark.parametrize("form", ["json", "csv", "text"])
def test_processes_say_of_a_long_file_what_one_would(tmp_path, monkeypatch, form):
    made = cli("generate", "--count", 12, "--format", form).out
    (path := tmp_path / "many").write_text(made.replace("mars", "venus", 3))
    monkeypatch.setattr("cardcapture.cli.commands.verify._LONG_FILE", 0)
    monkeypatch.setattr("cardcapture.cli.commands.verify._PORTION", 5)
    alone = cli("verify", path, "-j1")
    monkeypatch.setattr("cardcapture.cli.commands.verify.verify_record", None)  # only a new process still has it
    assert cli("verify", path, "-j2") == alone
    assert (alone.status, alone.out.count(": valid"), alone.err.count("venus")) == (2, 9, 3)


def test_a_refused_title_ends_a_file_that_processes_share(tmp_path, monkeypatch):
    (path := tmp_path / "many").write_text("Guide rules\n" + cli("generate", "--count", 12, "--json").out)
    monkeypatch.setattr("cardcapture.cli.commands.verify._LONG_FILE", 0)
    monkeypatch.setattr("cardcapture.cli.commands.verify._PORTION", 5)
    shared = cli("verify", path, "-j2")
    assert (shared.status, shared.out) == (2, "")
    assert "Nothing below it is read" in shared.err
