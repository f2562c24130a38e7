"""Peak memory of a 1080p export in each format, and with ten times the frames.

Run: tests/run --benchmark memory [FRAMES]
"""

import sys
import tempfile

from tests.benchmarks.processes import SMOOTHSTEP, measured

OUTPUTS = [
    "%04d.png",
    "%04d.png --depth 16",
    "a.mp4",
    "a.webm",
    "a.mov",
    "a.gif",
    "a.apng",
    "a.webp",
]
OUTPUTS += ["a.webm --to resources/samples/logo.png", "a.webm --obs side-by-side"]


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 30
    for output in OUTPUTS:
        runs = []
        for frames in (count, 10 * count):
            with tempfile.TemporaryDirectory() as folder:
                options = f"--fps 50 --duration {frames / 50} -o {folder}/{output}".split()
                runs.append(measured(SMOOTHSTEP, "export", "circular-reveal", *options))
        (_, short), (seconds, long) = runs
        growth, pace = long / short - 1, 10 * count / seconds
        print(f"{output:40} {short:4.0f} MB {long:4.0f} MB {growth:+4.0%} {pace:5.1f} frames/s")


if __name__ == "__main__":
    main()
