"""`join`, tables of values, raw frames and completion, read back with FFmpeg and bash."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from studio import api, cli, library

COMMAND = [sys.executable, "-m", "studio.cli"]
COLOURS = {"red": (255, 0, 0), "lime": (0, 255, 0), "blue": (0, 0, 255)}


def run(line):
    return cli.main(shlex.split(line))


def ffmpeg(line, **options):
    command = ["ffmpeg", "-v", "error", *shlex.split(line)]
    return subprocess.run(command, check=True, capture_output=True, **options).stdout


def frames_of(name, size):
    raw = ffmpeg(f"-i {name} -f rawvideo -pix_fmt rgb24 -")
    return np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 3).astype(int)


@pytest.fixture
def photos():
    for name, colour in COLOURS.items():
        Image.new("RGB", (64, 48), colour).save(f"{name}.png")


def test_join_overlaps_photos_and_clips_at_the_first_clips_size_and_rate(photos):
    ffmpeg("-f lavfi -i color=white:96x54:10:3 -pix_fmt yuv420p white.mp4")
    ffmpeg("-f lavfi -i sine=440:d=20 tune.mp3")
    line = "join red.png white.mp4 blue.png --hold 2 --transition-duration 0.5 --music tune.mp3"
    assert run(f"{line} --transition push --transition crossfade -o show.mp4") == 0
    frames = frames_of("show.mp4", (96, 54))
    assert len(frames) == 10 * (2 + 3 + 2 - 2 * 0.5)
    for index, colour in (
        (14, COLOURS["red"]),
        (21, (255,) * 3),
        (39, (255,) * 3),
        (45, COLOURS["blue"]),
    ):
        assert np.abs(frames[index] - colour).max() < 8
    assert np.ptp(frames[17][27, :, 1]) > 200  # side by side
    assert np.ptp(frames[42][27, :, 1]) < 8  # mixed
    assert 30 < frames[42][27, 48, 1] < 240
    sound = np.frombuffer(ffmpeg("-i show.mp4 -f f32le -ac 1 -ar 8000 -"), np.float32)
    assert len(sound) / 8000 == pytest.approx(6, abs=0.1)
    assert sound[8000:16000].std() > 5 * sound[47_500:48_000].std()


def test_join_writes_a_project_that_moves_its_photos(photos):
    assert run("join red.png lime.png blue.png --pan-zoom -o show.smooth") == 0
    show = api.load("show.smooth")
    assert (show.size, show.fps, show.duration) == ((64, 48), 30, 8)
    assert api.values(show, 0)["red.layer.scale"] != api.values(show, 2)["red.layer.scale"]
    assert run("join red.png lime.png -o show.smooth") == 2
    assert run("join red.png lime.png --transition-duration 0 --overwrite -o show.smooth") == 0
    assert [(a.start, a.transition_in) for a in api.load("show.smooth").layers] == [
        (0, None),
        (2, None),
    ]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("red.png gone.png", 1, "gone.png"),
        ("red.png blue.png --transition blur", 2, "--transition takes a transition"),
        ("red.png blue.png --transition psh", 2, "Did you mean push"),
        ("red.png blue.png --hold 0", 2, "--hold: 0 is outside"),
        ("red.png blue.png --music red.png", 1, "has no sound"),
    ],
)
def test_join_names_a_mistake(photos, capsys, options, status, message):
    assert run(f"join {options} -o a.mp4") == status
    assert message in capsys.readouterr().err


@pytest.fixture
def card(photos):
    name = api.layer(api.effect("text", text="Someone", size=0.3), name="Name")
    api.save(api.project([api.layer("red.png", name="Photo"), name], size=(96, 54)), "card.smooth")
    Path("data").mkdir()
    Path("blue.png").rename("data/blue.png")
    return api.load("card.smooth")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'name,Photo,NAME.OPACITY,id,Remarks\n"Zoë, Jr",blue.png,0.5,a/b\n,,,2\n'),
        (
            "a.csv",
            "\ufeffsep=;\r\nName; Photo ;Name.opacity;id;\r\n"
            "Zoë, Jr;blue.png;0,5;a/b;\r\n;;;;\r\n;;;2\r\n",
        ),
        (
            "a.tsv",
            "Name\tPhoto\tName.opacity\tid\t# notes\nZoë, Jr\tblue.png\t50%\ta/b\tfirst\n\t\t\t2",
        ),
        (
            "a.json",
            json.dumps(
                [
                    {"Name": "Zoë, Jr", "Photo": "blue.png", "Name.opacity": 0.5, "id": "a/b"},
                    {"Name": None, "id": 2},
                ]
            ),
        ),
    ],
)
def test_each_row_of_a_table_is_exported(card, name, text):
    Path("data", name).write_bytes(text.encode())
    options = f"--table data/{name} --set Name.rotation=5"
    assert run(f"export card.smooth {options} -o out/{{row}}-{{id}}.png") == 0
    assert sorted(path.name for path in Path("out").iterdir()) == ["1-a-b.png", "2-2.png"]
    values = {"Name.text": "Zoë, Jr", "Photo.file": "data/blue.png", "Name.opacity": 0.5}
    expected = api.render(api.vary(card, values | {"Name.rotation": 5}))
    with Image.open("out/1-a-b.png") as first, Image.open("out/2-2.png") as second:
        assert (np.asarray(first)[..., :3] == expected[..., :3]).all()
        assert (np.asarray(second)[..., :3] == COLOURS["red"]).all()


@pytest.mark.parametrize(
    ("text", "output", "message"),
    [
        (b"Name\nA\nB\n", "out/a.png", "out/a-{row}.png"),
        (b"Name\nA\na\n", "out/{Name}.png", "line 3: line 2 writes"),
        (b"Name\nA\nB\n", "out/{nam}.png", "no column 'nam'"),
        (b"Name,Name.opacity\nA,1\nB,much\n", "out/{row}.png", "line 3: Name.opacity: "),
        (b"Name,Photo\nA,\nB,gone.png\n", "out/{row}.png", "line 3: Cannot read"),
        (b"Name,Nme\nA,1\n", "out/{row}.png", "Nme"),
        (b"Who\nA\n", "out/{row}.png", "No column names a layer"),
        (b"Name\nSmith, Jo\n", "out/{row}.png", "line 2 has a value in a column"),
        (b"Name,Name\nA,B\n", "out/{row}.png", "given twice"),
        (b"Name\nZo\xeb\n", "out/{row}.png", "UTF-8"),
        (b"Name\n", "out/{row}.png", "0 rows"),
    ],
)
def test_a_bad_table_writes_nothing(card, capsys, text, output, message):
    Path("a.csv").write_bytes(text)
    assert run(f"export card.smooth --table a.csv -o {output}") in (1, 2)
    assert message.replace("/", str(Path("a/b"))[1]) in capsys.readouterr().err
    assert not Path("out").exists()


@pytest.mark.parametrize("depth", [8, 16])
def test_ffmpeg_reads_raw_frames_as_the_note_says(depth):
    line = f"export clock-wipe --size 50x30 --fps 29.97 --duration 0.2 --depth {depth} -o -"
    piped = subprocess.run([*COMMAND, *line.split()], capture_output=True, check=True)
    reader = piped.stderr.decode().partition("ffmpeg ")[2].strip()
    ffmpeg(f"{reader} -c:v ffv1 a.mkv", input=piped.stdout)
    project = api.load("clock-wipe", size=(50, 30), fps=29.97, duration=0.2)
    expected = np.array(list(api.frames(project)))[..., :3]
    assert np.abs(frames_of("a.mkv", (50, 30)) - expected).max() <= (2 if depth == 16 else 0)
    assert piped.stdout == np.array(list(api.frames(project, depth=depth))).tobytes()


@pytest.mark.linux
def test_a_reader_that_stops_gives_one_message():
    command = [*COMMAND, "export", "crossfade", "--size", "320x180", "-o", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.read(10)
        child.stdout.close()
        assert len(child.stderr.read().splitlines()) <= 1
    assert child.returncode == 1


@pytest.mark.linux
def test_bash_completes_commands_effects_and_parameters(capsys, monkeypatch):
    assert run("completion bash") == 0
    Path("script").write_text(capsys.readouterr().out)
    Path("page.smooth").touch()
    lines = ("jo", "export page", "join a --transition clo", "export blur --set ra", "page")
    tabs = "".join(
        f"COMP_WORDS=(smoothstep {line}); COMP_CWORD={len(line.split())}; COMPREPLY=(); "
        '_smoothstep_completion smoothstep; echo "${COMPREPLY[*]}"; '
        for line in lines
    )
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    found = subprocess.run(
        ["bash", "-c", f"source ./script; {tabs}"], capture_output=True, text=True
    )
    assert not found.stderr
    commands, sources, transitions, names, opened = map(str.split, found.stdout.splitlines())
    radius = library.bundled("blur").defaults["radius"]
    assert opened == sources
    assert (commands, names) == (["join"], ["radius=", f"radius={radius:g}"])
    assert {"page-curl", "page.smooth"} <= set(sources)
    assert "clock-wipe" in transitions
