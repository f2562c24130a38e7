"""Every effect on Mesa's two software drivers, which share no shading code, and how far they differ.

Run: tests/run --benchmark drivers [EFFECT…]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from studio import api, library
from studio.render.gl.headless import shared_headless
from tests.support import premultiplied

SIZE, TIME, CLOSE = (96, 54), 0.9, 3


def draw_all(effects):
    return {name: api.render(api.load(name, size=SIZE), TIME) for name in effects}


def main(effects):
    if output := os.environ.get("FRAMES_TO"):
        assert "softpipe" in shared_headless().driver.name
        np.savez(output, **draw_all(effects))
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "frames.npz")
        settings = os.environ | {"GALLIUM_DRIVER": "softpipe", "FRAMES_TO": str(path)}
        subprocess.run([sys.executable, "-m", __spec__.name, *effects], env=settings, check=True)
        theirs, close = dict(np.load(path)), 0
    for name, ours in draw_all(effects).items():
        errors = np.abs(premultiplied(ours) - premultiplied(theirs[name])).max(axis=2)
        if errors.max() <= CLOSE:
            close += 1
        else:
            print(
                f"{name:24} worst {errors.max():4.0f}  mean {errors.mean():5.2f}  {(errors > CLOSE).mean():6.1%} of pixels over {CLOSE}"
            )
    print(f"{close} of {len(effects)} effects agree within {CLOSE} levels in every pixel.")


if __name__ == "__main__":
    main(sys.argv[1:] or list(library.effect_ids()))
