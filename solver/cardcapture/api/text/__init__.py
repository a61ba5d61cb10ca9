"""Answers in words, as the commands print them."""
