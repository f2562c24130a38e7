"""Plays a SwiftUI export without Apple's tools.

The Swift is parsed and its statements are evaluated, which gives the Metal its arguments. clang
compiles the Metal as C++.
"""

import re
import subprocess
from pathlib import Path

import numpy as np
import tree_sitter_swift
from tree_sitter import Language, Parser

from tests.codegen.swift_statements import shader_calls
from tests.stitching import compile_metal
from tests.support import read

SCALE = 2
MAIN = """
#include <SwiftUI/SwiftUI_Metal.h>
#include "{metal}"
extern "C" long read(int, void*, size_t), write(int, const void*, size_t);
const int W = {width}, H = {height};
float data[2 * W * H * 4 + 999], result[W * H * 4];
int main() {{
    for (char* at = (char*)data; long got = read(0, at, 65536); at += got) {{}}
    SwiftUI::Layer layer{{{{data, W, H}}, {scale}}};
    texture2d<half> image{{{{data + W * H * 4, W, H}}}};
    const float* a = data + 2 * W * H * 4;
    for (int i = 0; i < W * H * {turns}; i++) {{
        int quad = i / (4 * {turns});
        int x = quad % (W / 2) * 2 + i % 2, y = quad / (W / 2) * 2 + i / 2 % 2;
        block.pixel = i % 4, block.calls = 0;
        float2 position = (float2(x, y) + 0.5f) / {scale};
        half4 color = layer.sample(position);
        color = {call};
        for (int c = 0; c < 4; c++) result[4 * (y * W + x) + c] = color[c];
    }}
    write(1, result, sizeof result);
}}"""
CALLS = {
    "colorEffect": "{}(position, color{})",
    "layerEffect": "{}(position, layer{})",
    "distortionEffect": "layer.sample({}(position{}))",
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


def played(folder, view, times, leaving=False, **settings):
    """Frames of sRGB values times alpha. `view` is in the same form."""
    (swift,), (metal,) = (list(folder.glob(pattern)) for pattern in ("*.swift", "*.metal"))
    nodes_of(swift := swift.read_text())
    height, width = view.shape[:2]
    frames = [view / 255] * len(times)
    size = (width / SCALE, height / SCALE)
    by_time = [shader_calls(swift, time, size, SCALE, leaving, settings) for time in times]
    assert by_time[0]
    turns = 2 if "dfdx(" in metal.read_text() else 1  # a block learns its slopes in the first
    for calls in zip(*by_time, strict=True):
        passed, used, image = [], 0, np.zeros_like(view)
        for kind, value in calls[0].arguments:
            if kind == "image":
                image = premultiplied(read(folder / f"{value}.png"))
                passed.append("image")
            else:
                parts = ", ".join(f"a[{used + i}]" for i in range(len(value)))
                passed.append(f"{kind}({parts})")
                used += len(value)
        call = CALLS[calls[0].method].format(
            calls[0].function, "".join(f", {one}" for one in passed)
        )
        source = MAIN.format(
            metal=metal.absolute(), width=width, height=height, scale=SCALE, call=call, turns=turns
        )
        (folder / "main.cpp").write_text(source)
        compile_metal(folder / "main.cpp", "-o", folder / "main")
        for index, call in enumerate(calls):
            if not call.is_enabled:
                continue
            given = [frames[index].ravel(), image.ravel() / 255]
            given += [value for kind, value in call.arguments if kind != "image"]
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
