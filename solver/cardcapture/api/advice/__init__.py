"""Advice for a player: hints, reviews, and why a game is lost. Kernels decide, and this folder finds the words."""
