"""Projects built in Python are those that the window or a file would give."""

import json
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageFilter

from studio import api, cli
from studio.foundation.paths import SAMPLES, data_folder
from tests.support import worst

SIZE = (96, 54)
RED, BLUE = (np.full((54, 96, 3), colour, np.uint8) for colour in ((255, 0, 0), (0, 0, 255)))
NOISE = np.random.default_rng(1).integers(0, 256, (54, 96, 3), np.uint8)
TINT = '// kind = "filter"\n\nvec4 apply(vec2 p) { return vec4(%s, 1.0); }\n'


def disc(**values):
    return api.layer(api.effect("sdf-shape", shape="circle", fill="white"), **values)


def drawn(*layers, time=0, **canvas):
    return api.render(api.project(layers, size=SIZE, **canvas), time)


def test_a_built_project_is_the_one_that_a_file_describes():
    photo = api.layer(
        SAMPLES / "mountains.jpg",
        modifiers=[api.effect("blur", radius=api.keys({0: 0.05, "1s": 0}, easing="ease-out"))],
    )
    title = api.layer(
        api.effect("text", text="Hello", size=0.4),
        start=1,
        transition_in=api.effect("clock-wipe", duration=0.5, easing="linear"),
    )
    built = api.project([photo, title, api.adjustment("vignette")], size=SIZE, duration=3)
    keys = [{"time": 0, "value": 0.05, "easing": "ease-out"}, {"time": 1, "value": 0}]
    file = {"type": "file", "path": "sample:mountains.jpg"}
    layers = [
        {
            "content": {"type": "footage", "values": {"file": file}},
            "modifiers": [
                {"effect": "blur", "values": {"radius": {"type": "track", "keys": keys}}}
            ],
        },
        {
            "content": {"type": "text", "values": {"text": "Hello", "size": 0.4}},
            "start": 1,
            "duration": 2,
            "transition_in": {"effect": "clock-wipe", "duration": 0.5, "easing": "linear"},
        },
        {"content": {"type": "adjustment"}, "modifiers": [{"effect": "vignette"}]},
    ]
    layers = [{"name": "A", "duration": 3, **layer} for layer in layers]
    Path("a.smooth").write_text(
        json.dumps({"format": 3, "size": SIZE, "duration": 3, "layers": layers})
    )
    for time in (0.3, 1.2, 3):
        assert (api.render(built, time) == api.render(api.load("a.smooth"), time)).all()
    assert [layer.name for layer in built.layers] == ["mountains", "Hello", "Adjustment"]


def test_a_layer_lasts_to_the_end_of_its_group_and_leaves_there():
    dimming = api.effect("dip-to-color", duration=1, easing="linear")
    inner = api.layer(RED, start=0.5, transition_out=dimming)
    built = api.project(
        [api.layer([inner], start=1, duration=2, speed=2), api.layer(BLUE, visible=False)]
    )
    group, other = built.layers
    assert (built.duration, other.duration, group.children[0].duration) == (3, 3, 3.5)
    softness = api.effect(
        "smooth-mask", softness=api.keys({0: 0, 1: 0.5}, easing="linear"), duration=1
    )
    leaving = api.project([api.layer(RED, name="A", transition_out=softness)], duration=5)
    assert api.values(leaving, 4.5)["A.smooth-mask.softness"] == pytest.approx(0.25)


def test_a_matte_or_a_parent_need_not_be_listed():
    alpha = drawn(disc())[..., 3]
    assert worst(drawn(api.layer([api.layer(RED)], matte=disc()))[..., 3], alpha) <= 1
    inverted = api.layer(RED, matte=api.matte(disc(), invert=True))
    assert worst(drawn(inverted)[..., 3], 255 - alpha) <= 1
    moved = drawn(disc(parent=disc(position=(0.25, 0.5))))
    assert worst(moved, drawn(disc(position=(0.25, 0.5)))) <= 1
    limited = api.effect("blur", radius=0.1, masks=api.mask(center=(0, 0.5), width=0.5, height=2))
    half = drawn(api.layer(NOISE, modifiers=limited))[..., :3]
    assert (half[:, 40:] == NOISE[:, 40:]).all()
    assert half[:, :8].std() < 20


def test_one_layer_can_be_used_twice_and_a_project_can_be_a_layer():
    dot = disc(scale=0.3)
    pair = api.project([api.layer([dot], position=(x, 0.5)) for x in (0.25, 0.75)], size=SIZE)
    assert api.render(pair)[27, [24, 48, 72], 3].tolist() == [255, 0, 255]
    assert (drawn(api.layer(pair, start=1), time=1.5) == api.render(pair)).all()


def test_shaders_of_one_name_stay_apart():
    for folder, colour in (("a", "1.0, 0.0, 0.0"), ("b", "0.0, 0.0, 1.0")):
        Path(folder).mkdir()
        Path(folder, "main.glsl").write_text(TINT % colour)
    left, right = (
        api.layer(NOISE, modifiers=api.effect(f"{folder}/main.glsl"), position=(x, 0.5), scale=0.4)
        for folder, x in (("a", 0.25), ("b", 0.75))
    )
    assert drawn(api.layer([left]), right)[27, [24, 72], :3].tolist() == [[255, 0, 0], [0, 0, 255]]


