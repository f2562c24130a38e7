"""Where the bundled files are, and where the studio keeps its own."""

import os
from pathlib import Path

import platformdirs

_APP = "smoothstep-studio"
_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the two folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "effects").is_dir() else _PACKAGE.parent

EFFECTS = _ROOT / "effects"
RESOURCES = _ROOT / "resources"
SAMPLES = RESOURCES / "samples"
LESSONS = RESOURCES / "lessons"
EXAMPLES = RESOURCES / "examples"
TEMPLATES = RESOURCES / "templates" / "projects"
FONTS = RESOURCES / "fonts"


def data_folder() -> Path:
    """The user's own: presets, autosaves and settings."""
    usual = platformdirs.user_data_path(_APP, appauthor=False)
    return Path(os.environ.get("SMOOTHSTEP_DATA") or usual)


def cache_folder() -> Path:
    usual = platformdirs.user_cache_path(_APP, appauthor=False)
    return Path(os.environ.get("SMOOTHSTEP_CACHE") or usual)
