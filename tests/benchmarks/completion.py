"""How soon the list of completions is on the screen after a key, in short and long shaders.

Run: tests/run --benchmark completion
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from studio.ui.shell.application import start_application
from tests.benchmarks.metal import LANGUAGES, opened

HELPER = """
// A band of noise, number {n}.
float band{n}(V2 p, float width) {{
    V2 cell = floor(p * {n}.0), within = fract(p * {n}.0) - 0.5;
    float seed = fract(sin(dot(cell, V2(127.1, 311.7))) * 43758.5);
    float d = abs(length(within) - 0.3 * seed);
    if (seed < 0.1) return 0.0;
    return 1.0 - smoothstep(0.0, width, d);
}}
"""
BODY = """
    V2 offset = position - 0.5 * size;
    HERE
    return SAMPLE(position + offset * band1(offset, 0.1));"""
TYPED = "offset.x += smoothstep(band2(offset.yx, size.y), length(position), time"


def shader(suffix, helpers):
    form, vector, sample = LANGUAGES[suffix]
    text = form.format("".join(HELPER.format(n=n + 1) for n in range(helpers)), BODY)
    return text.replace("V2", vector).replace("SAMPLE", sample).replace("HERE", "")


def key_seconds(window, rounds=5):
    """For each key that leaves the list open: from the press until it has been painted."""
    panel, spans = window.shader, []
    code, source = panel.code, panel.code.source
    for turn in range(rounds):
        at = source.rindex("\n    return ")
        code.setTextCursor(code.cursor_over(at))
        code.insertPlainText(" " * turn)  # so that no text has been seen before
        QApplication.processEvents()
        for letter in TYPED:
            began = time.perf_counter()
            QTest.keyClicks(code, letter)
            QApplication.processEvents()
            if panel.assistant.completions.isVisible():
                spans.append(time.perf_counter() - began)
            panel.session.pause.stop()  # a pause would compile it
        code.setPlainText(source)
        panel.session.pause.stop()
    return spans


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SMOOTHSTEP_DATA"] = folder
        start_application()
        for suffix in LANGUAGES:
            for helpers in (3, 110):
                text = shader(suffix, helpers)
                window = opened(Path(folder, f"effect{helpers}{suffix}"), text)
                spans = [1000 * span for span in key_seconds(window)]
                slow = statistics.quantiles(spans, n=20)[-1]
                print(
                    f"{suffix[1:]:5} {text.count(chr(10)):4} lines, {len(spans)} keys: first {spans[0]:4.1f} ms, "
                    f"median {statistics.median(spans):4.1f} ms, 95% within {slow:4.1f} ms"
                )
                window.editor.history.setClean()
                window.close()
        print("A frame at 60 Hz is 16.7 ms.")


if __name__ == "__main__":
    main()
