"""What this machine offers the studio, and how to mend what is missing."""

import ctypes
import os
import platform
import sys
from collections.abc import Callable, Iterator
from importlib import metadata, util
from pathlib import Path

from studio.foundation.errors import StudioError


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(map(os.environ.get, names))


def _versions() -> str:
    names = ("smoothstep-studio", "PySide6-Essentials", "vispy", "av")
    found = ", ".join(f"{name} {metadata.version(name)}" for name in names)
    return f"{found}; Python {platform.python_version()} on {platform.system()}"


def _opengl() -> str:
    from studio.render.gl.headless import shared_headless
    from studio.render.gl.windowless import INTERFACE

    driver = shared_headless().driver
    return f"{driver.name}, OpenGL {driver.version} (through {INTERFACE})"


def _test_frame() -> str:
    from studio import api

    alpha = api.render(api.load("antialiased-circle", size=(200, 200)))[..., 3]
    error = abs(alpha.sum() / 255 / (3.14159265 * 60**2) - 1)
    if error > 0.001:
        raise StudioError(f"A disc's area is off by {error:.1%}. Update the graphics driver.")
    return f"a disc has its true area, to {error:.3%}"


def _encoders() -> str:
    import av

    from studio.export.formats.movies import CODECS

    for suffix, codec in CODECS.items():
        if lacking := {codec.name, codec.sound} - av.codecs_available:
            raise StudioError(f"PyAV has no {lacking.pop()}, so no {suffix}. Install its wheel.")
    videos = (f"{suffix} ({codec.name}, {codec.sound})" for suffix, codec in CODECS.items())
    return ", ".join([*videos, ".png", ".apng", ".gif", ".webp"])


def _window() -> str:
    if sys.platform == "linux" and (spec := util.find_spec("PySide6")) and spec.origin:
        try:
            ctypes.CDLL(str(Path(spec.origin).parent / "Qt/plugins/platforms/libqxcb.so"))
        except OSError as error:
            if has_display():
                raise StudioError(
                    f"Qt cannot load: {error}. Install that library; ./run does so on Debian."
                ) from None
    return "ready" if has_display() else "no display, so exports work but the window does not"


_CHECKS: dict[str, Callable[[], str]] = {
    "Versions": _versions,
    "OpenGL": _opengl,
    "Test frame": _test_frame,
    "Encoders": _encoders,
    "Window": _window,
}


def findings() -> Iterator[tuple[str, bool, str]]:
    """Each subject, whether it is sound, and what was found."""
    for subject, check in _CHECKS.items():
        try:
            yield subject, True, check()
        except (StudioError, OSError) as error:
            yield subject, False, str(error)
