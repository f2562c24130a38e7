from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from studio import api
from studio.foundation.errors import StudioError
from tests.support import MOUNTAINS, encoded, flat_picture, read, worst, write


def shown(path, size=None, **values):
    return api.render(api.load("crossfade", to=path, size=size, values=values), 2).astype(int)


def noise(*shape):
    return np.random.default_rng(3).integers(0, 256, shape, np.uint8)


@pytest.mark.parametrize("suffix", ["jpg", "png", "tiff", "webp"])
@pytest.mark.parametrize("orientation", [3, 6, 7])
def test_a_photo_stands_upright(orientation, suffix):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(noise(20, 30, 3)).save(f"a.{suffix}", exif=exif)
    with Image.open(f"a.{suffix}") as image:
        assert worst(shown(f"a.{suffix}")[..., :3], np.asarray(ImageOps.exif_transpose(image))) == 0


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "CMYK"])
def test_any_pixel_layout_comes_through_unchanged(mode):
    pixels = noise(16, 16, 4)
    pixels[..., 3] |= 32
    Image.fromarray(pixels).convert(mode).save("a.tiff")
    assert worst(shown("a.tiff"), read("a.tiff")) <= 1


def test_sixteen_bit_grey_is_scaled_not_clipped():
    Image.fromarray(np.full((4, 4), 32768, np.uint16)).save("a.png")
    assert worst(shown("a.png"), (128, 128, 128, 255)) == 0


def test_colour_under_transparency_leaves_no_fringe():
    pixels = np.tile([255, 0, 255, 0], (40, 40, 1))
    pixels[10:30, 10:30] = 20, 200, 90, 255
    for size in ((17, 17), (101, 101)):
        result = shown(write("a.png", pixels), size)
        assert worst(result[result[..., 3] > 8][:, :3], (20, 200, 90)) <= 1


def test_a_picture_past_the_texture_limit_is_shrunk_in_linear_light_without_aliasing():
    stripes = np.tile([0, 255], (300, 10_000))
    assert worst(shown(write("a.png", stripes), (333, 5))[:, 2:-2, :3], 188) <= 2


@pytest.mark.parametrize(
    ("fit", "top", "left"), [("cover", 255, 255), ("contain", 0, 0), ("stretch", 255, 0)]
)
def test_a_picture_of_another_shape_is_fitted(fit, top, left):
    pixels = np.zeros((20, 60, 3))
    pixels[:, 15:45] = 255
    result = shown(write("a.png", pixels), (30, 30), **{"picture.fit": fit})
    assert (result[0, 15, 3], result[15, 0, 0]) == (top, left)


def test_a_picture_that_changes_on_disk_is_read_again():
    project = api.load("crossfade", to=flat_picture("a.png", (255, 0, 0)))
    api.render(project, 2)
    flat_picture("a.png", (0, 0, 255), (161, 90))
    assert worst(api.render(project, 2), (0, 0, 255, 255)) == 0


def test_a_mislabelled_picture_is_read():
    Path("a.png").write_bytes(MOUNTAINS.read_bytes())
    assert worst(shown("a.png"), read(MOUNTAINS)) == 0


@pytest.mark.parametrize(
    ("length", "message"),
    [(None, "No such file"), (0, "is empty"), (2, "not a picture"), (9000, "cut off")],
)
def test_a_bad_picture_is_named_with_the_cause(length, message):
    if length is not None:
        Path("bad.jpg").write_bytes(MOUNTAINS.read_bytes()[:length])
    with pytest.raises(StudioError, match=f"bad.jpg.*{message}"):
        shown("bad.jpg")


def ghostscript_profile(name):
    return Path("/usr/share/color/icc/ghostscript", name).read_bytes()


@pytest.mark.linux
def test_an_adobe_rgb_photo_is_converted():
    Image.new("RGB", (8, 8), (150, 120, 60)).save(
        "a.tif", icc_profile=ghostscript_profile("a98.icc")
    )
    to_srgb = [[1.3984, -0.3984, 0], [0, 1, 0], [0, -0.0429, 1.0429]]
    expected = encoded(to_srgb @ (np.array([150, 120, 60]) / 255) ** (563 / 256))
    assert worst(shown("a.tif")[..., :3], expected) <= 1


@pytest.mark.linux
@pytest.mark.parametrize(
    ("inks", "printed"),
    [((255, 0, 0, 0), "00aeef"), ((0, 255, 0, 0), "ec008c"), ((0, 0, 0, 255), "231f20")],
)
def test_a_cmyk_photo_has_the_well_known_colours_of_swop_inks(inks, printed):
    profile = ghostscript_profile("default_cmyk.icc")
    Image.new("CMYK", (8, 8), inks).save("a.jpg", quality=100, icc_profile=profile)
    assert worst(shown("a.jpg")[..., :3], list(bytes.fromhex(printed))) <= 2
