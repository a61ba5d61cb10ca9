"""Following what a player entered: to its end, to a card not yet named, or to a step that is wrong."""

from dataclasses import dataclass, replace

from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.game import (
    ENEMIES,
    JOKERS,
    Action,
    Cards,
    Discard,
    Game,
    Line,
    Round,
    Rules,
    View,
    game_at,
    in_order,
    join_lines,
    listed,
    new_game,
    play_round,
)

_OTHER_JOKER = dict(zip(JOKERS, reversed(JOKERS), strict=True))


@dataclass(frozen=True, slots=True)
class Unseen:
    """What chance decides at a step: after the `known` cards come `count` of those in `among`."""

    key: str  #: ``drawn`` or ``dealt``
    count: int
    among: Cards
    known: Cards = ()
    reshuffle: bool = False


@dataclass(frozen=True, slots=True)
class Misfit:
    """Where a log cannot be followed. Round 0 is the set-up. With no `reason`, the step is only still to be entered."""

    round: int
    step: str
    reason: str | None = None
    unseen: Unseen | None = None


def opening(rules: Rules, dealt: Cards, drawn: Cards) -> View | Misfit:
    """A real pack's first table. The library deals it from piles with those cards on top, and may not need them all."""
    enemies, starters = _without(dealt, ENEMIES), _without(drawn, rules.starters)
    if reason := _why_not_of(ENEMIES, dealt, "dealt"):
        return Misfit(0, "dealt", reason, Unseen("dealt", 1, ENEMIES))
    reason = _why_not_of(rules.starters, drawn, "drawn")
    view = new_game(None, rules, dealt + enemies, rules.starters if reason else drawn + starters).view()
    if len(dealt) < len(view.row + view.buried):
        return Misfit(0, "dealt", None, Unseen("dealt", 1, enemies, dealt))
    if reason and view.hand:
        return Misfit(0, "drawn", reason, Unseen("drawn", len(view.hand), rules.starters))
    if len(drawn) < len(view.hand):
        return Misfit(0, "drawn", None, Unseen("drawn", len(view.hand) - len(drawn), starters, drawn))
    return view


def follow(game: Game, line: Line) -> tuple[Line, Misfit | None]:
    """The part of the line that holds, with a record of what turned up only where chance decided it."""
    held: Line = ()
    for number, round_ in enumerate(line, start=1):
        halves = [Round(round_.discard, drawn=round_.drawn)]
        if round_.action:
            halves.append(Round(action=round_.action, dealt=round_.dealt))
        for half in halves:
            played = _play_half(game, half, number)
            if isinstance(played, Misfit):
                return held, played
            game, held = played[0], join_lines(held, (played[1],))
        if not round_.action and number < len(line):
            return held, Misfit(number, "action", "it has no action")
    return held, None


def unseen_after(game: Game, half: Round) -> Unseen:
    """Playing the move under any seed shows how many cards turn up, and from which pile."""
    before = game.view()
    if half.action:
        return Unseen("dealt", 1, before.enemy)
    after = game_at(before, seed=0).play(Discard(half.discard)).view()
    reshuffle = after.reshuffles > before.reshuffles
    certain = before.draw if reshuffle else ()
    settled = (set(before.hand) - set(half.discard)) | set(certain)
    by_chance = tuple(card for card in after.hand if card not in settled)
    return Unseen("drawn", len(by_chance), in_order(by_chance + after.draw), certain, reshuffle)


def _play_half(game: Game, half: Round, number: int) -> tuple[Game, Round] | Misfit:
    hand, action = game.view().hand, half.action
    move = Round(
        _either_joker(half.discard, hand),
        action and Action(action.kind, action.target, _either_joker(action.cards, hand)),
    )
    try:
        return play_round(game, move)[1], move
    except IllegalMoveError as refusal:
        return Misfit(number, "action" if action else "discard", str(refusal))
    except InputError:
        unseen = unseen_after(game, move)
    if half.drawn is None and half.dealt is None:
        return Misfit(number, unseen.key, None, unseen)
    drawn = half.drawn and _either_joker(half.drawn, unseen.known + unseen.among)
    told = replace(move, drawn=drawn, dealt=half.dealt)
    try:
        return play_round(game, told)[1], told
    except IllegalMoveError as refusal:
        return Misfit(number, unseen.key, str(refusal), unseen)


def _either_joker(cards: Cards, there: Cards) -> Cards:
    """Real jokers look alike, so after a correction an entry that names one may mean the other."""
    swapped = tuple(_OTHER_JOKER.get(card, card) for card in cards)
    return swapped if len(set(swapped) & set(there)) > len(set(cards) & set(there)) else cards


def _why_not_of(pile: Cards, top: Cards, key: str) -> str | None:
    wrong = [card for card in dict.fromkeys(top) if card not in pile or top.count(card) > 1]
    return f"{key} has {listed(wrong)}, which is named twice or is not of that pile" if wrong else None


def _without(top: Cards, pile: Cards) -> Cards:
    return tuple(card for card in pile if card not in top)
