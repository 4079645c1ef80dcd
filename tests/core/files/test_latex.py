"""Whatever is written as LaTeX compiles."""

import shutil
import subprocess
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from core import BoardError
from core.files.matrices import latex, latex_document
from core.race.solve.chain import RaceChain
from core.race.solve.matrices import Matrices
from tests.boards import race


def moves(rows):
    return Matrices(RaceChain(race(rows - 1))).matrix("P", fractions=True)


@pytest.mark.parametrize("write", [latex, latex_document])
def test_more_rows_than_tex_has_memory_for_are_refused(write):
    with pytest.raises(BoardError, match="150 rows, and this one has 151"):
        write(moves(151))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize(
    ("rows", "cell", "as_fractions"),
    [(150, Fraction(1, 98765), False), (109, Fraction(12345, 67891), True)],
)
def test_the_fullest_matrices_compile(tmp_path, rows, cell, as_fractions):
    values, fractions = np.full((rows, rows), float(cell) / 7), [[cell] * rows] * rows
    document = latex_document(replace(moves(rows), values=values, fractions=fractions))
    assert ("\\frac" in document) == as_fractions
    (tmp_path / "m.tex").write_text(document)
    words = ["pdflatex", "-interaction=batchmode", "-draftmode", "m.tex"]
    subprocess.run(words, cwd=tmp_path, capture_output=True, timeout=60, check=True)
