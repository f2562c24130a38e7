"""One HTML page: the script that draws the design, and a demonstration of it."""

import html

from studio.codegen.bundle import Bundle
from studio.codegen.design import Design
from studio.codegen.knobs import Knob
from studio.codegen.source_text import comment, filled, number, script_string
from studio.codegen.targets.web.demo import demo_pictures
from studio.codegen.targets.web.script import script_of


def _control(knob: Knob) -> str:
    param, kind = knob.param, "color" if knob.param.type == "color" else "range"
    low, high = knob.slider_range
    return (
        f'{{ name: "{knob.name}", label: {script_string(param.full_title)}, type: "{kind}", '
        f"min: {number(low)}, max: {number(high)}, step: {1 if param.is_whole else '0.001'} }},"
    )


def write(design: Design, name: str) -> Bundle:
    script, pictures = script_of(design, name), demo_pictures(design)
    page = filled(
        "web.html",
        title=html.escape(design.title),
        summary=html.escape(design.description[0].removeprefix(f"{design.title}. ")),
        about=comment(*design.description),
        code=script.code,
        controls=list(map(_control, script.settings)),
        pictures=[
            f'<img data-picture="{p}" alt="" hidden src="{one.url}">' for p, one in pictures.items()
        ],
        **script.gaps,
    )
    embedded = [*script.embedded, *dict.fromkeys(one.origin for one in pictures.values())]
    notes = [f"The page embeds {' and '.join(embedded)}."] if embedded else []
    return Bundle({f"{name}.html": page}, notes)
