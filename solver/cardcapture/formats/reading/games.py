"""From an entry to the game that it describes, with its line and its claims."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from cardcapture.answers.verdicts import Verdict
from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.formats.keys import COUNT_KEYS, GAME_KEYS, NEW_GAME_KEYS, PILE_KEYS, RATING_KEYS
from cardcapture.formats.reading.cards import number_jokers, parse_cards
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.rounds import RoundError, line_from_json
from cardcapture.formats.reading.seeds import parse_seed
from cardcapture.formats.reading.values import (
    parse_bound,
    parse_count,
    parse_flag,
    parse_name,
    parse_numbers,
    parse_rules,
    parse_shuffle,
    parse_word,
    plain_key,
)
from cardcapture.formats.record import Claims, GameRecord
from cardcapture.game import (
    ENEMIES,
    HAND_SIZE,
    KEYS,
    MARS,
    ROW_SIZE,
    Card,
    Cards,
    Game,
    Phase,
    Rules,
    Shuffle,
    View,
    game_at,
    listed,
    new_game,
)

T = TypeVar("T")
Piles = dict[str, Cards]

_VERDICTS = tuple(verdict.value for verdict in Verdict)
_PHASES = tuple(phase.value for phase in Phase)
_ENEMY_KEYS = ("row", "enemy", "enemy_order", "buried")
#: For each value of `jokers`: the first joker too many, and why it is.
_JOKERS = {
    "2": ("a third joker", "the pack has two"),
    "1": ("a second joker", "under jokers=1 there is only X1"),
    "0": ("a joker", "under jokers=0 there are none"),
}


@dataclass(frozen=True, slots=True)
class Given:
    """What a caller says of a game. It supplies what the game leaves out, and may not contradict it."""

    rules: Rules | str | None = None
    shuffle: Shuffle | str | None = None
    seed: int | None = None
    #: For a game that names no rules, where `rules` is None too.
    default_rules: Rules = MARS


def record_of_entry(entry: Entry, given: Given, check_line: bool) -> GameRecord:
    rules, shuffle = agreed_recipe(entry, given)
    seed = _agreed(entry, "seed", parse_seed, given.seed)
    stacked: Piles = {}
    if "row" in entry.values:
        start = _read_table(entry, seed, rules, shuffle)
    else:
        start, stacked = _read_new_game(entry, seed, rules, shuffle)
    try:
        line = line_from_json(entry.values.get("line", ()), start)
    except RoundError as error:
        raise entry.error(error.number, error) from None
    record = GameRecord(
        start,
        line,
        played=played_in(entry),
        claims=_claims_of(entry),
        stacked=tuple(stacked.items()),
        place=entry.place(None),
        name=entry.read("name", parse_name),
        played_discard=entry.read("played_discard", parse_flag),
    )
    if check_line:
        _require_legal_line(entry, record)
    return record


def _claims_of(entry: Entry) -> Claims:
    verdict = entry.read("verdict", lambda value: Verdict(parse_word(value, _VERDICTS)))
    rounds, retreats, sacrifices = (entry.read(key, parse_count) for key in COUNT_KEYS)
    optimal, fair = entry.read("optimal", parse_flag), entry.read("fair", parse_flag)
    ratings = tuple(key for key in RATING_KEYS if key in entry.values)
    return Claims(verdict, rounds, retreats, sacrifices, optimal, entry.read("lower_bound", parse_bound), fair, ratings)


def played_in(entry: Entry) -> int | None:
    """How many rounds of a result's line had been played. None for a game file, in which all have."""
    played = entry.read("played", parse_count)
    return 0 if played is None and ("verdict" in entry.values or "format" in entry.values) else played


def agreed_recipe(entry: Entry, given: Given) -> tuple[Rules, Shuffle]:
    rules = _agreed(entry, "rules", parse_rules, given.rules) or given.default_rules
    return rules, _agreed(entry, "shuffle", parse_shuffle, given.shuffle) or KEYS


def _agreed(entry: Entry, key: str, parse: Callable[[object], T], given: object) -> T | None:
    stated = entry.read(key, parse)
    if given is None:
        return stated
    asked = parse(given)
    if stated is not None and stated != asked:
        verb = "are" if key == "rules" else "is"
        raise entry.error(key, f"the game's {key} {verb} {stated}, but --{key} is {asked}: leave one of them out")
    return asked


