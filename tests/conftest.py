import re
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.npm import npm_package

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def gl_transitions(tmp_path_factory):
    """The package's archive, with its files beside it in package/."""
    return npm_package("gl-transitions@1.71.0", tmp_path_factory.mktemp("npm"))


@pytest.fixture(scope="session", autouse=True)
def own_session(tmp_path_factory):
    """No test touches the settings, presets, autosaves or speakers of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("SMOOTHSTEP_DATA", "SMOOTHSTEP_CACHE", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp(name.lower())))
        patch.setenv("SMOOTHSTEP_SILENT", "1")
        yield


@pytest.fixture(autouse=True)
def own_folders(tmp_path, tmp_path_factory, monkeypatch):
    data = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("SMOOTHSTEP_DATA", str(data / "smoothstep-studio"))
    monkeypatch.setenv("XDG_DATA_HOME", str(data))  # Linux's own fonts and menu entries
    monkeypatch.chdir(tmp_path)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        # Tests that open windows share one process, or they would take each other's focus.
        if re.search(r"^tests/ui/|qtquick|qml|targets_own_words", item.nodeid):
            item.add_marker(pytest.mark.xdist_group("windows"))
        if "gl_transitions" in item.fixturenames:
            item.add_marker(pytest.mark.linux)
    if sys.platform != "linux":
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("linux")])
        items[:] = [item for item in items if not item.get_closest_marker("linux")]
