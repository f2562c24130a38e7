"""The window's child processes."""

import json
import os
import re
from pathlib import Path

import pytest
from PySide6.QtCore import QObject

import studio
from studio.ui.state.workers import Worker


@pytest.fixture
def worker(qapp, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
    parent = QObject()
    yield (worker := Worker("echo_worker", parent))
    worker.discard()


def test_a_worker_waits_for_orders_of_any_size_until_it_is_dismissed(worker, qtbot):
    for order in ("波 é", "x" * 500_000):
        with qtbot.waitSignal(worker.reported) as heard:
            worker.send(order)
        assert json.loads(*heard.args) == {"order": order}
    with qtbot.waitSignal(worker.ended):
        worker.dismiss()
    assert (worker.crashed, worker.last_words) == (False, "dismissed")


def test_a_worker_that_does_not_end_is_killed_and_says_so_once(worker):
    ends = []
    worker.ended.connect(lambda: ends.append(worker.is_running))
    worker.end_within(0)
    worker.end_within(0)
    assert ends == [False]


def test_no_child_is_started_through_qt():
    """On Windows, QProcess opens a child's pipes in a way that Python cannot read."""
    sources = list(Path(studio.__file__).parent.rglob("*.py"))
    assert sources
    assert [path for path in sources if re.search(r"QProcess\(", path.read_text("utf-8"))] == []
