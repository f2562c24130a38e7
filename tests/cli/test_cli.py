import configparser
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from studio import api, cli
from tests.support import BRUSHES, MOUNTAINS, flat_picture, read, worst

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-c", "import sys; from studio.cli import main; sys.exit(main())"]


def no_display(**more):
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return {name: value for name, value in os.environ.items() if name not in names} | more


def run(*command, **env):
    return subprocess.run(
        command, env=no_display(**env), capture_output=True, encoding="utf-8", check=False
    )


def test_the_readme_export_starts_on_the_first_photo_and_ends_on_the_second():
    arguments = ["circular-reveal", "--from", MOUNTAINS, "--to", BRUSHES, "-o", "out/%04d.png"]
    result = run(sys.executable, ROOT / "run", "export", *arguments)
    assert (result.returncode, result.stdout) == (0, "")
    assert len(os.listdir("out")) == 120
    assert worst(read("out/0000.png"), read(MOUNTAINS)) <= 1
    assert worst(read("out/0119.png"), read(BRUSHES)) <= 1
    for path in Path("out").iterdir():
        path.unlink()  # 400 MB that pytest would otherwise keep


def test_export_imports_no_qt():
    result = run(
        *COMMAND, "export", "blur", "--size", "32x32", "-o", "a.mp4", PYTHONPROFILEIMPORTTIME="1"
    )
    assert result.returncode == 0
    assert "vispy.gloo" in result.stderr
    assert not re.search("PySide6|pyqtgraph", result.stderr)


@pytest.mark.linux
@pytest.mark.parametrize("display", [{}, {"DISPLAY": ":"}])
def test_with_no_display_the_studio_says_so_and_shows_an_export(display):
    result = run(*COMMAND, **display)
    assert result.returncode == 1
    assert "display" in result.stderr
    assert "smoothstep export circular-reveal" in result.stderr


def test_doctor_names_the_driver():
    result = run(*COMMAND, "doctor")
    assert result.returncode == 0
    assert re.search(r"OpenGL \d\.\d.*libx264", result.stdout, re.DOTALL)


@pytest.mark.linux
def test_doctor_fails_without_a_driver():
    broken = run(*COMMAND, "doctor", __EGL_VENDOR_LIBRARY_FILENAMES="none.json")
    assert broken.returncode == 1
    assert re.search("FAULT +OpenGL.*install libegl1", broken.stdout)


@pytest.mark.linux
def test_a_terminated_export_leaves_nothing():
    process = subprocess.Popen(
        [*COMMAND, "export", "blur", "--duration", "600", "--size", "64x64", "-o", "%d.png"]
    )
    while process.poll() is None and not list(Path().glob(".*/*")):
        time.sleep(0.02)
    process.send_signal(signal.SIGTERM)
    assert process.wait() == 143
    assert os.listdir() == []


@pytest.mark.linux
def test_the_desktop_entry_starts_this_installation():
    assert cli.main(["desktop"]) == 0
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(Path(os.environ["XDG_DATA_HOME"], "applications/smoothstep-studio.desktop"))
    *command, placeholder = shlex.split(entry["Desktop Entry"]["Exec"])
    assert run(*command, "--version").stdout.startswith("smoothstep 0.")
    assert (placeholder, Path(entry["Desktop Entry"]["Icon"]).is_file()) == ("%f", True)


def test_list_describes_every_effect(capsys):
    assert cli.main(["list", "--json"]) == 0
    effects = {effect["id"]: effect for effect in json.loads(capsys.readouterr().out)}
    assert set(effects) - {"text", "picture", "color", "layer"} == {
        path.stem
        for path in (ROOT / "effects").glob("*/*.glsl")
        if path.parent.name in ("transitions", "filters", "generators", "shapes")
    }
    assert {effect["role"] for effect in effects.values()} == {"generator", "filter", "transition"}
    segments = effects["kaleidoscope"]["params"][0]
    assert [segments[key] for key in ("name", "type", "default", "min")] == [
        "segments",
        "int",
        6,
        2,
    ]
    assert cli.main(["list"]) == 0
    assert re.search(r"radar-sweep +generator", capsys.readouterr().out)


