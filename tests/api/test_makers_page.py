"""The code on the maker's page that is for other engines runs as it stands."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardcapture
from cardcapture.api.advice.causes import lost_suits
from cardcapture.game import ALL_RULES, ENEMIES, STARTERS, Phase, View

PAGE = (Path(__file__).parents[2] / "docs" / "makers.md").read_text(encoding="utf-8")
CLIENT, DEAD_SUIT_TEST = re.findall(r"^```python\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def test_the_client_gets_a_hint(monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    exec(CLIENT, {})
    assert "'action': 'capture'" in capsys.readouterr().out


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_an_editions_file_of_deals_is_certified(tmp_path):
    edition = f"""
        const makeGenerator = (state) => () => (state = (state * 48271) % 2147483647) / 2147483647;
        const shuffled = (cards, next) => cards.map((card) => [next(), card]).sort().map(([, card]) => card);
        const shufflePiles = (next) =>
          ({{ enemies: shuffled({json.dumps(ENEMIES)}, next), starters: shuffled({json.dumps(STARTERS)}, next) }});
    """
    (writer,) = re.findall(r"^```mjs\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
    code = edition + writer.replace("8000", "3")
    subprocess.run(["node", "--input-type=module"], input=code, text=True, cwd=tmp_path, check=True)
    results = list(cardcapture.generate(seeds=tmp_path / "deals.jsonl"))
    assert [result.name for result in results if cardcapture.verify(result)] == ["1", "2", "3"]


@settings(max_examples=300)
@given(st.sampled_from(ALL_RULES), st.data())
def test_the_dead_suit_test_is_the_solvers_own_or_more_cautious(rules, data):
    exec(DEAD_SUIT_TEST, names := {})
    cards = [card for card in rules.pack if card.suit == "H" or card.is_joker]
    owned = tuple(data.draw(st.sets(st.sampled_from(cards), max_size=4)))
    enemies = tuple(data.draw(st.sets(st.sampled_from([card for card in cards if card in ENEMIES]))) - set(owned))
    hearts = [card.value for card in owned if not card.is_joker]
    is_dead = names["is_dead"](hearts, [card.value for card in enemies], len(owned) - len(hearts))
    is_lost = bool(lost_suits(View(rules, Phase.DISCARD, (), (), owned, (), enemies, (), ())))
    assert is_dead == is_lost or (is_lost and rules.joker == "low-only")
