"""Plays a SwiftUI export without Apple's tools.

The Swift is parsed, its values and keyframes are read, and they are passed to the Metal in the
order that the Swift passes them. clang compiles the Metal as C++.
"""

import re
import subprocess
from pathlib import Path

import numpy as np
import tree_sitter_swift
from scipy.optimize import brentq
from tree_sitter import Language, Parser

from tests.stitching import compile_metal
from tests.support import read

SCALE = 2
NAMED_CURVES = {
    "linear": None,
    "easeIn": (0.42, 0, 1, 1),
    "easeOut": (0, 0, 0.58, 1),
    "easeInOut": (0.42, 0, 0.58, 1),
}
MAIN = """
#include "{metal}"
extern "C" long read(int, void*, size_t), write(int, const void*, size_t);
const int W = {width}, H = {height};
float data[2 * W * H * 4 + 999], result[W * H * 4];
int main() {{
    for (char* at = (char*)data; long got = read(0, at, 65536); at += got) {{}}
    SwiftUI::Layer layer{{{{data, W, H}}, {scale}}};
    texture2d<half> image{{{{data + W * H * 4, W, H}}}};
    const float* a = data + 2 * W * H * 4;
    for (int i = 0; i < W * H; i++) {{
        float2 position = (float2(i % W, i / W) + 0.5f) / {scale};
        half4 color = layer.sample(position);
        color = {call};
        for (int c = 0; c < 4; c++) result[4 * i + c] = color[c];
    }}
    write(1, result, sizeof result);
}}"""
CALLS = {
    "colorEffect": "{}(position, color, {})",
    "layerEffect": "{}(position, layer, {})",
    "distortionEffect": "layer.sample({}(position, {}))",
}


def nodes_of(swift):
    root = Parser(Language(tree_sitter_swift.language())).parse(swift.encode()).root_node
    found, pending = [], [root]
    while pending:
        found.append(node := pending.pop())
        pending += node.children
    faults = [node.text.decode()[:200] for node in found if node.is_error or node.is_missing]
    assert not root.has_error, faults
    return found


def numbers_in(text):
    return [float(word) for word in re.findall(r"(?<![\w.])-?\d+\.\d+", text)]


def bezier(handles, x):
    def along(s, first, second):
        return 3 * s * (1 - s) ** 2 * first + 3 * s * s * (1 - s) * second + s**3

    if not handles or not 0 < x < 1:
        return x
    return along(brentq(lambda s: along(s, *handles[::2]) - x, 0, 1), *handles[1::2])


def track_value(after, keys, time):
    first, last = keys[0][0], keys[-1][0]
    if time > last and after == "cycle":
        time = first + (time - first) % (last - first)
    elif time > last and after == "pingPong":
        time = last - abs((time - first) % (2 * (last - first)) - (last - first))
    following = next((i for i, key in enumerate(keys) if key[0] > time + 1e-7), None)
    if not following:
        return keys[-1 if following is None else 0][1]
    a, b = keys[following - 1 : following + 1]
    return a[1] + (b[1] - a[1]) * bezier(a[2:], (time - a[0]) / (b[0] - a[0]))


def values_at(swift, time, leaving):
    values = {"proxy": [], "scale": [SCALE], "time": [time], "leaving": [float(leaving)]}
    settings = re.search(r"Settings: Equatable, Sendable \{\n(.*?)^\}", swift, re.S | re.M)[1]
    values |= {n: numbers_in(v) for n, v in re.findall(r"^ *var (\w+): .* = (.*)", settings, re.M)}
    if animation := re.search(r": Animation \{ \.(\w+)\((.*?)duration: ([\d.]+)", swift):
        given = [float(word) for word in animation[2].split(",")[:-1]]
        values["progress"] = [
            bezier(given or NAMED_CURVES[animation[1]], time / float(animation[3]))
        ]
    for name, tracks in re.findall(
        r"private let (\w+)Keys: \[\w+Track\] = \[(.*?)^\]", swift, re.S | re.M
    ):
        values[name] = [
            track_value(after, list(map(numbers_in, rows.strip().splitlines())), time)
            for after, rows in re.findall(r"after: \.(\w+), keys: \[(.*?)\]\)", tracks, re.S)
        ]
    return values


def played(folder, view, times, leaving=False):
    """Frames of sRGB values times alpha. `view` is in the same form."""
    (swift,), (metal,) = (list(folder.glob(pattern)) for pattern in ("*.swift", "*.metal"))
    nodes_of(swift := swift.read_text())
    height, width = view.shape[:2]
    frames = [view / 255] * len(times)
    effects = re.findall(r"view\.(\w+)\(ShaderLibrary\.(\w+)\(\n(.*?)\n *\)", swift, re.S)
    assert effects
    for method, function, listed in effects:
        arguments = re.findall(r'^ *\.(\w+)\((?:Image\(")?(\w+)', listed, re.M)
        passed, used, image = [], 0, np.zeros_like(view)
        for kind, name in arguments:
            count = {"float": 1, "color": 4, "image": 0}.get(kind, kind[-1])
            parts = ", ".join(f"a[{used + i}]" for i in range(int(count)))
            passed.append(f"{kind.replace('color', 'half4')}({parts})" if count else "image")
            used += int(count)
            if kind == "image":
                image = premultiplied(read(folder / f"{name}.png"))
        call = CALLS[method].format(function, ", ".join(passed))
        source = MAIN.format(
            metal=metal.absolute(), width=width, height=height, scale=SCALE, call=call
        )
        (folder / "main.cpp").write_text(source)
        compile_metal(folder / "main.cpp", "-o", folder / "main")
        for index, time in enumerate(times):
            values = values_at(swift, time, leaving) | {"proxy": [width / SCALE, height / SCALE]}
            given = [frames[index].ravel(), image.ravel() / 255]
            for kind, name in arguments:
                if kind != "image":
                    value = np.array(values[name])
                    given.append(value * [*[value[3]] * 3, 1] if kind == "color" else value)
            data = np.concatenate(given).astype(np.float32).tobytes()
            Path(folder / "in").write_bytes(data)
            with open(folder / "in") as stdin, open(folder / "out", "w") as stdout:
                subprocess.run(
                    [folder.absolute() / "main"],
                    stdin=stdin,
                    stdout=stdout,
                    check=True,
                    timeout=120,
                )
            frames[index] = np.fromfile(folder / "out", np.float32).reshape(view.shape)
    return [frame * 255 for frame in frames]


def premultiplied(pixels):
    return np.dstack([pixels[..., :3] * pixels[..., 3:] / 255, pixels[..., 3]])
