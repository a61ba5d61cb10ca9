"""What a hint says of its choices: why the first beats the obvious move, what another costs, and which are certain."""

from cardcapture.api.advice.causes import lost_suits
from cardcapture.api.advice.hindsight import PEEK_ORDER
from cardcapture.api.advice.reasons import more_games, why
from cardcapture.api.advice.words import SENTENCES, labels, say
from cardcapture.game import Action, Kind, Move, View
from cardcapture.game.actions import faces_lost
from cardcapture.result_types.odds import LEAST_GAIN, Choice


def why_first(view: View, choices: tuple[Choice, ...], obvious: Move) -> str | None:
    from cardcapture.no_peek import compare

    first, usual = choices[0], choice_of(choices, obvious)
    if first is usual:
        return None
    if first.winnable != usual.winnable:
        return _peeked(first, usual, "hint_names")
    lead = first.chance - usual.chance
    if lead >= LEAST_GAIN or (lead and first.exact):
        return why(view, compare(view, first.move, obvious, lead), lead, "hint_names")
    # The rounds saved are a real gain too, so they are explained as one.
    found = compare(view, first.move, obvious, LEAST_GAIN)
    return f"{say('quicker')} {why(view, found, lead, 'quicker_names')}" if found.gains else say("quicker")


def why_not(view: View, choices: tuple[Choice, ...], move: Move) -> str:
    from cardcapture.no_peek import compare

    first, asked = choices[0], choice_of(choices, move)
    if first is asked:
        return say("is_first")
    if asked.chance == 0:
        return say("is_fatal", certainty=certainty(view, asked)) if first.chance else say("is_lost_anyway")
    if first.winnable != asked.winnable:
        return _peeked(first, asked, "why_not_names")
    lead = first.chance - asked.chance
    verdict = say("is_as_good") if lead < LEAST_GAIN else say("is_worse", games=more_games(lead))
    found = compare(view, first.move, move, lead)
    return f"{verdict} {why(view, found, lead, 'why_not_names')}" if found.gains else verdict


def choice_of(choices: tuple[Choice, ...], move: Move) -> Choice:
    """A move that the choices lack loses for certain."""
    return next((choice for choice in choices if choice.move == move), Choice(move, 0.0, exact=True))


def certainty(view: View, choice: Choice) -> str | None:
    """A few words on a choice that is proved to win or lose. Once a suit is gone, no choice is to blame."""
    if 0 < choice.chance < 1 or lost_suits(view):
        return None
    move = choice.move
    if choice.chance == 1:
        is_last = isinstance(move, Action) and move.kind is not Kind.SACRIFICE and view.enemies_left == 1
        return say("wins_now" if is_last else "wins_surely")
    if isinstance(move, Action) and (faces := faces_lost(move)):
        return say("loses_face", faces=labels(faces))
    suit = next(iter(lost_suits(view, move)), None)
    if suit is None:
        return say("loses_surely")
    if suit.owned:
        return say("loses_reach", faces=labels(suit.faces))
    is_single = sum(card.suit == suit.suit for card in move.cards) == 1
    return say("loses_last", cards=suit.name.removesuffix("s") if is_single else suit.name)


def _peeked(first: Choice, other: Choice, names: str) -> str:
    ours, theirs = (SENTENCES["peek_verdicts"][PEEK_ORDER.index(choice.winnable)] for choice in (first, other))
    return say("peeked", ours=ours, other=SENTENCES[names][1], theirs=theirs)
