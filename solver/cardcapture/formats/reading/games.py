"""From an entry to the game that it describes, with its line and its claims."""

import logging
import re
from typing import Any, TypedDict

from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.formats.keys import COUNT_KEYS, GAME_KEYS, NEW_GAME_KEYS, PILE_KEYS, RATING_KEYS
from cardcapture.formats.reading.cards import number_jokers
from cardcapture.formats.reading.entry import PARSERS, Entry
from cardcapture.formats.reading.rounds import RoundError, line_from_json
from cardcapture.formats.record import Claims, GameRecord
from cardcapture.game import HAND_SIZE, KEYS, MARS, Card, Cards, Game, Phase, Rules, Shuffle, View, listed
from cardcapture.game.setup import Stream, game_at, new_game
from cardcapture.game.shared import refusal

Piles = dict[str, Cards]


class Given(TypedDict, total=False):
    """What a caller says of a game. The first three supply what the game leaves out, and may not contradict it."""

    rules: Rules | str | None
    shuffle: Shuffle | str | None
    seed: int | None
    check_line: bool  #: unless it is false, the rounds that count as played must be legal


def record_of_entry(entry: Entry, given: Given) -> GameRecord:
    rules, shuffle = agreed_recipe(entry, given)
    seed, piles = _agreed(entry, "seed", given.get("seed")), _read_piles(entry, rules)
    if seed is None and not any(piles.values()) and shuffle.generator != "listed":
        raise entry.error(None, "no seed and no cards: give a seed, or the table with its row and hand")
    start = (_read_table if "row" in entry.values else _read_new_game)(entry, piles, seed, rules, shuffle)
    try:
        line = line_from_json(entry.values.get("line", ()), start)
    except RoundError as error:
        raise entry.error(error.number, error) from None
    stated = {key: entry.read(key) for key in ("verdict", *COUNT_KEYS, "optimal", "lower_bound", "fair")}
    claims = Claims(**stated, ratings=tuple(key for key in RATING_KEYS if key in entry.values))
    stacked = () if "row" in entry.values else tuple(piles.items())
    name, played_discard = entry.read("name"), entry.read("played_discard")
    record = GameRecord(start, line, played_in(entry), claims, stacked, entry.place(None), name, played_discard)
    if given.get("check_line", True):
        _require_legal_line(entry, record)
    return record


def played_in(entry: Entry) -> int | None:
    """How many rounds of a result's line had been played. None for a game file, in which all have."""
    played: int | None = entry.read("played")
    return 0 if played is None and ("verdict" in entry.values or "format" in entry.values) else played


def agreed_recipe(entry: Entry, given: Given) -> tuple[Rules, Shuffle]:
    """The rules and the shuffle, from the entry or from the caller."""
    rules = _agreed(entry, "rules", given.get("rules")) or MARS
    return rules, _agreed(entry, "shuffle", given.get("shuffle")) or KEYS


def _agreed(entry: Entry, key: str, given: object) -> Any:
    stated = entry.read(key)
    asked = stated if given is None else PARSERS[key](given)
    if stated is not None and stated != asked:
        verb = "are" if key == "rules" else "is"
        raise entry.error(key, f"the game's {key} {verb} {stated}, but --{key} is {asked}: leave one of them out")
    return asked


def _require_legal_line(entry: Entry, record: GameRecord) -> None:
    if record.played and record.played > len(record.line):
        fault = f"played is {record.played}, but the line has {len(record.line)} rounds"
        raise entry.error("played", f"{fault}: give the game's own file, or a result that has its line")
    try:
        record.current()
    except InputError as error:
        number = re.match(r"round ([0-9]+)", str(error))
        raise IllegalMoveError(f"{entry.place(int(number[1]) if number else 'line')}{error}") from None


def _read_new_game(entry: Entry, piles: Piles, seed: int | None, rules: Rules, shuffle: Shuffle) -> Game:
    """The game of an entry with no row. Its `piles` lie as they do before set-up."""
    for key in GAME_KEYS:
        if key in entry.values and key not in NEW_GAME_KEYS:
            raise entry.error(key, refusal("needs_row", key=key))
    random = entry.read("random")
    try:
        game = new_game(seed, rules, piles.get("enemy_order"), piles.get("draw_order"), shuffle=shuffle, random=random)
    except InputError as error:
        raise _placed(entry, piles, error) from None
    if entry.read("random_used") not in (None, 0, game.random_used):
        raise entry.error("random_used", refusal("random_used_needs_row"))
    return game


