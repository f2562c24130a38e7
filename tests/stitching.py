"""Runs stitchable Metal on the CPU, compiled by clang as C++, as SwiftUI would call it."""

import subprocess
from pathlib import Path

import numpy as np

from tests.support import needs_linux

HEADERS = Path(__file__).parent / "data/metal"
_FLAGS = "-std=c++17 -O1 -cl-single-precision-constant -ffp-contract=off -x c++"
_FLAGS += " -Werror -Wno-unknown-attributes -Wno-psabi"
_MAIN = """
#include <SwiftUI/SwiftUI_Metal.h>
{includes}
namespace stitching {{
extern "C" long read(int, void*, size_t), write(int, const void*, size_t);
const int W = {width}, H = {height};
float data[{floats}], result[W * H * 4];
SwiftUI::Layer layer{{{{data, W, H}}, 1}};
metal::texture2d<half> image{{{{data + W * H * 4, {image_width}, {image_height}}}}};
const float2 size = float2(W, H);

template <class Shader> void draw(Shader shader) {{
    for (int i = 0; i < W * H * 2; i++) {{
        int block = i / 8, x = block % (W / 2) * 2 + i % 2, y = block / (W / 2) * 2 + i / 2 % 2;
        metal::block.pixel = i % 4, metal::block.calls = 0;
        float2 position = float2(x, y) + 0.5f;
        half4 color = shader(position, layer.sample(position));
        for (int c = 0; c < 4; c++) result[4 * (y * W + x) + c] = color[c];
    }}
    write(1, result, sizeof result);
}}
}}
int main() {{
    using stitching::layer, stitching::image, stitching::size;
    char* at = (char*)stitching::data;
    while (long got = stitching::read(0, at, 65536)) at += got;
    {draws}
}}"""


def compile_metal(*arguments):
    needs_linux("clang")
    done = subprocess.run(
        ["clang++", *_FLAGS.split(), f"-I{HEADERS}", *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[:3000]


def stitched(files, calls, view, image=None):
    """A frame for each call, such as `ripple(position, layer, size, 0.5)`.

    Pictures are levels of sRGB times alpha. The view's sides are even.
    """
    image = view if image is None else image
    height, width = view.shape[:2]
    draw = "stitching::draw([](float2 position, half4 color) {{ return {}; }});"
    main = _MAIN.format(
        includes="\n".join(f'#include "{Path(file).absolute()}"' for file in files),
        width=width,
        height=height,
        floats=view.size + image.size,
        image_width=image.shape[1],
        image_height=image.shape[0],
        draws="\n".join(map(draw.format, calls)),
    )
    Path("stitched.cpp").write_text(main)
    compile_metal("stitched.cpp", "-o", "stitched")
    given = (np.concatenate([view.ravel(), image.ravel()]) / 255).astype(np.float32)
    done = subprocess.run(["./stitched"], input=given.tobytes(), capture_output=True, check=True)
    return np.frombuffer(done.stdout, np.float32).reshape(-1, *view.shape) * 255
