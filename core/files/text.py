"""Bytes to text, in whatever encoding an editor or a spreadsheet left them."""

import re

from ..errors import BoardError

# What a guess chooses among. A board has too few words to tell these from rarer code pages.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "mac-roman": "Old Macintosh",
}
_UNICODE = ("utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text with plain line ends, and its encoding: the one given, or else chardet's guess."""
    encoding = encoding or _detect(data)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise BoardError(f"There is no encoding {encoding!r}; try utf-8 or cp1250") from None
    except ValueError:
        raise BoardError(f"The file is not valid {encoding.upper()}") from None
    # Files that were joined have a byte-order mark at each seam, and DOS marked a file's end.
    return re.sub("(?m)^\ufeff+", "", re.sub(r"\r\r\n|\r\n?", "\n", text)).rstrip(
        "\x1a\0"
    ), encoding


def _detect(data: bytes) -> str:
    import chardet

    among = ("ascii", *ENCODINGS, *_UNICODE)
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=among, compat_names=False
    )
    if found["encoding"] is None:
        raise BoardError("The file is not text")
    return found["encoding"]
