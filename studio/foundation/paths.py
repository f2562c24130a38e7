"""Where the bundled files are, and where the studio keeps its own."""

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
FONTS = RESOURCES / "fonts"


def data_folder() -> Path:
    """The user's own: presets, autosaves and settings."""
    return platformdirs.user_data_path(_APP, appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path(_APP, appauthor=False)
