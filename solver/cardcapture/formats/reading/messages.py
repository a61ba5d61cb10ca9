"""The parts of an error message."""

from difflib import get_close_matches
from functools import lru_cache

from cardcapture.errors import InputError

_LONGEST_QUOTE = 40


def quoted(value: object) -> str:
    """Offending input, short, on one line, and with no control characters to reach a terminal."""
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "…")
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return {"None": "null", "True": "true", "False": "false"}.get(repr(value), repr(value))
    return "an object" if isinstance(value, dict) else f"a {type(value).__name__}"


@lru_cache(maxsize=256)
def nearest(word: str, known: tuple[str, ...]) -> str | None:
    """The known word of which this may be a misspelling."""
    matches = get_close_matches(word[:_LONGEST_QUOTE], known, n=1, cutoff=0.7)
    return matches[0] if matches else None


def advice(word: str, known: tuple[str, ...]) -> str:
    match = nearest(word, known)
    return f"did you mean {match!r}?" if match else f"choose from {', '.join(known)}"


def place(source: str, line: int | None) -> str:
    """The start of a message, such as ``table.txt, line 4: ``. Input that came from no file has no name."""
    parts = [part for part in (source, line and f"line {line}") if part]
    return ", ".join(parts) + ": " if parts else ""


def error_at(source: str, line: int | None, message: object) -> InputError:
    return InputError(f"{place(source, line)}{message}")
