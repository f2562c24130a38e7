"""Music of known tempo, made from sums."""

import numpy as np

RATE = 44100


def _drums(dice):
    t = np.arange(int(0.3 * RATE)) / RATE
    noise = dice.normal(0, 0.3, len(t))
    kick = 0.6 * np.sin(2 * np.pi * (50 * t - 3 * np.exp(-30 * t))) * np.exp(-14 * t)
    snare = (0.8 * noise + 0.3 * np.sin(2 * np.pi * 190 * t)) * np.exp(-22 * t)
    hat = 0.35 * np.diff(noise, 2, prepend=[0, 0]) * np.exp(-45 * t)
    click = 0.5 * np.sin(2 * np.pi * 1500 * t) * np.exp(-150 * t)
    bass = 0.25 * np.sin(2 * np.pi * 82 * t) * np.minimum(t / 0.015, 1) * np.exp(-10 * t)
    return {"k": kick, "s": snare, "h": hat, "c": click, "b": bass, "-": 0 * t}


def track(tempo, seconds=14.0, lead=0.0, on="ks", off="-", swing=0.5, pad=0.0, end_tempo=None):
    """Samples, and the times of the beats. `on` and `off` are the drums on and between beats."""
    dice, beats = np.random.default_rng(7), [lead]
    drums, samples = _drums(dice), np.zeros(int((seconds + 3) * RATE))
    while beats[-1] < seconds - 0.5:
        beats.append(
            beats[-1] + 60 / np.interp(beats[-1], [0, seconds], [tempo, end_tempo or tempo])
        )
    for index, (beat, gap) in enumerate(zip(beats, np.diff(beats), strict=False)):
        for time, names in ((beat, on[index % len(on)]), (beat + swing * gap, off)):
            for drum in (drums[name] for name in names):
                samples[round(time * RATE) :][: len(drum)] += drum * dice.uniform(0.8, 1)
    t = np.arange(len(samples)) / RATE
    if pad:
        voices = (110, 110.7, 164.8, 220, 221.3, 277.2, 329.6, 331, 440)
        samples += (
            pad / 3 * sum(np.sin(2 * np.pi * hertz * t) for hertz in voices) * (t / 2).clip(0, 1)
        )
    samples = samples[: int(seconds * RATE)]
    return 0.9 * samples / abs(samples).max(), np.array(beats[:-1])
