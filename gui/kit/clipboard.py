"""Tables on their way to the user's spreadsheet."""

from collections.abc import Iterable

from PySide6.QtCore import QLocale

from core.files.tables import Row, tab_separated


def for_spreadsheet(rows: Iterable[Row]) -> str:
    """Tab-separated text with the locale's decimal mark, or 1.5 might be pasted as a date."""
    return tab_separated(rows, "," if QLocale().decimalPoint() == "," else ".")
