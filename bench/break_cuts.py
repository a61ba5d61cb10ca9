"""Break each cut and guard of the exact search in turn, in a copy of the package, and see that a test fails.

    python bench/break_cuts.py [WORD ...]

Words choose the faults whose names hold them. Each fault costs a recompile, so all of them take about half an hour.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).parent.parent
TESTS = [f"tests/search/test_{name}.py" for name in ("exactness", "movegen", "strategy")]
# By file and name: a piece of the source, and what replaces it.
FAULTS = {
    "movegen.py": {
        "stuck: forgets retreats": ("not sacrifices and not can_retreat and", "not sacrifices and"),
        "stuck: forgets sacrifices": ("not sacrifices and not can_retreat and", "not can_retreat and"),
        "stuck: cuts a won game": ("if acted.row and (must_capture", "if (must_capture"),
        "stuck: one draw serves a reshuffle": ("popcount(state.draw) < 4)", "popcount(state.draw) < 0)"),
        "spare: forgets jokers in the next hand": ("not acted.owned & JOKERS and ", ""),
        "spare: a retreat takes two cards": ("first if can_retreat else second", "second"),
        "spare: forgets the reshuffle": ("if is_poor & (wanted > popcount(acted.draw)):", "if False:"),
        "rules: retreats freely as a last resort": ("work.rules & LAST_RESORT and", "False and"),
        "rules: retreats where none may": ("work.rules & NO_RETREAT or ", ""),
    },
    "bounds.py": {
        "suit: forgets the hand": ("work.rules, acted.owned,", "work.rules, acted.owned ^ acted.hand,"),
        "spare: forgets jokers in this hand": (" and not state.owned & JOKERS", ""),
        "spare: no two cards of a suit": ("most < 2", "most < 9"),
        "spare: trusts any memo": ("(work.spare_memo[slot] >> 16) != case", "not work.spare_memo[slot]"),
        "clog: forgets jokers": (" and not acted.owned & JOKERS", ""),
        "clog memo: any cards": ("(memo[0] ^ own) | ", ""),
        "clog memo: any cursor": ("state.owned | (state.cursor << 54)", "state.owned"),
        "clog memo: any enemies": ("((memo[1] >> 1) ^ enemies) | ", ""),
        "clog memo: any row": ("rest = state.row | ", "rest = "),
        "clog memo: any sacrifices": ("(sacrifices << 24) | ", ""),
        "clog memo: any retreats": ("(retreats << 30) | ", ""),
        "clog memo: any game": (" | (work.games_loaded << 36)", ""),
        "clog: a row of three": ("popcount(waiting) - 3", "popcount(waiting) - 2"),
        "clog: forgets retreats": ("~FACES), retreats)", "~FACES), 0)"),
        "clog: one sacrifice short": ("sacrificed > sacrifices", "sacrificed >= sacrifices"),
        "clog: one card short": ("sacrificed > spare.most", "sacrificed >= spare.most"),
        "horizon: one draw short": ("enemies + sacrifices - 1", "max(0, enemies + sacrifices - 2)"),
        "horizon: forgets sacrificed rounds": ("enemies + sacrifices - 1", "enemies - 1"),
        "horizon: forgets lost cards": ("4 * later_draws + losses", "4 * later_draws"),
        "horizon: forgets retreats": ("state.enemies & FACES if retreats else state.enemies", "state.enemies"),
        "horizon: forgets captured cards": ("(state.owned | state.enemies)", "state.owned"),
        "horizon: forgets a second reshuffle": ("return False  # another", "span = popcount(state.owned)  #"),
        "horizon: a joker adds too little": ("& ONE_SUIT) + 2", "& ONE_SUIT | 1) + 1"),
    },
    "dfs.py": {
        "order: forgets the end of the deck": ("int(load_state(work.states, depth).cursor == work.deck_size)", "0"),
        "order: forgets hits that rest on one": ("work.order_uses += int(found)", "pass"),
        "moves: loses the sacrifices listed with retreats": ("last_kind + 1", "kind + 1"),
        "moves: lists two kinds under one budget": (" and is_free and ", " and "),
        "restart: refutes its node": ("NO_ACTION if work.may", "_EXHAUSTED if depth else NO_ACTION if work.may"),
        "key: forgets the cards kept": ("cards | work.drawn[wanted & 7, 0]", "work.drawn[wanted & 7, 0]"),
    },
    "transposition.py": {
        "table: any sacrifices": ("found & covers_sacrifices & ", "found & "),
        "table: any retreats": (" & covers_retreats", ""),
        "key: forgets the pile": ("draw | (pile << 54)", "draw"),
        "key: forgets the cards owned": ("acted.owned | (acted.cursor << 54)", "acted.cursor << 54"),
        "key: forgets the row": ("slots | (acted.row << 28)", "slots"),
        "key: forgets which cards are buried": ("table, _without_starters(acted.enemies)", "table, 0"),
    },
    "strategy.py": {
        "floor: gives up on retreats early": (">= self._most_retreats", ">= self._most_retreats - 1"),
        "floor: skips a sacrifice": ("elif budget.sacrifices == self.floor.sacrifices:", "else:"),
    },
}


def first_failure(file: str, sound: str, broken: str) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        source = shutil.copytree(PROJECT / "solver", Path(folder, "solver")) / "cardcapture" / "search" / file
        text = source.read_text()
        assert text.count(sound) == 1, f"{file} should hold {sound!r} once"
        source.write_text(text.replace(sound, broken))
        ran = subprocess.run(
            [sys.executable, "-m", "pytest", "-x", "-q", "--tb=no", "-p", "no:cacheprovider", *TESTS],
            cwd=PROJECT,
            env=os.environ | {"PYTHONPATH": str(Path(folder, "solver")), "COLUMNS": "200"},
            capture_output=True,
            text=True,
            check=False,
        )
    if ran.returncode == 0:
        return None
    # A fault that does not compile would fail every test, and show nothing.
    failure = next(line for line in ran.stdout.splitlines() if line.startswith("FAILED"))
    assert "numba" not in failure, failure
    return failure.split("::")[1].split(" - ")[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", metavar="WORD", default=[""])
    words, unnoticed = parser.parse_args().words, 0
    for file, faults in FAULTS.items():
        for name, change in faults.items():
            if any(word in name for word in words):
                failure = first_failure(file, *change)
                unnoticed += failure is None
                print(f"{name}: {failure or 'NO TEST FAILS'}", flush=True)
    sys.exit(1 if unnoticed else 0)
