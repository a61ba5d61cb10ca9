"""What one move gains over another at the same table: the facts behind the reasons in hints and reviews."""

from typing import NamedTuple

from cardcapture.game import PACK, Cards, Discard, Move, Phase, View
from cardcapture.no_peek.kernels.reasons import COMPARISON, NO_GAIN, compare_moves
from cardcapture.packed_rules.packing import new_records, pack_move, pack_view
from cardcapture.packed_rules.table import Record
from cardcapture.result_types.gains import Gain


class Comparison(NamedTuple):
    gains: tuple[Gain, ...]  #: at most two, the more important first
    capture_chances: dict[Move, float]  #: at a discard phase, the chance of a capture after each discard


def compare(view: View, ours: Move, theirs: Move) -> Comparison:
    """What our move gains over theirs."""
    records = new_records(COMPARISON)
    records["table"], records["acting"] = pack_view(view), view.phase is Phase.CAPTURE
    records["ours"], records["theirs"] = pack_move(view, ours), pack_move(view, theirs)
    compare_moves(records)
    record, discards = records[0], 2 ** len(view.hand) if view.phase is Phase.DISCARD else 0
    chances = zip(record["discards"][:discards].tolist(), record["capture_chances"].tolist(), strict=False)
    return Comparison(
        tuple(_gain(kind, record["gains"][kind]) for kind in record["chosen"].tolist() if kind != NO_GAIN),
        {Discard(_cards(mask)): chance for mask, chance in chances},
    )


def _gain(kind: int, record: Record) -> Gain:
    enemy = PACK[record["enemy"]] if record["enemy"] else None
    return Gain(
        kind, enemy, _cards(int(record["cards"])), tuple(record["ours"].tolist()), tuple(record["theirs"].tolist())
    )


def _cards(mask: int) -> Cards:
    return tuple(card for card in PACK if mask >> card.number & 1)
