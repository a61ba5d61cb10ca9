"""The panel's scores are published, in calendars and catalogues, so they never change."""

import pytest

from cardcapture.game import Rules, Shuffle, new_game
from cardcapture.no_peek.difficulty import grade, grade_band, grade_seeds, level_band
from cardcapture.result_types.odds import Grade

#: The scores of seeds 0 to 5 in version 0.2.0.
PUBLISHED = {
    ("mars", "keys"): [0.4294, 0.4818, 0.2621, 0.807, 0.6911, 0.8253],
    ("guide", "turn-over"): [0.8427, 0.7525, 0.5118, 0.8521, 0.7699, 0.8424],
    ("rulebook", "mulberry32"): [0.5202, 0.4872, 0.7129, 0.5013, 0.773, 0.6497],
    ("guide,jokers=0", "keys"): [0.9816, 0.9762, 0.9668, 0.9766, 0.9939, 0.9542],
    ("rulebook,jokers=1,retreat=last-resort", "mulberry32,reseed=5"): [0.6971, 0.6632, 0.897, 0.7889, 0.7775, 0.8693],
    ("mars,retreat=no", "keys"): [0.44, 0.7354, 0.4582, 0.8893, 0.8445, 0.9146],
}


@pytest.mark.parametrize(("names", "published"), PUBLISHED.items(), ids=[" ".join(names) for names in PUBLISHED])
def test_many_seeds_are_graded_as_each_is_alone_and_as_published(names, published):
    rules, shuffle, seeds = Rules.parse(names[0]), Shuffle.parse(names[1]), range(130)
    alone = [grade(new_game(seed, rules, shuffle=shuffle)) for seed in seeds]
    assert [each.score for each in alone[:6]] == published
    assert grade_seeds(seeds, rules, shuffle) == alone
    for wanted in Grade:
        expected = [each if each.grade is wanted else None for each in alone]
        assert grade_seeds(seeds, rules, shuffle, grade_band(wanted, rules, shuffle)) == expected
    lowest, highest = level_band(3, rules, shuffle)
    expected = [each if lowest <= each.score <= highest else None for each in alone]
    assert grade_seeds(seeds, rules, shuffle, (lowest, highest)) == expected
    assert [grade_seeds([seed], rules, shuffle, (alone[seed].score,) * 2)[0] for seed in seeds] == alone
