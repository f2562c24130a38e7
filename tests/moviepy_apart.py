"""MoviePy asks for an older Pillow than the lock file has, so it gets a folder of its own."""

import subprocess
import sys
from pathlib import Path


def moviepy_folder():
    folder = Path(sys.prefix, "moviepy")
    if not (folder / "moviepy").exists():
        command = [sys.executable, "-m", "pip", "install", "-q", "-t", folder, "moviepy==2.2.1"]
        subprocess.run(command, check=True)
    return folder
