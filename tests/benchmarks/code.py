"""Writing each target, beside exporting one still at 1080p. Both are whole commands.

Run: tests/run --benchmark code [ID...]
"""

import sys
import tempfile
from pathlib import Path

from studio import library
from tests.benchmarks.processes import SMOOTHSTEP, measured

EFFECTS = ("circular-reveal", "page-curl", "noise-wipe", "band", "sdf-shape", "layer-style")
TARGETS = {
    "swiftui": "swift",
    "android": "kotlin",
    "web": "page.html",
    "qtquick": "qt",
    "gl-transition": "transition.glsl",
    "shadertoy": "toy.glsl",
}


def least_seconds(*arguments):
    return min(measured(SMOOTHSTEP, *arguments, "--overwrite")[0] for _ in range(3))


def main():
    print(f"{'seconds':18}", *(f"{name:>13}" for name in ("still", *TARGETS)))
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or EFFECTS:
            still = least_seconds("export", name, "-o", Path(folder, "still.png"))
            cells = [f"{still:.2f}"]
            for target, output in TARGETS.items():
                if target == "gl-transition" and library.bundled(name).role != "transition":
                    cells.append("-")
                    continue
                seconds = least_seconds(
                    "code", name, "--target", target, "-o", Path(folder, output)
                )
                cells.append(f"{seconds:.2f}")
            print(f"{name:18}", *(f"{cell:>13}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
