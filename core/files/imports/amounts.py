"""Numbers and prices as people type them."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ...errors import BoardError, require
from ..settings import Fields, value_of
from ..tables import written
from .source import BLANKS, quoted

_WORD = r"(?i:kr|fr|rs|zł|kč|ft|lei|円|元|원|(?:euro|dollar|pound)s?)\.?"
_SIGN = rf"[A-Z]{{0,7}}[$¢-¥֏؋৳฿៛₠-₿]|[A-Z]{{3}}|[DR]M|R|{_WORD}"
_GROUPED = (
    r"[1-9][0-9]{0,2}(?P<thousands>[.,' ])(?:[0-9]{2,3}(?P=thousands)){0,4}[0-9]{3}"
    r"(?![eE][-+]?[0-9])"
)
# "M60" is in Monopoly money, but "60M" may as well be millions.
_AMOUNT = re.compile(
    rf"(?P<before>M|{_SIGN})? ?(?P<whole>{_GROUPED}|[0-9]{{1,18}})"
    r"(?:(?!(?P=thousands))(?P<point>[.,])(?P<fraction>[0-9]{1,400}))?"
    r"(?P<power>[eE][-+]?[0-9]{1,2})?(?:[.,]?-+)? ?"
    rf"(?(before)|(?P<after>{_SIGN})?)"
)
_TIMES = re.compile(r"(?i)(?<=\d) ?([x×]|times)( (the )?(dice|roll))?(?!\w)")
_FILLER = re.compile("|".join([*BLANKS, r"[-−](1|99+)(\.0+)?"]), re.IGNORECASE)
MINUS = re.compile(r"^(\D{0,3}?)[-−](?=\D{0,3}\d)")


class Amount(NamedTuple):
    value: int | float
    text: str = ""
    sign: str = ""  # of the currency
    thousands: str = ""
    point: str = ""

    @property
    def is_doubtful(self) -> bool:
        """Whether, like 1.400, it would be another number in another country."""
        return self.thousands in (".", ",") and not self.point and self.value < 1_000_000

    @property
    def doubt(self) -> str:
        return f"{quoted(self.text)} may be {self.value} or {self.value / 1000:g}"


BLANK = Amount(0)


@lru_cache(4096)
def parse_amount(text: str) -> Amount | None:
    """A mark before three last digits separates thousands; any other is a decimal point."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").lstrip("'")
    match = _AMOUNT.fullmatch(text)
    if not match:
        return None
    before, whole, thousands, point, fraction, power, after = match.groups("")
    exact = Decimal(f"{whole.replace(thousands, '')}.{fraction}{power}")
    value = int(exact) if exact == int(exact) else float(exact)
    return Amount(value, text, before or after, thousands, point)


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
