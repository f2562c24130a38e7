"""A Metal shader as an effect: its function in GLSL, called as SwiftUI would call it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from studio.foundation.errors import suggest
from studio.shaders.dialects.metal import types
from studio.shaders.dialects.metal.arguments import Argument, Arguments, floats_of
from studio.shaders.dialects.metal.declarations import Entry
from studio.shaders.dialects.metal.documentation import summary
from studio.shaders.dialects.metal.expressions import Expressions
from studio.shaders.dialects.metal.includes import Origin
from studio.shaders.dialects.metal.linking import Linked
from studio.shaders.dialects.metal.lowering import Lowering
from studio.shaders.dialects.metal.overloads import best_match
from studio.shaders.dialects.metal.scope import Scope
from studio.shaders.dialects.metal.source import MetalSource
from studio.shaders.dialects.metal.types import Number, Type
from studio.shaders.dialects.metal.values import NOTHING, Value
from studio.shaders.tree.nodes import (
    Expression,
    Function,
    Notes,
    Return,
    Statement,
    Variable,
    substituted,
)
from studio.shaders.tree.parsing import Parser
from studio.shaders.tree.printing import Printer

Kind = Literal["color", "layer", "distortion", "fill"]
# What SwiftUI does with the function's result.
_SHADED = {"distortion": "ss_sampleLayer(result)", "fill": "result * ss_viewColor().a"}


@dataclass(frozen=True)
class Stitched:
    function: str
    choices: Mapping[str, list[str]]  # its file's functions, and their floats
    files: Mapping[str, str]  # those that it needs, by name
    progress: str
    kind: Kind
    arguments: tuple[Argument, ...]  # after those that SwiftUI supplies
    code: str
    origins: tuple[Origin, ...]  # of each line of the code
    header: dict[str, Any]
    # Metal itself would refuse these: functions of GLSL's, and lines that mix kinds of vector.
    borrowed: tuple[str, ...]
    mixed: tuple[Origin, ...]

    @property
    def others(self) -> list[str]:
        return [name for name in self.choices if name != self.function]

    @property
    def samples_layer(self) -> bool:
        return self.kind in ("layer", "distortion")


class _TracingPrinter(Printer):
    """Marks where each statement starts, and notes the line that it came from."""

    MARK = "\0"

    def __init__(self) -> None:
        self.lines: list[int] = []

    def statement(self, node: Statement, indent: str) -> list[str]:
        self.lines.append(node.notes.line)
        first, *rest = super().statement(node, indent)
        return [indent + self.MARK + first.lstrip(), *rest]


def _printed(unit: Lowering) -> tuple[str, list[int]]:
    """The code, and for each of its lines that of the Metal."""
    printer = _TracingPrinter()
    text = printer.program(tuple(unit.program))
    marked, lines = iter(printer.lines), [unit.line]
    for line in text.split("\n"):
        found = next(marked) if printer.MARK in line else 0
        lines.append(found or lines[-1])
    return text.replace(printer.MARK, ""), lines[1:]


def _glsl(code: str) -> Expression:
    return Parser(code).expression() if code else NOTHING


def _kind_of(unit: Lowering, entry: Entry) -> tuple[Kind, list[Value]]:
    """The kind of effect that a signature makes, and the arguments that SwiftUI supplies."""
    routine, scope = entry.routine, Scope(entry.namespace, entry.file)
    unit.step(routine.notes.line)
    for parameter in routine.parameters:
        if parameter.type.name.startswith("coreimage") or parameter.type.name == "destination":
            raise ValueError(f"`{routine.name}` is a Core Image kernel, which is not supported")
    leading = routine.parameters[:2]
    kinds: list[Type] = [unit.type_of(one.type, scope) for one in leading]
    result = unit.type_of(routine.result, scope) if routine.result else types.VOID
    if not kinds or kinds[0].glsl != "vec2" or result.glsl not in ("vec2", "vec4"):
        raise ValueError(
            f"`{routine.name}` must take `float2 position` first, and return half4 or float2"
        )
    position = Value(_glsl("position"), Number("float", 2))
    if kinds[1:] == [types.LAYER] and result.glsl == "vec4":
        return "layer", [position, Value(NOTHING, types.LAYER)]
    if result.glsl == "vec2":
        return "distortion", [position]
    is_colour = kinds[1:] == [Number("half", 4)] or (
        kinds[1:] == [Number("float", 4)] and "col" in leading[1].name.lower()
    )
    if is_colour and not leading[1].type.is_pointer:
        return "color", [position, Value(_glsl("ss_viewColor()"), Number("half", 4))]
    return "fill", [position]


@contextmanager
def _on_its_line(unit: Lowering) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise ValueError(f"line {unit.line}: this is nested too deeply.") from None
    except ValueError as error:
        cause = str(error).strip()
        place = "" if cause.startswith("line ") else f"line {unit.line}: "
        raise ValueError(place + cause + ("" if cause.endswith((".", "?")) else ".")) from None


def _stitched(unit: Lowering, entry: Entry, progress: str) -> tuple[Kind, tuple[Argument, ...]]:
    """Lower the function, and `ss_shaded`, which calls it."""
    kind, supplied = _kind_of(unit, entry)
    if progress and progress not in (floats := floats_of(entry.routine)):
        advice = suggest(progress, floats) if floats else ""
        raise ValueError(
            f"`{entry.path}` has no float `{progress[:60]}` to be the progress. {advice}"
        )
    arguments = tuple(Arguments(unit, entry, progress).after(len(supplied)))
    given = [*supplied, *(Value(_glsl(one.code), one.type) for one in arguments)]
    unit.step(entry.routine.notes.line)
    if not (match := best_match(unit, [entry], given)):
        raise ValueError(f"SwiftUI cannot call `{entry.path}` with these arguments")
    result = Expressions(unit, match.scope).invoke(match, given)
    shaded = substituted(_glsl(_SHADED.get(kind, "result")), {"result": result.code})
    parameters = (Variable("vec2", "position"),)
    unit.program.append(
        Function("vec4", "ss_shaded", parameters, (Return(shaded),), notes=Notes(unit.line))
    )
    return kind, arguments


def translate(source: MetalSource) -> Stitched:
    """Raises StudioError, with the user's own file and line."""
    linked = Linked(source)
    unit, entry = Lowering(linked.declarations), linked.function(source.function)
    with linked.faults_named(), _on_its_line(unit):
        kind, arguments = _stitched(unit, entry, source.progress)
        code, lines = _printed(unit)
        params = {name: fields for one in arguments for name, fields in one.params.items()}
        if len(params) < sum(len(one.params) for one in arguments):
            raise ValueError("two of its arguments would have controls of the same name")
    header = {
        "kind": "transition" if source.progress else "filter",
        "description": summary(entry.routine)
        or f"A {kind.replace('color', 'colour')} effect in Metal.",
        "matte": kind == "color",  # it moves nothing, so a grey picture can stand for it
        "params": params,
    }
    origins = tuple(map(linked.joined.origin, lines))
    mixed = tuple(map(linked.joined.origin, sorted(unit.mixed)))
    return Stitched(
        entry.path,
        linked.choices,
        linked.joined.files,
        source.progress,
        kind,
        arguments,
        code,
        origins,
        header,
        tuple(sorted(unit.borrowed)),
        mixed,
    )
