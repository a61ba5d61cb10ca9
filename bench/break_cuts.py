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
TESTS = [
    "tests/search/test_driver.py",
    *(f"tests/search/test_{name}.py" for name in ("ordered_entries", "exactness", "movegen")),
]
# By file and name: a piece of the source, and what replaces it.
FAULTS = {
    "search/movegen.py": {
        "stuck: forgets retreats": ("not sacrifices and not can_retreat and", "not sacrifices and"),
        "stuck: forgets sacrifices": ("not sacrifices and not can_retreat and", "not can_retreat and"),
        "stuck: cuts a won game": ("if after.row and (must_capture", "if (must_capture"),
        "stuck: one draw serves a reshuffle": ("popcount(state.draw) < HAND_SIZE)", "popcount(state.draw) < 0)"),
        "stuck: one payment serves a reshuffle": ("KEEPS_ORDER and kind == CAPTURE:", "KEEPS_ORDER and False:"),
        "spare: forgets jokers in the next hand": ("not after.owned & JOKERS and ", ""),
        "spare: a retreat takes two cards": ("first if can_retreat else second", "second"),
        "spare: forgets the reshuffle": ("if cannot_pay & (wanted > popcount(after.draw)):", "if False:"),
        "rules: retreats freely as a last resort": ("kind == RETREAT and work.rules & LAST_RESORT", "False"),
        "rules: retreats where none may": ("work.rules & NO_RETREAT or ", ""),
    },
    "search/bounds.py": {
        "suit: forgets the hand": ("work.rules, state.owned,", "work.rules, state.owned ^ state.hand,"),
        "spare: forgets jokers in this hand": ("CUT_SPARE) and not state.owned & JOKERS", "CUT_SPARE)"),
        "spare: no two cards of a suit": ("most < 2", "most < 9"),
        "spare: trusts any memo": ("(work.spare_memo[slot] >> 16) != case", "not work.spare_memo[slot]"),
        "clog: forgets jokers": ("CUT_CLOG) and not state.owned & JOKERS", "CUT_CLOG)"),
        "clog memo: any cards": ("(memo[0] ^ own) | ", ""),
        "clog memo: any cursor": ("state.owned | (state.cursor << PACK_SIZE)", "state.owned"),
        "clog memo: any enemies": ("((memo[1] >> 1) ^ enemies) | ", ""),
        "clog memo: any row": ("rest = state.row | ", "rest = "),
        "clog memo: any sacrifices": ("(sacrifices << _SACRIFICES_AT) | ", ""),
        "clog memo: any retreats": ("(retreats << _RETREATS_AT) | ", ""),
        "clog memo: any game": (" | (work.games_loaded << _GAME_AT)", ""),
        "clog: a row of three": ("(ROW_SIZE - 1)", "(ROW_SIZE - 2)"),
        "clog: forgets retreats": ("~FACES), retreats)", "~FACES), 0)"),
        "clog: one sacrifice short": ("sacrificed > sacrifices", "sacrificed >= sacrifices"),
        "clog: one card short": ("sacrificed > spare.most", "sacrificed >= spare.most"),
        "horizon: one draw short": ("enemies + sacrifices - 1", "max(0, enemies + sacrifices - 2)"),
        "horizon: forgets sacrificed rounds": ("enemies + sacrifices - 1", "enemies - 1"),
        "horizon: forgets lost cards": ("later_draws + losses", "later_draws"),
        "horizon: forgets retreats": ("state.enemies & FACES if retreats else state.enemies", "state.enemies"),
        "horizon: forgets a second reshuffle": ("return False  # another", "span = popcount(state.owned)  #"),
        "horizon: a joker adds too little": ("& ONE_SUIT) + 2", "& ONE_SUIT | 1) + 1"),
    },
    "search/dfs.py": {
        "order: forgets the end of the deck": ("+= state.cursor == work.deck_size", "+= 0"),
        "order: forgets hits that rest on one": ("work.order_uses += found", "pass"),
        "moves: loses the sacrifices listed with retreats": ("last_kind + 1", "kind + 1"),
        "moves: lists two kinds under one budget": (" and is_free and ", " and "),
        "restart: refutes its node": (
            "_open(work, depth)\n        elif",
            "-1 if depth else _open(work, 0)\n        elif",
        ),
        "top cards: the horizon reads none": ("HAND_SIZE * hands_read", "HAND_SIZE"),
        "top cards: a node reads three": ("HAND_SIZE * hands_read", "HAND_SIZE * hands_read - (not is_cut)"),
        "top cards: a hit draws none": ("HAND_SIZE - popcount(kept), piles_word", "0, piles_word"),
    },
    "search/piles/keyed.py": {
        "horizon: forgets captured cards": ("(state.owned | state.enemies)", "state.owned"),
        "key: forgets the cards kept": ("cards | work.drawn[wanted & 7, 0]", "work.drawn[wanted & 7, 0]"),
        "key: forgets the pile": ("draw | (pile << PACK_SIZE)", "draw"),
    },
    "search/piles/ordered.py": {
        "top cards: forgets the last two": (" | (last_two << FREE_BITS_AT)", ""),
        "top cards: forgets the pile's end": (" | (((state.draw >> place) & 1) - 1)", ""),
        "top cards: stores past a reshuffle": (" + _TOP_CARDS, _draw_end(state))", " + _TOP_CARDS, _WHOLE_TAPE)"),
        "top cards: a parent reads no more": ("max(parent.furthest_read, read)", "parent.furthest_read"),
        "whole key: forgets the hand's order": ("state.discard & _EMPTY_HAND, word", "sorted_slots(state.hand), word"),
        "whole key: forgets the pile's end": ("(popcount(state.draw) << 48) | ", ""),
        "payments: none with the last card": ("barred)) & ~idle_jokers", "barred)) & ~idle_jokers & 0xFF"),
    },
    "search/transposition.py": {
        "table: any sacrifices": ("found & covers_sacrifices & ", "found & "),
        "table: any retreats": (" & covers_retreats", ""),
        "key: forgets the cards owned": ("state.owned | (state.cursor << PACK_SIZE)", "state.cursor << PACK_SIZE"),
        "key: forgets the row": ("hand_word | (state.row << _ROW_AT)", "hand_word"),
        "key: forgets which cards are buried": ("table, _without_starters(state.enemies)", "table, 0"),
    },
    "search_driver.py": {
        "floor: gives up on retreats early": (">= self._most_retreats", ">= self._most_retreats - 1"),
        "floor: skips a sacrifice": ("elif budget.sacrifices == self.floor.sacrifices:", "else:"),
    },
}


def first_failure(file: str, sound: str, broken: str) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        source = shutil.copytree(PROJECT / "solver", Path(folder, "solver")) / "cardcapture" / file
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
    if ran.returncode < 0:
        return f"the tests crash with signal {-ran.returncode}"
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