def _read_table(entry: Entry, piles: Piles, seed: int | None, rules: Rules, shuffle: Shuffle) -> Game:
    """The game of an entry with a row."""
    draw, enemy, lost = _place_unnamed_cards(entry, piles, rules.pack)
    row, hand, discard, buried = (piles.get(key, ()) for key in ("row", "hand", "discard", "buried"))
    phase = entry.read("phase") or (Phase.CAPTURE if len(hand) == HAND_SIZE else Phase.DISCARD)
    view = View(rules, phase, row, hand, draw, discard, enemy, buried, lost, entry.read("reshuffles") or 0)
    stream = Stream(entry.read("random"), entry.read("random_used"))
    orders = piles.get("enemy_order"), piles.get("draw_order")
    try:
        game = game_at(view, seed, *orders, shuffle=shuffle, stream=stream)
    except InputError as error:
        raise _placed(entry, piles, error) from None
    _require_enemy_count(entry, len(enemy + buried))
    if "lost" not in piles and (faces := [card for card in lost if card.is_face]):
        message = "%s`lost: rest` takes %s, and a lost face loses the game: name the pile of any that is in play"
        logging.getLogger("cardcapture").warning(message, entry.place("lost"), listed(faces))
    return game


def _placed(entry: Entry, piles: Piles, error: InputError) -> InputError:
    """Adds a place in the file to an error from the rules: the line of the first key or card that the error names."""
    homes = {str(card): key for key, cards in piles.items() for card in cards} | {key: key for key in entry.values}
    return entry.error(next((homes[word] for word in re.findall(r"\w+", str(error)) if word in homes), None), error)


def _read_piles(entry: Entry, rules: Rules) -> Piles:
    """The piles that the entry lists, with their jokers numbered and no card twice. `lost: rest` lists none."""
    typed = {key: cards for key in PILE_KEYS if (cards := entry.read(key)) is not None}
    for key in ("draw", "enemy"):
        if key in typed and f"{key}_order" in typed:
            raise entry.error(key, refusal("pile_and_order", key=key))
    free = [card for card in rules.pack if card.is_joker and not any(card in cards for cards in typed.values())]
    piles: Piles = {}
    homes: dict[Card, str] = {}
    for key, cards in typed.items():
        absent = [card for card in cards if card and card not in rules.pack]
        if absent or cards.count(None) > len(free):
            fault = f"{listed(absent)}, which is not in the pack" if absent else "a joker too many"
            raise entry.error(key, f"{key} has {fault}, since the rules have jokers={rules.jokers}")
        piles[key] = number_jokers(cards, free)
        del free[: cards.count(None)]
        for card in piles[key]:
            if card in homes:
                keys = sorted({homes[card], key}, key=list(entry.values).index)
                fix = "each card is in one place, so correct one of them"
                raise entry.error(keys[-1], f"{card} is named twice, in {' and in '.join(keys)}: {fix}")
            homes[card] = key
    return piles


def _place_unnamed_cards(entry: Entry, piles: Piles, pack: Cards) -> tuple[Cards, Cards, Cards]:
    """The draw pile, the unseen enemies and the lost cards, once every card has its place."""
    named = {card for cards in piles.values() for card in cards}
    rest = tuple(card for card in pack if card not in named)
    draw, enemy = piles.get("draw", piles.get("draw_order")), piles.get("enemy", piles.get("enemy_order"))
    lost, starters = piles.get("lost", ()), tuple(card for card in rest if card.is_starter)
    if "lost" in entry.values and "lost" not in piles:
        lost = rest
    elif draw is None and enemy is None:
        if "enemy_count" not in entry.values:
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
    elif missing := starters if enemy is None else rest:
        fault = f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} missing"
        raise entry.error(None, f"{fault}: put each card in its pile, or write `lost: rest` if all these are lost")
    return draw or (), enemy or (), lost


def _require_enemy_count(entry: Entry, found: int) -> None:
    stated, fix = entry.read("enemy_count"), "recount it with the buried cards, and check the other piles"
    if stated is None or stated == found:
        return
    if stated < found and not entry.values.keys() & {"draw", "draw_order", "enemy", "enemy_order"}:
        fix = f"if captured cards are in the draw pile, list that whole pile as draw; otherwise {fix}"
    raise entry.error("enemy_count", refusal("wrong_enemy_count", stated=stated, found=found, fix=fix))
