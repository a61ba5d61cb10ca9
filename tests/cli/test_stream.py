"""`--stream`, as another program uses it."""

import json
import subprocess

import pytest

from commands import PATIENCE, assert_refused, cli, started

LIMITS = ("--node-limit", 5000, "--jobs", 1, "--no-cache")
PLAYED = {"seed": 1, "name": "Café", "line": "retreat 8D with 4C"}


def test_a_client_can_wait_for_each_answer():
    with started("hint", "--stream", *LIMITS, stdin=subprocess.PIPE) as process:

        def ask(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        assert ask(json.dumps(PLAYED)) == cli("hint", "-", "--json", *LIMITS, stdin=PLAYED).object
        assert list(ask("{")) == ["error"]
        assert ask('{"seed": 1, "move": "retreat 8D with 4C"}')["why_not"]
        assert not ask('{"seed": 1}').get("why_not")
        process.stdin.close()
        assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize("command", ["check", "solve", "hint", "review"])
def test_each_answer_is_the_commands_json(command):
    streamed = cli(command, "--stream", *LIMITS, stdin=f"{json.dumps(PLAYED)}\r\n" * 2)
    assert streamed.objects == [cli(command, "-", "--json", *LIMITS, stdin=PLAYED).object] * 2


def test_every_bad_line_gets_its_own_reason_and_no_line_can_name_a_file(tmp_path):
    (path := tmp_path / "game.txt").write_text("seed: 1\n")
    bad = ["", "[" * 50_000, "null", json.dumps(str(path)), '{"seed": -1}', '{"sede": 1}', '{"seed": 1, "seed": 2}']
    run = cli("check", "--stream", "--rules", "guide,jokers=0", stdin="\n".join([*bad, '{"seed": 4}']))
    *errors, last = run.objects
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert (last["verdict"], run.status) == ("unwinnable", 0)


@pytest.mark.parametrize("arguments", [("check", 1), ("solve", "--format", "csv"), ("hint", 1), ("review", "-")])
def test_a_stream_takes_no_game_and_no_other_format(arguments):
    assert_refused(cli(*arguments, "--stream"), "--stream")