def _require_legal_line(entry: Entry, record: GameRecord) -> None:
    if record.played and record.played > len(record.line):
        raise entry.error(
            "played",
            f"played is {record.played}, but the line has {len(record.line)} rounds: "
            "give the game's own file, or a result that has its line",
        )
    try:
        record.current()
    except InputError as error:
        number = re.match(r"round ([0-9]+)", str(error))
        raise IllegalMoveError(f"{entry.place(int(number[1]) if number else 'line')}{error}") from None


def _read_new_game(entry: Entry, seed: int | None, rules: Rules, shuffle: Shuffle) -> tuple[Game, Piles]:
    """The game of an entry with no row, and the piles that it stacks before set-up."""
    for key in GAME_KEYS:
        if key in entry.values and key not in NEW_GAME_KEYS:
            raise entry.error(key, f"{key} is given without a row: add the row as it lies, with position 1 last")
    piles = _read_piles(entry, rules)
    if not piles and shuffle.generator != "listed":
        _require_seed(entry, seed)
    for key, pile, whose in (("enemy_order", ENEMIES, "enemies"), ("draw_order", rules.starters, "starters")):
        needs = f"with no row it is a new game's pile, and needs all {len(pile)} {whose}"
        if strangers := [card for card in piles.get(key, ()) if card not in pile]:
            raise entry.error(key, f"{key} has {listed(strangers)}: {needs} and nothing else")
        if missing := [card for card in pile if card not in piles.get(key, pile)]:
            raise entry.error(key, f"{key} is missing {listed(missing)}: {needs}")
    random = entry.read("random", parse_numbers)
    try:
        game = new_game(seed, rules, piles.get("enemy_order"), piles.get("draw_order"), shuffle=shuffle, random=random)
    except InputError as error:
        raise _placed(entry, error) from None
    if entry.read("random_used", parse_count) not in (None, 0, game.random_used):
        raise entry.error("random_used", "random_used is given without a row: it is for a table in mid-game")
    return game, piles


def _read_table(entry: Entry, seed: int | None, rules: Rules, shuffle: Shuffle) -> Game:
    """The game of an entry with a row."""
    piles = _read_piles(entry, rules)
    if not any(piles.values()):  # a blank form would otherwise pass for a game already won
        _require_seed(entry, seed)
    _require_sound_piles(entry, piles)
    draw, enemy, lost = _place_unnamed_cards(entry, piles, rules.pack)
    row, hand, discard, buried = (piles.get(key, ()) for key in ("row", "hand", "discard", "buried"))
    if len(row) < ROW_SIZE and (enemy or buried) and not any(card.is_face for card in lost):
        waiting = len(enemy + buried)
        raise entry.error(
            "row", f"the row has only {len(row)} cards, and {waiting} in the enemy deck: refill it to four"
        )
    phase = entry.read("phase", lambda value: Phase(parse_word(value, _PHASES)))
    if phase is Phase.CAPTURE and len(hand) < HAND_SIZE and (draw or discard):
        raise entry.error(
            "phase",
            f"the hand has only {len(hand)} cards at a capture phase, with cards left to draw: "
            "add the cards drawn, or write phase: discard",
        )
    phase = phase or (Phase.CAPTURE if len(hand) == HAND_SIZE else Phase.DISCARD)
    view = View(rules, phase, row, hand, draw, discard, enemy, buried, lost, entry.read("reshuffles", parse_count) or 0)
    if _lost_takes_the_rest(entry) and (faces := [card for card in lost if card.is_face]):
        logging.getLogger("cardcapture").warning(
            "%s`lost: rest` takes %s, and a lost face loses the game: if they are in play, name them in their piles",
            entry.place("lost"),
            listed(faces),
        )
    random, used = entry.read("random", parse_numbers), entry.read("random_used", parse_count)
    orders = piles.get("enemy_order"), piles.get("draw_order")
    try:
        return game_at(view, seed, *orders, shuffle=shuffle, random=random, random_used=used)
    except InputError as error:
        raise _placed(entry, error) from None


def _placed(entry: Entry, error: InputError) -> InputError:
    """An error of the game's own, at the first key that it names."""
    named = (word for word in re.findall(r"\w+", str(error)) if word in entry.values)
    return entry.error(next(named, None), error)


def _require_seed(entry: Entry, seed: int | None) -> None:
    if seed is None:
        raise entry.error(None, "no seed and no cards: give a seed, or the table with its row and hand")


def _lost_takes_the_rest(entry: Entry) -> bool:
    value = entry.values.get("lost")
    if isinstance(value, list | tuple) and len(value) == 1:
        value = value[0]
    return isinstance(value, str) and plain_key(value[:20]) in ("rest", "the_rest")


