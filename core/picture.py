"""Pictures on a board: the `data:` URIs in files, and photos on their way to becoming one."""

import base64
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from .errors import BoardError, require

if TYPE_CHECKING:  # Pillow is slow to import, and most boards have no picture
    from PIL.Image import Image

MAX_PIXELS = 40_000_000
MAX_JPEG_PIXELS = 210_000_000  # a phone's largest; a JPEG is shrunk as it is read
MAX_PHOTO_BYTES = 100_000_000
KEPT_SIDE = 1400

_PHOTO_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "TIFF")
_WORKING_SIDE = 2400
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_ORIENTATION = 0x0112  # the EXIF tag that says how the camera was held
_URI = re.compile(r"data:image/(?:jpeg|png);base64,")


@lru_cache(maxsize=4)
def size_of(uri: str) -> tuple[int, int]:
    """Width and height, after checking the whole picture. Cached, since each edit asks."""
    return decoded(uri).size


@lru_cache(maxsize=2)
def decoded(uri: str) -> "Image":
    start = _URI.match(uri)
    if not start:
        raise BoardError(
            'The picture must begin "data:image/jpeg;base64," or "data:image/png;base64,". '
            "Nothing is ever fetched"
        )
    with _reading("The picture"):
        data = base64.b64decode("".join(uri[start.end() :].split()), validate=True)
        return _opened(io.BytesIO(data), "The picture", ("JPEG", "PNG"))


def open_photo(path: Path) -> "Image":
    """The photo in a file, turned upright and shrunk to a working size."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_PHOTO_BYTES + 1)
    except OSError as error:
        raise BoardError(f"Could not read {path}: {error.strerror}") from None
    require(len(data) <= MAX_PHOTO_BYTES, f"{path.name} is larger than the limit of 100 MB")
    require(
        data[4:11] != b"ftyphei", f"{path.name} is a HEIC photo. Save or share it as a JPEG first"
    )
    with _reading(path.name):
        return _opened(io.BytesIO(data), path.name, _PHOTO_FORMATS)


def check_corners(corners: Sequence[complex]) -> None:
    sides = np.roll(corners, -1) - corners
    require(
        ((np.roll(sides, -1) * sides.conj()).imag > 0).all() and abs(sides).min() >= 8,
        "The corners must go round the board, with no dent or twist",
    )


def straightened(photo: "Image", corners: Sequence[complex]) -> "Image":
    """The part within four corners, clockwise from the top left, as seen from straight above."""
    from PIL import Image

    check_corners(corners)
    points = np.array(corners)
    sides = np.roll(points, -1) - points
    aspect = min(max(abs(sides[::2]).sum() / abs(sides[1::2]).sum(), 0.1), 10)
    longer = min(KEPT_SIDE, round(abs(sides).max()))
    width, height = (max(round(longer * min(each, 1)), 1) for each in (aspect, 1 / aspect))
    # Pillow wants a to h, where (x, y) comes from (ax + by + c, dx + ey + f) / (gx + hy + 1).
    # It does not average, so straighten at twice the size and then halve.
    rows = []
    for (x, y), at in zip(2 * np.array([width, height]) * _SQUARE, points, strict=True):
        rows.append([x, y, 1, 0, 0, 0, -at.real * x, -at.real * y])
        rows.append([0, 0, 0, x, y, 1, -at.imag * x, -at.imag * y])
    terms = np.linalg.solve(rows, np.column_stack([points.real, points.imag]).ravel()).tolist()
    size, how = (2 * width, 2 * height), Image.Resampling.BILINEAR
    return photo.transform(size, Image.Transform.PERSPECTIVE, terms, how).reduce(2)


def as_uri(picture: "Image") -> str:
    """A JPEG of the pixels alone, without metadata such as where the photo was taken."""
    bare, data = picture.copy(), io.BytesIO()
    bare.info.clear()
    bare.save(data, "JPEG", quality=72, optimize=True)
    return "data:image/jpeg;base64," + base64.b64encode(data.getvalue()).decode()


def _opened(file: io.BytesIO, name: str, formats: Sequence[str]) -> "Image":
    from PIL import Image, JpegImagePlugin, UnidentifiedImageError

    # Opened by name, a JPEG escapes Pillow's own limit, which is below what phones take.
    jpeg = file.getvalue().startswith(b"\xff\xd8\xff")
    try:
        image = JpegImagePlugin.JpegImageFile(file) if jpeg else Image.open(file, "r", [*formats])
    except UnidentifiedImageError:
        raise BoardError(f"{name} is not a JPEG or PNG picture") from None
    except Image.DecompressionBombError:
        raise BoardError(f"{name} is too large: over {MAX_PIXELS // 10**6} megapixels") from None
    (width, height), most = image.size, MAX_JPEG_PIXELS if jpeg else MAX_PIXELS
    require(
        width * height <= most,
        f"{name} is too large: {width:,} × {height:,}, over {most // 10**6} megapixels",
    )
    image.draft("RGB", (_WORKING_SIDE // 2, _WORKING_SIDE // 2))
    image.load()
    shown = _upright(image)
    if shown.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip to white
        shown = Image.fromarray((np.asarray(shown) >> 8).astype(np.uint8))
    shown = _in_srgb(shown, image.info.get("icc_profile"))
    shown.thumbnail((_WORKING_SIDE, _WORKING_SIDE))
    return Image.alpha_composite(Image.new("RGBA", shown.size, "white"), shown).convert("RGB")


def _upright(image: "Image") -> "Image":
    """Turned as its EXIF tag says. Pillow's `exif_transpose` fails if another tag is odd."""
    from PIL.Image import Transpose

    turns = {
        2: Transpose.FLIP_LEFT_RIGHT,
        3: Transpose.ROTATE_180,
        4: Transpose.FLIP_TOP_BOTTOM,
        5: Transpose.TRANSPOSE,
        6: Transpose.ROTATE_270,
        7: Transpose.TRANSVERSE,
        8: Transpose.ROTATE_90,
    }
    try:
        turn = turns[image.getexif()[_ORIENTATION]]
    except Exception:  # no tag, or none that can be read: the pixels are still good
        return image
    return image.transpose(turn)


def _in_srgb(image: "Image", profile: bytes | None) -> "Image":
    """As RGBA, in the colours that its profile means. A profile that is unusable is ignored."""
    from PIL import ImageCms

    plain = image.convert("RGBA")
    if profile:
        inks = {"CMYK": "CMYK", "L": "L", "LA": "L"}.get(image.mode, "RGB")
        source, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
        with suppress(ImageCms.PyCMSError):
            if true := ImageCms.profileToProfile(
                image.convert(inks), source, srgb, outputMode="RGB"
            ):
                true.putalpha(plain.getchannel("A"))
                return true
    return plain


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, which is dropped anyway
            yield
    except BoardError:
        raise
    except Exception:  # Pillow's decoders report damage with errors of many kinds
        raise BoardError(f"{name} is damaged, and cannot be read") from None
