"""Why one move is better than another, in words. The kernel in `no_peek/kernels/reasons.py` chooses the facts."""

from cardcapture.api.advice.words import SENTENCES, named, say
from cardcapture.formats import card_label, counted
from cardcapture.game import Phase, View
from cardcapture.game.cards import SUIT_NAMES
from cardcapture.result_types import gains
from cardcapture.result_types.gains import Comparison, Gain
from cardcapture.result_types.odds import LEAST_GAIN, LEAST_MISTAKE

CLAUSES = {
    gains.HAS_ACTION: "cuts the risk of having no action {when} {change}",
    gains.SURVIVES: "cuts the risk of being stuck or having to give up a suit {when} {change}",
    gains.CAPTURES: "raises the chance that you can capture {when} {change}",
    gains.CAPTURES_ENEMY: "raises the chance that you can capture {enemy} {when} {change}",
    gains.CAN_SACRIFICE: "raises the chance that you hold two cards to spare for a sacrifice {when} {change}",
    gains.WINS: "wins the game at once",
    gains.SAVES_ROUND: "saves a round, since a sacrificed enemy comes back, and costs you {n_cards} rather than two",
    gains.SAVES_FACE: "does not throw away {cards}",
    gains.SAVES_SUIT: "keeps your {suit} alive: after {other}, no hand could ever capture {enemy}",
    gains.SAVES_JOKER: "saves a joker",
    gains.SAVES_CARDS: "saves {cards}, which {other} loses for good",
    gains.STRENGTHENS_SUIT: "leaves you {suit} that add up to {ours} rather than {theirs}, with {cards} still to take",
    gains.TAKES_FACE: "captures {enemy} while you can, and there is no other way to be rid of a face",
    gains.TAKES_HIGHER: "wins you a higher card: {enemy} rather than {cards}",
    gains.BURIES_FACE: "puts off {enemy}, since your {suit} add up to only {ours}",
    gains.LEAVES_EASY_ENEMY: "leaves {enemy} in the row, as an easy capture for a later hand",
    gains.KEEPS_SUIT_USEFUL: "keeps {enemy} in play: once it is gone, your {ours} {suit} can capture nothing",
    gains.ALLOWS_RETREAT: "leaves no face in position 1, where {enemy} would rule out a retreat",
    gains.SHEDS_STARTERS: "weeds out {cards}, so the weak cards in your deck (2s, 3s and 4s) number {ours} rather than"
    " {theirs}",
    gains.OWNS_PAYERS: "leaves you {n_cards} that you can spare rather than {theirs}, and faces cannot pay for a"
    " retreat or a sacrifice",
    gains.HOLDS_JOKER: "keeps one more joker in your hand",
    gains.HOLDS_WEAK_SUIT: "keeps {cards} in your hand for the {suit} still to take, since yours add up to only {ours}",
    gains.HOLDS_PAYER: "keeps {cards} in your hand, which you can spare if you cannot capture",
    gains.DRAWS_MORE: "draws {n_cards} rather than {theirs}, and so hastens the reshuffle that brings back {cards}",
}
PRICES = {
    gains.SURVIVES: "The price is that the risk of being stuck or having to give up a suit {when} rises {change}.",
    gains.CAPTURES: "The price is that the chance of any capture {when} falls {change}.",
}


def why(view: View, found: Comparison, lead: float, names: str) -> str:
    """A sentence or two on what the better move gains. `lead` is how much more often it wins.

    `names` is the key of the sentences' names for the two moves.
    """
    better, other = SENTENCES[names]
    clauses = [_clause(CLAUSES, view, gain, other) for gain in found.gains]
    text = say("gains", better=better, gains=say("gains_too").join(clauses))
    if not clauses:
        text = say("gains_little" if lead < LEAST_GAIN else "gains_later", better=better, games=more_games(lead))
    return f"{text} {_clause(PRICES, view, found.price, other)}" if found.price else text


def more_games(lead: float) -> str:
    """``3 more games in 1,000``. A half goes up, as in `_share`."""
    games = 1000 if lead < LEAST_MISTAKE else 100
    return f"{counted(int(games * lead + 0.5), 'more game')} in {games:,}"


def _clause(clauses: dict[int, str], view: View, gain: Gain, other: str) -> str:
    count = gain.ours[0]
    words = {
        "enemy": gain.enemy and card_label(gain.enemy),
        "suit": gain.enemy and SUIT_NAMES[gain.enemy.suit],
        "cards": gain.cards and named(gain.cards),
        "other": other,
        "ours": count,
        "theirs": gain.theirs[0],
        "n_cards": ("no card", "one card")[count] if count < 2 else f"{count} cards",
    }
    return clauses[gain.kind].format(**words, **_chance_words(view, gain) if gain.kind <= gains.LAST_CHANCE else {})


def _chance_words(view: View, gain: Gain) -> dict[str, str]:
    """The chance after an action depends on the discard that follows, so the sentence says what to keep."""
    theirs, ours = (_share(*figure, is_risk=gain.kind <= gains.SURVIVES) for figure in (gain.theirs, gain.ours))
    change = say("change", theirs=theirs, ours=ours)
    if view.phase is Phase.DISCARD:
        return {"when": say("this_round"), "change": change}
    plan = say("if_you_keep", cards=named(gain.cards)) if gain.cards else say("if_you_draw")
    return {"when": say("next_round_but" if len(view.enemy) > 1 else "next_round"), "change": change + plan}


def _share(hits: int, draws: int, *, is_risk: bool) -> str:
    """``86% (30 of 35 draws)``. A risk has a decimal, since a small one matters. Only a certainty is 0% or 100%."""
    hits, steps = (draws - hits, 1000) if is_risk else (hits, 100)
    if hits in (0, draws):
        return "100%" if hits else "0%"
    rounded = min(max((2 * steps * hits + draws) // (2 * draws), 1), steps - 1)
    return f"{100 * rounded / steps:g}% ({hits:,} of {draws:,} draws)"
