"""The command line, in Windows' terminals."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from studio.cli.console import with_wildcards_expanded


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
