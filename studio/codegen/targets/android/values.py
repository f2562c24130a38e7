"""Knobs in Kotlin: the class of what an app can set, its keyframes, and each value at a time."""

from studio.codegen.curves import Curve
from studio.codegen.knobs import Knob
from studio.codegen.source_text import number, pascal, remark

_KEYWORDS = ("fun", "object", "package", "val", "when")  # those that a knob may be called


def literal(value: float) -> str:
    return f"{number(value).removesuffix('.0')}f"


def _name(knob: Knob) -> str:
    return f"`{knob.name}`" if knob.name in _KEYWORDS else knob.name


def _type(knob: Knob) -> str:
    named = {"color": "Color", "point": "Offset", "int": "Int"}
    return named.get(knob.param.type, "List<Float>" if knob.levels[1:] else "Float")


def _constructed(knob: Knob, parts: list[str]) -> str:
    maker = _type(knob).replace("List<Float>", "listOf")
    return f"{maker}({', '.join(parts)})" if parts[1:] else parts[0]


def _default(knob: Knob) -> str:
    if knob.is_count:
        return str(round(knob.levels[0]))
    if knob.param.type == "color":
        *rgb, alpha = (f"{round(255 * level):02X}" for level in knob.levels)
        return f"Color(0x{alpha}{''.join(rgb)})"
    return _constructed(knob, [literal(round(level, 6)) for level in knob.levels])


def _properties(knob: Knob) -> list[str]:
    words, declared = knob.help, f"{_type(knob)} = {_default(knob)}"
    if knob.curves:
        words, declared = f"{words} Null follows its keyframes.", f"{_type(knob)}? = null"
    lines = [f"/** {remark(words)} */"] if words else []
    lines.append(f"val {_name(knob)}: {declared},")
    if knob.is_length:
        lines += [f"/** Takes the place of [{knob.name}]. */", f"val {knob.name}Dp: Dp? = null,"]
    return lines


def settings_class(name: str, knobs: list[Knob]) -> str:
    lines = "".join(f"    {line}\n" for knob in knobs for line in _properties(knob))
    declared = f"data class {name}Settings(\n{lines})" if lines else f"class {name}Settings"
    return f"@Immutable\n{declared}"


def keys(name: str, key: str, curves: tuple[Curve, ...]) -> str:
    lines = [f"private val {key}Keys = listOf("]
    for curve in curves:
        lines += [f"    {name}Track(", f"        {name}Track.After.{pascal(curve.after)},"]
        lines += [f"        floatArrayOf({', '.join(map(literal, row))})," for row in curve.rows()]
        lines.append("    ),")
    return "\n".join([*lines, ")"])


def _keyed(knob: Knob, loops: bool) -> str:
    clock = "loopTime" if loops else "seconds"
    parts = [f"{knob.name}Keys[{i}].at({clock})" for i in range(len(knob.levels))]
    if knob.speed and loops:
        return f"({parts[0]} + loopCount * {literal(knob.gain_per_loop)})"
    return _constructed(knob, parts)


def _value(knob: Knob, loops: bool) -> str:
    """The first that is set of its length in dp, its setting and its keyframes."""
    choices = [f"settings.{_name(knob)}"]
    if knob.speed:
        choices = [f"settings.{_name(knob.speed)}?.let {{ it * seconds }}"]
    elif knob.is_count:
        choices[0] += "?.toFloat()" if knob.curves else ".toFloat()"
    elif knob.is_length:
        choices.insert(0, f"settings.{knob.name}Dp?.let {{ it.toPx() / size.height }}")
    if knob.curves:
        choices.append(_keyed(knob, loops))
    return " ?: ".join(choices)


def setter(knob: Knob, loops: bool) -> str:
    """The call that gives a shader the knob's value."""
    method = {"color": "setColor", "point": "setPoint"}.get(knob.param.type, "setFloatUniform")
    value = _value(knob, loops)
    if _type(knob) == "List<Float>":
        value = f"({value}).toFloatArray()" if knob.curves else f"{value}.toFloatArray()"
    return f'{method}("{knob.name}", {value})'
