"""The window's sound, recorded from a real sound server.

The left channel is a ramp, so each recorded sample says where in the project it comes from.
Nothing is timed: each check waits until it holds, so a stall of the machine only delays it.
"""

import time
from collections import deque

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from studio.animation.values import Key, Track
from studio.document import edits
from tests.media.test_sound import sound_of
from tests.sound_server import SoundServer
from tests.sounds import RATE, make_sound, piece, sine, sound

pytestmark = pytest.mark.linux  # they listen through PulseAudio
FPS, SECONDS, FULL = 30, 4, 2**19
PATIENCE = 120  # seconds


@pytest.fixture
def server(monkeypatch):
    server = SoundServer()
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("SMOOTHSTEP_SILENT")
    yield server
    server.close()


def on_one_side(name, samples, side):
    return make_sound(name, samples, "-af", f"pan=stereo|c{side}=c0", "-c:a", "pcm_f32le")


@pytest.fixture
def project():
    ramp = on_one_side("ramp.wav", np.arange(1, SECONDS * RATE + 1) / FULL, 0)
    swell = Track((Key(0.0, 0.2), Key(2.0, 1.0)))
    music = on_one_side("music.wav", sine(440, SECONDS), 1)
    music = sound(music, 0.1, SECONDS - 0.1, volume=swell, fade_in=1.0, clip_start=0.013)
    layers = sound(ramp, duration=SECONDS, name="Ramp"), music
    return replace(piece(*layers, duration=SECONDS), fps=FPS)


def places(samples):
    return np.rint(samples[:, 0] * FULL).astype(int) - 1


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        QTest.qWait(7)


def wait_until_in_step(user, server, first=0.0, last=SECONDS):
    """Until the frame on show is within a frame of the sound, three times in four, over a range."""
    playback, errors = user.editor.playback, deque(maxlen=20)

    def is_in_step():
        playback.tick()
        if len(heard := places(server.heard())) and first <= heard[-1] / RATE <= last:
            errors.append(abs(playback.frame - heard[-1] / RATE * FPS))
        return sum(error <= 1 for error in errors) >= 15

    wait_until(is_in_step)


def wait_for_silence(server):
    recent = deque([1.0], maxlen=RATE // 4)
    wait_until(lambda: recent.extend(server.heard()[:, 0]) or not any(recent))


def test_it_plays_the_exports_mix_and_the_picture_follows(launch, server, project):
    """The window's clock stands still, so only the sound can move the picture."""
    exported = sound_of(project)
    server.start()
    user = launch(project)
    editor, playback = user.editor, user.editor.playback
    user.press("Space")
    wait_until_in_step(user, server)

    playback.seek(2.5)
    wait_until_in_step(user, server, 2.5, SECONDS)

    editor.commit("Loop", replace(project, play_range=tuple(map(project.frame_time, (24, 38)))))
    loop, times_heard = slice(24 * 1600, 39 * 1600), np.zeros(SECONDS * RATE, int)
    wait_until_in_step(user, server, 0.8, 1.3)

    def has_looped():
        heard = server.heard()
        heard = heard[places(heard) >= 0]
        assert abs(heard - exported[places(heard)]).max(initial=0) < 1e-4
        np.add.at(times_heard, places(heard), 1)
        return times_heard[loop].min() >= 2

    wait_until(has_looped)
    assert times_heard.sum() == times_heard[loop].sum()

    editor.commit("Remove", edits.remove(editor.project, project.layers[1].id))
    wait_until(lambda: len(new := server.heard()) > 99 and new[:, 0].all() and not new[:, 1].any())
    wait_until_in_step(user, server)

    server.swap_device()
    wait_until_in_step(user, server)

    user.press("Ctrl+Shift+M")
    wait_for_silence(server)
    user.press("Ctrl+Shift+M")
    wait_until_in_step(user, server)
    user.press("Space")
    wait_for_silence(server)


def test_it_plays_on_silently_with_no_device_and_finds_one_that_comes(launch, server, project):
    user = launch(project)
    playback, said = user.editor.playback, []
    playback.clock = time.perf_counter
    user.editor.message.connect(said.append)

    def wait_for_frames():
        shown = set()
        wait_until(lambda: shown.add(playback.frame) or len(shown) > 5)

    wait_until(lambda: user.editor.files.has_sound and not playback.speaker.is_running)
    user.press("Space")
    wait_for_frames()
    wait_until(lambda: not playback.speaker.is_running)

    server.start()
    user.press("Space", "Space")
    wait_until_in_step(user, server)

    said.clear()
    server.stop()
    playback.seek(1)  # Qt may abort on this, and must not take the window with it
    wait_until(lambda: any(text.startswith("Sound cannot be played: ") for text in said))
    wait_for_frames()
