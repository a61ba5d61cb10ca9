"""How much the readers take. A file may be of any length, since it is read one game at a time."""

MAX_GAME_CHARACTERS = 1_000_000  # a pretty-printed certificate has about 10,000
MAX_ROUNDS = 1_000  # no game outlasts 59
MAX_LISTED_CARDS = 200
MAX_TITLE_LINES = 100
