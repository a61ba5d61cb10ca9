import io
import json

import pandas as pd
import pytest

import cardcapture
from cardcapture.api.survey import compare, survey
from cardcapture.api.survey.study import PLAYERS
from cardcapture.errors import InputError
from cardcapture.store import stats
from commands import assert_refused, cli

RULES = ("mars", "guide,jokers=1,retreat=no")


def test_each_figure_is_that_of_a_survey_and_shares_its_store():
    told = []
    survey(range(5, 35), player="casual", shuffle="turn-over")
    table = compare(
        RULES, games=30, start=5, shuffle="turn-over", node_limit=60, on_progress=lambda *at: told.append(at)
    )
    assert (told, told[-1]) == (sorted(told), (240, 30))
    for rules, row in zip(RULES, table.to_json(), strict=True):
        assert (row["rules"], row["games"], row["start"], row["shuffle"]) == (rules, 30, 5, "turn-over")
        for player in PLAYERS:
            limit = 60 if player == "foresight" else None
            alone = survey(range(5, 35), rules=rules, shuffle="turn-over", player=player, node_limit=limit)
            assert (alone, alone.reused) == (table.surveys[rules][player], 30)
            assert row[player] == {name: alone.to_json()[name] for name in ("won", "unknown", "low", "high")}
    assert f"Under {RULES[1]}, the node limit left {row['foresight']['unknown']} seeds unknown." in str(table)


def test_the_command_gives_the_librarys_table_in_every_format(tmp_path):
    table, arguments = compare(RULES, games=20), ("compare", *RULES, "--games", 20)
    assert cli(*arguments, "--json").objects == table.to_json()
    sheet = pd.read_csv(io.StringIO(cli(*arguments, "--format", "csv").out), index_col="rules")
    assert sheet["ten-rules_won"].to_dict() == {rules: table.surveys[rules]["ten-rules"].won for rules in RULES}
    text = cli(*arguments, "--plot", tmp_path / "a.svg").out
    assert text == f"{table}\n"
    header, shares, intervals = (line.split() for line in text.splitlines()[2:5])
    assert (header, shares[:2], intervals[0]) == (["rules", *PLAYERS], ["mars", "100%"], "83.8-100.0")
    assert max(map(len, text.splitlines())) <= 80
    assert all(name in (tmp_path / "a.svg").read_text() for name in (*RULES, *PLAYERS))


def test_the_players_may_be_chosen_and_include_a_bot():
    bot = "cardcapture:rule_of_thumb"
    row = json.loads(cli("compare", "guide", "--games", 5, "--json", "--player", bot, "--player", "Ten-Rules").out)
    assert (row[bot], "fair" in row) == (row["ten-rules"], False)
    assert compare("guide", players=cardcapture.rule_of_thumb, games=5).to_json()[0]["rule_of_thumb"] == row[bot]


@pytest.mark.parametrize(
    ("rules", "settings", "cause"),
    [
        ([], {}, "no rule sets"),
        (["mars", "moon"], {}, "moon"),
        (RULES, {"players": []}, "no players"),
        (RULES, {"players": ["fair", "best"]}, "not a player"),
        (RULES, {"players": ["fair", lambda view: 1, lambda view: 2]}, "another __name__"),
        (RULES, {"players": ["fair", "foresight"], "node_limit": 0}, "node limit"),
        (RULES, {"games": 0}, "number of games"),
        (RULES, {"start": 2**32 - 5, "shuffle": "mulberry32"}, "not a seed of mulberry32"),
    ],
)
def test_bad_arguments_are_named_before_any_work(rules, settings, cause):
    with pytest.raises(InputError, match=cause):
        compare(rules, **settings)
    assert stats().chunks == 0


def test_a_plot_that_cannot_be_written_is_refused_before_any_work():
    assert_refused(cli("compare", "mars", "--plot", "nowhere/a.png"), "folder does not exist")
    assert stats().chunks == 0
