"""The code in the pages for makers runs as it stands."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import cardcapture
from cardcapture.formats import game_to_json
from cardcapture.website.library import library_files
from commands import PATIENCE
from in_node import write_files
from known import CASES

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")


def blocks(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```js\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def printed_by(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("maker") / "lib", library_files()).parent

    def run(*code):
        command = ["node", "--input-type=module"]
        done = subprocess.run(
            command, cwd=folder, input="\n".join(code), capture_output=True, encoding="utf-8", timeout=PATIENCE
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_the_reference_starts_with_a_certificate(printed_by):
    assert printed_by(*blocks("javascript.md")) == "winnable true\n"


def test_a_maker_finds_the_local_day_in_a_calendar(printed_by):
    days = "".join(json.dumps({"date": f"2027-03-0{day}", "seed": day}) + "\n" for day in (4, 5, 6))
    clock = "Date = class extends Date { constructor() { super(2027, 2, 5, 23, 59); } };"
    server = f"fetch = async (name) => name === '2027.jsonl' && new Response({json.dumps(days)});"
    assert printed_by(clock, server, blocks("makers.md")[0], "console.log(day.seed)") == "5\n"


def test_a_maker_gets_a_hint_and_the_warning(printed_by):
    doomed = json.dumps(game_to_json(cardcapture.deal(CASES / "faults" / "doomed-suit.txt")))
    moves = f"const warning = {{}}; afterMove(table); await afterMove({doomed}); console.log(warning.textContent);"
    printed = printed_by(*blocks("makers.md")[1:], moves)
    assert re.search(r"action: 'capture'.*You can no longer win\. \w", printed, re.DOTALL)
