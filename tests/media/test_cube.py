"""`.cube` files: reading them, and what `lut` makes of them."""

import random
import shutil
from pathlib import Path

import numpy as np
import pytest

from studio import api
from studio.foundation.errors import StudioError
from studio.media.opening import open_media
from tests.support import BRUSHES, draw, ffmpeg, read, worst, write, write_cube

SIZE = (128, 96)
CORNERS = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n0.5 0.25 1\n"
PLAIN = f"LUT_3D_SIZE 2\n{CORNERS}"


@pytest.fixture
def levels():
    """Of `in.png`: every grey, the cube's corners, and random colours."""
    pixels = np.random.default_rng(1).integers(0, 256, (SIZE[0] * SIZE[1], 3))
    pixels[:256] = np.arange(256)[:, None]
    pixels[256:264] = 255 * np.indices((2, 2, 2)).reshape(3, -1).T
    write("in.png", pixels := pixels.reshape(SIZE[1], SIZE[0], 3))
    return pixels


def graded(file, **values):
    return draw("lut", 0.3, SIZE, {"input": "in.png"}, file=file, **values)[..., :3]


def saved(text, encoding="utf-8", name="a.cube"):
    Path(name).write_bytes(text.encode(encoding))
    return Path(name).absolute()


def scrambled(colours):
    return np.random.default_rng(2).random(colours.shape)


@pytest.mark.parametrize(
    ("side", "change", "header"),
    [
        (2, scrambled, ""),
        (5, scrambled, ""),
        (33, scrambled, ""),
        (17, lambda c: 1.6 * c[:, ::-1] - 0.3, ""),
        (65, lambda c: c > 0.4, ""),
        (9, scrambled, "DOMAIN_MIN 0 0 0\nDOMAIN_MAX 2 1 1.5"),
    ],
)
def test_a_3d_table_agrees_with_ffmpeg(levels, side, change, header):
    file = write_cube("a.cube", side, change, header)
    assert worst(graded(file), filtered("lut3d")) <= 2


def filtered(name):
    ffmpeg("-i", "in.png", "-vf", f"{name}=a.cube", "out.png")
    return read("out.png")[..., :3]


@pytest.mark.parametrize("length", [2, 7, 1024, 65536])
def test_a_1d_table_agrees_with_ffmpeg(levels, length):
    x = np.linspace(0, 1, length)[:, None]
    curves = 0.5 + 0.5 * np.sin(x ** [0.5, 1, 2] * [9, 60, 25])
    np.savetxt("a.cube", curves, "%.6f", header=f"LUT_1D_SIZE {length}", comments="")
    assert worst(graded("a.cube"), filtered("lut1d")) <= 2


@pytest.mark.parametrize(
    "header", ["DOMAIN_MIN 0.2 0.2 0.2\nDOMAIN_MAX 0.7 0.7 0.7", "LUT_3D_INPUT_RANGE 0.2 0.7"]
)
def test_a_domain_may_start_above_zero(levels, header):
    """FFmpeg ignores where a domain starts, so this is held to the maths."""
    file = write_cube("a.cube", 3, lambda colours: colours, header)
    assert worst(graded(file), np.clip((levels - 51) / 0.5, 0, 255)) <= 1


def test_a_1d_table_shapes_the_input_of_a_3d_one(levels):
    header = "LUT_1D_SIZE 3\nLUT_1D_INPUT_RANGE 0 1\nLUT_3D_INPUT_RANGE 0 4\n0 0 0\n3 3 3\n4 4 4"
    file = write_cube("a.cube", 2, lambda colours: colours[:, ::-1], header)
    expected = np.interp(levels, [0, 127.5, 255], [0, 0.75 * 255, 255])[..., ::-1]
    assert worst(graded(file), expected) <= 1


def test_the_amount_mixes_levels_and_alpha_is_kept(levels):
    file = write_cube("a.cube", 2, lambda colours: 1 - colours)
    assert worst(graded(file, amount=0.25), 0.75 * levels + 0.25 * (255 - levels)) <= 1
    write("clear.png", np.full((9, 16, 4), (200, 100, 20, 90)))
    assert worst(draw("lut", options={"input": "clear.png"}, file=file), (55, 155, 235, 90)) <= 1


