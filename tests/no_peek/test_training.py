"""The training of the no-peek player's network."""

import numpy as np
import pytest

from cardcapture.game import MARS
from cardcapture.no_peek import play_seeds
from cardcapture.no_peek.weights import new_player
from network import Trainer, main


def test_training_refuses_an_output_that_it_could_not_write(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["--output", str(tmp_path / "missing" / "weights.npz")])
    assert "a folder that exists" in capsys.readouterr().err


@pytest.mark.slow
def test_training_learns_and_resumes(tmp_path, monkeypatch):
    def train(name, *options):
        main(["--games", "25600", "--output", str(tmp_path / name), *options])
        return new_player(tmp_path / name)

    def save_and_stop(trainer, path, save=Trainer.save):
        save(trainer, path)
        raise KeyboardInterrupt

    checkpoint = "--checkpoint", str(tmp_path / "run")
    with monkeypatch.context() as patch:
        patch.setattr(Trainer, "save", save_and_stop)
        with pytest.raises(KeyboardInterrupt):
            train("stopped.npz", *checkpoint)
    player = train("resumed.npz", *checkpoint)
    assert np.array_equal(player["network"]["wide"], train("whole.npz")["network"]["wide"])
    monkeypatch.setattr("cardcapture.no_peek.fair.own_player", lambda *_: player)
    assert play_seeds(range(200), MARS).won.sum() > 120
