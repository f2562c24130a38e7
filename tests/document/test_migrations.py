"""Never regenerate these files: a release saved them, and they stand for users' work."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from studio import api
from studio.document import presets, storage
from studio.foundation.paths import data_folder
from tests.support import premultiplied, read, shrunk

DATA = Path(__file__).parent.parent / "data"
SAVED = sorted((DATA / "format-1").glob("*.smooth"))
SAVED_IN_2 = sorted((DATA / "format-2").glob("*.smooth"))
# Format 1 resampled what it moved, drew text with another rasteriser, and blurred a cropped
# photo without what lay past the frame. Those differ along edges, so blocks of pixels are compared.
# It also filtered a Shadertoy's channel in linear light, which a browser does not.
REDRAWN = ("placed", "lesson-", "example-", "contained-", "own-shaders")


def kept(saved, original):
    """Whether all that the old file said is in the new one, in the new one's words."""
    if isinstance(original, dict):
        kinds = {"footage": "picture", "text": "text"}
        saved = {"effect": kinds.get(saved.get("type")), **saved}
        return all(kept(saved[key], value) for key, value in original.items() if key != "format")
    if isinstance(original, list):
        return len(saved) == len(original) and all(map(kept, saved, original))
    return saved in (original, [original, original])  # a scale is now two numbers


@pytest.mark.parametrize("path", [DATA / "format-1.smooth", *SAVED], ids=lambda path: path.stem)
def test_a_file_of_format_1_opens_whole_and_saves_as_the_newest(path):
    project = api.load(path)
    text = storage.dumps(project, path.parent)
    assert json.loads(text)["format"] == 3
    assert kept(json.loads(text), json.loads(path.read_bytes()))
    assert storage.loads(text, folder=path.parent) == project


def test_every_field_of_format_1_looks_as_it_did():
    frame = api.render(api.load(DATA / "format-1.smooth"), 1.1)
    assert abs(frame - read(DATA / "format-1.png")).mean() < 0.5


@pytest.mark.parametrize("path", SAVED + SAVED_IN_2, ids=lambda p: f"{p.parent.name}-{p.stem}")
def test_each_effect_preset_lesson_and_example_looks_as_it_did(path):
    project = api.load(path)
    frames = [api.render(project, project.duration * share) for share in (0.15, 0.45, 0.8)]
    errors = premultiplied(np.concatenate(frames)) - premultiplied(read(path.with_suffix(".webp")))
    if any(word in path.stem for word in REDRAWN):
        height, width = (side // 6 * 6 for side in errors.shape[:2])
        allowed = 3 if path.stem == "own-shader-placed" else 1.5  # hard stripes, 4 pixels wide
        assert np.sqrt(np.mean(shrunk(errors[:height, :width], 6) ** 2)) < allowed
    else:
        assert np.abs(errors).max() <= 1.5


def test_every_field_of_format_2_opens_whole_and_looks_as_it_did():
    path = DATA / "format-2.smooth"
    project = api.load(path)
    assert kept(json.loads(storage.dumps(project, DATA)), json.loads(path.read_bytes()))
    assert abs(api.render(project, 0.8) - read(DATA / "format-2.png")).mean() < 0.5


def test_a_preset_of_format_2_keeps_its_look():
    (data_folder() / "presets").mkdir(parents=True)
    shutil.copy(DATA / "format-2/sticker.json", data_folder() / "presets")
    (preset,) = presets.user_presets([])
    (group,) = api.load(DATA / "format-2/layer-style-in-a-group.smooth").layers
    assert preset.steps[0].values == group.content.layers[0].modifiers[0].values
    assert (preset.steps[0].values["glow"], preset.steps[0].values["shadow"]) == (1, 0.8)


@pytest.mark.parametrize("version", [1, 2])
def test_a_uniform_that_was_set_by_hand_keeps_its_value(version):
    shader = "uniform int u_frame;\nvoid main() { gl_FragColor = vec4(vec3(u_frame) / 255., 1); }"
    content = {"effect": "a.frag", "values": {"u_frame": 77}}
    content |= {"type": "generator"} if version == 2 else {}
    layers = [{"name": "A", "duration": 2, "content": content}]
    saved = {"format": version, "size": [8, 8], "layers": layers, "shaders": {"a.frag": shader}}
    project = storage.loads(json.dumps(saved).encode())
    assert api.render(project)[0, 0].tolist() == [77, 77, 77, 255]
