"""The script that draws the design as an ES module, and its types."""

from studio.codegen.bundle import Bundle
from studio.codegen.design import Design
from studio.codegen.knobs import Knob
from studio.codegen.source_text import comment, filled, kebab, remark, template
from studio.codegen.targets.web.script import Script, has_attribute, script_of

_ELEMENTS = {
    "transition": "A carousel. Each child is a slide: an image, a video or a canvas, or holds one.",
    "filter": "Plays the effect on its child: an image, a video or a canvas.",
    "generator": "Plays the effect behind its children.",
}
_PROGRESS = [
    "/** Holds the transition, from 0 to 1 with no easing, until it is next played. */",
    "progress?: number;",
]
_CAROUSEL_ATTRIBUTES = [
    "/** The slide to show. */",
    "index?: number | string;",
    "/** Seconds for which each slide stays. Without it, slides change only when asked. */",
    "interval?: number | string;",
    "/** Holds the transition from this slide to the next, from 0 to 1. */",
    "progress?: number | string;",
]


def _value(knob: Knob) -> list[str]:
    kind = f"[{', '.join(['number'] * len(knob.levels))}]" if knob.levels[1:] else "number"
    if knob.param.type == "color":
        kind = "Color"
    words = f"{knob.help} It follows its keyframes while it is unset." if knob.curves else knob.help
    declaration = f"{knob.name}{'?' if knob.curves else ''}: {kind};"
    return [f"/** {remark(words)} */", declaration] if words else [declaration]


def _attribute(knob: Knob) -> str:
    return f'"{kebab(knob.name)}"?: {"string" if knob.levels[1:] else "number | string"};'


def _types(design: Design, script: Script) -> str:
    values = [line for knob in script.settings for line in _value(knob)]
    attributes = [_attribute(knob) for knob in script.settings if has_attribute(knob)]
    members = events = ""
    if design.transition:
        values += _PROGRESS
        attributes = [*_CAROUSEL_ATTRIBUTES, *attributes]
        members = template("web-carousel.d.ts").rstrip()
        events = "onslidechange?: (event: Event) => void;"
    return filled(
        "web-module.d.ts",
        about=comment(*design.description),
        pictures=[f"{name}?: Picture | null;" for name in design.stages[0].effect.inputs],
        values=values,
        attributes=attributes,
        element_summary=_ELEMENTS[design.role],
        members=members,
        events=events,
        **script.gaps,
    )


def write(design: Design, name: str) -> Bundle:
    script, inputs = script_of(design, name), design.stages[0].effect.inputs
    module = filled(
        "web-module.js",
        about=comment(*design.description),
        example_attributes=' interval="4"' if design.transition else "",
        example_children=[f'//         <img src="{name}.jpg" alt="">' for name in inputs],
        code=script.code,
        **script.gaps,
    )
    notes = [f"The module embeds {' and '.join(script.embedded)}."] if script.embedded else []
    return Bundle({f"{name}.js": module, f"{name}.d.ts": _types(design, script)}, notes)
