"""No shader takes the process down, and macros follow C's rules."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from studio import api, cli
from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.library import user_folder
from tests.support import draw

BODY = "vec4 transition(vec2 uv) { float x = uv.x; %s return vec4(vec3(x), 1.0); }\n"
CAPPED = """import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from studio import cli
sys.exit(cli.main("export a.glsl --size 16x16 -o a.png".split()))"""


def calls(depth, kinds=("float",)):
    lines = [f"float f0({kind} x) {{ return 1.0; }}" for kind in kinds]
    for n in range(depth):
        lines += [f"float f{n + 1}({k} x) {{ return f{n}(x) + f{n}(-x); }}" for k in kinds]
    return "\n".join(lines) + BODY % f"x = f{depth}(x);"


REFUSED = {
    "nested macro": ("#define T(a) a*a*a\n" + BODY % f"x = {'T(' * 25}x{')' * 25};", "macros"),
    "macros beside a cycle": (
        "#define A B\n#define B A\n#define M0 x++;\n"
        + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40))
        + BODY % "M40",
        "macros",
    ),
    "array": (BODY % "vec4 a[9000000]; x = a[int(x)].x;", "length of an array"),
    "array by type": (BODY % "float[1 << 24] a; x = a[int(x)];", "length of an array"),
    "array by constant": (
        "const int N = 3000;\n" + BODY % "float a[N * N]; x = a[int(x)];",
        "length of an array",
    ),
    "structs": (
        "struct A { mat4 m[200]; };\nstruct B { A a[200]; };\n" + BODY % "B b;",
        "numbers",
    ),
    "calls": (calls(30, ("float", "vec2")), "calls written out"),
    "brackets": (BODY % f"x = {'(' * 9000}x{')' * 9000};", "nested"),
    "chain": (BODY % f"x = x{'+x' * 50_000};", "statement"),
    "hidden loop": ("#define F for\n" + BODY % "F (;;) x += 1.0;", "loop does not end"),
    "pasted loop": (
        "#define J(a, b) a##b\n" + BODY % "J(wh, ile) (x > -1.0) x += 1.0;",
        "loop does not end",
    ),
    "reset guard": (BODY % "for (;;) ss_turns = 0;", "belongs to the studio"),
    "infinite default": ("uniform ivec2 n; // = ivec2(1e999)\n" + BODY % "", "'n' is too large"),
    "symbol": ('// kind = "wipe"\n// [params.k]\n// symbol = 3\n', "GLSL name"),
    "vast shift": ("#if 1 << 99999999999\n#endif\n#error\n" + BODY % "", "line 3"),
    "bare directive": ("#define\n" + BODY % "", "line 1"),
    "error directive": ("\n#error not here\n" + BODY % "", "line 2: #error not here"),
}


@pytest.mark.linux
@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused_under_a_cap_on_memory_and_time(name):
    source, cause = REFUSED[name]
    Path("a.glsl").write_text(source)
    done = subprocess.run([sys.executable, "-c", CAPPED], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("smoothstep: ")
    assert cause in done.stderr


def test_a_shader_that_compiles_too_slowly_is_stopped_and_a_large_one_still_draws(monkeypatch):
    Path("large.glsl").write_text(BODY % ("x = x * 1.0;" * 1500))
    assert user_folder.read_shader(Path("large.glsl")).heavy
    assert draw("large.glsl", size=(4, 1))[0, :, 0].tolist() == [32, 96, 159, 223]
    monkeypatch.setattr(limits, "CHILD_SECONDS", 2)
    Path("slow.glsl").write_text(calls(15).replace("return 1.0", "return sin(x) * cos(x * x)"))
    with pytest.raises(StudioError, match=r"slow\.glsl is too much.*2 seconds"):
        draw("slow.glsl")


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("FLAGS & 2 == 2", False),
        ("~1", True),
        ("1 << 1 == 2", True),
        ("-7 / 2 == -3 && -7 % 2 == -1", True),
        ("0x10 == 020 /* a\ncomment */", True),
        ("TWICE(FLAGS) > 3 \\\n && !defined(OTHER)", True),
    ],
)
def test_the_preview_and_exported_code_take_cs_branch(condition, holds):
    branches = f"\n#if {condition}\nx = 0.75;\n#else\nx = 0.25;\n#endif\n"
    Path("a.glsl").write_text("#define FLAGS 2\n#define TWICE(n) (2 * n)\n" + BODY % branches)
    assert draw("a.glsl")[0, 0, 0] == (191 if holds else 64)
    api.code(api.load("a.glsl"), "gl-transition", "out.glsl")
    assert ("x = 0.75" in Path("out.glsl").read_text()) == holds


def test_macros_keep_numbers_and_signs_whole():
    Path("a.glsl").write_text(
        "#define N -0.25\n#define f 9\n#define e1 9\n" + BODY % "x = -N*1.f*.1e1;"
    )
    assert draw("a.glsl")[0, 0, 0] == 64


def test_an_error_after_a_macro_is_on_its_own_line_and_whole():
    Path("a.glsl").write_text(
        "#define M(a) \\\n a\n/*\n*/\n" + BODY % "x = M(\n1.0);\nx = step(x);"
    )
    with pytest.raises(StudioError, match=r"line 7: .*candidates are: .*vec4 step\(float, vec4\)"):
        draw("a.glsl")


def test_changing_only_a_uniforms_type_draws_afresh():
    for kind, level in (("int", 0), ("float", 128)):
        Path("a.glsl").write_text(f"uniform {kind} n; // = 1\n" + BODY % "x = float(n / 2);")
        assert draw("a.glsl")[0, 0, 0] == level


def test_namesakes_in_an_archive_are_all_kept():
    names = ["a/main.frag", "b/main.frag", "c/b/Main.frag", "other.glsl"]
    with zipfile.ZipFile("set.zip", "w") as archive:
        for name in names:
            archive.writestr(name, f"// {name}")
    assert cli.main(["add", "set.zip"]) == 0
    kept = {path.name: path.read_text()[3:] for path in user_folder.library_files()}
    wanted = ["a-main.frag", "b-main.frag", "b-Main-2.frag", "other.glsl"]
    assert kept == dict(zip(wanted, names, strict=True))


@pytest.mark.parametrize(
    ("offset", "value", "cause"),
    [(8, 1, "password"), (10, 9, "compressed in a way"), (16, 7, "damaged")],
)
def test_an_archive_that_cannot_be_read_says_why(offset, value, cause, capsys):
    with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.glsl", BODY)
    data = bytearray(Path("a.zip").read_bytes())
    data[data.index(b"PK\x01\x02") + offset] = value
    Path("a.zip").write_bytes(data)
    assert cli.main(["add", "a.zip"]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.linux
def test_a_shader_that_is_one_long_line_opens():
    """As a minifier leaves it. A search that grew with its square would take minutes."""
    name = "x" * 200
    steps = f"float {name} = 0.0;" + f"{name}+=.0005;" * 1000 + f"x = {name};"
    Path("a.glsl").write_text(BODY % steps)
    subprocess.run([sys.executable, "-c", CAPPED], check=True)
    assert abs(draw("a.glsl")[0, 0, 0] - 127.5) < 1