def test_drivers_follow_waves_and_other_layers_by_name():
    sun = disc(name="Sun", opacity=api.follow("oscillator", 0.5, 0.5, frequency=0.25))
    moon = disc(name="Moon", rotation=api.follow("Sun.opacity", amount=90, low=0.5, shape="linear"))
    found = api.values(api.project([sun, moon]), 1 / 3)
    assert found["Sun.layer.opacity"] == pytest.approx(0.75)
    assert found["Moon.layer.rotation"] == pytest.approx(45)


def test_a_loaded_project_is_inspected_and_varied():
    api.save(api.project([api.layer(RED, name="Ground"), disc(name="Dot")], size=SIZE), "a.smooth")
    loaded = api.load("a.smooth")
    values = api.values(loaded)
    assert values["Dot.sdf-shape.shape"] == "circle"
    assert (api.render(api.vary(loaded, values)) == api.render(loaded)).all()
    varied = api.vary(
        loaded, {"Ground.file": BLUE}, remove="Dot", add=disc(scale=0.2), size="48x27"
    )
    assert api.render(varied)[[13, 13], [24, 30], :3].tolist() == [[255, 255, 255], [0, 0, 255]]
    assert len(loaded.layers) == 2


@pytest.mark.parametrize(
    "picture",
    [
        NOISE,
        NOISE.astype(np.int64),
        NOISE / 255,
        NOISE * np.uint16(257),
        np.dstack([NOISE, np.full((54, 96), 255, np.uint8)]),
        np.asfortranarray(NOISE),
        NOISE[::-1].copy()[::-1],
        Image.fromarray(NOISE),
    ],
    ids=range(8),
)
def test_any_form_of_a_picture_is_drawn_saved_and_pickled_alike(picture):
    built = api.project([api.layer(picture)], size=SIZE)
    api.save(built, "one/a.smooth")
    api.save(built, "one/a.smooth")
    Path("one").rename("two")
    assert len(list(Path("two/smoothstep-media").iterdir())) == 1
    for project in (built, api.load("two/a.smooth"), pickle.loads(pickle.dumps(built))):
        assert (api.render(project)[..., :3] == NOISE).all()


def test_an_image_is_read_as_its_file_would_be():
    turned = Image.Exif()
    turned[0x0112] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.fromarray(NOISE).save("a.jpg", exif=turned, icc_profile=profile)
    Image.open(SAMPLES / "logo.png").resize(SIZE).quantize(16).save("b.png")
    Image.fromarray(NOISE).convert("LA").save("c.png")
    for name in ("a.jpg", "b.png", "c.png"):
        with Image.open(name) as image:
            assert (api.apply("blur", image, radius=0) == api.apply("blur", name, radius=0)).all()


def test_an_array_is_copied_and_goes_wherever_a_file_does():
    changing = RED.copy()
    built = api.load("crossfade", from_=changing, to=Image.fromarray(BLUE))
    changing[:] = 0
    assert api.render(built, 0)[0, 0].tolist() == [255, 0, 0, 255]
    ramp = np.tile(np.linspace(0, 1, 96), (54, 1))
    wiped = api.apply("luma-wipe", RED, BLUE, map=ramp, softness=0)
    assert wiped[27, [10, 86], :3].tolist() == [[0, 0, 255], [255, 0, 0]]
    api.code(built, "web", "a.html")
    assert "data:image" in Path("a.html").read_text("utf-8")


