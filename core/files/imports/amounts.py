"""Numbers and prices as people type them."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ...errors import BoardError
from .source import quoted

_AMOUNT = re.compile(r"(\D{0,8}?) ?([0-9](?:[0-9.,' ]{0,400}[0-9])?)(?:[.,]-+)? ?(\D{0,8})")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])(?:[0-9]{2,3}\1)*[0-9]{3}")
_WORD = r"(?i:kr|fr|rs|zł|kč|ft|lei|円|元|원|(euro|dollar|pound)s?)\.?"
_CURRENCY = re.compile(rf"|[A-Z]*[$¢-¥֏؋৳฿៛₠-₿]|[A-Z]{{3}}|[DR]M|R|{_WORD}")


class Amount(NamedTuple):
    value: int | float
    sign: str = ""  # of the currency
    thousands: str = ""
    point: str = ""

    @property
    def doubtful(self) -> bool:
        """Whether, like 1.400, it would be another number in another country."""
        return self.thousands in (".", ",") and not self.point and self.value < 1_000_000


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
    return Amount(value, before or after, thousands, point)


def parts_of(cell: str) -> list[str]:
    """A cell may hold all of a deed's rents: "2 / 10 / 30". In "4x", the x is the dice."""
    cell = re.sub(r"(?i)(?<=\d) ?([x×]|times)( (the )?(dice|roll))?(?!\w)", "", cell.strip("[]()"))
    between = r" ?[/;|] ?|, " if re.search(r"[/;|]|, ", cell) else r"(?<=\d)[, ](?=\d)"
    parts = [part.strip() for part in re.split(between, cell)]
    return [cell] if len(parts) < 4 and parse_amount(cell) else parts


def parse_whole(text: str) -> int | None:
    amount = parse_amount(text)
    return amount.value if amount and not amount.sign and isinstance(amount.value, int) else None


def square_in(text: str) -> int:
    if (square := parse_whole(text)) is None:
        raise BoardError(f"{quoted(text)} is not the number of a square")
    return square


def written(value: float) -> str:
    """A number in a form that `parse_amount` cannot mistake: 1.125 is 1.1250."""
    text = format(Decimal(repr(value)), "f").removesuffix(".0")
    return text + "0" if _GROUPED.fullmatch(text) else text


def text_of(value: object) -> str:
    """A parser's value as a cell, with no half of a character in it."""
    return written(value) if type(value) is float else str(value).encode(errors="replace").decode()
