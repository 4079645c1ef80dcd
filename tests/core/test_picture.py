import base64
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

from core import BoardError, picture
from core.files.boardfile import dumps, loads, parse_json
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


def exif_of(*tags):
    """Each is a tag, a type, a count and four bytes of value."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


PORTRAIT = (0x0112, 3, 1, b"\6")


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize(
    ("exif", "size"),
    [
        (exif_of(PORTRAIT, (0x011A, 2, 3, b"72")), (40, 60)),  # a resolution given as text
        (exif_of(PORTRAIT, (0x0128, 4, 1, b"\0\0\1")), (40, 60)),  # a unit too large for its type
        (exif_of(PORTRAIT, (0x8825, 2, 2, b"x")), (40, 60)),  # a place that points nowhere
        (exif_of((0x0112, 2, 3, b"up")), (60, 40)),
        (b"Exif\0\0nonsense", (60, 40)),
    ],
    ids=range(5),
)
def test_odd_tags_do_not_spoil_an_intact_photo(tmp_path, kind, exif, size):
    (tmp_path / "a").write_bytes(saved(noise(60, 40), kind, exif=exif))
    assert picture.open_photo(tmp_path / "a").size == size


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_way_of_holding_a_camera_is_undone_once(tmp_path, kind, orientation):
    photo = noise(6, 4)
    photo.getexif()[0x0112] = orientation
    (tmp_path / "a").write_bytes(saved(photo, kind, exif=photo.getexif()))
    assert np.array_equal(picture.open_photo(tmp_path / "a"), ImageOps.exif_transpose(photo))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF"])
def test_a_photo_has_the_colours_that_its_profile_means(tmp_path, kind):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    for profile, colour in ((swapped, (30, 90, 200)), (b"no profile", (200, 90, 30))):
        data = saved(Image.new("RGB", (9, 9), (200, 90, 30)), kind, icc_profile=profile)
        (tmp_path / "a").write_bytes(data)
        assert picture.open_photo(tmp_path / "a").getpixel((4, 4)) == pytest.approx(colour, abs=3)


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
