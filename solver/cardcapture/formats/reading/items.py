"""What the reader of each format gives. All of it can be pickled, so that processes can share a long file."""

from collections.abc import Callable, Iterable, Mapping

from cardcapture.errors import InputError
from cardcapture.formats.reading.asides import Aside
from cardcapture.formats.reading.entry import Entry, Locate

#: A line's number and its seed. Making an `Entry` for each would take most of the time of reading a long list.
BareSeed = tuple[int, int]
#: A bad game is an error in its place, and the reader goes on. It raises only if it can read no further.
Item = Entry | BareSeed | Aside | InputError
#: One game's lines, which are parsed when this is called.
Unparsed = Callable[[], Iterable[Item]]


def game_of(keys: Mapping[str, object], name: str, locate: Locate, asides: Iterable[Aside] = ()) -> Item:
    """The entry with these keys as they were typed, or its error."""
    try:
        entry = Entry.of_pairs(keys.items(), name, locate)
    except InputError as error:
        return error
    entry.asides += asides
    return entry
