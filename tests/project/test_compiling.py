"""Trouble with the compile cache costs a recompile and nothing more."""

import os
import shutil
import subprocess
import sys

import pytest

from cardcapture.search import prepare

CALLER = """
from elsewhere import callee
from cardcapture.jit import entry

@entry
def answer(number):
    return callee.twice(number) + callee.EXTRA

@entry
def grows(number):
    return number + 1 > number
"""
CALLEE = """
from cardcapture.jit import inline
import numpy as np

FACTOR, OFFSETS = 2, np.array([0, 0])
EXTRA = 0

@inline
def twice(number):
    return FACTOR * number + OFFSETS[1]
"""
LOGGING = "import logging; logging.basicConfig(level=logging.INFO, format='%(message)s'); "


def run(code, **options):
    return subprocess.run([sys.executable, "-B", "-c", LOGGING + code], capture_output=True, text=True, **options)


@pytest.fixture
def ask(tmp_path):
    (tmp_path / "caller.py").write_text(CALLER)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/callee.py").write_text(CALLEE)

    (tmp_path / "current").mkdir()

    def ask(cache="cache", code="print(answer(21))", **settings):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / cache), **settings}
        code = f"import sys; sys.path.append({str(tmp_path)!r}); from caller import *; {code}"
        done = run(code, cwd=tmp_path / "current", env=environment, check=True)
        return int(done.stdout), done.stderr

    return ask


def test_it_says_once_that_it_compiles_and_notices_any_edit_that_it_can_reach(ask, tmp_path):
    answer, said = ask()
    assert (answer, said.count("Compiling")) == (42, 1)
    for old, new, expected in (
        ("@", "# A remark\n@", 42),
        ("= 2,", "= 3,", 63),
        ("0])", "5])", 47),
        ("R *", "R +", 23),
        ("EXTRA = 0", "EXTRA = 100", 142),
    ):
        (tmp_path / "elsewhere/callee.py").write_text(CALLEE.replace(old, new))
        answer, said = ask()
        assert (answer, "Compiling" in said) == (expected, expected != 42)


def test_another_compiler_or_setting_compiles_again(ask):
    ask()
    for answer, said in (
        ask(NUMBA_OPT="0"),
        ask(code="import llvmlite; llvmlite.__version__ += '1'; print(answer(21))"),
    ):
        assert (answer, said.count("Compiling")) == (42, 1)


def test_a_build_whose_class_has_moved_to_another_module_is_made_again(ask, tmp_path):
    (tmp_path / "fields.py").write_text("from cardcapture.jit import entry\n@entry\ndef first(pair): return pair.a")
    for home in ("old_home", "new_home"):
        (path := tmp_path / f"{home}.py").write_text("import collections\nPair = collections.namedtuple('Pair', 'a b')")
        assert ask(code=f"from fields import first; from {home} import Pair; print(first(Pair(4, 2)))")[0] == 4
        path.unlink()


def test_integers_wrap(ask):
    assert ask(code="print(int(grows(2**63 - 1)))")[0] == 0


def test_a_second_process_compiles_its_share_and_imports_nothing_from_the_current_folder(ask, tmp_path):
    code = """import cardcapture.jit.compile as jit
for name in ("struct", "numba"): open(f"{name}.py", "w").write("open('was run', 'w')")
jit.usable_cores, misses = lambda: 2, []
for each in (answer, grows): each._cache._on_miss = lambda: misses.append(1)
jit.prepare([(answer, [1])], [(grows, [1])])
print(len(misses) + 10 * answer(21) + 1000 * grows(1))"""
    assert ask(code=code)[0] == 1421
    assert not (tmp_path / "current/was run").exists()


def test_a_user_with_no_home_only_gets_a_warning(ask):
    homeless = "import os, pwd; os.environ.clear(); pwd.getpwuid = {}.__getitem__"
    answer, said = ask(code=f"{homeless}; print(answer(21))")
    assert (answer, said.count("no home folder")) == (42, 1)


def test_a_damaged_file_is_rebuilt(ask, tmp_path):
    ask()
    (path,) = tmp_path.glob("cache/*/*.kernel")
    good = path.read_bytes()
    for damaged in (good[: len(good) // 2], good[:900] + bytes([good[900] ^ 1]) + good[901:]):
        path.write_bytes(damaged)
        answer, said = ask()
        assert (answer, "Compiling" in said) == (42, True)
    assert ask() == (42, "")


def test_an_unwritable_folder_only_warns(ask):
    answer, said = ask(cache="caller.py/not-a-folder")
    assert (answer, said.count("Cannot keep compiled code")) == (42, 1)


def test_the_search_runs_from_a_warm_cache_in_a_fresh_process():
    prepare(optimal=True)
    done = run("import cardcapture; print(cardcapture.solve(1).retreats)")
    assert (done.returncode, done.stdout, done.stderr) == (0, "2\n", "")


BUILD_WASM = """from cardcapture.jit.wasm import wasm_module
print(open("it.wasm", "wb").write(wasm_module({"it": (answer, (0,))})))
"""
RUN_WASM = """
const env = { __linear_memory: new WebAssembly.Memory({ initial: 8 }) };
const module = new WebAssembly.Module(require("fs").readFileSync("it.wasm"));
console.log(new WebAssembly.Instance(module, { env }).exports.it(21));
"""


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_webassembly_is_announced_cached_and_built_again_after_an_edit(ask, tmp_path):
    def built():
        _, said = ask(code=BUILD_WASM)
        answer = subprocess.check_output(["node", "-e", RUN_WASM], cwd=tmp_path / "current")
        return int(answer), said.count("WebAssembly")

    assert [built(), built()] == [(42, 1), (42, 0)]
    (tmp_path / "elsewhere/callee.py").write_text(CALLEE.replace("EXTRA = 0", "EXTRA = 1"))
    assert built() == (43, 1)

    (tmp_path / "elsewhere/callee.py").write_text(CALLEE.replace("FACTOR * number", "np.exp(number)"))
    with pytest.raises(subprocess.CalledProcessError) as failure:
        built()
    assert "a kernel calls exp, which WebAssembly lacks" in failure.value.stderr
