"""Numbers and prices as people type them."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from .rows import Place, quoted

_AMOUNT = re.compile(r"(\D{0,8}?) ?([0-9](?:[0-9.,' ]{0,400}[0-9])?)(?:[.,]-+)? ?(\D{0,8})")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])(?:[0-9]{2,3}\1)*[0-9]{3}")
_CURRENCY_WORDS = re.compile(
    r"[A-Z]{3}|(?i:kr|fr|rs|zł|kč|ft|lei|円|元|원|(?:euro|dollar|pound)s?)\.?|[DR]M|R"
)


@dataclass(frozen=True)
class Amount:
    value: int | float
    sign: str = ""  # of the currency
    thousands: str = ""
    point: str = ""

    @property
    def doubtful(self) -> bool:
        """Whether, like 1.400, it would be another number in another country."""
        return self.thousands in (".", ",") and not self.point and self.value < 1_000_000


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
    if (before and after) or not (before == "M" or _is_currency(before or after)):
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


def parse_whole(text: str) -> int | None:
    amount = parse_amount(text)
    return amount.value if amount and not amount.sign and isinstance(amount.value, int) else None


def square_in(text: str, place: Place) -> int:
    square = parse_whole(text)
    if square is None:
        raise place.error(f"{quoted(text)} is not the number of a square")
    return square


def written(value: float) -> str:
    """A number in a form that `parse_amount` cannot mistake: 1.125 is 1.1250."""
    text = format(Decimal(repr(value)), "f").removesuffix(".0")
    return text + "0" if _GROUPED.fullmatch(text) else text


def _is_currency(sign: str) -> bool:
    symbol = sign.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    is_symbol = len(symbol) == 1 and unicodedata.category(symbol) == "Sc"
    return not sign or is_symbol or bool(_CURRENCY_WORDS.fullmatch(sign))
