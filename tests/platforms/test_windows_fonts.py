"""Where Windows keeps fonts."""

from pathlib import Path
from types import SimpleNamespace

from studio.media.text import fonts
from tests.media.fonts import collection


def test_every_face_of_a_collection_installed_for_one_user_is_found(monkeypatch):
    own = Path("Local/Microsoft/Windows/Fonts").absolute()
    own.mkdir(parents=True)
    collection().path.rename(own / "BARS.TTC")
    monkeypatch.setenv("WINDIR", "Windows")
    monkeypatch.setattr(fonts, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(fonts.platformdirs, "user_data_path", Path("Local").absolute)
    styles = [style.name for path in fonts._font_files() for style in fonts.styles_in(path)]
    assert styles == ["Regular", "Bold"]
