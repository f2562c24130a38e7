"""An export reads one version of each file, writes all or nothing, and leaks nothing."""

import os
import re
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from studio import api, cli
from studio.animation.values import File
from studio.document import edits
from studio.document.edits.applying import picture_layer
from studio.document.layer import Layer, Text
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.paths import FONTS
from tests import browser
from tests.media.test_clips import counter, flat_frames, number_shown
from tests.media.test_drawings import drawing, image
from tests.support import SMALL, flat_picture, make_clip, worst


def put_back(path, data):
    """As a backup tool does: in place, and with the time that it had."""
    before = os.stat(path)
    Path(path).write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def every_kind_of_input(folder):
    """A project, and for each of its files two contents."""
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    faces = "SemiBold", "Regular"
    versions = {"font.otf": [(FONTS / f"Inter-{face}.otf").read_bytes() for face in faces]}
    for colour in ((250, 10, 10), (10, 10, 250)):
        for name in ("still.bmp", "linked.png", "frames/0.bmp", "frames/1.bmp"):
            Path(name).parent.mkdir(exist_ok=True)
            flat_picture(name, colour)
            versions.setdefault(name, []).append(Path(name).read_bytes())
        clip = make_clip("clip.mp4", flat_frames([colour] * 2))
        versions.setdefault("clip.mp4", []).append(clip.read_bytes())
    shutil.copy(FONTS / "Inter-Regular.otf", "font.otf")
    names = ("still.bmp", drawing(image("linked.png")), "frames/%d.bmp", "clip.mp4")
    layers = [replace(picture_layer(Path(n), 0.2), values={"opacity": 0.4}) for n in names]
    text = Text({"font": File(Path("font.otf").absolute()), "size": 0.5})
    layers.append(Layer(name="Title", duration=0.2, content=text))
    return Project(size=(64, 36), duration=0.2, fps=10, loop=True, layers=tuple(layers)), versions


@settings(max_examples=4)
@given(st.randoms(use_true_random=False))
def test_a_cached_frame_equals_a_fresh_one_after_any_input_has_changed(tmp_path_factory, dice):
    project, versions = every_kind_of_input(tmp_path_factory.mktemp("inputs"))
    for name in dice.sample(sorted(versions), 4):
        before = np.array(list(api.frames(project)))
        api.render(project, 0.1)
        put_back(name, versions[name][0])
        # Under other names, nothing that was cached can be found.
        api.collect(project, copy := tmp_path_factory.mktemp("fresh") / "a.smooth")
        cached = api.render(project, 0.1), np.array(list(api.frames(project)))
        fresh = np.array(list(api.frames(api.load(copy))))
        assert worst(cached[0], fresh[1]) == worst(cached[1], fresh) == 0
        assert worst(before, fresh) > 5


@pytest.mark.parametrize(
    "name", ["still.bmp", "linked.png", "frames/0.bmp", "clip.mp4", "font.otf"]
)
def test_an_export_stops_if_an_input_changes(name, tmp_path):
    project, versions = every_kind_of_input(tmp_path / "in")

    def change(done, _):
        if done == 1:
            Path("new").write_bytes(versions[name][0])
            os.replace("new", name)

    with pytest.raises(StudioError, match=f"{Path(name).name} changed"):
        api.export(edits.retime(project, 3.0), "out.apng", progress=change)
    assert not Path("out.apng").exists()


def test_a_collected_project_needs_nothing_outside_its_folder(tmp_path):
    project, _ = every_kind_of_input(tmp_path / "in")
    Path("other").mkdir()
    namesake = picture_layer(Path(flat_picture("other/still.bmp", (9, 200, 9))), 0.2)
    api.save(edits.add_layer(project, replace(namesake, values={"opacity": 0.3})), "a.smooth")
    frames = list(api.frames(api.load("a.smooth")))
    assert cli.main(["collect", "a.smooth", "-o", "../out"]) == 0
    count = len(list(Path("../out").rglob("*")))
    assert cli.main(["collect", "a.smooth", "-o", "../out"]) == 2
    assert cli.main(["collect", "a.smooth", "-o", "../out", "--overwrite"]) == 0
    assert len(list(Path("../out").rglob("*"))) == count
    os.chdir(tmp_path)
    shutil.rmtree("in")
    os.rename("out", "moved")
    assert worst(list(api.frames(api.load("moved/a.smooth"))), frames) == 0


