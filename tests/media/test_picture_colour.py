"""Pictures keep their depth, and have the colours that Chromium gives them."""

import struct
import zlib
from pathlib import Path

import imagecodecs
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from studio import api
from tests import browser
from tests.media.test_pictures import ghostscript_profile, shown
from tests.support import encoded, ffmpeg, worst, write

PIXELS = bytes([20, 20, 20, 128, 128, 128, 200, 100, 60, 40, 160, 90])
SRGB = struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)
P3 = struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
RAMP = np.linspace(0, 4096, 160).astype(np.uint16)


def gamma(value):
    return struct.pack(">I", round(100_000 / value))


def write_png(name, bits, **chunks):
    row = PIXELS if bits == 8 else np.repeat(np.frombuffer(PIXELS, np.uint8), 2).tobytes()
    parts = [("IHDR", struct.pack(">IIBBBBB", 4, 1, bits, 2, 0, 0, 0)), *chunks.items()]
    data = b"\x89PNG\r\n\x1a\n"
    for kind, body in (*parts, ("IDAT", zlib.compress(b"\0" + row)), ("IEND", b"")):
        checksum = zlib.crc32(kind.encode() + body)
        data += struct.pack(">I", len(body)) + kind.encode() + body + struct.pack(">I", checksum)
    Path(name).write_bytes(data)
    return name


def test_a_pngs_colour_chunks_count_as_they_do_in_chromium():
    cases = [
        {"gAMA": gamma(1)},
        {"gAMA": gamma(1.8)},
        {"gAMA": gamma(2.2)},
        {"gAMA": gamma(2.2), "cHRM": SRGB},
        {"gAMA": gamma(2.2), "cHRM": P3},
        {"cHRM": P3},
        {"sRGB": b"\0", "gAMA": gamma(1)},
        {"cICP": bytes([12, 13, 0, 1]), "gAMA": gamma(1)},
        {"cICP": bytes([1, 8, 0, 1])},
    ]
    names = [write_png(f"{i}-{n}.png", n, **case) for i, case in enumerate(cases) for n in (8, 16)]
    for name, theirs in zip(names, browser.pictures_as_shown(names, (4, 1)), strict=True):
        # Chromium eases a pure gamma near black, where a level is very little light.
        assert worst(shown(name)[:, 1:], theirs[:, 1:]) <= 2, name


def deep(path):
    return api.render(api.load("crossfade", to=path), 2, depth=16).astype(int)


@pytest.mark.parametrize("layout", ["gray16be", "ya16be", "rgb48be", "rgba64be"])
@pytest.mark.parametrize("suffix", ["png", "tiff"])
def test_sixteen_bits_come_through(layout, suffix):
    if (layout, suffix) == ("ya16be", "tiff"):
        layout = "gray16be"
    Image.fromarray(np.tile(RAMP, (4, 1))).save("grey.png")
    ffmpeg(
        "-i",
        "grey.png",
        "-pix_fmt",
        layout.replace("be", "le" if suffix == "tiff" else "be"),
        f"a.{suffix}",
    )
    data = ffmpeg("-i", f"a.{suffix}", "-pix_fmt", "rgba64le", "-f", "rawvideo", "-")
    assert worst(deep(f"a.{suffix}"), np.frombuffer(data, "<u2").reshape(4, 160, 4)) <= 8


@pytest.mark.parametrize("suffix", ["heic", "avif"])
def test_ten_bits_come_through(suffix):
    levels = np.tile(np.arange(160, dtype=np.uint16)[:, None], (64, 1, 3))
    if suffix == "avif":
        Path("a.avif").write_bytes(imagecodecs.avif_encode(levels, 100, bitspersample=10))
    else:
        picture = pillow_heif.from_bytes("RGB;16", (160, 64), (levels << 6).tobytes())
        picture.save("a.heic", quality=-1, chroma=444)
    assert worst(deep(f"a.{suffix}")[..., :3] / 65535 * 1023, levels) < 1.1


def test_a_deep_picture_goes_through_its_profile_at_full_depth():
    levels = np.tile(RAMP[:, None] + np.uint16(20_000), (4, 1, 3))
    profile = ghostscript_profile("a98.icc")
    Path("a.tif").write_bytes(imagecodecs.tiff_encode(levels, iccprofile=profile))
    assert worst(deep("a.tif")[..., :3], 257 * encoded((levels / 65535) ** (563 / 256))) < 40
    assert len(np.unique(deep("a.tif")[..., 1])) > 150


@pytest.mark.parametrize("suffix", ["png", "tiff"])
@pytest.mark.parametrize("orientation", range(2, 9))
def test_a_deep_picture_stands_as_its_shallow_twin_does(orientation, suffix):
    levels = np.random.default_rng(0).integers(0, 256, (6, 9), np.uint8)
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(levels).save(f"shallow.{suffix}", exif=exif)
    Image.fromarray(levels * np.uint16(257)).save(f"deep.{suffix}", exif=exif)
    assert worst(shown(f"deep.{suffix}"), shown(f"shallow.{suffix}")) == 0


def test_each_frame_of_a_sequence_has_its_own_alpha():
    write("0.png", np.full((4, 4, 3), 200))
    write("1.png", np.zeros((4, 4, 4)))
    project = api.load("blur", input="%d.png", values={"radius": 0}, fps=1)
    api.export(project, "out/%d.png")
    with Image.open("out/1.png") as clear:
        assert clear.getpixel((0, 0)) == (0, 0, 0, 0)
    over_red = api.load("blur", input="%d.png", values={"radius": 0}, fps=1, background="red")
    assert api.render(over_red, 1.5)[0, 0].tolist() == [255, 0, 0, 255]
