"""Windows' rules for files, held on every system."""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from studio import api
from studio.foundation import files, fingerprints
from studio.foundation.errors import StudioError
from tests.support import flat_picture, make_clip


def band(colour="red", fps=2):
    return api.load("band", size=(8, 8), fps=fps, background=colour)


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def lock(monkeypatch, name, tries):
    """Refuse to move a file so many times, as Windows does while it is open."""
    refusals, rename = iter(range(tries)), Path.replace

    def replace(source, target):
        if name in (source.name, target.name) and next(refusals, None) is not None:
            raise PermissionError(13, "The process cannot access the file")
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)


@pytest.mark.parametrize(("output", "busy"), [("%d.png", "2.png"), ("a.gif", "a.gif")])
def test_a_file_that_is_open_is_named_and_nothing_is_replaced(output, busy, monkeypatch):
    api.export(band(), output)
    before = contents()
    if sys.platform != "win32":
        lock(monkeypatch, busy, 99)
    with open(busy, "rb"), pytest.raises(StudioError, match=f"{busy}: another program has it open"):
        api.export(band("blue"), output, overwrite=True)
    assert contents() == before


def test_a_file_that_is_open_only_for_a_moment_is_replaced(monkeypatch):
    api.save(band(fps=2), "a.smooth")
    lock(monkeypatch, "a.smooth", 2)
    api.save(band(fps=3), "a.smooth")
    assert api.load("a.smooth").fps == 3


def test_a_folder_that_denies_writes_is_asked_once(monkeypatch):
    """On Windows, `tempfile` takes the refusal for a name in use, and tries two billion more."""
    asked = []

    def deny(path, *_):
        if Path(path).is_dir():
            raise FileExistsError
        asked.append(path)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "mkdir", deny)
    monkeypatch.delattr(tempfile, "mkdtemp")
    with pytest.raises(StudioError, match=r"Cannot write .*a\.smooth: Access is denied"):
        api.save(band(), "a.smooth")
    assert len(asked) == 1


def test_files_are_not_written_in_a_private_folder(monkeypatch):
    """On Windows, Python gives a folder of mode 0o700 an access list that its files keep."""
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode: (mkdir(path, mode), modes.append(mode)))
    api.save(band(), "a.smooth")
    api.export(band(), "%d.png")
    assert len(modes) == 2
    assert 0o700 not in modes


def open_here():
    """The files of the working folder that this process holds, by a descriptor or in memory."""
    held = []
    if sys.platform == "linux":
        held = Path("/proc/self/maps").read_text().splitlines()
        for descriptor in Path("/proc/self/fd").iterdir():
            with suppress(OSError):
                held.append(os.readlink(descriptor))
    return [name for name in held if f"{Path.cwd()}/" in name]


@pytest.mark.parametrize("name", ["a.mp4", "a.gif", "a.apng", "a.webp", "a.png", "a.tiff"])
def test_what_was_read_is_closed_and_can_be_replaced(name):
    if name == "a.mp4":
        make_clip(name, np.full((20, 16, 16, 3), 99), sound="sin(900*t)")
    elif name in ("a.png", "a.tiff"):
        flat_picture(name, (1, 2, 3))
    else:
        api.export(api.load("crossfade", size=(16, 16), fps=4), name)
    project = api.load("blur", input=name, size=(16, 16), fps=2)
    api.render(project, 0.5)
    api.export(project, "out.mp4")
    assert open_here() == []
    os.replace("out.mp4", name)


def test_a_change_is_seen_though_the_size_and_the_time_of_writing_are_as_before(monkeypatch):
    """On Windows, `st_ctime` does not tell."""
    monkeypatch.setattr(fingerprints, "_CLOCK_TICK", 0)  # or a new file is read each time anyway
    (path := Path("a.bin").absolute()).write_bytes(b"old")
    before, status = fingerprints.fingerprint(path), path.stat()
    for _ in range(10_000):  # until the file system's clock has ticked
        path.write_bytes(b"new")
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        if fingerprints.fingerprint(path) != before:
            return
    pytest.fail("The change was never seen.")
