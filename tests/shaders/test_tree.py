"""Parsing, typing and printing a shader's tree."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.shaders.tree import nodes
from studio.shaders.tree.parsing import PRECEDENCE, Parser, parsed
from studio.shaders.tree.printing import Printer
from studio.shaders.tree.symbols import reached, with_unique_names
from studio.shaders.tree.types import Types

SOURCE = """\
struct Hit {
    float far;  // along the ray
    vec3 normal;
};

const float WEIGHTS[2] = float[](.5, 1e-3);

// Twice as much.
float twice(float x) { return 2. * x; }

vec2 twice(vec2 x) { return x + x; }

void march(vec2 p, out Hit hit) {
    float a = 1.0, b = -(a - 2.0);

    // Step along.
    for (int i = 0; i < 4; i++) {
        if (a > b || (i == 2 && b < 0.0)) break;
        else if (i == 1) continue;
        a += twice(p).x;  // half of it
    }
    do {
        a = a > 1.0 ? a / (b * 2.0) : twice(a);
    } while (a > 3.0);
    hit.far = a;
}"""

expressions = st.recursive(
    st.builds(nodes.Name, st.sampled_from("abc")) | st.just(nodes.Literal("1.0")),
    lambda inner: st.one_of(
        st.builds(nodes.Binary, st.sampled_from([*PRECEDENCE, ","]), inner, inner),
        st.builds(nodes.Unary, st.sampled_from("-+!"), inner),
        st.builds(nodes.Increment, st.just("--"), inner, st.booleans()),
        st.builds(nodes.Conditional, inner, inner, inner),
        st.builds(nodes.Assignment, st.just("+="), st.just(nodes.Name("a")), inner),
        st.builds(nodes.Call, st.just("f"), st.tuples(inner, inner)),
        st.builds(nodes.Index, inner, inner),
    ),
)


def test_code_is_printed_as_it_was_written():
    assert Printer().program(with_unique_names(parsed(SOURCE))) == SOURCE


@given(expressions)
def test_brackets_keep_any_expression_whole(expression):
    assert Parser(Printer().expression(expression)).expression() == expression


@pytest.mark.parametrize(
    ("expression", "kind"),
    [
        ("v.xy * 2", "vec2"),
        ("m * v.xy", "vec3"),
        ("v * m", "vec2"),
        ("transpose(m)[0]", "vec2"),
        ("max(n, 1)", "int"),
        ("sqrt(n)", "float"),
        ("step(0.5, v)", "vec3"),
        ("mix(v, v, lessThan(v, v))", "vec3"),
        ("isnan(v)", "bvec3"),
        ("n > 0 ? n : 0.5", "float"),
        ("uint(n) << 2", "uint"),
        ("list[n].y", "float"),
        ("unknown + 1.0", ""),
    ],
)
def test_types(expression, kind):
    source = f"void f(vec3 v, mat2x3 m, int n, vec2 list[3]) {{ {expression}; }}"
    program = with_unique_names(parsed(source))
    assert Types(*program).of(program[0].body[0].expression) == kind


def test_only_what_is_called_is_reached_and_it_comes_first():
    source = """
        float main() { float x = 1.0; { vec2 x = vec2(x); return side(x); } }
        float side(float x) { return x; }
        float side(vec2 x) { return x.y; }"""
    program = with_unique_names(parsed(source))
    kept = reached(program, [program[0].name])
    assert kept == (program[2], program[0])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("void f() {\n  float a = 1.0\n  a++;\n}", "line 2: expected `;` after `1.0`"),
        ("/* one\ntwo */\nflaot f() {}", "line 3: expected a type, not `flaot`"),
        ("void f() { return 1.0 + ; }", "line 1: expected a value, not `;`"),
        ("float a = " + "(" * 5000, "nested too deeply"),
    ],
    ids=range(4),
)
def test_a_fault_names_its_line(source, message):
    with pytest.raises(ValueError, match=message):
        parsed(source)
