"""Values as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio import api, cli, library
from studio.foundation import typed
from studio.foundation.errors import UsageError
from tests.support import read, worst


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("0,5", "", 0.5),
        (" 50 % ", "", 0.5),
        ("−1/4", "", -0.25),
        ("2x", "", 2),
        ("50", "percent", 0.5),
        ("1", "percent", 1),
        ("2s", "seconds", 2),
        ("250 ms", "seconds", 0.25),
        ("1:30,5", "seconds", 90.5),
        ("1:00:01", "seconds", 3601),
        ("0.25turn", "degrees", 90),
        ("45°", "degrees", 45),
        ("29,97 fps", "fps", 29.97),
    ],
)
def test_a_number_is_read_as_it_was_meant(text, unit, value):
    assert typed.number(text, unit) == value


@pytest.mark.parametrize(
    ("text", "unit", "cause"),
    [("1,250", "", "1250 or 1.250"), ("2s", "", "%"), ("50%", "seconds", "ms"), ("", "", "not a")],
)
def test_a_doubtful_number_is_refused_with_the_cause(text, unit, cause):
    with pytest.raises(ValueError, match=cause):
        typed.number(text, unit)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_float_reads_back(value):
    assert typed.number(repr(value)) == typed.number(value) == value


@given(st.text("0123456789.,:/-+e% sx°", max_size=12), st.sampled_from(["", "seconds", "percent"]))
def test_any_text_is_a_number_or_a_value_error(text, unit):
    try:
        value = typed.number(text, unit)
    except ValueError as error:
        value = str(error)
    assert isinstance(value, float | int) or text.strip() in value or "could be" in value


@pytest.mark.parametrize("text", ["0.5,0.25", "(0.5, 0.25)", "0,5; 0,25", "0,5 0,25", "50%, 25 %"])
def test_a_point_is_read_with_either_decimal_mark(text):
    assert library.bundled("radar-sweep").params["center"].check(text) == (0.5, 0.25)


@pytest.mark.parametrize("text", ["red", "Red", "#f00", "rgb(255 0 0)", "hsl(0, 100%, 50%)"])
def test_a_colour_is_read_as_in_css(text):
    assert library.bundled("radar-sweep").params["color"].check(text) == "#ff0000"


def test_the_command_line_and_python_read_alike():
    typed_in = "--size 64×36 --duration 3s --time 1500ms --fps 29,97 --background navy"
    values = "--set layer.opacity=50 --set radius=25% --set fill=red"
    line = f"export antialiased-circle {typed_in} {values} -o a.png"
    assert cli.main(line.split()) == 0
    plain = {"layer.opacity": 0.5, "radius": 0.25, "fill": "#ff0000"}
    project = api.load("antialiased-circle", size=(64, 36), background="#000080", values=plain)
    assert worst(read("a.png"), api.render(project, "1s")) == 0


def test_a_share_that_is_out_of_range_is_refused_with_the_likely_meaning():
    with pytest.raises(UsageError, match="write 30%"):
        api.load("smooth-mask", values={"softness": "30"})
