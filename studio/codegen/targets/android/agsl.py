"""One effect as an AGSL shader, which any host of Skia's runtime effects can run."""

from dataclasses import dataclass

from studio.codegen.design import Design, Map
from studio.codegen.joining import Host
from studio.codegen.knobs import Knob
from studio.codegen.portable import portable
from studio.codegen.source_text import comment, filled, numbers, pascal, remark
from studio.codegen.stages import Stage
from studio.foundation.errors import StudioError

_HOST = Host(lambda picture: f"read{pascal(picture)}Picture(uv)", language="agsl")
_CLOCKS = {"time": "in seconds", "progress": "from 0 to 1, already eased"}


@dataclass(frozen=True)
class Program:
    name: str
    stage: Stage
    code: str
    clocks: list[str]
    knobs: list[Knob]
    images: dict[str, Map]  # by the name of the uniform
    notes: list[str]


def _uniform(knob: Knob) -> str:
    kind = f"float{len(knob.levels)}" if knob.levels[1:] else "float"
    levels = numbers(round(level, 4) for level in knob.levels)
    given = f"{levels} at the start" if knob.curves else levels
    return f"uniform {kind} {knob.name};  // {remark(f'{given}. {knob.help}')}"


def program_of(design: Design, stage: Stage, knobs: list[Knob], name: str) -> Program:
    shader, effect = portable(design, stage, knobs, _HOST), stage.effect
    if effect.discards:
        raise StudioError(
            f"{effect.title} uses `discard`, which an AGSL shader cannot. "
            "Return a clear colour instead."
        )
    images = {picture: file for picture, file in shader.images.items() if shader.reads(picture)}
    pictures = [*effect.inputs, *images]
    clocks = [clock for clock in _CLOCKS if shader.takes(clock)]
    readers = [
        filled("android-reader.agsl", title=pascal(picture), name=picture)
        for picture in filter(shader.reads, pictures)
    ]
    code = filled(
        "android.agsl",
        about=comment(*design.description),
        pictures=[f"uniform shader {picture}Picture;" for picture in pictures],
        uniforms=[
            *(f"uniform float {clock};  // {_CLOCKS[clock]}" for clock in clocks),
            *map(_uniform, shader.knobs),
        ],
        readers=readers,
        code=shader.code.strip(),
    )
    maps = {f"{picture}Picture": file for picture, file in images.items()}
    notes = [f"{effect.title}: {caution}" for caution in shader.cautions]
    return Program(name, stage, code, clocks, shader.knobs, maps, notes)
