"""From games, lines and results to text, JSON and CSV."""
