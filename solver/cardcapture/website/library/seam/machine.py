"""What `solver/machine` takes from Python, to lay out the memory and to pack a game for any kernel."""

import numpy as np

from cardcapture.game import ALL_RULES, packed
from cardcapture.jit import wasm
from cardcapture.packed_rules import packing
from cardcapture.packed_rules.dealer import DEALER
from cardcapture.packed_rules.rules import pack_rules
from cardcapture.website.library.seam.listing import Json, Seam


def _packed_rules() -> dict[str, Json]:
    return {str(rules): {"word": pack_rules(rules)} for rules in ALL_RULES}


SEAM = Seam(
    constants={
        packed: ["ACTION", "END", "ROUND"],
        packing: [
            "CARDS_A_WORD",
            "CARD_BITS",
            "FIRST_SPLIT",
            "GENERATORS",
            "KIND_SHIFT",
            "MAX_RESHUFFLED",
            "ONE_CARD",
            "RESEEDED",
            "SLOT_SHIFT",
        ],
        wasm: ["CONSTANTS_END"],
    },
    layouts={"word": np.dtype(np.int64), "dealer": DEALER},
    rule_facts=_packed_rules,
)
