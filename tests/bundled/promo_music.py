"""The promo's music, made from sums. `python -m tests.bundled.promo_music` writes it anew."""

import subprocess

import numpy as np

from studio.foundation.paths import EXAMPLES
from tests.music import RATE, track

MUSIC = EXAMPLES / "promo-music.ogg"
SECONDS, BEAT, LAST_CHORD = 15, 0.5, 12
A_MINOR, F, C, G = (57, 60, 64, 69), (53, 60, 65, 69), (55, 60, 64, 67), (55, 59, 62, 67)
BARS = ((45, A_MINOR), (41, F), (36, C), (43, G), (41, F), (43, G))  # as MIDI's notes


def _note(pitch, seconds, decay, attack=0.004, partials=5):
    """Its higher partials die sooner, as those of a string do."""
    t = np.arange(round(seconds * RATE)) / RATE
    turns = 2 * np.pi * 440 * 2 ** ((pitch - 69) / 12) * t
    wave = sum(np.sin(n * turns) / n * np.exp(-n * decay * t) for n in range(1, partials + 1))
    return wave * np.minimum(t / attack, 1) * np.minimum((seconds - t) / 0.05, 1)


def samples():
    mix = np.zeros(((SECONDS + 1) * RATE, 2))

    def play(time, sound, volume, pan=0.0):
        mix[round(time * RATE) :][: len(sound)] += volume * np.outer(sound, (1 - pan, 1 + pan))

    def chord(time, pitches, seconds, decay, attack):
        for pitch in pitches:
            for side in (-1, 1):
                play(time, _note(pitch + 0.06 * side, seconds, decay, attack), 0.03, 0.8 * side)

    play(0, track(60 / BEAT, LAST_CHORD + 0.6, on=("k", "ks"), off="h")[0], 0.6)
    for bar, (root, pitches) in enumerate(BARS):
        start = 4 * BEAT * bar
        chord(start, pitches, 4 * BEAT, 0.2, 0.2)
        for beat in range(4):
            play(start + (beat + 0.5) * BEAT, _note(root, 0.24, 3), 0.2)
        for step in range(16):
            pitch, pan = pitches[(0, 2, 3, 1, 2, 3, 1, 2)[step % 8]] + 12, 0.5 * (-1) ** step
            play(start + step * BEAT / 4, _note(pitch, 0.5, 9), 0.04 + 0.008 * bar, pan)
    play(LAST_CHORD, _note(36, 3, 1.2), 0.3)
    chord(LAST_CHORD, (*C, 72, 76, 79), 3, 0.8, 0.005)
    mix = mix[: SECONDS * RATE]
    return 0.8 * mix / abs(mix).max()


if __name__ == "__main__":
    raw = ["-f", "f64le", "-ar", str(RATE), "-ac", "2", "-i", "-"]
    command = ["ffmpeg", "-v", "error", "-y", *raw, "-c:a", "libopus", "-b:a", "64k", MUSIC]
    subprocess.run(command, input=samples().tobytes(), check=True)
