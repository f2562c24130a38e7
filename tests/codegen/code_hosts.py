"""Plays exported code where it is meant to run. Frames are sRGB values times alpha."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from studio import api, library
from studio.document.project import Project
from studio.foundation.paths import SAMPLES
from tests import browser
from tests.codegen import code_android, code_swift
from tests.codegen.code_swift import premultiplied
from tests.support import needs_linux, read

SIZE = (192, 108)
TIMES = (0.0, 0.37, 0.9, 1.45, 1.99)
ONE_VIEW = ("swiftui", "android")
NAMES = {
    "web": "page.html",
    "web-module": "module.js",
    "gl-transition": "shader.glsl",
    "shadertoy": "toy.glsl",
}


@dataclass
class Case:
    name: str
    project: Project
    pictures: dict[str, Path]
    times: tuple = TIMES
    layer: str | None = None
    start: float = 0.0  # of the design, in the project
    maps: dict[str, Path] = field(default_factory=dict)
    far_share: float = 0.005  # of its pixels, that may be over 32 levels off

    def written(self, target):
        output = Path(self.name, NAMES.get(target, target)).absolute()
        api.code(self.project, target, output, layer=self.layer)
        return output

    def expected(self):
        frames = (api.render(self.project, self.start + time) for time in self.times)
        return [premultiplied(frame.astype(float)) for frame in frames]


def sample(name):
    path = Path(f"{Path(name).stem}.png").absolute()
    with Image.open(SAMPLES / name) as image:
        image.convert("RGBA").resize(SIZE, Image.Resampling.LANCZOS).save(path)
    return path


def case_for(source, target, name=None, role=None, leaving=None, **options):
    effect = library.bundled(source) if role is None else None
    role, pictures = role or effect.role, {}
    if role == "filter":
        pictures = {"source": sample(effect.sample if effect else "brushes.jpg")}
    elif role == "transition":
        pictures = {"from": sample("mountains.jpg"), "to": sample("brushes.jpg")}
        if target in ONE_VIEW:  # a shader sees only its own view
            leaving = effect and effect.kind == "distortion" if leaving is None else leaving
            del pictures["to" if leaving else "from"]
    given = {{"source": "input", "from": "from_"}.get(key, key): p for key, p in pictures.items()}
    project = api.load(source, size=SIZE, **given, **options)
    return Case(name or Path(source).stem, project, pictures)


def web(cases):
    frames = []
    for start in range(0, len(cases), 10):  # a browser keeps few WebGL contexts
        batch = cases[start : start + 10]
        head = "".join(f'<iframe src="{case.written("web").as_uri()}"></iframe>' for case in batch)
        script = f"""return {json.dumps([case.times for case in batch])}.map((times, index) => {{
            const effect = frames[index].effect;
            effect.pause();
            [effect.canvas.width, effect.canvas.height] = {list(SIZE)};
            return times.map(time => (effect.draw(time), effect.canvas.toDataURL()));
        }});"""
        for urls in browser.evaluate(script, head=head):
            frames.append([premultiplied(browser.from_data_url(url)) for url in urls])
    return frames


def qtquick(cases, opengl="desktop"):
    if opengl == "es":
        needs_linux("OpenGL ES")
    scenes = {}
    for case in cases:
        folder = case.written("qtquick")
        (component,) = folder.glob("*.qml")
        pictures = "".join(
            f'{name}: Image {{ source: "{path.as_uri()}" }}\n'
            for name, path in case.pictures.items()
        )
        (folder / "scene.qml").write_text(
            f"import QtQuick\n{component.stem} {{\n"
            f"width: {SIZE[0]}; height: {SIZE[1]}\n{pictures}"
            "property bool isOnEs:\n"
            "GraphicsInfo.renderableType == GraphicsInfo.SurfaceFormatOpenGLES }"
        )
        scenes[str(folder / "scene.qml")] = case.times
    command = [sys.executable, Path(__file__).with_name("code_qml.py"), json.dumps(scenes), opengl]
    done = subprocess.run(command, capture_output=True, text=True, timeout=170)
    assert done.returncode == 0, done.stderr[-3000:]
    return [
        [premultiplied(read(Path(scene).with_name(f"{i}.png"))) for i in range(len(times))]
        for scene, times in scenes.items()
    ]


def _drawn(jobs):
    results = browser.drawn(jobs)
    assert [result for result in results if isinstance(result, str)] == []
    return results


def gl_transition(cases):
    jobs = []
    for case in cases:
        code = case.written("gl-transition").read_text()
        declared = re.findall(r"^uniform \w+ (\w+); // = (.*)", code, re.M)
        defaults = {name: code_swift.numbers_in(value) for name, value in declared}
        duration = float(re.search(r"Play it for ([\d.]+) s", code)[1])
        frames = [defaults | {"progress": time / duration} for time in case.times]
        maps = {f"{name}Texture": path for name, path in case.maps.items()}
        jobs.append(browser.gl_transition(code, SIZE, frames, case.pictures | maps))
    return _drawn(jobs)


def shadertoy(cases):
    jobs = []
    for case in cases:
        paths = [*case.pictures.values(), *case.maps.values()]
        channels = {f"iChannel{index}": path for index, path in enumerate(paths)}
        code = case.written("shadertoy").read_text()
        if case.maps:
            code = f"uniform sampler2D iChannel2;\n{code}"
        jobs.append(browser.shadertoy(code, SIZE, case.times, channels))
    return _drawn(jobs)


def on_one_view(target, play, cases):
    frames = []
    for case in cases:
        views = [premultiplied(read(path)) for path in case.pictures.values()]
        view = views[0] if views else np.full((SIZE[1], SIZE[0], 4), 255.0)
        folder = case.written(target)
        frames.append(play(folder, view, case.times, "from" in case.pictures))
    return frames


HOSTS = {
    "web": web,
    "qtquick": qtquick,
    "qtquick-es": partial(qtquick, opengl="es"),
    "gl-transition": gl_transition,
    "shadertoy": shadertoy,
    "swiftui": partial(on_one_view, "swiftui", code_swift.played),
    "android": partial(on_one_view, "android", code_android.played),
}


def differences(target, cases):
    """For each case, in its worst frame: the mean difference, and the share of pixels far off."""
    channels = slice(3 if target == "shadertoy" else 4)  # Shadertoy ignores alpha
    found = {}
    for case, frames in zip(cases, HOSTS[target](cases), strict=True):
        gaps = np.abs(np.array(frames) - case.expected())[..., channels]
        far = gaps.max(axis=3) > 32
        found[case.name] = gaps.mean(axis=(1, 2, 3)).max(), far.mean(axis=(1, 2)).max()
    return found


def assert_alike(target, cases):
    found = differences(target, cases)
    for name, (mean, far) in found.items():
        print(f"{target:14} {name:24} {mean:5.2f} levels  {far:6.2%} of pixels over 32")
    unlike = {
        case.name: found[case.name]
        for case in cases
        if not (found[case.name][0] < 2 and found[case.name][1] <= case.far_share)
    }
    assert not unlike, unlike
