"""Numbers as the user types them: the one reader of every field, cell and list.

Both 7.5 and 7,5 are seven and a half everywhere. Only in a number such as 1,500 does the locale
decide. Whatever is not understood is refused whole, and never skipped.
"""

import re
from collections.abc import Iterable
from decimal import Decimal

from PySide6.QtCore import QLocale

from core.errors import BoardError, require
from core.words import one_line

# Dashes, unbreakable spaces, and the full-width and Arabic marks that other keyboards type.
_PLAIN_MARKS = str.maketrans("−–’\u00a0\u202f\u2009\uff0e\uff0c\u066b\u066c", "--'   .,.'")
_DECIMAL = re.compile(r"(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,2})?")
_GROUPED = re.compile(r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,' ])(\d{2,3}(?P=mark))*\d{3})([.,]\d*)?")
_BEFORE_SIGN = re.compile(r"(?<=[^eE])(?=[-+])")
_LONGEST = 200  # characters


def read_number(text: str, unit: str = "") -> int | float:
    """A number, or a sum such as 620-600. Its `unit`, such as "%", may stand before or after."""
    require(text.strip(), "A number is needed")
    problem = f"{one_line(text, 30)!r} is not a number"
    require(len(text) <= _LONGEST, problem)
    total = Decimal(0)
    for term in _BEFORE_SIGN.split(text.translate(_PLAIN_MARKS).strip()):
        digits = term[1:].strip() if term[0] in "+-" else term.strip()
        size = _unsigned(digits.removeprefix(unit).removesuffix(unit).strip())
        if size is None:
            raise BoardError(problem)
        total += -size if term[0] == "-" else size
    return int(total) if total == total.to_integral() else float(total)


def read_whole_number(text: str) -> int:
    value = read_number(text)
    require(isinstance(value, int), f"{one_line(text, 30)} is not a whole number")
    return int(value)


def read_numbers(text: str) -> tuple[int | float, ...]:
    """A list. A comma with no space after it separates only where nothing else does."""
    words = _words(text)
    if len(words) == 1 and not (words[0].count(",") == 1 and _decimal_point() == ","):
        words = _split_at_commas(words[0])
    return tuple(map(read_number, words))


def read_whole_numbers(text: str) -> tuple[int, ...]:
    """A list, in which no comma can be a decimal point."""
    return tuple(read_whole_number(each) for w in _words(text) for each in _split_at_commas(w))


def write_number(value: float) -> str:
    """A number with all its digits, in the user's locale, so that it reads back the same."""
    return f"{Decimal(repr(value)):f}".removesuffix(".0").replace(".", _decimal_point())


def write_numbers(values: Iterable[float] | None) -> str:
    return " ".join(map(write_number, values or ()))


def _decimal_point() -> str:
    return QLocale().decimalPoint().translate(_PLAIN_MARKS)


def _unsigned(text: str) -> Decimal | None:
    grouped, is_decimal = _GROUPED.fullmatch(text), _DECIMAL.fullmatch(text)
    if grouped and is_decimal:  # such as 1,500
        marks = _decimal_point(), QLocale().groupSeparator()
        either = f"{text.replace(grouped['mark'], '')} or {text[:-4]}{marks[0]}{text[-3:]}"
        require(grouped["mark"] in marks, f"{text} could be {either}. Type one of those")
        if grouped["mark"] == _decimal_point():
            grouped = None
    if grouped:
        fraction = text[grouped.end("whole") :]
        if fraction.startswith(grouped["mark"]):
            return None
        return Decimal(grouped["whole"].replace(grouped["mark"], "") + fraction.replace(",", "."))
    return Decimal(text.replace(",", ".")) if is_decimal else None


def _words(text: str) -> list[str]:
    words = [word.rstrip(",") for word in re.findall(r"[^\s;]+", text.translate(_PLAIN_MARKS))]
    for word in words:  # in a list, 1-6 is likelier to be a range than a sum
        require(not re.search(r"\d[-+]", word), f"Write out {one_line(word, 30)!r} as numbers")
    return [word for word in words if word]


def _split_at_commas(word: str) -> list[str]:
    """The numbers in "1,2,3". Nobody writes a number as 000, so "1,000" stays whole."""
    return [word] if re.search(r",0\d|^,", word) else word.split(",")