def test_apply_takes_progress_as_it_is_and_blurs_as_pillow_does():
    light = [
        (api.apply("crossfade", RED, BLUE, progress=p)[0, 0, 2] / 255) ** 2.2 for p in (0, 0.25, 1)
    ]
    assert light == pytest.approx([0, 0.25, 1], abs=0.01)
    assert api.apply("crossfade", RED, progress=0.25)[0, 0].tolist() == [255, 0, 0, 191]
    faint = Image.fromarray(120 + NOISE // 16)  # so that linear light makes no difference
    ours = api.apply("blur", faint, radius=2 / 54)[8:-8, 8:-8, :3]
    assert worst(ours, np.asarray(faint.filter(ImageFilter.GaussianBlur(2)))[8:-8, 8:-8]) <= 1
    assert api.apply("aurora", size=(32, 16), time=5).shape == (16, 32, 4)
    assert len(np.unique(api.apply("pixelate", NOISE, size=0.25)[..., 0])) < 50


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: api.effect("blurr"), "Did you mean blur"),
        (lambda: api.effect("blur", radious=1), "Did you mean radius"),
        (lambda: api.effect("blur", radius=9), "radius: 9 is outside its range"),
        (lambda: api.effect("blur", radius=api.keys({0: "wide"})), "radius: "),
        (lambda: api.effect("blur", duration=1), "duration is for a transition"),
        (lambda: api.effect("push", easing="ease-oot"), "easing: .*ease-out"),
        (lambda: api.effect("missing.glsl"), "missing.glsl"),
        (lambda: api.effect("text", text=api.follow("noise")), "only numbers"),
        (lambda: api.keys([1, 2]), "keys needs values by their times"),
        (lambda: api.keys({0: 1, 1: 2}, easing=["linear"] * 2), "easing has 2 items"),
        (lambda: api.keys({0: 1}, after="repat"), "Did you mean repeat"),
        (lambda: api.keys({0: 1}, after=None), "Choose from: hold"),
        (lambda: api.keys({0: 1}, easing=None), "easing must be an easing"),
        (lambda: api.keys({0: 1}, tangents=[1]), "tangents must be a dict"),
        (lambda: api.effect("blur", values=[1]), "values must be a dict"),
        (lambda: api.follow(disc()), "source must be a name"),
        (lambda: api.project([disc()], markers=1), "markers must be a list"),
        (lambda: api.export(api.load("blur"), "%d.png", frames=5), "^frames=5 is not understood"),
        (lambda: api.export(api.load("blur"), "a.gif", progress=0.5), "must be a function"),
        (lambda: api.code(api.load("blur"), "web", "a.js", layer=disc()), "the name of a layer"),
        (lambda: api.follow("oscilator", frequency=2), "Did you mean oscillator"),
        (lambda: api.layer("nothing.jpg"), "nothing.jpg"),
        (lambda: api.layer("aurora"), r"api.effect\('aurora'\)"),
        (lambda: api.layer(3), "type int"),
        (lambda: api.layer(RED, postion=(0, 0)), "Did you mean position"),
        (lambda: api.layer(RED, duration=-1), "duration: -1 is outside"),
        (lambda: api.layer(RED, modifiers=["push"]), "Give it as transition_in"),
        (lambda: api.layer(RED, modifiers=["blur"] * 65), "length <= 64"),
        (lambda: api.layer(api.effect("blur")), "Give it as modifiers"),
        (lambda: api.layer([api.effect("aurora")]), r"api.layer\("),
        (lambda: api.layer(RED * 2.0), "from 0 to 1"),
        (lambda: api.layer(RED.T), r"shape \(3, 96, 54\)"),
        (lambda: api.layer(np.zeros((0, 4, 3))), "empty"),
        (lambda: api.project([disc()], fps=900), "^fps=900 is"),
        (lambda: api.project([disc()], size=5), "width and a height"),
        (lambda: api.project([disc(start=5)], duration=2), "starts at 5 s"),
        (
            lambda: api.project([disc(opacity=api.follow("Sun.opacity"))]),
            "no layer or effect 'Sun'",
        ),
        (lambda: api.vary(api.load("blur"), sise=(1, 1)), "Did you mean size"),
        (lambda: api.vary(api.load("blur"), {"radus": 1}), r"values\['radus'\].*radius"),
        (lambda: api.render(disc()), "api.project"),
        (lambda: api.render(api.load("blur"), depth=RED), "depth must be a single value"),
        (lambda: api.apply("blur"), "takes one picture, and got 0"),
        (lambda: api.apply("blur", RED, progress=0.5), "progress is for a transition"),
        (lambda: api.apply("push", RED, BLUE, progress=2), "progress: 2 is outside"),
        (lambda: api.load("blur", from_=RED), "^from_ does not apply.*Use input"),
    ],
)
def test_a_mistake_is_a_usage_error_in_pythons_words(mistake, message):
    with pytest.raises(api.UsageError, match=message) as raised:
        mistake()
    assert "--" not in str(raised.value)


def test_the_basic_layers_are_described_and_can_be_loaded():
    described = {effect["id"]: effect for effect in api.effects()}
    for name, param in (
        ("text", "size"),
        ("picture", "fit"),
        ("color", "color"),
        ("layer", "scale"),
    ):
        assert param in [one["name"] for one in described[name]["params"]]
        assert api.render(api.load(name, size=SIZE))[..., 3].any()


def test_threads_build_and_draw_at_once():
    barrier = threading.Barrier(4)

    def level(number):
        barrier.wait()
        return api.apply("blur", np.full((20, 30), 40 * number, np.uint8))[9, 9, 0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(level, range(4))) == [0, 40, 80, 120]


def test_show_opens_a_copy_that_has_its_arrays_as_unsaved_work(monkeypatch):
    opened = []

    def run_here(command, **_):
        assert command[:4] == [sys.executable, "-P", "-m", "studio.cli"]
        assert cli.main(command[4:]) == 0

    monkeypatch.setattr(subprocess, "Popen", run_here)
    monkeypatch.setattr("gc.freeze", lambda: None)  # which would outlast the test
    monkeypatch.setattr(
        "studio.ui.shell.application.run_window", lambda *given: opened.append(given)
    )
    api.show(api.project([api.layer(NOISE)], size=SIZE))
    ((project, path),) = opened
    assert path is None
    assert not list(data_folder().glob("shown/*.smooth"))
    assert (api.render(project)[..., :3] == NOISE).all()
