"""The player's draw and discard piles, which are all that the shuffle changes.

`keyed` serves the `keys` shuffle, and `ordered` the shuffles that keep order. The two modules have the same functions.
Every other kernel is written once, calls them through `piles_of(work)`, and is compiled once for each.
"""

from cardcapture.jit import module_by_record
from cardcapture.search.layout import KEYED_DATA, ORDERED_DATA
from cardcapture.search.piles import keyed, ordered

piles_of = module_by_record({KEYED_DATA: keyed, ORDERED_DATA: ordered})