def test_options_reach_the_picture():
    picture = flat_picture("in.png", (9, 9, 9), (50, 40))
    line = (
        "export circular-reveal --to in.png --duration 4 --time 1 --easing spring(2,0.3) -o a.png"
    )
    values = {
        "center": "0.2,0.7",
        "glow_color": "#00FF0080",
        "reverse": "true",
        "profile": "linear",
    }
    assert cli.main([*line.split(), *(f"--set={k}={v}" for k, v in values.items())]) == 0
    values |= {"center": (0.2, 0.7), "reverse": True}
    project = api.load(
        "circular-reveal", to=picture, duration=4, easing="spring(2,0.3)", values=values
    )
    assert project.size == (50, 40)
    assert worst(read("a.png"), api.render(project, 1)) == 0


def test_set_replaces_an_animation_and_reaches_into_a_project():
    api.save(api.load("antialiased-circle", size=(64, 64), fps=2), "a.smooth")
    assert cli.main(["export", "a.smooth", "--set", "radius=0.25", "-o", "%d.png"]) == 0
    areas = [read(f"{i}.png")[..., 3].sum() / 255 for i in range(4)]
    assert areas == pytest.approx([3.14159 * 16**2] * 4, rel=0.002)


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("exprot blur", 2, "Did you mean export"),
        ("export circular-revel -o a.png", 2, "Did you mean circular-reveal"),
        ("export blur", 2, "--output"),
        ("export blur -o a.bmp", 2, r"a\.bmp.*\.mp4"),
        ("export blur -o a.png --set radus=1", 2, "Did you mean radius"),
        ("export blur -o a.png --set radius=9", 2, "radius: 9 is outside its range, 0 to 0.25"),
        ("export blur -o a.png --set radius=nan", 2, "outside its range"),
        ("export blur -o a.png --set radius", 2, "NAME=VALUE"),
        ("export crossfade -o a.png --set blend_space=oklap", 2, "Did you mean oklab"),
        ("export radar-sweep -o a.png --set color=grean", 2, "#rrggbb"),
        ("export radar-sweep -o a.png --set center=1", 2, "x,y"),
        ("export blur -o a.png --size 100", 2, "--size 100"),
        ("export blur -o a.png --size 0x9", 2, "1 to 8192"),
        ("export blur -o a.png --size 90000x90000", 2, "1 to 8192"),
        ("export blur -o a.png --fps 1/0", 2, "--fps 1/0"),
        ("export blur -o a.png --duration -1", 2, "--duration -1"),
        ("export blur -o a.png --time 3", 2, "0 to 2 s"),
        ("export blur -o a.mp4 --time 1", 2, "--time makes one still"),
        ("export blur -o a.mp4 --frames 5:200", 2, "within 0:119"),
        ("export blur -o a.mp4 --duration 36000", 2, "at most 1,000,000 frames"),
        ("export blur -o a.png --quality great", 2, "--quality"),
        ("export blur -o a.png --from a.jpg", 2, "Use --input"),
        ("export crossfade -o a.png --easing cubic-bezier(2,0,0,1)", 2, "between 0 and 1"),
        (
            "export crossfade -o out/%d.png --from gone.jpg",
            1,
            r"gone\.jpg: No such file",
        ),
        ("export gone.smooth -o a.png", 1, r"gone\.smooth: No such file"),
        ("export photo.jpg -o a.png", 2, "Pictures go in --from"),
    ],
)
def test_bad_input_gets_one_plain_message_and_writes_nothing(line, status, message, capsys):
    assert cli.main(line.split()) == status
    out, err = capsys.readouterr()
    assert re.fullmatch(f"smoothstep: .*{message}.*\n", err)
    assert (out, os.listdir()) == ("", [])


def test_a_wheel_has_all_effects_and_resources_and_runs_outside_the_checkout():
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", Path.cwd()],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(Path().glob("*.whl"))) as wheel:
        wheel.extractall("site")
    for folder in ("effects", "resources"):
        for path in (ROOT / folder).rglob("*"):
            assert Path("site/studio", path.relative_to(ROOT)).exists()
    search = os.pathsep.join(["site", os.environ.get("PYTHONPATH", "")])
    script = "from studio import api; p = api.load('blur'); print(*p.files(), api.render(p).shape)"
    result = run(sys.executable, "-c", script, PYTHONPATH=search)
    sample = Path("site/studio/resources/samples/dandelions.jpg").absolute()
    assert result.stdout == f"{sample} (1080, 1920, 4)\n"
