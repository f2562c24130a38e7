"""The Swift struct of what an app can set: its properties, how they animate, and their controls."""

from studio.codegen.knobs import Knob
from studio.codegen.source_text import comment, filled, number, swift_string

AVAILABLE = "@available(iOS 17, macOS 14, *)"
AXES = "xyzw"
_LABELS = {"color": ("red", "green", "blue", "opacity"), "point": ("x", "y")}


def _type(knob: Knob) -> str:
    named = {"color": "Color", "point": "UnitPoint", "int": "Int"}
    count = len(knob.levels)
    return named.get(knob.param.type, f"SIMD{count}<Double>" if count > 1 else "Double")


def constructed(knob: Knob, parts: list[str]) -> str:
    """A value of the knob's type, from an expression for each of its numbers."""
    if labels := _LABELS.get(knob.param.type):
        parts = [f"{label}: {part}" for label, part in zip(labels, parts, strict=True)]
    return f"{_type(knob)}({', '.join(parts)})" if parts[1:] else parts[0]


def properties(knob: Knob) -> list[str]:
    if knob.curves:
        words, declared = f"{knob.help} It follows its keyframes while it is nil.", "?"
    elif knob.is_count:
        words, declared = knob.help, f" = {round(knob.levels[0])}"
    else:
        parts = [number(round(level, 6)) for level in knob.levels]
        words, declared = knob.help, f" = {constructed(knob, parts)}"
    lines = [*comment(words, mark="///").splitlines(), f"var {knob.name}: {_type(knob)}{declared}"]
    if knob.is_length:
        lines += [f"/// Takes the place of `{knob.name}`.", f"var {knob.name}InPoints: Double?"]
    return lines


def _animated_numbers(knob: Knob) -> list[tuple[str, bool]]:
    """The path of each number, and whether it may be nil. Colours and counts change at once."""
    if knob.param.type == "color" or knob.param.is_whole:
        return []
    optional = bool(knob.curves)
    name = f"{knob.name}?" if optional else knob.name
    if knob.levels[1:]:
        return [(f"{name}.{axis}", optional) for axis in AXES[: len(knob.levels)]]
    if knob.is_length:
        return [(name, optional), (f"{knob.name}InPoints?", True)]
    return [(name, optional)]


def animatable(name: str, knobs: list[Knob]) -> str:
    getters: list[str] = []
    setters: list[str] = []
    for knob in knobs:
        for path, optional in _animated_numbers(knob):
            read = f"{path.removesuffix('?')} ?? 0" if optional else path
            written = f"newValue.values[{len(setters)}]"
            if knob.param.type == "point":
                read, written = f"Double({read})", f"CGFloat({written})"
            getters.append(f"{read},")
            setters.append(f"{path} = {written}")
    return filled(
        "swift-animatable.swift" if getters else "swift-nothing-animatable.swift",
        available=AVAILABLE,
        name=name,
        getters=getters,
        setters=setters,
        count=str(len(getters)),
    ).rstrip()


def controls(knob: Knob) -> list[str]:
    """The preview's. A keyed value has none."""
    title, path = knob.param.full_title, f"$settings.{knob.name}"
    if knob.curves:
        return []
    if knob.param.type == "color":
        return [f"ColorPicker(String({swift_string(title)}), selection: {path})"]
    low, high = knob.slider_range
    if knob.is_count:
        span = "...".join(f"({end:.0f})" if end < 0 else f"{end:.0f}" for end in (low, high))
        return [f"Stepper(String({swift_string(title)}), value: {path}, in: {span})"]
    span = "...".join(f"({number(end)})" if end < 0 else number(end) for end in (low, high))
    if knob.param.is_whole:
        span += ", step: 1"
    sliders = [(title, path)]
    if knob.levels[1:]:
        sliders = [(f"{title} {axis}", f"{path}.{axis}") for axis in AXES[: len(knob.levels)]]
    return [
        f"LabeledContent(String({swift_string(label)})) {{ Slider(value: {value}, in: {span}) }}"
        for label, value in sliders
    ]
