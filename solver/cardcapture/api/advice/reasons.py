"""Why one move is better than another, in words. The kernel in `no_peek/kernels/reasons.py` chooses the facts."""

from cardcapture.api.advice.causes import in_words
from cardcapture.formats import card_label, counted
from cardcapture.game import Cards, Phase, View
from cardcapture.game.cards import SUIT_NAMES
from cardcapture.result_types import gains
from cardcapture.result_types.gains import Gain

#: How a reason begins, and what it calls the other move.
IN_A_HINT = "Compared with the obvious move, the first choice", "the obvious move"
IN_A_PUZZLE = "Compared with the obvious move, the solution", "the obvious move"
IN_A_REVIEW = "The better move", "the move played"

_CLAUSES = {
    gains.HAS_ACTION: "cuts the risk of having no action {when}{caveat} {change}",
    gains.SURVIVES: "cuts the risk of being stuck or having to give up a suit {when}{caveat} {change}",
    gains.CAPTURES: "raises the chance that you can capture {when}{caveat} {change}",
    gains.CAPTURES_ENEMY: "raises the chance that you can capture {enemy} {when} {change}",
    gains.CAN_SACRIFICE: "raises the chance that you hold two cards to sacrifice {when} {change}",
    gains.MEETS_NEWCOMER: "raises the chance that your new hand could capture the next enemy to be dealt {change}",
    gains.WINS: "wins the game at once",
    gains.SAVES_FACE: "does not throw away {cards}",
    gains.SAVES_SUIT: "keeps your {suit} alive: after {other}, no hand could ever capture {enemy}",
    gains.SAVES_JOKER: "saves a joker",
    gains.SAVES_CARDS: "saves {cards}, which {other} loses for good",
    gains.SAVES_ROUND: "saves a round, since a sacrificed enemy comes back, and costs you {n_cards} rather than two",
    gains.STRENGTHENS_SUIT: "leaves you {suit} that add up to {ours} rather than {theirs}, with {cards} still to take",
    gains.TAKES_FACE: "captures {enemy} while you can, and there is no other way to be rid of a face",
    gains.TAKES_HIGHER: "wins you a higher card: {enemy} rather than {cards}",
    gains.BURIES_FACE: "puts off {enemy}, which now waits behind {n_enemies}",
    gains.BURIES_HARDER_FACE: "puts off the face of your weaker suit: your {suit} add up to {ours}, and your"
    " {other_suit} to {theirs}",
    gains.ALLOWS_RETREAT: "leaves no face in position 1, where {enemy} would rule out a retreat",
    gains.SHEDS_STARTERS: "weeds out {cards}, so the weak cards in your deck (2s, 3s and 4s) number {ours} rather than"
    " {theirs}",
    gains.THINS_DECK: "leaves you {n_cards} rather than {theirs}, so the ones that you need come round sooner",
    gains.OWNS_PAYERS: "leaves you {n_cards} that can be given up rather than {theirs}, since a face never can",
    gains.HOLDS_JOKER: "keeps one more joker in your hand",
    gains.HOLDS_CARD: "keeps {cards} in your hand, with {n_enemies} left in that suit",
    gains.HOLDS_PAYER: "keeps {cards} in your hand, to give up when you cannot capture",
    gains.DRAWS_MORE: "draws {n_cards} rather than {theirs}, and so hastens the reshuffle that brings back {cards}",
}
#: A gap in chances below this is not worth quoting.
_SLIGHT = 0.005


def why(view: View, found: tuple[Gain, ...], lead: float, names: tuple[str, str]) -> str:
    """A sentence or two on what the better move gains. `lead` is how much more often it wins."""
    opening, other = names
    if found:
        return f"{opening} {'. It also '.join(_clause(view, gain, other) for gain in found)}."
    if lead < _SLIGHT:
        return f"{opening} gains too little to show in the cards, so either move will do."
    more = counted(max(int(100 * lead + 0.5), 1), "more game")  # a half goes up, as in `_share`
    return f"{opening} wins about {more} in 100, for reasons that lie beyond the next hand."


def _clause(view: View, gain: Gain, other: str) -> str:
    count = gain.ours[0]
    words = {
        "enemy": gain.enemy and card_label(gain.enemy),
        "suit": gain.enemy and SUIT_NAMES[gain.enemy.suit],
        "cards": gain.cards and _named(gain.cards),
        "other_suit": gain.cards and SUIT_NAMES.get(gain.cards[0].suit),
        "other": other,
        "ours": count,
        "theirs": gain.theirs[0],
        "n_cards": ("no card", "one card")[count] if count < 2 else f"{count} cards",
        "n_enemies": "one enemy" if count == 1 else f"{count} enemies",
    }
    return _CLAUSES[gain.kind].format(**words, **_chance_words(view, gain) if gain.kind <= gains.LAST_CHANCE else {})


def _chance_words(view: View, gain: Gain) -> dict[str, str]:
    """The chance after an action depends on the discard that follows, so the sentence says what to keep."""
    is_risk, is_counted = gain.kind <= gains.SURVIVES, gain.kind != gains.MEETS_NEWCOMER
    theirs, ours = (
        _share(cases - hits if is_risk else hits, cases, is_counted) for hits, cases in (gain.theirs, gain.ours)
    )
    if view.phase is Phase.DISCARD:
        return {"when": "this round", "caveat": "", "change": f"from {theirs} to {ours}"}
    plan = f"if you keep {_named(gain.cards)}" if gain.cards else "if you draw a whole new hand"
    caveat = " (leaving the new enemy aside)" if len(view.enemy) > 1 else ""
    return {"when": "next round", "caveat": caveat, "change": f"from {theirs} to {ours}, {plan}"}


def _share(hits: int, cases: int, is_counted: bool) -> str:
    """``86% (30 of 35 draws)``. Only a certainty is shown as 0% or 100%."""
    if hits in (0, cases):
        return "100%" if hits else "0%"
    percent = (200 * hits + cases) // (2 * cases)
    text = "under 1%" if percent == 0 else "over 99%" if percent == 100 else f"{percent}%"
    return f"{text} ({hits:,} of {cases:,} draws)" if is_counted else text


def _named(cards: Cards) -> str:
    """``4♠, 9♠ and a joker``."""
    names = [card_label(card) for card in cards if not card.is_joker]
    return in_words(names + [[], ["a joker"], ["both jokers"]][len(cards) - len(names)])
