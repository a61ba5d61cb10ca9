"""The environment in examples/."""

import runpy
from pathlib import Path

import pytest
from gymnasium.utils.env_checker import check_env

import cardcapture

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "gymnasium_env.py"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", ["mars", "guide,jokers=0"])
def test_gymnasiums_own_checker_accepts_it(rules):
    check_env(EXAMPLE["CardCaptureEnv"](rules), skip_render_check=True)


def test_the_mask_has_each_legal_move_and_only_a_win_is_rewarded():
    env, totals = EXAMPLE["CardCaptureEnv"](), set()
    for seed in range(12):
        (observation, info), is_over, total = env.reset(seed=seed), False, 0
        assert env.game == cardcapture.deal(seed)
        while not is_over:
            view = env.game.view()
            assert (info["action_mask"].sum(), observation in env.observation_space) == (len(view.moves()), True)
            move = cardcapture.rule_of_thumb(view) if seed % 2 else view.moves()[-1]
            observation, reward, is_over, _, info = env.step(EXAMPLE["action_of"](move, view))
            total += reward
        assert total == (env.game.outcome == "won")
        totals.add(total)
    assert totals == {0, 1}


def test_the_numbering_is_as_described_and_an_illegal_action_forfeits():
    view = cardcapture.deal({"row": "7H 8C", "hand": "2C 4H TH X1", "enemy": ""}).view()
    assert EXAMPLE["action_of"](cardcapture.Discard("4H X1"), view) == 0b1010
    assert EXAMPLE["action_of"](cardcapture.Action("sacrifice", "7H", "2C 4H"), view) == 16 * (1 + 4 * 2 + 1) + 0b11
    env = EXAMPLE["CardCaptureEnv"]()
    env.reset(seed=1)
    assert env.step(17)[1:3] == (0, True)
