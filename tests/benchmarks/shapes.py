"""What outlines, morphs and melting shapes cost at 1080p, beside a crossfade of two photos.

Run: tests/run --benchmark shapes [ROUNDS]
"""

import statistics
import sys
import time

from msgspec.structs import replace

from studio import api
from studio.document.layer import Generator, Group, Transition
from studio.document.project import Project
from studio.media.outlines.field import field_table
from tests.scene.layers import disc, keyed, layer, photo

FPS = 10.0
LINE = "The quick brown fox jumps over it"


def entering(one, effect):
    return replace(one, transition_in=Transition(effect, duration=2.0, easing="linear"))


def outline(moving=False, **values):
    turning = {"rotation": keyed(0.0, 20.0), "scale": keyed((0.9, 0.9), (1.1, 1.1))}
    return layer(Generator("outline", values), **(turning if moving else {}))


def dots():
    ends = ((0.3, 0.7), (0.5, 0.5), (0.7, 0.3))
    each = (disc(0.1, center=keyed((first, 0.5), (last, 0.5))) for first, last in ends)
    return layer(Group({"melt": 0.08}, layers=tuple(each)))


DESIGNS = {
    "a crossfade": [photo(), entering(photo("brushes.jpg"), "crossfade")],
    "a logo that turns": [outline(True)],
    "with border, shadow, glow": [outline(True, border_width=0.02, shadow=0.5, glow=0.6)],
    "a line of text that turns": [outline(True, text=LINE, size=0.09)],
    "a logo that draws itself on": [entering(outline(), "draw-on")],
    "a word that draws itself on": [entering(outline(text="Studio"), "draw-on")],
    "a logo into a word": [outline(), entering(outline(text="Studio"), "morph")],
    "three melting dots": [dots()],
}


def frame_times(layers):
    """The milliseconds of a frame, on the clock and of the processor, once the first is drawn."""
    field_table.cache_clear()
    frames = api.frames(Project(fps=FPS, background="#14161f", layers=tuple(layers)))
    next(frames), next(frames)
    clock, busy = time.perf_counter(), time.process_time()
    count = sum(1 for _ in frames) / 1000
    return (time.perf_counter() - clock) / count, (time.process_time() - busy) / count


def main():
    rounds = int(sys.argv[1]) if sys.argv[1:] else 3
    for layers in DESIGNS.values():  # compiles the shaders
        frame_times(layers)
    found = [{name: frame_times(one) for name, one in DESIGNS.items()} for _ in range(rounds)]
    for name in DESIGNS:
        clock, busy = (statistics.median(one[name][i] for one in found) for i in (0, 1))
        ratio = statistics.median(one[name][1] / one["a crossfade"][1] for one in found)
        print(f"{name:30} {clock:6.1f} ms a frame {busy:6.1f} ms of processor {ratio:5.2f}x")


if __name__ == "__main__":
    main()
