"""How many ISF files of a folder open and draw, and how many match an independent renderer.

Run: tests/run --benchmark isf FOLDER [PICTURES]
PICTURES is a folder that gets each frame that differs, with the other renderer's beside it.
"""

import json
import os
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image

from studio import api
from studio.foundation.errors import StudioError
from studio.library import user_folder
from tests import isf_reference
from tests.npm import npm_package
from tests.support import BRUSHES, DANDELIONS, MOUNTAINS, premultiplied, write

SIZE, FPS, FRAME = (128, 72), 10, 7
ALIKE = 1.5  # levels, on average
# fract(sin(x) * 43758.5) has another grain on every GPU.
HASHES = re.compile(r"fract\s*\(.*(sin|cos)|\d{4,}\.\d")


def chosen_values(effect, header, dice):
    """For the studio and for the other renderer. Many files change nothing at their defaults."""
    ours, theirs = {}, {}
    for name, param in effect.params.items():
        value = param.default
        if param.type == "float" and not param.slider:
            value = ours[name] = value + 0.3 * (dice.uniform(param.min, param.max) - value)
        elif param.type == "choice":
            value = param.numbers[param.choices.index(value)]
        elif param.type == "point":
            value = value[0] * SIZE[0], (1 - value[1]) * SIZE[1]
        elif param.type == "color":
            value = [level / 255 for level in bytes.fromhex(value[1:].ljust(8, "f"))]
        if param.type != "image" and name in {one["NAME"] for one in header["INPUTS"]}:
            theirs[name] = value
    return ours, theirs


def compared(path, photos):
    """Our frame, the other renderer's job, and why the two may rightly differ."""
    effect, text = user_folder.read_shader(path), path.read_text("utf-8", "replace")
    header = {"INPUTS": []} | json.loads(text[text.index("{") : text.index("*/")], strict=False)
    ours, theirs = chosen_values(effect, header, random.Random(path.name))
    images = [name for name, param in effect.params.items() if param.type == "image"]
    pictures = {name: effect.found.get(name, photos[2]) for name in images}
    inputs, given, time = {}, {}, FRAME / FPS
    if effect.role == "filter":
        inputs, given = {"input": photos[0]}, {"inputImage": photos[0]}
    elif effect.role == "transition":
        inputs = {"from_": photos[0], "to": photos[1], "easing": "linear"}
        given, theirs["progress"] = {"startImage": photos[0], "endImage": photos[1]}, time / 2
    project = api.load(path, size=SIZE, fps=FPS, values=ours | pictures, **inputs)
    steps = effect.has_feedback
    times = [n / FPS for n in range(FRAME + 1)] if steps else [time] * (len(effect.passes) or 1)
    job = isf_reference.job(path, SIZE, FPS, times, pictures | given, theirs, steps)
    passes = effect.passes.values()
    has_other_sizes = effect.found or any(one.size != ("$WIDTH", "$HEIGHT") for one in passes)
    excuses = {
        "the other renderer drops a coordinate": re.search(r"_PIXEL\([^()]*,[^()]*\([^()]*,", text),
        "it makes noise from a sine": HASHES.search(text),
        "the other renderer has no float targets": any(one.precise for one in passes),
        "the other renderer keeps its targets a frame late": steps,
        "the other renderer scales IMG_PIXEL": has_other_sizes and "IMG_PIXEL" in text,
    }
    excuse = next((why for why, applies in excuses.items() if applies), "no known cause")
    return api.render(project, time), job, excuse


def main():
    paths = sorted(Path(sys.argv[1]).absolute().rglob("*.fs"))
    kept = Path(sys.argv[2]).absolute() if sys.argv[2:] else None
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        npm_package(isf_reference.PACKAGE, Path(folder))
        photos = [
            write(Path(folder, f"{index}.png"), Image.open(path).convert("RGB").resize(SIZE))
            for index, path in enumerate((MOUNTAINS, BRUSHES, DANDELIONS))
        ]
        drawn = {}
        for path in paths:
            try:
                drawn[path] = compared(path, photos)
            except StudioError as error:
                print(f"Does not open: {error}")
        print(f"{len(drawn)} of {len(paths)} open and draw.")
        others = isf_reference.drawn(Path(folder, "package"), [job for _, job, _ in drawn.values()])
    verdicts = Counter()
    for (path, (ours, _, excuse)), theirs in zip(drawn.items(), others, strict=True):
        if isinstance(theirs, str):
            verdicts["the other renderer cannot open it"] += 1
        elif (error := np.abs(premultiplied(ours) - premultiplied(theirs)).mean()) < ALIKE:
            verdicts[f"alike, within {ALIKE} levels on average"] += 1
        else:
            verdicts[f"unlike: {excuse}"] += 1
            print(f"{path.stem:32} {error:5.1f} levels apart: {excuse}")
            if kept:
                kept.mkdir(parents=True, exist_ok=True)
                write(kept / f"{path.stem}.png", np.hstack([ours, theirs]))
    for verdict, count in verdicts.most_common():
        print(f"{count:4} {verdict}")


if __name__ == "__main__":
    main()
