import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio import api
from studio.document import storage
from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.paths import LESSONS
from tests.support import MOUNTAINS, SMALL, flat_picture, worst

DATA = Path(__file__).parent.parent / "data"
FORMAT_1 = DATA / "format-1.smooth"


def test_a_project_moves_with_its_pictures(tmp_path):
    (tmp_path / "old/art").mkdir(parents=True)
    picture = flat_picture(tmp_path / "old/art/été 1.png", (10, 200, 30))
    project = api.load("crossfade", from_=MOUNTAINS, to=picture, size=SMALL)
    api.save(project, "old/design.smooth")
    assert str(tmp_path) not in Path("old/design.smooth").read_text()
    shutil.move("old", "new")
    assert worst(api.render(api.load("new/design.smooth"), 2), (10, 200, 30, 255)) == 0


def test_a_project_carries_its_own_shader(tmp_path):
    shader = tmp_path / "mine.glsl"
    shader.write_text('// kind = "generator"\nvec4 generate(vec2 p) { return vec4(0, 1, 0, 1); }')
    api.save(api.load(shader, size=SMALL), "a.smooth")
    shader.unlink()
    assert worst(api.render(api.load("a.smooth")), (0, 255, 0, 255)) == 0


def test_a_save_that_fails_half_way_leaves_the_earlier_file(monkeypatch):
    earlier = api.load("crossfade")
    api.save(earlier, "a.smooth")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(StudioError, match=r"a\.smooth: No space left"):
        api.save(api.load("blur"), "a.smooth")
    assert api.load("a.smooth") == earlier
    assert os.listdir() == ["a.smooth"]


def test_an_unknown_effect_is_kept_when_saved_and_named_when_exported():
    text = storage.dumps(api.load("kaleidoscope")).replace(b"kaleidoscope", b"from-the-future")
    project = storage.loads(text)
    assert storage.dumps(project) == text
    with pytest.raises(StudioError, match="from-the-future"):
        api.export(project, "a.png")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_notepad_saves_it_is_the_same_project(encoding):
    text = FORMAT_1.read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    assert storage.loads(text, folder=DATA) == api.load(FORMAT_1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 3', '"format": 4', "format 4 by a newer"),
        ('"format": 3,', "", "not a Smoothstep project"),
        ('"loop": false', '"loop": false, "loop": true', '"loop" is given twice'),
        ('"loop"', '"lop"', "unknown field `lop`"),
        ('"fps": 60.0', '"fps": NaN', r"\$.fps"),
        ('"softness"', '"sofness"', "Did you mean softness"),
        ("0.25", "7", "layer 'brushes': softness: 7 is outside its range, 0 to 1"),
        ('"smoothstep"', '"smothstep"', "Did you mean smoothstep"),
        ('"smooth-mask"', '"blur"', "blur is a filter"),
        ("\n}\n", "", "not valid JSON"),
    ],
)
def test_a_fault_in_a_file_is_named(old, new, message):
    text = storage.dumps(api.load("smooth-mask", values={"softness": 0.25})).decode()
    text = text.replace(',\n "shaders": {}', "")
    assert old in text
    with pytest.raises(StudioError, match=message):
        storage.loads(text.replace(old, new).encode())


def test_deep_nesting_and_huge_files_are_refused(tmp_path):
    with pytest.raises(StudioError, match="nested too deeply"):
        storage.loads(b"[" * 200_000)
    with open("big.smooth", "wb") as file:
        file.truncate(limits.PROJECT_BYTES + 1)
    with pytest.raises(StudioError, match="larger than the limit"):
        api.load("big.smooth")


def test_a_layer_pasted_in_a_text_editor_gets_ids_of_its_own():
    document = json.loads(storage.dumps(api.load("kaleidoscope")))
    document["layers"] *= 2
    ids = [owner.id for _, owner in storage.loads(json.dumps(document).encode()).owners()]
    assert len(set(ids)) == len(ids) == 6


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


@pytest.mark.parametrize("saved", [FORMAT_1, DATA / "format-2.smooth"], ids=lambda path: path.stem)
@settings(max_examples=300)
@given(
    st.integers(0, 10**4), st.sampled_from([None, True, -1, 0, 1e30, 0.5, "", "x", [], [1, 2], {}])
)
def test_any_one_wrong_value_is_refused_or_harmless(saved, where, value):
    document = json.loads(saved.read_bytes())
    spots = list(places(document))
    node, key = spots[where % len(spots)]
    node[key] = value
    try:
        project = storage.loads(json.dumps(document).encode(), folder=DATA)
        pixels = api.render(project, min(1.1, project.duration))
    except StudioError:
        return
    assert pixels.shape == (*project.size[::-1], 4)


@pytest.mark.parametrize("path", sorted(LESSONS.glob("*.smooth")), ids=lambda path: path.stem)
def test_a_lesson_has_an_explanation_and_a_picture(path):
    project = api.load(path, size=(320, 180))
    assert len(project.notes.partition("\n")[2]) > 150
    assert api.render(project)[45:135, :, :3].max() > 200
