"""How soon an edit shows in the window, for one effect in Metal and the same in GLSL.

Run: tests/run --benchmark metal
"""

import os
import statistics
import tempfile
import time
from itertools import count
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from studio import api
from studio.ui.shell.application import start_application
from studio.ui.shell.window import Window

RIPPLE = """
    V2 offset = position - 0.5 * size;
    float away = length(offset) / size.y;
    float wave = sin(EDITED * away - 6.0 * time) * (1.0 - smoothstep(0.0, 0.5, away));
    return SAMPLE(position + offset / max(length(offset), 1.0) * wave * 12.0);"""
NOISE = """
float hash(V2 p) { return fract(sin(dot(p, V2(127.1, 311.7))) * 43758.5); }

float noise(V2 p) {
    V2 cell = floor(p), f = fract(p);
    V2 u = f * f * (3.0 - 2.0 * f);
    float above = mix(hash(cell), hash(cell + V2(1.0, 0.0)), u.x);
    float below = mix(hash(cell + V2(0.0, 1.0)), hash(cell + V2(1.0, 1.0)), u.x);
    return mix(above, below, u.y);
}
"""
OCTAVES = "".join(
    f"""
// Smoke at one scale, turned so that its grid does not show.
float smoke{n}(V2 p) {{
    float total = 0.0, weight = 0.5;
    for (int i = 0; i < 2; i++) {{
        total += weight * noise(p + {n}.0);
        p = V2(1.6 * p.x + 1.2 * p.y, 1.6 * p.y - 1.2 * p.x);
        weight *= 0.5;
    }}
    return total;
}}
"""
    for n in range(6)
)
SMOKE = """
    V2 uv = position / size.y * EDITED;
    V2 drift = V2(smoke0(uv) + smoke1(uv) - smoke2(uv), smoke3(uv) + smoke4(uv) - smoke5(uv));
    return SAMPLE(position + 30.0 * drift);"""
EFFECTS = {
    "A ripple": ("", RIPPLE),
    "Smoke, with macros": (f"#define UNUSED 1\n{NOISE}{OCTAVES}", SMOKE),
}
METAL = """#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;
{}
[[ stitchable ]] half4 shaded(float2 position, SwiftUI::Layer layer, float2 size, float time) {{{}
}}"""
GLSL = """// kind = "filter"

vec4 sampled(vec2 position) {{ return source((position / resolution - 0.5) * frame); }}
{}
vec4 apply(vec2 p) {{
    vec2 size = resolution, position = (p / frame + 0.5) * size;{}
}}"""
LANGUAGES = {".metal": (METAL, "float2", "layer.sample"), ".glsl": (GLSL, "vec2", "sampled")}
ROUNDS = 25


def source_of(effect, suffix, number):
    form, vector, sample = LANGUAGES[suffix]
    text = form.format(*EFFECTS[effect]).replace("V2", vector).replace("SAMPLE", sample)
    return text.replace("EDITED", f"{40 + number / 1000:.3f}")


def opened(path, text):
    path.write_text(text)
    window = Window(api.load(path))
    window.resize(1366, 740)
    window.show()
    QTest.qWaitForWindowExposed(window)
    QTest.qWait(1000)
    window.library.stop()
    window.show_shader()
    window.editor.link_shader(path.name, path)
    QTest.qWait(300)
    return window


def edit_seconds(window, text):
    """From the end of the pause in typing until the preview has drawn the result."""
    window.shader.code.setPlainText(text)
    began = time.perf_counter()
    window.shader.session.apply()
    window.preview.view.grabFramebuffer()
    seconds = time.perf_counter() - began
    assert not window.editor.project.drafts
    return seconds


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"SMOOTHSTEP_DATA": folder, "MESA_SHADER_CACHE_DISABLE": "true"}
        start_application()
        numbers = count(1)
        for effect in EFFECTS:
            windows = {
                suffix: opened(Path(folder, f"effect{suffix}"), source_of(effect, suffix, 0))
                for suffix in LANGUAGES
            }
            rounds = [
                [
                    edit_seconds(window, source_of(effect, suffix, next(numbers)))
                    for suffix, window in windows.items()
                ]
                for _ in range(ROUNDS)
            ]
            metal, glsl = (statistics.median(spans) * 1000 for spans in zip(*rounds, strict=True))
            lines = source_of(effect, ".metal", 0).count("\n") + 1
            print(
                f"{effect:20} {lines:3} lines: Metal {metal:4.0f} ms, GLSL {glsl:4.0f} ms: {metal / glsl:.2f}x"
            )
            for window in windows.values():
                window.editor.history.setClean()
                window.close()
                window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


if __name__ == "__main__":
    main()
