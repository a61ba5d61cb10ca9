"""What one move gains over another at the same table: the facts behind the reasons in hints and reviews."""

from cardcapture.game import PACK, Move, Phase, View
from cardcapture.no_peek.kernels.reasons import COMPARISON, NO_GAIN, compare_moves
from cardcapture.no_peek.ranking import cards_of
from cardcapture.packed_rules.packing import new_records, pack_move, pack_view
from cardcapture.packed_rules.table import Record
from cardcapture.result_types.gains import Comparison, Gain


def compare(view: View, ours: Move, theirs: Move, lead: float) -> Comparison:
    """What our move gains over theirs. `lead` is how much more often it wins."""
    records = new_records(COMPARISON)
    records["table"], records["acting"], records["lead"] = pack_view(view), view.phase is Phase.CAPTURE, lead
    records["ours"], records["theirs"] = pack_move(view, ours), pack_move(view, theirs)
    compare_moves(records)
    first, second, price = map(_gain, records[0]["chosen"])
    return Comparison(tuple(filter(None, (first, second))), price)


def _gain(record: Record) -> Gain | None:
    if record["kind"] == NO_GAIN:
        return None
    enemy = PACK[record["enemy"]] if record["enemy"] else None
    ours, theirs = (tuple(record[name].tolist()) for name in ("ours", "theirs"))
    return Gain(int(record["kind"]), enemy, cards_of(int(record["cards"])), ours, theirs)
