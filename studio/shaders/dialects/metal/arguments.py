"""A stitchable function's arguments: those that the studio supplies, and controls for the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle
from typing import Literal

from studio.foundation import colour, limits
from studio.shaders.dialects import uniforms
from studio.shaders.dialects.metal import types
from studio.shaders.dialects.metal.declarations import Entry
from studio.shaders.dialects.metal.documentation import Advice, advice_on
from studio.shaders.dialects.metal.lowering import Lowering
from studio.shaders.dialects.metal.nodes import Declaration, Routine
from studio.shaders.dialects.metal.scope import Scope
from studio.shaders.dialects.metal.types import Array, Number, Type
from studio.shaders.dialects.uniforms import Fields
from studio.shaders.tree.nodes import Binary, Call, changed, names_in, walk

Role = Literal["size", "bounds", "time", "progress", "control", "list", "count", "image"]

IMAGE = "metalImage"  # as effects/lib/foreign/metal.glsl reads it
_WHOLE_VIEW = (
    "(?:i|u|in|view|layer|canvas|screen|frame|container|full|total|render|viewport|bounds"
    "|bounding|rect|window|surface|source|output|geo|proxy)?"
)
_LIKE_THE_VIEW = re.compile(r"(?:image|img|tex|texture|content|card|page|shape)(?:size|resolution)")
_SIZE = re.compile(rf"{_WHOLE_VIEW}(?:size|resolution|res|dimensions|dims|bounds)|s|sz")
_BOUNDS = re.compile(rf"{_WHOLE_VIEW}(?:bounds|rect|frame|box|size|viewport)")
_TIME = re.compile(
    r"(?:i|u|current|elapsed|global|iglobal|anim|animation|total)?(?:time|secs|seconds)"
    r"(?:elapsed|inseconds|seconds)?|elapsed"
)
_COLOUR = re.compile(r"colou?r|tint|rgb|background|foreground|^(?:fill|bg|fg|ink|col\d?)$")
_PLACE = re.compile(r"cent(?:er|re)|touch|origin|location|point|mouse|pos|focus|tap|finger|anchor")
_IN_SHARES = re.compile(r"\buv\b|normali[sz]ed|fraction|unit (?:space|coord)", re.IGNORECASE)
_USUAL = {
    r"progress|amount|percent|fraction|opacity|alpha|mix|blend|^t$": 0.5,
    r"count|steps|squares|segments|samples|cells|rows|columns|^num|levels|density|frequency": 10,
    r"border|thickness|soft|smooth|feather|threshold|amplitude": 0.05,
    r"size|radius|width|height|distance|blur": 0.25,
    r"zoom|magnif": 2,
}
_PALETTE = ("#ff6b4a", "#3b6cf5", "#ffd166", "#2ec4a0", "#9b5de5", "#f15bb5", "#00bbf9", "#ffffff")
_COLOUR_FORMS = {"half4": "vec4({0}.rgb * {0}.a, {0}.a)", "float4": "{0}"}
_FRAME, _SECONDS = (1920.0, 1080.0), 2.0  # those of a new project


@dataclass(frozen=True)
class Argument:
    name: str
    role: Role
    type: Type
    code: str  # the GLSL of its value
    params: dict[str, Fields] = field(default_factory=dict)


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _is_size(name: str) -> bool:
    return any(pattern.fullmatch(_plain(name)) for pattern in (_SIZE, _BOUNDS, _LIKE_THE_VIEW))


def floats_of(routine: Routine) -> list[str]:
    """The arguments that can be a transition's progress, the likeliest first."""
    kinds = {
        one.name: types.built_in(one.type.name)
        for one in routine.parameters[1:]
        if not one.type.is_pointer
    }
    names = [name for name, kind in kinds.items() if kind in (types.FLOAT, Number("half"))]
    return sorted(names, key=lambda name: ("progress" not in _plain(name), not is_progress(name)))


def is_progress(name: str) -> bool:
    return bool(re.search(r"progress|^(?:amount|t|percent|fraction|transition)$", _plain(name)))


