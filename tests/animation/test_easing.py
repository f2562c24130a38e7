import math
import re

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy import integrate, optimize

from studio.animation.easing import NAMED, parse_easing, spring_constants
from studio.animation.easing_code import as_css, as_swiftui, from_css, handles_near

T = np.linspace(0, 1, 1001)
unit, free = st.floats(0, 1), st.floats(-3, 4)


@given(unit, free, unit, free, st.floats(0.001, 0.999))
@example(1, 0, 0, 1, 0.499)
def test_a_bezier_agrees_with_an_independent_solver(x1, y1, x2, y2, t):
    def bernstein(s, a, b):
        return sum(
            math.comb(3, i) * s**i * (1 - s) ** (3 - i) * p for i, p in enumerate((0, a, b, 1))
        )

    s = optimize.brentq(lambda s: bernstein(s, x1, x2) - t, 0, 1, xtol=1e-15, maxiter=500)
    ours = parse_easing(f"cubic-bezier({x1!r},{y1!r},{x2!r},{y2!r})")(t)
    assert ours == pytest.approx(bernstein(s, y1, y2), abs=1e-5)


@pytest.mark.parametrize("name", [name for name, easing in NAMED.items() if easing.handles])
def test_an_easing_with_handles_is_exactly_that_bezier(name):
    bezier = parse_easing("cubic-bezier({!r},{!r},{!r},{!r})".format(*NAMED[name].handles))
    assert NAMED[name](T) == pytest.approx(bezier(T), abs=1e-9)


def test_ease_in_out_differs_from_smoothstep_by_the_known_amount():
    assert np.abs(NAMED["ease-in-out"](T) - NAMED["smoothstep"](T)).max() == pytest.approx(
        0.029, abs=5e-4
    )


@pytest.mark.parametrize(
    ("name", "t", "value"),
    [
        ("ease-in-sine", 0.5, 1 - math.sqrt(0.5)),
        ("ease-out-quad", 0.25, 0.4375),
        ("ease-in-out-cubic", 0.25, 0.0625),
        ("ease-in-quart", 0.5, 0.0625),
        ("ease-in-out-quint", 0.75, 1 - 0.5**6),
        ("ease-out-expo", 0.2, 0.75),
        ("ease-out-circ", 0.4, 0.8),
        ("ease-in-back", 0.5, 2.70158 / 8 - 1.70158 / 4),
        ("ease-out-elastic", 0.15, 1 + 2**-1.5),
        ("ease-in-out-elastic", 0.4, -(2**-2) * math.sin((8 - 11.125) * math.tau / 4.5) / 2),
        ("ease-out-bounce", 0.5, 7.5625 * (0.5 - 1.5 / 2.75) ** 2 + 0.75),
        ("ease-out-bounce", 0.95, 7.5625 * (0.95 - 2.625 / 2.75) ** 2 + 0.984375),
        ("easeInOutQuad", 0.25, 0.125),
        ("steps(4)", 0.49, 0.25),
        ("steps(4, jump-start)", 0.49, 0.5),
        ("steps(3, jump-none)", 0.5, 0.5),
        ("steps(3, jump-both)", 0.1, 0.25),
        ("linear(0, 0.5 25%, 1)", 0.625, 0.75),
        ("linear(0, 0.2 10% 50%, 0.8, 1)", 0.75, 0.8),
    ],
)
def test_known_values(name, t, value):
    assert parse_easing(name)(t) == pytest.approx(value, abs=1e-9)


def test_springs_have_apples_constants():
    assert spring_constants(0.5, 0.3) == pytest.approx((157.9, 17.6), abs=0.05)


@pytest.mark.parametrize("bounce", [-0.4, 0, 1e-12, 0.3, 0.7])
def test_a_spring_moves_as_its_equation_says(bounce):
    stiffness, damping = spring_constants(0.5, bounce)
    motion = integrate.solve_ivp(
        lambda _, y: [y[1], stiffness * (1 - y[0]) - damping * y[1]],
        (0, 5),
        [0, 0],
        t_eval=5 * T,
        rtol=1e-9,
        atol=1e-10,
    )
    assert parse_easing(f"spring(0.5,{bounce})")(T, 5) == pytest.approx(motion.y[0], abs=1e-5)


def test_a_spring_that_runs_out_of_time_arrives_without_a_jump():
    assert parse_easing("spring(2, 0.8)")(0.9999, 0.7) == pytest.approx(1, abs=0.002)


EXPORTED = [*NAMED, "spring(0.5, 0.3)", "spring(0.1, 0.85)", "steps(5)", "cubic-bezier(.2,-1,.3,2)"]


@pytest.mark.parametrize("name", EXPORTED)
def test_css_for_any_easing_is_within_two_thousandths(name):
    easing = parse_easing(name)
    css = as_css(easing, 1.5)
    t = np.concatenate(
        [np.random.default_rng(1).random(5000), np.geomspace(1e-6, 0.01, 50), [0, 1]]
    )
    t = np.concatenate([t, 1 - t, 0.5 + t[t > 0] / 2])
    assert re.fullmatch(
        r"(linear|cubic-bezier|steps)\([-\d., %a-z]+\)|linear|ease[-inout]*|step-(start|end)", css
    )
    assert np.abs(parse_easing(css)(t) - easing(t, 1.5)).max() <= 0.002
    assert ("cubic-bezier" in css or css == name) >= bool(easing.handles)


def test_swiftui_is_offered_only_where_it_matches():
    assert as_swiftui(parse_easing("spring(0.5,0.3)")) == ".spring(duration: 0.5, bounce: 0.3)"
    assert as_swiftui(NAMED["ease-in"], 2) == ".easeIn(duration: 2)"
    assert as_swiftui(NAMED["smoothstep"]) == ".timingCurve(0.33333, 0, 0.66667, 1, duration: 1)"
    assert as_swiftui(NAMED["ease-out-bounce"]) is None


@pytest.mark.parametrize(
    ("css", "text"),
    [
        ("transition: opacity .3s cubic-bezier(.4, 0, .2, 1) 1s;", "cubic-bezier(.4, 0, .2, 1)"),
        ("animation: slide-ease 2s EASE-IN-OUT infinite", "ease-in-out"),
        ("animation-timing-function: linear(\n  0,\n  0.5 25%, 1\n);", "linear( 0, 0.5 25%, 1 )"),
    ],
)
def test_an_easing_is_found_in_pasted_css(css, text):
    assert from_css(css).text == text


def test_smooth_easings_can_be_bent_and_bouncing_ones_stay_parametric():
    assert handles_near("smootherstep")
    assert not any(map(handles_near, ["spring(1,0.3)", "ease-out-bounce", "steps(40)", "hold"]))


@given(
    st.sampled_from(["", "cubic-bezier", "spring", "steps", "linear"]),
    st.text("0123456789.,-/% enaif", max_size=14),
)
def test_any_text_is_refused_or_gives_an_easing_from_0_to_1(name, arguments):
    try:
        values = parse_easing(f"{name}({arguments})")(T)
    except ValueError:
        return
    assert np.isfinite(values).all()
    assert (values[0], values[-1]) == (0, 1)
