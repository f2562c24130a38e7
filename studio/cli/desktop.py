"""The studio's entry in a Linux desktop's menu of applications."""

import re
import sys
from pathlib import Path

import platformdirs

from studio.foundation.errors import UsageError
from studio.foundation.files import replacing
from studio.foundation.paths import RESOURCES


def _quoted(argument: str) -> str:
    """As the Desktop Entry specification wants it, which escapes backslashes twice over."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("\\", "\\\\")
    return '"' + escaped.replace("%", "%%").replace("\n", "\\n") + '"'


def install_entry() -> Path:
    if sys.platform != "linux":
        raise UsageError("A desktop entry is for Linux. Here, pin the running studio instead.")
    entry = (RESOURCES / "smoothstep-studio.desktop").read_text("utf-8")
    entry = entry.replace("Exec=smoothstep", f"Exec={_quoted(sys.executable)} -P -m studio.cli")
    entry = entry.replace("Icon=smoothstep-studio", f"Icon={RESOURCES / 'icons/app.svg'}")
    path = platformdirs.user_data_path() / "applications/smoothstep-studio.desktop"
    with replacing(path) as draft:
        draft.write_text(entry, "utf-8")
    return path
