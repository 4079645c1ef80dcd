"""Bytes to text, in whatever encoding an editor or a spreadsheet left them."""

import codecs

from ..errors import BoardError

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def decode(data: bytes) -> tuple[str, str | None]:
    """The text with plain line ends, and the name of the encoding if it had to be guessed."""
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    guessed = None
    try:
        text = data.decode(marked or _unmarked(data))
    except UnicodeDecodeError:
        if marked:
            raise BoardError(f"The file is damaged: it is not valid {marked.upper()}") from None
        guessed = _guess(data)
        text = data.decode(guessed, errors="replace")
    return tidy(text), guessed


def tidy(text: str) -> str:
    """Plain line ends, and none of the marks that old or joined files have around their text."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n").rstrip("\x1a\0")


def _unmarked(data: bytes) -> str:
    if data[:200].count(0) * 8 <= len(data[:200]):  # a stray zero does not make it UTF-16
        return "utf-8"
    return "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"


def _guess(data: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(data)
    # A few accents fit many code pages equally well, and this one is by far the commonest.
    if any("cp1252" in match.could_be_from_charset for match in matches):
        return "cp1252"
    best = matches.best()
    if best is None:
        raise BoardError("The file is not text")
    return best.encoding
