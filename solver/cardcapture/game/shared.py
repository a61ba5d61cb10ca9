"""What the plain rules have in common with their JavaScript port, as data. An option's first value is its default."""

import json
from pathlib import Path
from typing import Any


def _read(name: str) -> Any:
    return json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


SHARED: dict[str, Any] = _read("options.json")
_REFUSALS: dict[str, str] = _read("refusals.json")


def refusal(name: str, /, **values: object) -> str:
    """One of the sentences that say why a game, a move or a certificate is refused."""
    return _REFUSALS[name].format_map(values)
