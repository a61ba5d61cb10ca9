"""What only a real process shows: signals, pipes, terminals, full disks and imports."""

import json
import os
import select
import signal
import subprocess
import sys
import time

import pytest

import cardcapture
from commands import PATIENCE, cli, spawn, started

pytestmark = pytest.mark.usefixtures("certificate")
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")

# With so small a table, the proof for this deal would outlast any test.
ENDLESS = ("--memory", "2M", "--time-limit", PATIENCE)
HARD_SEED = 646
# The promise is a second. The rest is for a machine that is busy with other work.
PROMPTLY = 3


def interrupt(process):
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=PROMPTLY)
    assert process.returncode == 130
    assert "Traceback" not in (err or "")
    return out, err


def read_until(terminal, text):
    seen, deadline = b"", time.monotonic() + PATIENCE
    while text.encode() not in seen:
        assert select.select([terminal], [], [], deadline - time.monotonic())[0]
        seen += os.read(terminal, 4096)
    return seen.decode(errors="replace")


@pytest.fixture
def terminal(monkeypatch):
    """The two ends of a pseudo-terminal: ours, and the command's."""
    monkeypatch.setenv("TERM", "xterm")
    for name in ("NO_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    ends = os.openpty()
    yield ends
    for end in ends:
        os.close(end)


@posix
def test_ctrl_c_shows_and_stores_the_best_line_so_far(terminal):
    with started("solve", HARD_SEED, *ENDLESS, "--json", stderr=terminal[1]) as process:
        read_until(terminal[0], "best so far")
        best = json.loads(interrupt(process)[0])
    assert "\x1b[?25h" in read_until(terminal[0], "Interrupted."), "the cursor is shown again"
    assert not best["optimal"]
    assert cardcapture.verify(best).valid
    assert cli("check", HARD_SEED, "--json", "--line").object["line"] == best["line"]


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_finished_results(jobs):
    with started("check", "0..1000000000", "--json", "--jobs", jobs) as process:
        lines = [process.stdout.readline() for _ in range(600)]
        process.send_signal(signal.SIGINT)
        lines += process.stdout.readlines()
        assert (process.wait(PROMPTLY), process.stderr.read()) == (130, "Interrupted.\n")
    results = [json.loads(line) for line in lines]
    assert [result["seed"] for result in results] == list(range(len(results)))


@posix
def test_ctrl_c_among_several_games_shows_the_best_line_of_the_next():
    with started("solve", 1, *[HARD_SEED] * 3, *ENDLESS, "--json", "--jobs", 2, "--no-cache") as process:
        assert json.loads(process.stdout.readline())["optimal"]
        time.sleep(0.3)  # for the next search to begin
        best = json.loads(interrupt(process)[0].splitlines()[-1])
    assert (best["seed"], best["optimal"], cardcapture.verify(best).valid) == (HARD_SEED, False, True)


@posix
def test_ctrl_c_while_compiling(tmp_path):
    with started("solve", 1, env={"NUMBA_CACHE_DIR": str(tmp_path)}) as process:
        assert "Compiling" in process.stderr.readline()
        interrupt(process)


@posix
@pytest.mark.parametrize(
    "reaction",
    [
        "class Doomed:\n    def __del__(self): press()\nDoomed()",
        "try: press()\nexcept KeyboardInterrupt: raise ImportError from None",
    ],
    ids=["swallowed", "disguised"],
)
def test_ctrl_c_that_an_import_mishandles_still_ends_the_run(tmp_path, reaction):
    press = "import signal, time\ndef press(): signal.raise_signal(signal.SIGINT); time.sleep(1)"
    (tmp_path / "numba.py").write_text(f"{press}\n{reaction}\nwhile True: time.sleep(0.01)")
    run = spawn("check", 1, env={"PYTHONPATH": str(tmp_path)})
    assert run.status == 130
    assert "Traceback" not in run.err


@pytest.mark.parametrize("module", ["click", "numba"])
@pytest.mark.parametrize(("fault", "status"), [("KeyboardInterrupt", 130), ("RuntimeError", 4)])
def test_a_failing_import_is_never_taken_for_a_verdict(tmp_path, module, fault, status):
    (tmp_path / f"{module}.py").write_text(f"raise {fault}")
    run = spawn("check", 1, env={"PYTHONPATH": str(tmp_path)})
    assert (run.status, run.out, "Traceback" in run.err) == (status, "", status == 4)


@posix
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_cut_short_output_never_replaces_a_good_file(tmp_path, ending):
    good = tmp_path / "seeds.jsonl"
    good.write_text("good")
    with started("generate", "--count", 10**9, "--output", good, "--jobs", 1) as process:
        while not any(draft.stat().st_size for draft in tmp_path.glob("*.partial")):
            assert process.poll() is None
            time.sleep(0.02)
        (draft,) = tmp_path.glob("*.partial")
        if ending == signal.SIGINT:
            assert draft.name in interrupt(process)[1]
            assert cli("verify", draft).status == 0
        else:
            process.send_signal(ending)
            process.wait()
    assert good.read_text() == "good"


@posix
def test_a_disk_that_fills_exits_4_and_keeps_the_old_file(tmp_path):
    import resource

    good = tmp_path / "seeds.txt"
    good.write_text("good")

    def shrink_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    run = spawn("generate", "--count", 50, "--jobs", 1, "--output", good, preexec_fn=shrink_disk)
    assert (run.status, len(run.err.splitlines())) == (4, 1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["good"]


@linux
def test_a_full_standard_output_exits_4():
    with open("/dev/full", "w") as full:
        for arguments in (("deal", 1), ("--help",)):
            run = spawn(*arguments, stdout=full)
            assert (run.status, len(run.err.splitlines())) == (4, 1)
            assert "No space left" in run.err


@pytest.mark.parametrize("arguments", [("check", "0..1000000000"), ("generate", "--count", 10**9)])
def test_a_reader_that_stops_ends_the_run_quietly(arguments):
    with started(*arguments) as process:
        assert "0" in process.stdout.readline()
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")


def test_a_reader_that_stops_is_still_told_of_a_verdict_that_it_may_have_seen(tmp_path, doomed):
    (tmp_path / "lost.json").write_text(json.dumps(doomed))
    with started("check", tmp_path / "lost.json", "0..1000000000", "--json") as process:
        assert "unwinnable" in process.stdout.readline()
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (1, "")


def test_numba_and_numpy_stay_unimported_where_no_search_is_needed(tmp_path, certificate):
    (tmp_path / "won.json").write_text(json.dumps(certificate))
    cli("solve", 1)
    cli("check", 2)
    for line in ("--help", "solve --help", "deal 1", "verify won.json", "solve 1", "check 2", "cache stats"):
        run = spawn(*line.split(), cwd=tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"})
        imported = {row.rpartition("|")[2].strip() for row in run.err.splitlines()}
        assert run.status == 0
        assert "click" in imported
        assert imported.isdisjoint({"numba", "numpy", "rich"}), line


def test_a_warm_compile_cache_serves_a_fresh_process():
    run = spawn("solve", 1, "--no-cache", "--json")
    assert (run.status, run.err, run.object["optimal"]) == (0, "", True)


@posix
@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_colour_on_a_terminal_unless_refused(terminal, env, coloured):
    with started("deal", 42, stdout=terminal[1], env=env):
        assert ("\x1b[" in read_until(terminal[0], "under it")) == coloured


def test_ascii_where_the_encoding_needs_it():
    cli("solve", 1)
    run = spawn("solve", 1, env={"PYTHONIOENCODING": "cp1252"})
    assert run.out.isascii()
    assert "\\" not in run.out
    assert "takes 10H" in run.out or "and 10H" in run.out


@pytest.mark.parametrize("command", ["check --format csv --from", "generate --format csv --from", "deal"])
def test_redirected_data_is_utf_8_whatever_the_code_page(tmp_path, command):
    (tmp_path / "seeds.csv").write_text("seed,name\n1,Café Łódź ♥\n", encoding="utf-8")
    assert "Café Łódź ♥" in spawn(*command.split(), tmp_path / "seeds.csv", env={"PYTHONIOENCODING": "cp1252"}).out


def test_the_library_imports_lazily():
    code = "import sys, cardcapture; cardcapture.deal(1).moves(); print(sorted({'numpy', 'click'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