@pytest.mark.parametrize("output", ["%d.png", "sheet.json"])
@pytest.mark.parametrize("failure", ["signal", "error"])
@pytest.mark.parametrize("moment", [1, 2, 3])
def test_an_interrupted_export_leaves_one_whole_export_or_the_other(
    output, failure, moment, monkeypatch
):
    def export(colour, fps):
        project = api.load("band", size=(8, 8), fps=fps, background=colour)
        api.export(project, output, overwrite=True)
        return {path.name: path.read_bytes() for path in Path().iterdir()}

    new, old = export("blue", 1), export("red", 2)
    moves, rename = [], Path.replace

    def interrupted(source, target):
        moves.append(target)
        if len(moves) == moment + 1 and failure == "error":
            raise KeyboardInterrupt
        if len(moves) > moment and failure == "signal":
            signal.raise_signal(signal.SIGINT)
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job has none
    with pytest.raises(KeyboardInterrupt):
        export("blue", 1)
    signal.signal(signal.SIGINT, handler)
    left = {path.name: path.read_bytes() for path in Path().iterdir()}
    assert left == (new if failure == "signal" else old)


@pytest.mark.parametrize("name", ["a.smooth", "a.png", "0.png"])
def test_a_read_only_file_is_never_replaced(name):
    Path(name).write_text("mine")
    Path(name).chmod(0o444)
    project = api.load("band", size=SMALL, fps=1)
    write = api.save if name == "a.smooth" else lambda *given: api.export(*given, overwrite=True)
    with pytest.raises(StudioError, match=f"{name} is read-only"):
        write(project, name.replace("0", "%d"))
    assert (os.listdir(), Path(name).read_text()) == ([name], "mine")


@pytest.mark.parametrize("name", ["50%done.png", "my%20dog.png"])
def test_a_percent_sign_before_a_word_is_not_a_number(name):
    api.export(api.load("band", size=SMALL), name)
    assert os.listdir() == [name]


@pytest.mark.parametrize(
    ("name", "cause"), [("~nobody9/a.png", "No such file"), ("\ud800.png", "cannot have")]
)
@pytest.mark.linux
def test_an_impossible_name_is_explained(name, cause, capsys):
    assert cli.main(["export", "blur", "--set", f"picture.file={name}", "-o", "a.png"])
    assert cause in capsys.readouterr().err


def test_an_export_says_when_it_drops_transparency():
    for output in ("a.mp4", "a.gif"):
        (note,) = api.export(api.load("glowing-edge", size=SMALL, fps=2), output)
        assert "transparency" in note
    assert api.export(api.load("blur", size=SMALL, fps=2), "b.mp4") == []


def embedded(project):
    notes = api.code(project, "web", "a.html", overwrite=True)
    urls = re.findall(r'data-picture="\w+"[^>]*src="([^"]+)', Path("a.html").read_text())
    return [browser.from_data_url(url) for url in urls], " ".join(notes)


@pytest.mark.parametrize("effect", ["blur", "crossfade"])
def test_a_page_embeds_no_frame_that_was_trimmed_off(effect):
    clip = make_clip("a.mp4", counter(40))
    inputs = {"input": clip} if effect == "blur" else {"from_": clip, "to": clip}
    pictures, said = embedded(api.load(effect, values={"picture.clip_start": 1}, **inputs))
    assert min(map(number_shown, pictures)) == 10
    assert re.search(r"embeds.*a\.mp4", said)


@pytest.mark.parametrize("effect", ["blur", "crossfade"])
@pytest.mark.parametrize("how", ["opacity", "hidden", "covered", "cropped"])
def test_a_page_embeds_nothing_that_does_not_show(effect, how):
    secret = Image.new("RGB", SMALL, (255, 0, 255))
    secret.paste((90, 90, 90), (40, 20, 120, 70))
    secret.save("secret.png")
    grey = flat_picture("grey.png", (90, 90, 90))
    inputs = {"input": "secret.png"} if effect == "blur" else {"from_": "secret.png", "to": grey}
    project = api.load(effect, **inputs)
    changes = {"opacity": {"opacity": 0.0}, "cropped": {"scale": (3.0, 3.0)}}.get(how, {})
    project = edits.update(project, project.layers[0].id, values=changes, visible=how != "hidden")
    if how == "covered":
        project = edits.add_layer(project, picture_layer(Path(grey), 2.0), 1)
    pictures, _ = embedded(project)
    assert pictures
    assert not any((abs(one[..., :3] - (255, 0, 255)).max(axis=-1) < 30).any() for one in pictures)
