import copy

import pytest

from commands import cli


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