def test_a_table_that_is_saved_again_is_read_again_and_is_collected(levels):
    project = api.load("lut", input="in.png", values={"file": saved(PLAIN)})
    api.render(project)
    write_cube("a.cube", 3, lambda colours: 1 - colours)
    assert worst(api.render(project)[..., :3], 255 - levels) <= 1
    api.collect(project, "packed/look.smooth")
    shutil.move("packed", "moved")
    Path("a.cube").unlink()
    assert worst(api.render(api.load("moved/look.smooth"))[..., :3], 255 - levels) <= 1


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PLAIN.replace("\n", "\r\n"), "utf-8-sig"),
        (PLAIN.replace("\n", "\r"), "utf-8"),
        (PLAIN, "utf-16"),
        (f'#Made by: Léa\nTITLE "Été #2"\n\n{PLAIN}\n#END data\n\n', "latin-1"),
        (PLAIN.replace(" ", "\t").replace("\n", " \n  ").rstrip(), "utf-8"),
        (PLAIN.replace("0.25", "+2.5E-1").replace("0.5", ".5").replace("\n", " # a\n"), "utf-8"),
        (f"LUT_IN_VIDEO_RANGE\nDOMAIN_MAX 1.0 1.0 1.0\n{PLAIN.lower()}\0", "utf-8"),
    ],
)
def test_it_opens_as_people_save_it(text, encoding):
    cube = open_media(saved(text, encoding, "Look.CUBE"))
    assert (cube.side, len(cube.curves)) == (2, 0)
    assert cube.lattice[[1, 7]].tolist() == [[1, 0, 0], [0.5, 0.25, 1]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CORNERS, "line 1: expected LUT_3D_SIZE or LUT_1D_SIZE"),
        (PLAIN.replace("1 1 0", "1 1"), "line 5: expected 3 numbers, and found '1 1'"),
        (PLAIN.replace("0.25", "0,25"), "line 9: expected 3 numbers"),
        (PLAIN.replace("0 0 0", "nan 0 0"), "line 2: expected 3 numbers"),
        (PLAIN.replace("0.25", "1e99"), "line 9: expected 3 numbers"),
        (PLAIN.replace("1 0 0\n", ""), "line 8: it ends after 7 of its 8 colours"),
        (f"{PLAIN}\n1 1 1\n", "line 11: its size calls for 8 colours, and this is one more"),
        ("# Big\nLUT_3D_SIZE 130\n", "line 2: LUT_3D_SIZE must be a whole number from 2 to 129"),
        ("LUT_1D_SIZE 2.5\n", "line 1: LUT_1D_SIZE must be a whole number from 2 to 65,536"),
        (f"LUT_3D_SIZE 3\n{PLAIN}", "line 2: LUT_3D_SIZE is given twice"),
        (f"TITLE a\nDOMAIN_MAX 1 0 1\n{PLAIN}", "line 2: DOMAIN_MAX leaves the domain"),
    ],
)
def test_a_bad_one_is_refused_with_its_line(text, message):
    with pytest.raises(StudioError, match=f"a.cube, {message}"):
        open_media(saved(text))


def test_a_damaged_one_is_read_whole_or_refused():
    dice, outcomes = random.Random(3), set()
    for number in range(300):
        letters = list(f"DOMAIN_MIN 0 0 0\nLUT_1D_SIZE 2\nLUT_3D_SIZE 2\n0 0 0\n1 1 1\n{CORNERS}")
        letters[dice.randrange(len(letters))] = dice.choice([*"09-.e#\n\0é", "", "inf"])
        try:
            table = open_media(saved("".join(letters), name=f"{number}.cube")).table()
            outcomes.add("read" if np.isfinite(table).all() else "not finite")
        except StudioError as error:
            outcomes.add("refused" if ", line " in str(error) else str(error))
    assert outcomes == {"read", "refused"}


def test_tables_and_pictures_are_not_taken_for_each_other():
    with pytest.raises(StudioError, match=r"brushes\.jpg is not a look-up table"):
        draw("lut", file=BRUSHES)
    with pytest.raises(StudioError, match=r"a\.cube is a look-up table, not a picture"):
        draw("blur", options={"input": saved(PLAIN)})
