"""What a `Game` and a `View` are to a person at a Python prompt.

Words and formats belong to a layer above the rules, so each method imports that only when it is called.
"""

from typing import Any


class Shown:
    __slots__ = ()

    def to_json(self) -> dict[str, Any]:
        """A game object with every pile, which `deal` and the commands read back."""
        from cardcapture.api.forms import table_json

        return table_json(self)

    def __str__(self) -> str:
        from cardcapture.api.forms import table_text

        return table_text(self)

    def __repr__(self) -> str:
        from cardcapture.api.forms import table_repr

        return table_repr(self)

    def _repr_html_(self) -> str:
        """A notebook draws this."""
        from cardcapture.api.forms import table_html

        return table_html(self)