def _read_piles(entry: Entry, rules: Rules) -> Piles:
    """The piles that the entry lists, with no card twice."""
    keys = [key for key in PILE_KEYS if key in entry.values and not (key == "lost" and _lost_takes_the_rest(entry))]
    typed = {key: entry.read(key, parse_cards) or () for key in keys}
    for key in ("draw", "enemy"):
        if key in typed and f"{key}_order" in typed:
            raise entry.error(key, f"both {key} and {key}_order are given: keep {key}_order only if the order is known")
    free = [card for card in rules.pack if card.is_joker and not any(card in cards for cards in typed.values())]
    piles: Piles = {}
    homes: dict[Card, str] = {}
    for key, cards in typed.items():
        if absent := [card for card in cards if card and card not in rules.pack]:
            raise entry.error(key, f"{key} has {listed(absent)}, which is not in the pack: {_JOKERS[rules.jokers][1]}")
        if cards.count(None) > len(free):
            raise entry.error(key, f"{key} has {': '.join(_JOKERS[rules.jokers])}")
        piles[key] = number_jokers(cards, free)
        del free[: cards.count(None)]
        for card in piles[key]:
            if card in homes:
                raise _named_twice(entry, card, homes[card], key)
            homes[card] = key
    return piles


def _named_twice(entry: Entry, card: Card, one: str, other: str) -> InputError:
    first, second = sorted((one, other), key=list(entry.values).index)
    where = f"in {first}" if first == second else f"in {first} and in {second}"
    return entry.error(second, f"{card} is named twice, {where}: each card is in one place, so correct one of them")


def _require_sound_piles(entry: Entry, piles: Piles) -> None:
    for key, size in (("hand", HAND_SIZE), ("row", ROW_SIZE)):
        if len(cards := piles.get(key, ())) > size:
            raise entry.error(
                key, f"the {key} has {len(cards)} cards ({listed(cards)}): it holds at most {size}, so move the others"
            )
    for key in _ENEMY_KEYS:
        if starters := [card for card in piles.get(key, ()) if card.is_starter]:
            raise entry.error(
                key, f"{key} has {listed(starters)}: 2s, 3s, 4s and jokers are the player's starters, and never enemies"
            )


def _place_unnamed_cards(entry: Entry, piles: Piles, pack: Cards) -> tuple[Cards, Cards, Cards]:
    """The draw pile, the unseen enemies and the lost cards, once every card has its place."""
    named = {card for cards in piles.values() for card in cards}
    rest = tuple(card for card in pack if card not in named)
    draw = piles.get("draw", piles.get("draw_order"))
    enemy = piles.get("enemy", piles.get("enemy_order"))
    lost = piles.get("lost", ())
    starters = tuple(card for card in rest if card.is_starter)
    stated = entry.read("enemy_count", parse_count)
    if _lost_takes_the_rest(entry):
        lost = rest
    elif draw is None and enemy is None:
        if stated is None:
            raise entry.error(
                None,
                "enemy_count is needed when neither the draw pile nor the enemy deck is listed, or a captured card in "
                "the draw pile would pass for an enemy: count the enemy deck, buried cards included",
            )
        draw, enemy = starters, tuple(card for card in rest if not card.is_starter)
    elif draw is None:
        draw = rest
    elif enemy is None and not starters:
        enemy = rest
    elif rest:
        raise _missing(entry, starters if enemy is None else rest)
    _require_enemy_count(entry, stated, len(enemy or ()) + len(piles.get("buried", ())), piles)
    return draw or (), enemy or (), lost


def _missing(entry: Entry, cards: Sequence[Card]) -> InputError:
    verb = "is" if len(cards) == 1 else "are"
    return entry.error(
        None, f"{listed(cards)} {verb} missing: put each card in its pile, or write `lost: rest` if all these are lost"
    )


def _require_enemy_count(entry: Entry, stated: int | None, found: int, piles: Piles) -> None:
    if stated is None or stated == found:
        return
    fix = "recount it with the buried cards, and check the other piles"
    if stated < found and not piles.keys() & {"draw", "draw_order", "enemy", "enemy_order"}:
        fix = f"if captured cards are in the draw pile, list that whole pile as draw; otherwise {fix}"
    raise entry.error("enemy_count", f"enemy_count is {stated}, but the cards leave {found} in the enemy deck: {fix}")
