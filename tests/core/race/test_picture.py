import base64
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from core import BoardError
from core.files.boardfile import dumps, loads, parse_json
from core.race.board import picture
from core.race.drawing.edits import without_picture
from core.race.drawing.shapes import aspect_of
from tests.boards import race


def saved(image, kind="JPEG", **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def noise(width, height):
    return Image.fromarray(np.random.default_rng(0).integers(0, 255, (height, width, 3), np.uint8))


def claiming(width, height):
    """A PNG whose header claims a size."""
    data = saved(Image.new("RGB", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def test_a_phone_photo_is_turned_upright_shrunk_and_stripped(tmp_path):
    photo, exif = Image.new("RGB", (4000, 3000), "white"), Image.Exif()
    photo.paste("red", (0, 0, 400, 400))
    exif[0x0112], exif[0x010F] = 6, "SecretPhone"
    (tmp_path / "a.jpg").write_bytes(saved(photo, exif=exif, comment="SecretNote"))
    upright = picture.open_photo(tmp_path / "a.jpg")
    width, height = upright.size
    assert height > width and upright.getpixel((width - 9, 9))[1] < 20
    uri = picture.as_uri(
        picture.straightened(upright, [0, width, width + height * 1j, height * 1j])
    )
    assert picture.size_of(uri) == (1050, 1400)
    data = base64.b64decode(uri.partition(",")[2])
    assert b"Secret" not in data and b"Exif" not in data


def test_straightening_brings_the_corners_to_the_corners():
    photo, corners = Image.new("RGB", (600, 500)), [120 + 60j, 470 + 90j, 560 + 440j, 30 + 400j]
    colours = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]
    for at, colour in zip(corners, colours, strict=True):
        x, y = int(at.real), int(at.imag)
        photo.paste(colour, (x - 9, y - 9, x + 9, y + 9))
    flat = picture.straightened(photo, corners)
    x, y = flat.width - 2, flat.height - 2
    assert [flat.getpixel(at) for at in [(1, 1), (x, 1), (x, y), (1, y)]] == colours
    with pytest.raises(BoardError, match="no dent or twist"):
        picture.straightened(photo, [corners[i] for i in (0, 2, 1, 3)])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is not a JPEG or PNG"),
        (b"hello", "is not a JPEG or PNG"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (saved(noise(80, 80))[:900], "is damaged"),
        (saved(noise(80, 80), "PNG")[:900], "is damaged"),
        (claiming(9000, 9000), "too large: 9,000 × 9,000"),
        (claiming(90_000, 90_000), "too large"),
    ],
    ids=range(7),
)
def test_a_bad_photo_is_refused_clearly(tmp_path, data, words):
    (tmp_path / "a.jpg").write_bytes(data)
    with pytest.raises(BoardError, match=words):
        picture.open_photo(tmp_path / "a.jpg")


@pytest.mark.parametrize(
    ("uri", "words"),
    [
        ("board.png", "Nothing is ever fetched"),
        ("data:image/svg+xml;base64,AAAA", "must begin"),
        ("data:image/png;base64,!!", "damaged"),
        ("data:image/png;base64,AAAA", "not a JPEG or PNG"),
    ],
)
def test_a_bad_picture_in_a_file_is_refused(uri, words):
    with pytest.raises(BoardError, match=words):
        race(10, picture=uri)


def test_the_picture_is_written_last_and_leaves_its_proportions_behind():
    board = race(2, shape="path", path=((0, 0), (1, 1)), picture=picture.as_uri(noise(60, 40)))
    assert list(parse_json(dumps(board)))[-1] == "picture" and loads(dumps(board)) == board
    assert aspect_of(board) == aspect_of(without_picture(board)) == 1.5
