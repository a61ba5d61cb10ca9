"""Seeds and ranges of seeds, as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from operator import index
from typing import SupportsIndex

from cardcapture.errors import InputError
from cardcapture.formats.reading.values import content_of, is_read_by, plain_text, quoted
from cardcapture.game import MAX_SEED, require_seed

SEED_HEADINGS = ("seed", "seeds", "seed_number", "seed_no", "seed_no.", "seed_#", "seed#")
#: A spreadsheet's #N/A or #VALUE!. It must be refused as a bad seed, and not passed over as a comment.
ERROR_CELL = re.compile(r' *"?#(?:N/?[AVD]\b|[A-Z/0]+[!?])')

_WHOLE = re.compile(r"\+?([0-9]+)(?:[.,]0+)?")
_ZEROS_OR_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,]000")
# One dot alone, as in 1.234, is taken for a fraction.
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:([,_'’ ])[0-9]{3}(?:\1[0-9]{3})*|(?:\.[0-9]{3}){2,})(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"([0-9])(?:[.,]([0-9]+))?e\+?([0-9]{1,3})", re.IGNORECASE)
_DATE = re.compile(r"([0-9]{1,4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,4})(?:[T ][0-9:]+)?")
_RANGE = re.compile(r"([0-9][0-9,_]*) *(?:\.\.\.?|[-–]) *([0-9][0-9,_]*)")
_SEVERAL = re.compile(r"[0-9]+[\t,;| ](?![0-9]+[eE])")
_SPREADSHEET_DIGITS = 15


def parse_seed(text: object) -> int:
    """A seed from its digits, or from a number. Anything that may have lost digits is refused."""
    if type(text) is int:
        return require_seed(text)
    if isinstance(text, str):
        is_plain = len(text) <= _SPREADSHEET_DIGITS and text.isascii() and text.isdigit()
        return int(text) if is_plain else _seed_of_text(plain_text(text).strip("\"'"))
    if isinstance(text, float) and text.is_integer() and text >= 0:
        if text >= 10**_SPREADSHEET_DIGITS:
            raise _lost_digits(repr(text))
        return int(text)
    if isinstance(text, SupportsIndex) and not isinstance(text, bool):
        return require_seed(index(text))
    raise _no_seed(text)


def parse_range(text: str) -> range | None:
    """The seeds of ``1..100`` or ``1-100``, both ends included; None if the text is not written as a range."""
    text = plain_text(text)
    _refuse_date(text)
    match = _RANGE.fullmatch(text)
    if not match:
        return None
    if "," in text:
        raise InputError(f"{quoted(text)} could be one range or a list: write each end of a range as digits alone")
    first, last = parse_seed(match[1]), parse_seed(match[2])
    if first > last:
        raise InputError(f"the range {quoted(text)} runs backwards: write {last}..{first}")
    return range(first, last + 1)


def parse_seeds(text: str) -> Iterable[int]:
    """One seed, or a range. Here a comma or a space may part two seeds, so it is never taken to group digits."""
    if not text.isdigit():
        if seeds := parse_range(text):
            return seeds
        if _SEVERAL.match(plain_text(text)):
            fix = "write digits alone, and give several as separate arguments, one a line, or in a column headed `seed`"
            raise InputError(f"{quoted(text)} is not one seed: {fix}")
    return (parse_seed(text),)


def holds_seeds(text: str) -> bool:
    """Whether the text is a seed or a range, and no more."""
    return is_read_by(lambda _: parse_seeds(content_of(text).strip("\t,;| \"'")), text)


def could_be_one_seed(text: str) -> bool:
    """Whether the commas or spaces in a text may belong to one number or range, as in ``1,234``."""
    return any(one.fullmatch(text) for one in (_WHOLE, _GROUPED, _SCIENTIFIC, _RANGE))


def _seed_of_text(text: str) -> int:
    if _ZEROS_OR_THOUSANDS.fullmatch(text):
        raise InputError(f"{quoted(text)} could be {text[:-4]} or {text[:-4]}000: write the seed as digits alone")
    if match := _WHOLE.fullmatch(text):
        digits = match[1]
    elif _GROUPED.fullmatch(text):
        digits = re.sub(r"[.,]00?$|[^0-9]", "", text)
    elif match := _SCIENTIFIC.fullmatch(text):
        fraction, exponent = match[2] or "", int(match[3])
        if len(fraction) < exponent:
            raise _lost_digits(text)
        if fraction[exponent:].strip("0"):
            raise _no_seed(text)
        digits = match[1] + fraction[:exponent]
    else:
        _refuse_date(text)
        raise _no_seed(text)
    digits = digits.lstrip("0") or "0"
    if len(digits) > len(str(MAX_SEED)):
        raise _no_seed(text)
    return require_seed(int(digits))


def _refuse_date(text: str) -> None:
    match = _DATE.fullmatch(text)
    if not match or 4 not in (len(match[1]), len(match[3])):
        return
    if len(match[1]) == 4:
        fix = f"for a seed of that day, write {match[1]}{match[2]:0>2}{match[3]:0>2}"
    else:
        fix = "for a seed of that day, write its digits alone, as year, month and day"
    raise InputError(f"{quoted(text)} is a date, not a seed or a range: {fix}")


def _lost_digits(text: str) -> InputError:
    return InputError(
        f"{quoted(text)} has lost digits, as when a spreadsheet rounds a long number: "
        "format the column as text, and write the seed in full"
    )


def _no_seed(value: object) -> InputError:
    return InputError(f"{quoted(value)} is not a seed: a seed is a whole number from 0 to {MAX_SEED}")
