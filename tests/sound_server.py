"""A private PulseAudio server whose only outputs are null sinks, and a recording of one."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

_FORM = ("--format=float32le", "--rate=48000", "--channels=2")
_SINK = "module-null-sink sink_name={} rate=48000 format=float32le norewinds=1"


class SoundServer:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()  # a socket's path must be short
        folder = Path(self._folder.name)
        self._socket, self._recording = folder / "socket", folder / "recording"
        # With these, a program finds this server or none, and never the machine's own.
        self.environment = {
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_COOKIE": str(folder / "cookie"),
            "PULSE_RUNTIME_PATH": str(folder),
            "PULSE_STATE_PATH": str(folder),
            "PIPEWIRE_REMOTE": str(folder / "none"),
            "QT_AUDIO_BACKEND": "pulseaudio",
        }
        nowhere = f"unix:path={folder / 'none'}"
        self._own = os.environ | self.environment | {"HOME": str(folder)}
        self._own |= {"DBUS_SESSION_BUS_ADDRESS": nowhere, "DBUS_SYSTEM_BUS_ADDRESS": nowhere}
        self._server = self._recorder = None

    def start(self):
        options = "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes"
        options += " --realtime=no --high-priority=no --log-level=error"
        protocol = f"module-native-protocol-unix socket={self._socket} auth-anonymous=1"
        command = ["pulseaudio", *options.split(), "-L", _SINK.format("first"), "-L", protocol]
        self._server = subprocess.Popen(command, env=self._own)
        while self._pactl("info").returncode:
            assert self._server.poll() is None
            time.sleep(0.02)
        self._record("first")

    def _pactl(self, *arguments):
        return subprocess.run(["pactl", *arguments], env=self._own, capture_output=True)

    def _record(self, sink):
        _end(self._recorder)
        command = ["parec", "--device", f"{sink}.monitor", *_FORM, "--latency-msec=5"]
        with self._recording.open("wb") as file:
            self._recorder = subprocess.Popen(command, env=self._own, stdout=file)
        self._read = 0

    def swap_device(self):
        """As when headphones are plugged in."""
        self._pactl("load-module", *_SINK.format("second").split()).check_returncode()
        self._record("second")
        self._pactl("set-default-sink", "second").check_returncode()

    def heard(self):
        """The samples that have sounded since the last call, as rows of left and right."""
        count = self._recording.stat().st_size // 8 - self._read
        samples = np.fromfile(self._recording, np.float32, 2 * count, offset=8 * self._read)
        self._read += count
        return samples.reshape(-1, 2)

    def stop(self):
        _end(self._recorder)
        _end(self._server)

    def close(self):
        self.stop()
        self._folder.cleanup()


def _end(process):
    if process:
        process.terminate()
        process.wait()
