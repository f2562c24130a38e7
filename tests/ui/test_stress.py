import ctypes
import gc
import os
import random
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import QObject
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QFileDialog, QMenu

from studio import api
from studio.document import storage
from studio.ui.actions import effect_commands
from studio.ui.panels.preview import screen
from tests.support import THOROUGH
from tests.ui.monkey import Monkey

ACTIONS = int(os.environ.get("STRESS_ACTIONS", "500"))


def megabytes():
    ctypes.CDLL(None).malloc_trim(0)  # what is freed is no leak, though the allocator keeps it
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


@pytest.mark.linux
@pytest.mark.parametrize("seed", range(int(os.environ.get("STRESS_SEEDS", 2 if THOROUGH else 1))))
def test_random_use_raises_nothing_and_leaves_nothing_behind(launch, monkeypatch, seed):
    """Any exception in a slot or a paint fails this, through pytest-qt."""
    for name in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    monkeypatch.setattr(QDrag, "exec", lambda *_: None)  # it would wait for the real mouse
    monkeypatch.setattr(effect_commands, "Random", lambda: random.Random(seed))
    user = launch(api.load("kaleidoscope", size=(160, 90)))
    start, window = user.project, user.window
    window.editor.presets_changed.disconnect()
    assert window.shader  # it is made when first needed, which must not count as a leak
    monkey = Monkey(user, random.Random(seed))

    def at_rest():
        """Back on the first project: Qt objects, and GL objects and memory that no cache holds."""
        assert storage.loads(storage.dumps(user.project)) == user.project
        user.editor.playback.pause()
        user.editor.inspection.toggle(user.editor.inspection.tool)
        user.editor.inspection.show("picture")
        user.editor.open(start)
        user.picture()
        monkey.run(0)
        gc.collect()
        context, renderer, _ = window.preview.view._drawing
        user.picture()
        kinds = Counter(
            type(one).__name__ for one in context.context.shared.parser._objects.values()
        )
        both = renderer, window.preview.view._spare  # which draws what a click may hit
        programs = kinds["GlirProgram"] - sum(len(a._painter._programs._compiled) for a in both)
        held = sum(len(one.held_keys()) for one in both)
        textures = max(kinds["GlirTexture2D"], kinds["GlirFrameBuffer"]) - held
        # A menu keeps its entries from when it was last open.
        in_menus = {
            one for menu in window.findChildren(QMenu) for one in menu.findChildren(QObject)
        }
        cached = sum(surface.weight for one in both for surface in one._graphs.kept.values())
        assert cached < 2 * screen._IDLE_BYTES
        objects = len(window.findChildren(QObject)) - len(in_menus)
        return objects, programs + textures, megabytes() - cached / 1e6

    monkey.run(ACTIONS // 2)
    before = at_rest()
    monkey.run(ACTIONS // 2)
    after = at_rest()
    print(f"Qt objects, loose GL objects, MB: {before} then {after}")
    assert after[0] - before[0] < 40
    assert 0 < after[1] < 24  # from 5 to 11 are in use or idle; a leak would leave hundreds
    assert after[2] - before[2] < 200  # the cache of programs is still filling
