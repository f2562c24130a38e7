"""Built-in functions that a shader overloads, as WebGL 1 allows: `int max(int a, int b)`.

The shader's own gets another name, since it would hide the built-in. So that name must also have
each of the built-in's forms that the shader does not define.
"""

from collections.abc import Iterator

from tree_sitter import Node

from studio.shaders.dialects.browser import STAND_INS
from studio.shaders.syntax import Code, text, walk

# The result and the arguments. T is a float or a vector of them.
_FORMS = {
    "T T": "abs sign floor ceil fract sqrt inversesqrt normalize exp exp2 log log2 "
    "sin cos tan asin acos atan radians degrees",
    "T T T": "min max mod pow step atan reflect",
    "T T T T": "clamp mix smoothstep",
    "T T float": "min max mod",
    "T float T": "step",
    "T T T float": "mix",
    "T T float float": "clamp",
    "T float float T": "smoothstep",
    "float T": "length",
    "float T T": "distance dot",
}


def _argument_types(function: Node) -> tuple[str, ...]:
    listed = walk(function.child_by_field_name("declarator") or function)
    parameters = (one for one in listed if one.type == "parameter_declaration")
    return tuple(text(one.child_by_field_name("type")) for one in parameters)


def forwarders(code: Code) -> Iterator[str]:
    """A definition for each form that is missing."""
    for name, nodes in code.defined.items():
        own = {_argument_types(node) for node in nodes if node.type == "function_definition"}
        forms = (form for form, names in _FORMS.items() if own and name in names.split())
        kinds = ("float", "vec2", "vec3", "vec4")
        for form in dict.fromkeys(form.replace("T", kind) for form in forms for kind in kinds):
            result, *types = form.split()
            if tuple(types) not in own:
                names = [f"ss_{letter}" for letter in "abc"[: len(types)]]
                declared = ", ".join(map(" ".join, zip(types, names, strict=True)))
                call = f"{STAND_INS.get(name, name)}({', '.join(names)})"
                yield f"{result} {name}_({declared}) {{ return {call}; }}"
