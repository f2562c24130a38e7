"""Memory with ten minutes of MP3 and with an hour, and how closely the picture follows the sound.

Run: tests/run --benchmark sound [MINUTES]. The hour takes a few minutes; 6 is a quick look.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication

from studio import api
from studio.ui.state.playback import Playback
from tests import music
from tests.benchmarks.processes import SMOOTHSTEP, measured
from tests.sound_server import SoundServer
from tests.sounds import RATE, make_sound, piece, sound
from tests.support import ffmpeg

OPEN = "import sys; from studio import api; p = api.load(sys.argv[1]); layer = p.layers[0]\n"
JOBS = {
    "waveform": "from studio.media.opening import open_sound\n"
    "from studio.media.sound.peaks import peaks\n"
    "assert peaks(open_sound(*p.files()), 0, p.duration, 2000).mean() > 0.05",
    "beats": "from studio.document.edits import beats\n"
    "found = beats.beats_of(p, layer); beats.with_beats(p, [layer], found)\n"
    "assert abs(beats.tempo_of(found) - 120) < 1 and len(found) > 1.8 * p.duration",
}
FULL = 2**19


def long_project(bar, minutes):
    path = Path(f"{minutes:g}.mp3")
    ffmpeg("-stream_loop", "-1", "-i", bar, "-t", str(60 * minutes), "-c", "copy", path)
    project = piece(sound(path, duration=60.0 * minutes), duration=60.0 * minutes)
    api.save(replace(project, fps=1), name := f"{minutes:g}.smooth")
    return name


def playing(application, project, start, seconds):
    """Yields the playhead as often as the window would move it."""
    playback = Playback(lambda: project, application)
    playback.speaker.follow(project)
    while not playback.speaker.is_waiting:
        application.processEvents()
        time.sleep(0.01)
    playback.seek(start)
    playback.play()
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        playback.tick()
        yield playback
        application.processEvents()
        time.sleep(0.007)
    playback.close()


def memory_of_playing(application, server, name):
    project = replace(api.load(name), fps=30)
    server.heard()
    for playback in playing(application, project, project.duration - 1.5, 3):
        status = Path(f"/proc/{playback.speaker._process._process.pid}/status").read_text("ascii")
    assert abs(server.heard()).max() > 0.1
    return 3, int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def lead_of_picture(application, server):
    """In frames at 60 a second. Each sample of a ramp says where in the project it lies."""
    ramp = make_sound("ramp.wav", np.arange(5 * RATE) / FULL, "-c:a", "pcm_f32le")
    project, leads = replace(piece(sound(ramp, duration=5), duration=5), fps=60), []
    server.heard()
    for playback in playing(application, project, 0, 4):
        if len(heard := server.heard()) and heard[-1, 0]:
            leads.append(playback.frame - heard[-1, 0] * FULL / RATE * 60)
    return np.array(leads)


def main():
    minutes = float(sys.argv[1]) if sys.argv[1:] else 60
    server, application = SoundServer(), QCoreApplication([])
    os.environ.update(server.environment, OPENBLAS_NUM_THREADS="1", SMOOTHSTEP_SILENT="")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        samples = music.track(120, 61, off="h")[0][: 60 * music.RATE]
        bar = make_sound("bar.mp3", samples, "-ac", "2", rate=music.RATE)
        names = [long_project(bar, length) for length in (minutes / 6, minutes)]
        rows = {
            "export": [measured(SMOOTHSTEP, "export", a, "-o", f"{a}.mp4") for a in names],
            **{job: [measured(sys.executable, "-c", OPEN + code, a) for a in names] for job, code in JOBS.items()},
        }  # fmt: skip
        try:
            server.start()
            rows["playback"] = [memory_of_playing(application, server, a) for a in names]
            leads = lead_of_picture(application, server)
        finally:
            server.close()
    print(f"{'':10} {minutes / 6:4g} min {minutes:4g} min")
    for job, ((_, short), (seconds, long)) in rows.items():
        print(f"{job:10} {short:5.0f} MB {long:5.0f} MB {long / short - 1:+5.0%} {seconds:6.1f} s")
    low, middle, high = np.percentile(leads, [1, 50, 99])
    print(f"The picture leads the sound by {middle:+.2f} frames at 60 fps ({low:+.2f} to {high:+.2f}, 1st to 99th percentile)")  # fmt: skip


if __name__ == "__main__":
    main()
