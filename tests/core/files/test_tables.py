"""Tables out: text stays text."""

import math
from pathlib import Path

import pytest

from core.files.tables import Cell, csv_writer, defused, save_csv, tab_separated


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@sum", "\t=1", " =1", "'=1"])
def test_formulas_are_defused(text: str) -> None:
    assert defused(text) == "'" + text


@pytest.mark.parametrize("cell", ["a=b", "'tis", "", -1, -0.5, None])
def test_other_cells_are_left_alone(cell: Cell) -> None:
    assert defused(cell) == cell


def test_a_csv_file(tmp_path: Path) -> None:
    save_csv(tmp_path / "t.csv", [["=A1", 'A<B, "C"'], [-1, math.inf, math.nan, None]])
    assert (tmp_path / "t.csv").read_bytes() == b'\xef\xbb\xbf\'=A1,"A<B, ""C"""\r\n-1,,,\r\n'


def test_accents_get_the_mark_that_excel_needs(tmp_path: Path) -> None:
    save_csv(tmp_path / "t.csv", [["é"]])
    assert (tmp_path / "t.csv").read_bytes() == "é\r\n".encode("utf-8-sig")


def test_text_for_the_clipboard() -> None:
    assert tab_separated([["=A1", "a\tb"], [1, None]]) == '\'=A1\t"a\tb"\n1\t\n'


def test_an_interrupted_stream_leaves_no_file(tmp_path: Path) -> None:
    with pytest.raises(KeyboardInterrupt), csv_writer(tmp_path / "t.csv") as write:
        write([[1, 2]])
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []
