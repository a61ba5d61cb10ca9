"""The best try at a game that only a search shows to be lost. It turns that proof into cards that a player can see."""

from dataclasses import replace

from cardcapture.api.advice.causes import evident_cause
from cardcapture.errors import ContradictionError, InputError
from cardcapture.formats import GameRecord, narrate
from cardcapture.game import Game, Line, join_lines, replay
from cardcapture.result_types.verdicts import BestTry


def best_try(record: GameRecord) -> BestTry:
    """A hidden game loses however the cards fall, so its try is made on one sample, and records what turned up."""
    from cardcapture.no_peek.assessment import FIRST_SAMPLE_SEED, determinised
    from cardcapture.no_peek.best_try import longest_try

    game = record.current()
    sample = game if game.is_determined else determinised(game, FIRST_SAMPLE_SEED)
    line = longest_try(sample)
    try:
        line = join_lines(record.played_line, line if game.is_determined else _with_cards_turned_up(sample, line))
        cause = evident_cause(replay(record.start, line).view())
    except InputError as error:
        raise ContradictionError(f"it made a line that the rules refuse ({error})") from None
    if cause is None:
        raise ContradictionError("it called a game unwinnable, and then found a line that does not lose")
    return BestTry(line, cause)


def _with_cards_turned_up(game: Game, line: Line) -> Line:
    return tuple(
        replace(round_, drawn=story.drawn + story.drawn_after_reshuffle or None, dealt=story.dealt)
        for round_, story in zip(line, narrate(game, line), strict=True)
    )