class Arguments:
    def __init__(self, unit: Lowering, entry: Entry, progress: str) -> None:
        self._unit, self._entry, self._progress = unit, entry, progress
        self._scope = Scope(entry.namespace, entry.file)
        self._names = [one.name for one in entry.routine.parameters]
        self._colours = cycle(_PALETTE)
        self._has_image = False

    def after(self, count: int) -> Iterator[Argument]:
        """The arguments after those that SwiftUI supplies."""
        if len(self._names) > limits.METAL_ARGUMENTS:
            raise ValueError(f"it is over the limit of {limits.METAL_ARGUMENTS} arguments")
        before = None
        for parameter in self._entry.routine.parameters[count:]:
            self._unit.step(parameter.notes.line)
            yield (before := self._argument(parameter, before))

    def _argument(self, parameter: Declaration, before: Argument | None) -> Argument:
        name, plain = parameter.name, _plain(parameter.name)
        kind = self._unit.type_of(changed(parameter.type, sizes=()), self._scope)
        advice = advice_on(self._entry.routine, parameter)
        if kind in (types.HALF_TEXTURE, types.FLOAT_TEXTURE):
            if self._has_image:
                raise ValueError(f"`{name}` is a second picture, and SwiftUI passes one at most")
            self._has_image = True
            fields = uniforms.TEXTURE | self._labels(name, advice, "A picture.", IMAGE)
            return Argument(name, "image", kind, "", {name: fields})
        if not isinstance(kind, Number) or kind.columns:
            pointer = "*" if parameter.type.is_pointer else ""
            raise ValueError(f"the argument `{kind}{pointer} {name}` is not supported")
        if parameter.type.is_pointer or parameter.type.sizes:
            return self._list(name, kind, advice)
        if before and before.role == "list" and kind in (types.INT, types.UINT):
            return self._count(name, kind, advice, before)
        if name == self._progress:
            return self._as_progress(name, kind, advice)
        if kind.is_real and kind.width == 2 and _SIZE.fullmatch(plain):
            return Argument(name, "size", kind, "ss_viewSize()")
        if kind.is_real and kind.width == 4 and _BOUNDS.fullmatch(plain):
            return Argument(name, "bounds", kind, "vec4(0.0, 0.0, ss_viewSize())")
        if kind.is_real and kind.is_scalar and _TIME.fullmatch(plain):
            return Argument(name, "time", kind, "time")
        given = self._unit.initial(parameter.value, kind, self._scope) if parameter.value else None
        if given and not given.known:
            raise ValueError(f"the default of `{name}` is not supported. Write it as numbers")
        code, fields = self._control(name, kind, advice, given.known if given else ())
        return Argument(name, "control", kind, code, {name: fields})

    def _labels(self, name: str, advice: Advice, otherwise: str, symbol: str = "") -> Fields:
        symbol = symbol or self._unit.names.claim(name)
        return {
            "label": uniforms.label_for(name),
            "help": advice.help or otherwise,
            "symbol": symbol,
        }

    def _control(
        self, name: str, kind: Number, advice: Advice, given: tuple[float, ...]
    ) -> tuple[str, Fields]:
        """The GLSL that reads it, and its fields."""
        fields = self._labels(name, advice, f"An argument of the shader, of type {kind}.")
        symbol, plain = fields["symbol"], _plain(name)
        is_colour = kind.scalar == "half" or (kind.is_real and _COLOUR.search(plain))
        if kind.width > 2 and is_colour and all(0 <= level <= 1 for level in given):
            default = advice.colour or next(self._colours)
            if given:
                default = colour.from_levels(given, is_premultiplied=kind.scalar == "half")
            code = _COLOUR_FORMS.get(str(kind), "{0}.rgb").format(symbol)
            return code, fields | {"type": "color", "default": default, "straight": True}
        if kind == types.BOOL:
            return symbol, fields | {"type": "bool", "default": bool(given[0]) if given else True}
        fields |= {"min": 0 if kind.glsl.startswith("u") else -limits.NUMBER, "max": limits.NUMBER}
        given = tuple(min(max(number, -limits.NUMBER), limits.NUMBER) for number in given)
        code = symbol if kind.is_real or kind.scalar == "int" else f"{kind.glsl}({symbol})"
        if kind.is_scalar:
            return code, fields | self._number(name, kind, advice, given)
        if kind.width == 2 and kind.is_real and _LIKE_THE_VIEW.fullmatch(plain) and not given:
            return code, fields | {"type": "vector", "default": _FRAME, "follows": "size"}
        if kind.width == 2 and kind.is_real and _PLACE.search(plain):
            if not _IN_SHARES.search(advice.help) and self._is_in_points(name):
                middle = {"default": (_FRAME[0] / 2, _FRAME[1] / 2), "follows": "size"}
                return code, fields | {"type": "vector"} | ({"default": given} if given else middle)
            return f"{symbol} / frame + 0.5", fields | {
                "type": "point",
                "default": given or (0.5, 0.5),
            }
        given = given or (self._guess(name, kind, advice),) * kind.width
        return code, fields | {"type": "vector", "default": given, "whole": not kind.is_real}

    def _number(self, name: str, kind: Number, advice: Advice, given: tuple[float, ...]) -> Fields:
        plain = _plain(name)
        default = given[0] if given else self._guess(name, kind, advice)
        fields: Fields = {"type": "float" if kind.is_real else "int"}
        sides = {_plain(one) for one in self._names} & {"width", "height"}
        if len(sides) == 2 and plain in sides and not given:
            default, fields["follows"] = _FRAME[plain == "height"], plain
        low, high = advice.range or uniforms.slider(default, not kind.is_real)
        says_progress = is_progress(name) and "progress" in f"{plain} {advice.help.lower()}"
        if plain == "t" and not (says_progress or advice.range):  # likelier to be seconds
            says_progress, (low, high) = True, (0, _SECONDS)
        if kind.is_real and not given and says_progress:
            fields |= {"animate": (low, high), "easing": "linear"}
        return fields | {"default": default, "slider": (min(low, default), max(high, default))}

    def _guess(self, name: str, kind: Number, advice: Advice) -> float:
        """A value at which the effect is likely to show."""
        plain = _plain(name)
        if advice.start is not None:
            number = advice.start
        elif advice.range:
            number = sum(advice.range) / 2
        elif not is_progress(name) and self._is_in_points(name):
            number = 20
        else:
            usual = (value for pattern, value in _USUAL.items() if re.search(pattern, plain))
            number = next((one for one in usual if kind.is_real or one >= 1), 1)
        return round(number, 6) if kind.is_real else float(max(round(number), 0))

    def _is_in_points(self, name: str) -> bool:
        """Whether the code measures it against the position, or divides it by the size."""
        position = self._names[0]
        sizes = {one for one in self._names if _is_size(one)} - {name}
        for node in walk(*self._entry.body):
            match node:
                case Binary("/", a, b) if names_in(a) == {name} and names_in(b) & sizes:
                    return True
                case Binary("+" | "-" | "/" | "<" | ">", a, b) | Call("distance" | "fmod", (a, b)):
                    sides = [names_in(side) & {position, name, *sizes} for side in (a, b)]
                    if {name} in sides and {position} in sides:
                        return True
        return False

    def _list(self, name: str, kind: Number, advice: Advice) -> Argument:
        """An array has a control for each item."""
        params, codes = {}, []
        for index in range(limits.METAL_ITEMS):
            item, share = f"{name}_{index}", (index + 1) * 5 % 9 / 8
            given = () if kind.scalar == "half" or not kind.is_real else (share,) * kind.width
            code, fields = self._control(item, kind, advice, given)
            params[item] = fields | {"group": uniforms.label_for(name), "label": str(index)}
            codes.append(code)
        array = Array(kind, limits.METAL_ITEMS, is_buffer=True)
        return Argument(name, "list", array, f"{array.glsl}({', '.join(codes)})", params)

    def _count(self, name: str, kind: Number, advice: Advice, items: Argument) -> Argument:
        fields = self._labels(name, advice, f"How many items of {items.name} are used.")
        fields |= {"type": "int", "min": 1, "max": limits.METAL_ITEMS, "default": 4}
        fields["group"] = uniforms.label_for(items.name)
        return Argument(name, "count", kind, f"{kind.glsl}({fields['symbol']})", {name: fields})

    def _as_progress(self, name: str, kind: Number, advice: Advice) -> Argument:
        low, high = advice.range or (0.0, 1.0)
        number = {
            "type": "float",
            "min": -limits.NUMBER,
            "max": limits.NUMBER,
            "slider": (low, high),
        }
        params: dict[str, Fields] = {
            "applies_to": {
                "type": "choice",
                "choices": ("outgoing", "incoming"),
                "default": "outgoing",
                "help": "The picture that the shader is applied to. The other lies under it.",
            }
        }
        for state, default in (("whole", low), ("gone", high)):
            params[f"{name}_{state}"] = number | {
                "default": default,
                "label": f"When {state}",
                "group": uniforms.label_for(name),
                "help": f"The value of {name} at which the picture is {state}.",
                "symbol": self._unit.names.claim(f"{name} {state}"),
            }
        whole, gone = (params[f"{name}_{state}"]["symbol"] for state in ("whole", "gone"))
        return Argument(name, "progress", kind, f"mix({gone}, {whole}, ss_presence())", params)
