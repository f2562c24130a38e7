"""A user's Metal as code: itself for SwiftUI, and translated for the other targets."""

import shutil
from pathlib import Path

import pytest

from studio import api
from tests.codegen import code_swift
from tests.codegen.code_hosts import assert_alike, case_for, sample
from tests.codegen.swift_statements import shader_calls
from tests.stitching import HEADERS, compile_metal

CASES = HEADERS / "cases"
LISTING = """[[ stitchable ]] half4 steps(float2 position, float3 tint, int count, bool flips) {
    float level = smootherstep(0.0, 1.0, floor(mod(position.x, 30.0) / 30 * count) / count);
    return half4(half3(tint) * (flips ? 1 - level : level), 1);
}
"""


def case_of(function, target, role="filter", **options):
    file = CASES / "effects.metal"
    case = case_for(file, target, function, role, function=function, **options)
    case.times = (0.6, 1.3)
    return case


@pytest.mark.parametrize("target", ["web", "android"])
def test_other_targets_draw_what_the_studio_draws(target):
    cases = [case_of("iris", target, "transition")]
    if target == "android":
        cases.append(case_of("iris", target, "transition", leaving=True))
        cases[1].name = "leaving"
    else:
        cases += [case_of(name, target) for name in ("sway", "stripes")]
        picture = sample("dandelions.jpg")
        cases.append(case_of("pasted", target, values={"picture": picture}))
    assert_alike(target, cases)


def test_swiftui_gets_the_users_own_file_and_its_arguments_in_order(monkeypatch):
    monkeypatch.setattr(code_swift, "SCALE", 1)  # a point is one of the project's pixels
    cases = [case_of("iris", "swiftui", "transition", leaving=way) for way in (False, True)]
    cases[1].name = "leaving"
    assert_alike("swiftui", [*cases, case_of("sway", "swiftui")])
    assert Path("iris/swiftui/effects.metal").read_text() == (CASES / "effects.metal").read_text()
    assert not shader_calls(Path("iris/swiftui/IrisEffect.swift").read_text(), 2)[0].is_enabled


def test_a_listing_gains_only_what_xcode_and_swiftui_need():
    Path("steps.metal").write_text(LISTING)
    case = case_for("steps.metal", "swiftui", role="filter", values={"count": 4})
    case.times = (0,)
    api.code(case.project, "swiftui", "out")
    assert LISTING in Path("out/steps.metal").read_text()
    (call,) = shader_calls(Path("out/StepsEffect.swift").read_text(), 0)
    assert [kind for kind, _ in call.arguments] == ["float3", "float", "float"]
    compile_metal("-fsyntax-only", "out/steps.metal")
    with pytest.raises(api.UsageError, match="is one of the inputs"):
        api.code(case.project, "swiftui", ".", overwrite=True)
    Path("mixed.metal").write_text(LISTING.replace("half3(tint) *", "half3(1) * tint *"))
    (note,) = api.code(api.load("mixed.metal"), "swiftui", "mixed")
    assert note.startswith("mixed.metal, line 3 mixes vectors")


def test_includes_and_arrays_go_to_swiftui_too():
    shutil.copytree(CASES / "linked", "linked")
    project = api.load("linked/Glow.metal")
    shutil.rmtree("linked")
    api.code(project, "swiftui", "out")
    for path in (CASES / "linked").rglob("*.*"):
        assert Path("out", path.relative_to(CASES / "linked")).read_text() == path.read_text()
    api.code(api.load(CASES / "effects.metal", function="stripes"), "swiftui", "stripes")
    code_swift.nodes_of(swift := Path("stripes/StripesEffect.swift").read_text())
    assert ".colorArray(Array([settings.colors0, " in swift
    compile_metal("-fsyntax-only", "stripes/effects.metal")
