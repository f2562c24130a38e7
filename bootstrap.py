"""Sets up a checkout for `run` and `tests/run`, on Windows, macOS and Linux.

An old Python must be able to read this file, so that it can look for a newer one.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

# What Qt, its sound and OpenGL load on Linux, and the Debian package of each.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libEGL_mesa.so.0": "libegl-mesa0",
    "libGL.so.1": "libgl1",
    "libGLX_mesa.so.0": "libgl1-mesa-dri",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libpulse.so.0": "libpulse0",
    "libva-drm.so.2": "libva-drm2",
    "libva.so.2": "libva2",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def say(text):
    print(f"smoothstep set-up: {text}", file=sys.stderr, flush=True)


def succeeds(*command, **options):
    """Run a step. Its output goes to standard error, since the output proper is the studio's."""
    options = {"stdin": subprocess.DEVNULL, "stdout": sys.stderr, **options}
    return subprocess.call(command, **options) == 0


def install_system(missing):
    """Install what is missing on Debian or Ubuntu, and elsewhere name it.

    `missing` gives the Debian package of each thing. Returns whether all is now there.
    """
    if not missing:
        return True
    if sys.platform != "linux" or not shutil.which("apt-get"):
        say(f"install these with your package manager: {' '.join(missing)}")
        return False
    packages = sorted(set(missing.values()))
    say(f"installing system packages: {' '.join(packages)}")
    sudo = ["sudo"] if os.geteuid() and shutil.which("sudo") else []
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds(*apt, "update")
    install = [*apt, "install", "-y", "--no-install-recommends", *packages]
    if succeeds(*install, stdout=subprocess.DEVNULL):
        return True
    say(f"that failed. As root, run: apt-get install {' '.join(packages)}")
    return False


def install_libraries():
    """An export needs few of them, so a failure is not the end. It names any that it does need."""
    if ldconfig := shutil.which("ldconfig", path="/sbin:/usr/sbin:/bin:/usr/bin"):
        known = subprocess.run([ldconfig, "-p"], capture_output=True).stdout.decode().split()
        install_system({name: package for name, package in LIBRARIES.items() if name not in known})


def new_enough_python():
    if sys.version_info >= (3, 11):  # noqa: UP036
        return sys.executable
    for minor in (14, 13, 12, 11):
        if found := shutil.which(f"python3.{minor}"):
            return found
    say("Python 3.11 or newer is needed, and none was found. Get it from python.org.")
    sys.exit(1)


def make_venv():
    python = new_enough_python()
    if not succeeds(python, "-c", "import ensurepip", stderr=subprocess.DEVNULL):
        install_system({"venv": f"{Path(python).resolve().name}-venv"})
    if not succeeds(python, "-m", "venv", "--clear", VENV):
        sys.exit(1)


def set_up(extras=""):
    """Make .venv, with extras such as "[dev]". A stamp says what it was made from."""
    if sys.platform == "linux":
        install_libraries()
    recipe = b"".join(
        (ROOT / name).read_bytes() for name in ("requirements.lock", "pyproject.toml")
    )
    wanted = hashlib.sha256(os.fsencode(ROOT) + recipe).hexdigest()
    stamp, settings = VENV / f"installed{extras}", VENV / "pyvenv.cfg"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted.encode():
        return
    say("installing Python packages into .venv")
    # One that was moved or copied still points at its old place.
    if not (PYTHON.exists() and os.fsencode(VENV) in settings.read_bytes()):
        make_venv()
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds(
        *pip, "--constraint", "requirements.lock", "--editable", f".{extras}", cwd=ROOT
    ):
        sys.exit(1)
    for path in (stamp, VENV / "installed"):
        path.write_bytes(wanted.encode())


def hand_over(*command):
    """Run a command in place of this process."""
    if sys.platform != "win32":
        os.execvp(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the command too
    sys.exit(subprocess.call(command))
