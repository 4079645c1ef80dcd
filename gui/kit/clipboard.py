"""Tables on their way to the user's spreadsheet."""

from collections.abc import Iterable

from PySide6.QtCore import QLocale

from core.files.tables import Row, tab_separated


def for_spreadsheet(rows: Iterable[Row]) -> str:
    """With the locale's decimal point, or a spreadsheet would take 1.5 for text or a date."""
    return tab_separated(rows, "," if QLocale().decimalPoint() == "," else ".")
