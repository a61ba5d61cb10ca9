"""Training the no-peek player: ``python -m cardcapture.hidden.training``."""
