"""The texts that name a rule set or a shuffle: a word, then options after commas, as in ``mars,jokers=0``."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from cardcapture.errors import InputError


def split_text(text: str) -> list[str]:
    return [part.strip() for part in text.lower().replace("_", "-").split(",") if part.strip()]


def read_options(parts: Iterable[str], known: Collection[str], what: str, example: str) -> dict[str, str]:
    """Each ``option=value``, keyed by the option's attribute name."""
    values: dict[str, str] = {}
    for part in parts:
        option, equals, value = (word.strip() for word in part.partition("="))
        if not equals:
            raise InputError(f"{part[:40]!r} is not a {what}: after the first comma, write such as {example}")
        require_known(option, known, what)
        if values.setdefault(option.replace("-", "_"), value) != value:
            raise InputError(f"the {what} {option} is given two values: keep one")
    return values


def require_known(word: str, known: Collection[str], what: str) -> None:
    if word not in known:
        shown = str(word)[:40]
        nearest = get_close_matches(shown, known, n=1)
        advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(known)}"
        raise InputError(f"unknown {what} {shown!r}: {advice}")
