"""A solver for Card Capture."""
