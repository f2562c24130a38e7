"""The command line, in Windows' terminals."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from studio.cli.console import with_wildcards_expanded
from studio.foundation import errors


def test_piped_output_holds_any_name():
    Path("波.glsl").write_text("void main() { gl_FragColor = vec4(1.0); }")
    done = subprocess.run(
        [sys.executable, "-m", "studio.cli", "check", "*.glsl"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (done.returncode, done.stdout.decode().strip()) == (0, "波.glsl: ok")


@pytest.mark.parametrize(
    ("words", "expanded"),
    [
        ("join *.jpg -o *.jpg", "join a[1].jpg b.jpg -o *.jpg"),
        ("check a[1]*", "check a[1].jpg"),
        ("export *.png --set text=*", "export *.png --set text=*"),
    ],
)
def test_wildcards_are_expanded_as_a_unix_shell_would(words, expanded):
    for name in ("b.jpg", "a[1].jpg"):
        Path(name).touch()
    assert with_wildcards_expanded(words.split()) == expanded.split()


@pytest.mark.parametrize(
    ("platform", "text", "word"),
    [
        ("win32", r"C:\art\a.png", r"C:\art\a.png"),
        ("win32", r"C:\my art\a&b.png", r'"C:\my art\a&b.png"'),
        ("win32", "$(a).png", '"`$(a).png"'),
        ("darwin", "my art/$(a).png", "'my art/$(a).png'"),
    ],
)
def test_a_command_in_a_message_is_quoted_for_the_systems_shell(platform, text, word, monkeypatch):
    monkeypatch.setattr(errors, "sys", SimpleNamespace(platform=platform))
    assert errors.shell_word(text) == word
