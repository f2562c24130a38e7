"""Metal as the studio draws it, against the same Metal compiled by clang and run on the CPU."""

from pathlib import Path

import numpy as np
import pytest

from studio import api
from tests.stitching import HEADERS, stitched
from tests.support import premultiplied, worst, write

CASES = HEADERS / "cases"
SIZE = 96, 54
ANY_NUMBER = (
    "sin cos tanh asinh atan exp exp2 exp10 floor ceil trunc fract abs fabs sign saturate sinpi "
    "cospi sinh cosh round rint fast::sin precise::cos metal::abs"
)
OF_TWO = "min max fmin fmax fmod fdim step atan2 copysign divide"
OF_THREE = "mix clamp fma smoothstep min3 max3 median3 fmin3 fmax3 fmedian3"
CONSTANTS = "E LOG2E LOG10E LN2 LN10 PI PI_2 PI_4 1_PI 2_PI 2_SQRTPI SQRT2 SQRT1_2"
# Of x, which runs from -3 to 3; v, a float3 of such numbers; and n, a whole number.
LIBRARY = [
    *(f"{name}(v)" for name in ANY_NUMBER.split()),
    *(f"{name}(abs(v) + 0.1)" for name in ("log", "log2", "log10", "sqrt", "rsqrt")),
    *(f"{name}(v / 4)" for name in ("asin", "acos", "atanh", "tan")),
    *(f"{name}(v, 0.7) + {name}(-1.1f, x)" for name in OF_TWO.split()),
    *(f"{name}(v, -0.6, x / 4 + 1) + {name}(1.f, -1.f, x)" for name in OF_THREE.split()),
    *(f"M_{name}_F * x - float(M_{name}_H)" for name in CONSTANTS.split()),
    "tanpi(v / 9) + acosh(abs(v) + 1)",
    "round(floor(v * 2) / 2) + rint(floor(v * 2) / 2) / 4",
    "pow(v, 2) + pow(x, 3.f) + pow(v, float3(0, 1, 0)) + powr(abs(v), 0.3) + pow(0.f, 0.f)",
    "atan2(0.f, 0.f) + atan2(0.f, x)",
    "float3(length(v), distance(v, 0.5), dot(v, v.yzx))",
    "float3(length_squared(v), distance_squared(v, v.yxz), 0)",
    "normalize(v) + cross(v, float3(0, 1, 0))",
    "reflect(v, float3(0, 1, 0)) + refract(normalize(v), float3(0, 0.6, 0.8), 0.8)",
    "faceforward(v, v.yzx, float3(1, 0, 0))",
    "float3(sincos(x, y), 0, 0) + float3(0, y, 0)",
    "float3(modf(x, y), 0, 0) + float3(0, y, 0)",
    "float3(frexp(x, n), ldexp(x, 2), 0) + float3(0, 0, n)",
    "float3(isnan(x), isinf(x * INFINITY), isfinite(x * FLT_EPSILON))",
    "float3(n % 3, n / 4, abs(n) + clamp(n, -2, 5) - min(n, 1) - max3(n, 0, 2))",
    "float3(popcount(n), clz(uint(n)), ctz(n * 4)) / 8",
    "float3(absdiff(n, 3), rotate(n, 30) >> 28, reverse_bits(uint(n)) >> 29)",
    "float3(as_type<uint>(x) >> 30, as_type<float>(0x3f000000u | n & 0xff), n >> 1)",
    "float3(min(x, MAXFLOAT), uint(n) / float(UINT_MAX), 010 + 0b11 - 0xA)",
]
FEATURES = (
    "conversions reserved macros overloads references arrays structs templates namespaces flow "
    "matrices truths"
)


@pytest.fixture
def view():
    """Sharp edges in all channels, where filtering in another colour space would show."""
    blocks = np.random.default_rng(1).integers(0, 256, (9, 16, 4))
    blocks[:6, :, 3] = 255
    return np.kron(blocks, np.ones((6, 6, 1), int))


def drawn(source, picture="view.png", time=0, **options):
    project = api.load(source, input=picture, **options)
    return premultiplied(api.render(project, time, depth=16) / 257)


def row_by_row(preamble, rows, width):
    """How far off each row is, in a shader that has another formula in each."""
    cases = "\n".join(f"if (row == {index}) found = {row};" for index, row in enumerate(rows))
    Path("rows.metal").write_text(f"""{preamble}
        using namespace metal;
        [[ stitchable ]] half4 shown(float2 position, half4 color) {{
            float x = (position.x - {width / 2 + 0.13}) / {width / 6}, y = 0;
            float3 v = float3(x, 0.37 - x, sin(x * 2.3) * 2.5), found = 0;
            int n = x * 4, row = position.y;
            {cases}
            return half4(half3(0.5 + atan(found / 2) / M_PI_F), 1);
        }}""")
    blank = np.full((len(rows) + len(rows) % 2, width, 4), 255)
    (wanted,) = stitched(["rows.metal"], ["shown(position, color)"], blank)
    errors = np.abs(drawn("rows.metal", write("blank.png", blank)) - wanted).max(axis=(1, 2))
    return dict(zip(rows, errors, strict=False))


def test_the_standard_library_gives_what_c_gives():
    errors = row_by_row("#include <metal_stdlib>", LIBRARY, 64)
    assert {row: error for row, error in errors.items() if not error < 0.3} == {}


def test_the_language_means_what_it_does_to_clang():
    Path("language.metal").write_bytes((CASES / "language.metal").read_bytes())
    rows = [f"{name}(v.xz / 3.1).{part}" for name in FEATURES.split() for part in ("xyz", "w")]
    errors = row_by_row('#include "language.metal"', rows, 128)
    assert {row: error for row, error in errors.items() if not error < 0.3} == {}


def test_each_kind_of_effect_and_of_argument(view):
    picture = np.random.default_rng(2).integers(0, 256, (5, 7, 4))
    write("view.png", view), write("picture.png", picture)
    calls = {
        "bands": (
            "bands(position, color, 5, half4(0, 0.1, 0.5, 0.5))",
            {"width": 5, "tint": "#0033ff80"},
        ),
        "split": ("split(position, layer, float2(7.3, -2.5))", {"offset": "7.3,-2.5"}),
        "sway": ("layer.sample(sway(position, float4(0, 0, size), 1.5, 9))", {"reach": 9}),
        "stripes": (
            "stripes(position, size, (const half4[]){half4(1), half4(0, 0, 1, 1)}, 2) * color.a",
            {"colors_0": "white", "colors_1": (0, 0, 1), "count": 2},
        ),
        "outline": ("outline(position, color, size)", {}),
        "pasted": ("pasted(position, color, size, image)", {"picture": "picture.png"}),
        "iris": ("iris(position, color, size, float2(0.3, 0.6), 0.5)", {"center": (0.3, 0.6)}),
    }
    file = CASES / "effects.metal"
    texts = [call for call, _ in calls.values()]
    frames = stitched([file], texts, premultiplied(view), premultiplied(picture))
    for (name, (_, values)), wanted in zip(calls.items(), frames, strict=True):
        values = values | ({"amount": 0.5} if name == "iris" else {})
        assert worst(drawn(file, time=1.5, function=name, values=values), wanted) < 1, name


def test_helpers_come_from_a_header_and_the_file_beside_it(view):
    folder = CASES / "linked"
    files = [folder / "Glow.metal", folder / "common/Shapes.metal"]
    (wanted,) = stitched(files, ["glow(position, color, size)"], premultiplied(view))
    assert worst(drawn(files[0], write("view.png", view)), wanted) < 0.5
