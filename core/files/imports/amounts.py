"""Numbers and prices as people type them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ...errors import BoardError, require
from ..settings import Fields, value_of
from ..tables import written
from .source import BLANKS, quoted

_AMOUNT = re.compile(r"(\D{0,8}?) ?([0-9](?:[0-9.,' ]{0,400}[0-9])?)(?:[.,]?-+)? ?(\D{0,8})")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])(?:[0-9]{2,3}\1)*[0-9]{3}")
_WORD = r"(?i:kr|fr|rs|zł|kč|ft|lei|円|元|원|(euro|dollar|pound)s?)\.?"
_CURRENCY = re.compile(rf"|[A-Z]*[$¢-¥֏؋৳฿៛₠-₿]|[A-Z]{{3}}|[DR]M|R|{_WORD}")
_TIMES = re.compile(r"(?i)(?<=\d) ?([x×]|times)( (the )?(dice|roll))?(?!\w)")
_FILLER = re.compile("|".join([*BLANKS, r"[-−](1|99+)(\.0+)?"]), re.IGNORECASE)
MINUS = re.compile(r"^(\D{0,3}?)[-−](?=\D{0,3}\d)")


class Amount(NamedTuple):
    value: int | float
    text: str = ""
    sign: str = ""  # of the currency
    thousands: str = ""
    point: str = ""
    doubt: str = ""  # if, like 1.400, it would be another number in another country


BLANK = Amount(0)


@lru_cache(4096)
def parse_amount(text: str) -> Amount | None:
    """A mark before three last digits separates thousands; any other is a decimal point."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").lstrip("'")
    if re.fullmatch(r"[0-9](\.[0-9]{1,17})?[eE][-+]?[0-9]{1,2}", text):
        text = written(float(text))
    match = _AMOUNT.fullmatch(text)
    if not match:
        return None
    before, digits, after = match.groups()
    # "M60" is in Monopoly money, but "60M" may as well be millions.
    if (before and after) or not (before == "M" or _CURRENCY.fullmatch(before or after)):
        return None
    whole, point, fraction = digits, "", ""
    if not _GROUPED.fullmatch(digits) and (split := re.fullmatch(r"(.+)([.,])([0-9]+)", digits)):
        whole, point, fraction = split.groups()
    grouped = _GROUPED.fullmatch(whole)
    thousands = grouped[1] if grouped else ""
    whole = whole.replace(thousands, "")
    if not whole.isdigit() or len(whole) > 18 or (point and point == thousands):
        return None
    value = float(f"{whole}.{fraction}") if fraction.strip("0") else int(whole)
    is_doubtful = thousands in (".", ",") and not point and value < 1_000_000
    doubt = f"{quoted(text)} may be {value} or {value / 1000:g}" if is_doubtful else ""
    return Amount(value, text, before or after, thousands, point, doubt)


def amounts_in(cell: str) -> list[Amount] | None:
    """One amount or a list such as "2 / 10 / 30", unsigned; None if there is more in the cell.

    In "4x", the x is the dice. What only fills a place, such as "n/a" or -1, is a `BLANK`.
    """
    cell = _TIMES.sub("", cell[:500].strip("[]()"))
    between = r" ?[/;|] ?|, " if re.search(r"[/;|]|, ", cell) else r"(?<=\d)[, ](?=\d)"
    parts = [part.strip() for part in re.split(between, cell)]
    if len(parts) < 4 and _unsigned(cell):
        parts = [cell]
    amounts = [amount for part in parts if (amount := _unsigned(part))]
    return amounts if len(amounts) == len(parts) else None


def amounts_among_words(cell: str) -> list[Amount]:
    """The 200 of "Pay $200 or 10%", or the multiples of "4x if 1 is owned, 10x if 2"."""
    words = re.findall(r"(?i)([\d.]++) ?(?:[x×*]|times)", cell) or re.split(r"[ /()]", cell)
    return [amount for word in words if (amount := _unsigned(word.strip(".,;:"))) and amount.value]


def money_in(text: str) -> list[Amount]:
    """The amounts among words that have a currency's sign."""
    return [amount for amount in amounts_among_words(text) if amount.sign]


def _unsigned(text: str) -> Amount | None:
    return BLANK if _FILLER.fullmatch(text) else parse_amount(MINUS.sub(r"\1", text).lstrip("+"))


def parse_whole(text: str) -> int | None:
    amount = parse_amount(text)
    return amount.value if amount and not amount.sign and isinstance(amount.value, int) else None


def square_in(text: str) -> int:
    if (square := parse_whole(text)) is None:
        raise BoardError(f"{quoted(text)} is not the number of a square")
    return square


def more_in(cell: str) -> Fields:
    """The keys that an exported table has no column for."""
    more = value_of(cell or "{}")
    require(isinstance(more, dict), f'{quoted(cell)} is not a list of keys such as {{"turns": 2}}')
    return dict(more)


def text_of(value: object) -> str:
    """A parser's value as a cell, with no half of a character in it."""
    return written(value) if type(value) is float else str(value).encode(errors="replace").decode()
