import re

import numpy as np
import pytest
from msgspec.structs import replace

from studio import api
from studio.lessons import workbook
from studio.lessons.check import check, drawn, solved
from studio.lessons.course import Exercise, course, course_files, exercise_named, shelves
from studio.library import all_effects
from tests.support import SMALL, encoded, smoothstep, worst

COURSES = [(name, language) for name in course_files() for language in course(name).code]


def steps(name, language):
    return [Exercise(name, n + 1, language) for n in range(len(course(name).steps))]


def answer(name, number, old, new, language="glsl"):
    """The verdict on a step's solution with one change."""
    exercise = Exercise(name, number, language)
    assert old in exercise.solution
    return check(workbook.project_of(exercise, exercise.solution.replace(old, new)), exercise)


@pytest.mark.parametrize(("name", "language"), COURSES)
def test_each_start_fails_its_check_and_each_solution_passes(name, language):
    for exercise in steps(name, language):
        assert not check(workbook.project_of(exercise, exercise.start), exercise).passed, exercise
        assert check(workbook.project_of(exercise, exercise.solution), exercise).passed, exercise
        assert exercise_named(exercise.shader_id) == exercise
        assert exercise.lines_to_change
        assert exercise.step.hints
        assert not re.search(r"@[-+]\d", exercise.solution)
    assert any("smoothstep(" in one.solution for one in steps(name, language))


def test_there_are_seven_lessons_and_one_course_for_each_challenge():
    challenges = [effect for effect in all_effects() if effect.collection == "challenges"]
    assert [len(shelf) for shelf in shelves().values()] == [7, len(challenges)]


@pytest.mark.parametrize("name", shelves()["Challenges"])
def test_a_challenge_comes_out_alike_in_both_languages(name):
    glsl, metal = (
        drawn(solved(steps(name, one)[-1]), 0.9, (320, 180)) for one in ("glsl", "metal")
    )
    assert np.abs(glsl.astype(int) - metal).mean() < 3  # they blend in different spaces
    assert glsl[..., :3].std() > 20


@pytest.mark.parametrize(
    ("name", "number", "old", "new"),
    [
        ("three-edges", 1, "1.0 - step(0.0, d)", "step(d, 0.0)"),
        ("three-edges", 2, "1.0 - smoothstep(-w, w, d)", "smoothstep(-w, w, -d)"),
        ("motion", 2, "t * t * t * (6.0 * t * t - 15.0 * t + 10.0)", "smootherstep(0.0, 1.0, t)"),
        ("wave", 3, "mix(-0.11, 1.11, progress)", "1.22 * progress - 0.11"),
    ],
)
def test_another_way_to_the_same_picture_passes(name, number, old, new):
    assert answer(name, number, old, new).passed


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("three-edges", 1, "1.0 - step", "step"), "the negative of the target"),
        (("three-edges", 1, "1.0 - step(0.0, d)", "1.0"), "one flat colour"),
        (("three-edges", 2, "fwidth(d)", "3.0 * fwidth(d)"), "softer than"),
        (("three-edges", 2, "fwidth(d)", "0.2 * fwidth(d)"), "harder than"),
        (
            ("edge-width", 2, "= pixel", "= 1.0 / 36.0"),
            "right here, but not in a frame of 640 × 360",
        ),
        (("aspect", 2, "0.5 * resolution", "0.5 * resolution - vec2(20, 0)"), "0.056 to the right"),
        (("over-smoothing", 1, "(p, 0.38", "(p * vec2(1, -1), 0.38"), "upside down"),
        (("cost", 2, "mask = ", "mask = smoothstep(0.0, 0.1, x) * "), "called 2 times"),
        (("glowing-edge", 3, "PI * time", "1.0"), "yours stands still"),
        (
            ("kaleidoscope", 1, "fmod(angle, wedge)", "fmod(angle, 2.0)", "metal"),
            "`within` runs from 0 to 2, but in the target it runs from 0 to 1.047",
        ),
        (("wave", 2, "uv.y - time", "uv.y + time"), r"`wave` is \S+ at a pixel .*, where the"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_the_check_says_how_an_answer_differs(change, words):
    verdict = answer(*change)
    assert not verdict.passed
    assert re.search(words, verdict.message), verdict.message


def test_a_saved_workbook_opens_at_its_step_with_every_answer():
    first, second = Exercise("wave", 1, "glsl"), Exercise("wave", 2, "metal")
    mine = first.solution + "// mine\n"
    api.save(workbook.turned_to(workbook.project_of(first, mine), second), "a.smooth")
    project = api.load("a.smooth")
    assert workbook.open_in(project)[0] == second
    assert workbook.code_in(workbook.turned_to(project, first), first) == mine


def test_targets_are_what_the_words_promise():
    x = (np.arange(640) + 0.5) / 640
    ramp = drawn(solved(Exercise("cost", 3, "glsl")), 0, (640, 360))[0, :, 0]
    assert worst(ramp, encoded(smoothstep(0.2, 0.7, x))) < 1
    middles = [drawn(solved(Exercise("linear-light", n, "glsl")), 0, (641, 360)) for n in (1, 2)]
    assert worst([one[0, 320, :2] for one in middles], [[128] * 2, [188] * 2]) <= 1
    for name in ("wave", "page-warp", "page-curl"):
        for language in ("glsl", "metal"):
            project = solved(steps(name, language)[-1])
            for time, layer in zip((0, 2), project.layers, strict=True):
                alone = replace(project, layers=(replace(layer, transition_in=None),))
                assert worst(drawn(project, time, SMALL), drawn(alone, time, SMALL)) <= 2, name
