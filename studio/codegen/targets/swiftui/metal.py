"""One effect as a stitchable Metal function."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from studio.codegen.design import Design, Map
from studio.codegen.joining import Host
from studio.codegen.knobs import Knob
from studio.codegen.languages.metal import PICTURES, MetalPrinter, in_metal
from studio.codegen.simplify.folding import FALSE
from studio.codegen.simplify.lifting import lifted
from studio.codegen.source_text import filled, template
from studio.codegen.stages import Stage
from studio.codegen.translation import Tree, explained, tree_of
from studio.library.effect import Effect
from studio.shaders.tree import nodes
from studio.shaders.tree.nodes import Call, Jump, Member, Name, Return, Variable
from studio.shaders.tree.symbols import renamed

Method = Literal["colorEffect", "layerEffect", "distortionEffect"]
_VIEWS = ("source", "from", "to")
_FIRST_ARGUMENTS: dict[Method, dict[str, str]] = {
    "colorEffect": {"color": "half4"},
    "layerEffect": {"layer": "ss_Layer"},
    "distortionEffect": {},
}


@dataclass(frozen=True)
class Function:
    name: str
    method: Method
    code: str
    clocks: list[str]  # the arguments after the size and the scale, and before the knobs
    knobs: list[Knob]
    image: Map | None
    is_own: bool = False  # a user's Metal. Its code is then an adapter, if it needs one


def _read(picture: str) -> str:
    return "ss_view(p)" if picture in _VIEWS else "texture(image, uv)"


def _host(code: str) -> Host:
    return Host(_read, language="metal", premultiplies=True, one_view=True, code=code)


def _view(effect: Effect) -> str:
    """An effect that says how far it reaches may paint past the view. Others leave that alone."""
    spreads = effect.reach is not None and effect.edges == "clear"
    fade = " * mix(ss_host_leaving, 1.0 - ss_host_leaving, progress)"
    guard = (
        "// Round the view there may be a shadow of its own.\n"
        "if (ss_isOutside()) return texture(ss_host_layer, ss_position){};"
    ).format(fade if effect.role == "transition" else "")
    return filled(
        "view.glsl",
        clamp="" if spreads else "p = clamp(p, 0.5 * (pixel - frame), 0.5 * (frame - pixel));",
        guard="" if spreads else guard,
        cut=" * ss_host_color.a" if effect.role == "generator" else "",
    )


def _translated(design: Design, stage: Stage, knobs: list[Knob]) -> tuple[Tree, Method]:
    if stage.effect.kind == "distortion":
        tree = tree_of(design, stage, knobs, _host(template("warp.glsl"))).flattened()
        if "layer" not in nodes.names_in(*tree.program):
            return tree, "distortionEffect"
    tree = tree_of(design, stage, knobs, _host(_view(stage.effect)))
    if not tree.is_read_in_place("ss_view"):
        return tree.flattened(), "layerEffect"
    tree = tree.with_formula("ss_view", Name("color")).with_formula("ss_isOutside", FALSE)
    return tree.flattened(), "colorEffect"


def _in_floats(entry: nodes.Function, halves: set[str]) -> nodes.Function:
    """SwiftUI's colours come and go in half precision, and the code works in full."""

    def converted(node: Any) -> Any:
        match node:
            case Name(name) if name in halves:
                return Call("vec4", (node,))
            case Member(Call("vec4", (Name(name) as colour,)), "a") if name in halves:
                return Member(colour, "a")
            case Return(value) if value and entry.type == "vec4":
                return nodes.changed(node, value=Call("half4", (value,)))
        return node

    return nodes.rewritten(entry, converted)


def stitchable(design: Design, stage: Stage, knobs: list[Knob], name: str) -> Function:
    with explained(stage):
        tree, method = _translated(design, stage, knobs)
        program = in_metal(tree.program)
        if any(isinstance(one, Jump) and one.word == "discard" for one in nodes.walk(*program)):
            raise ValueError("a SwiftUI shader cannot `discard`. Return a clear colour instead.")
        used = nodes.names_in(*program)
        images = list(design.maps(stage).values()) if "image" in used else []
        if images[1:]:
            raise ValueError(
                f"it has {len(images)} pictures among its parameters, and a SwiftUI shader takes "
                "one. Clear the others, or use another target."
            )
        clocks: list[str] = [clock for clock in ("time", "progress", "leaving") if clock in used]
        knobs = [knob for knob in knobs if knob.name in used]
        arguments = {"position": "vec2", **_FIRST_ARGUMENTS[method], "size": "vec2"}
        arguments |= dict.fromkeys(("scale", *clocks), "float")
        arguments |= {k.name: "half4" if k.param.type == "color" else k.glsl_type for k in knobs}
        arguments |= {"image": "ss_Image"} if images else {}
        code = _code(
            replace(tree, program=program), name, arguments, chained=len(design.stages) > 1
        )
    return Function(name, method, code, clocks, knobs, images[0] if images else None)


def _code(tree: Tree, name: str, arguments: dict[str, str], chained: bool) -> str:
    """Metal has no globals but constants, so the rest are passed from function to function."""
    variables = (one for one in tree.program if isinstance(one, Variable))
    varying = {one.name for one in variables if "const" not in one.qualifiers}
    program = lifted(tree.program, varying, tree.spellings)
    given = {tree.landmarks["ss_position"]: "position", tree.landmarks["ss_size"]: "size"}
    *helpers, entry = (renamed(one, given) for one in program)
    assert isinstance(entry, nodes.Function)
    entry = _in_floats(entry, {argument for argument, kind in arguments.items() if kind == "half4"})
    entry = nodes.changed(
        entry,
        type="half4" if entry.type == "vec4" else entry.type,
        name=name,
        parameters=tuple(Variable(kind, argument) for argument, kind in arguments.items()),
        qualifiers=("[[ stitchable ]]",),
    )
    helpers = [
        nodes.changed(one, qualifiers=("static",)) if isinstance(one, nodes.Function) else one
        for one in helpers
        if "uniform" not in getattr(one, "qualifiers", ()) and one.name not in PICTURES
    ]
    *helpers, entry = replace(tree, program=(*helpers, entry)).named(tuple(arguments))
    printer = MetalPrinter((*helpers, entry))
    before, own = printer.program(tuple(helpers)), printer.program((entry,))
    if chained and helpers:  # the effects of one file may have helpers of the same names
        opening, _, body = own.partition("{\n")
        before = f"namespace {name}Helpers {{\n\n{before}\n\n}}"
        own = f"{opening}{{\n    using namespace {name}Helpers;\n{body}"
    return f"{before}\n\n{own}\n".lstrip()
