"""Bytes to text, in whatever encoding an editor or a spreadsheet left them."""

import codecs
import re

from ..errors import BoardError

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# The accented letters of each language that a code page serves. The commonest page is first.
_ALPHABETS = {
    "cp1252": "äöüßé àâçéèêëîïôûùüœ áéíóúñüºª áàâãçéêíóôõúºª àèéìòù åäöé æøåé",
    "cp1250": "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž áéíóöőúüű čćđšž ăâîşţ",
    "cp1254": "çğıİöşüâî",
    "cp1257": "ąčęėįšųūž āčēģīķļņšūž õäöüšž",
}


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text with plain line ends, and the name of the encoding if it had to be guessed."""
    marked = encoding or next((name for mark, name in _MARKS if data.startswith(mark)), None)
    guessed = None
    try:
        text = data.decode(marked or _unmarked(data))
    except LookupError:
        raise BoardError(f"There is no encoding {encoding!r}; try utf-8 or cp1250") from None
    except ValueError:
        if marked:
            cause = "The file" if encoding else "The file is damaged: it"
            raise BoardError(f"{cause} is not valid {marked.upper()}") from None
        guessed = _guess(data)
        text = data.decode(guessed, errors="replace")
    return _tidy(text), guessed


def _tidy(text: str) -> str:
    """Plain line ends, and none of the marks that old or joined files have around their text."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n").rstrip("\x1a\0")


def _unmarked(data: bytes) -> str:
    if data[:200].count(0) * 8 <= len(data[:200]):  # a stray zero does not make it UTF-16
        return "utf-8"
    return "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"


def _guess(data: bytes) -> str:
    """A board has too few words for statistics, so first see if they fit one language."""
    sample = b" ".join(re.findall(rb"[A-Za-z0-9]?[\x80-\xff]+[A-Za-z0-9]?", data[:200_000])[:500])
    misfits = {page: _misfits(sample.decode(page, errors="replace"), page) for page in _ALPHABETS}
    page = min(misfits, key=misfits.__getitem__)
    if 4 * misfits[page] < sum(byte > 127 for byte in sample):
        return page

    from charset_normalizer import from_bytes

    matches = from_bytes(data)
    # A few accents fit many code pages equally well, and this one is by far the commonest.
    if any("cp1252" in match.could_be_from_charset for match in matches):
        return "cp1252"
    best = matches.best()
    if best is None:
        raise BoardError("The file is not text")
    return best.encoding


def _misfits(text: str, page: str) -> int:
    """How many characters are out of place, in the language that suits the text best."""
    signs = re.findall(
        r"(?<=[^\W\d])[^\w\0-\x7f’–—“”…€\xa0]|[^\w\0-\x7f’–—“„¡¿«\xa0](?=[^\W\d])", text
    )
    prices = re.findall(
        r"(?<!\w)[^\W\0-\x7f]\d|\ufffd|ñ\b|[^\W\0-\x7f]{4}", text
    )  # "£60" is not "Ł60"
    letters = [c if c == "İ" else c.lower() for c in text if c.isalnum() and not c.isascii()]
    foreign = min(sum(c not in alphabet for c in letters) for alphabet in _ALPHABETS[page].split())
    return len(signs) + len(prices) + foreign
