"""Each effect in AGSL, and the Kotlin that applies them to any composable."""

import re
from textwrap import indent

from studio.codegen.bundle import Bundle
from studio.codegen.design import Design
from studio.codegen.embedding import map_png
from studio.codegen.knobs import knobs_of, settings_of, tracks_of
from studio.codegen.source_text import camel, comment, filled, kebab, pascal, template
from studio.codegen.targets.android import values
from studio.codegen.targets.android.agsl import Program, program_of
from studio.codegen.targets.android.values import literal

_HELPERS = ("color", "point", "clear", "bitmap")
_USAGE = {
    "transition": [
        "{name}Visibility(visible = shown) {{ Card() }}",
        "{name}Content(targetState = page) {{ Page(it) }}",
    ],
    "filter": ["Image(photo, contentDescription = null, Modifier.{call}())"],
    "generator": ["Box(Modifier.fillMaxSize().{call}())"],
}
_SUMMARIES = {
    "filter": "Draws the content through the effect. Pad it to leave room for a glow or a shadow.",
    "generator": "Draws the effect behind the content.",
}


def _constant(program: Program) -> str:
    return f"{kebab(program.name).replace('-', '_').upper()}_SHADER"


def _variable(design: Design, program: Program) -> str:
    return f"{camel(program.name)}Shader" if design.stages[1:] else "shader"


def _asset(program: Program, picture: str) -> str:
    return f"{program.name}{pascal(picture)}"


def _remembered(design: Design, program: Program) -> list[str]:
    lines = [
        f"val {_variable(design, program)} = remember {{ RuntimeShader({_constant(program)}) }}"
    ]
    assets = [_asset(program, picture) for picture in program.images]
    return lines + [f'val {camel(asset)} = rememberAsset("{asset}.png")' for asset in assets]


def _clock(design: Design, program: Program) -> list[str]:
    """The statements that work out the time, as far as the shader needs it."""
    duration, is_keyed = literal(design.duration), any(knob.curves for knob in program.knobs)
    if design.transition:
        return [
            "val share = amount().coerceIn(0f, 1f)",
            "val isAtRest = if (isLeaving) share == 0f else share == 1f",
            "if (isAtRest) return@graphicsLayer",
            f"val seconds = share * {duration}",
        ]
    if is_keyed and design.loops:
        return [
            "val seconds = time()",
            f"val loopCount = maxOf(ceil(seconds / {duration}) - 1f, 0f)",
            f"val loopTime = seconds - loopCount * {duration}",
        ]
    return ["val seconds = time()"] if is_keyed or program.clocks else []


def _layer(design: Design, program: Program) -> str:
    """The modifier that sets one shader's uniforms and draws with it."""
    shader = _variable(design, program)
    clocks = {"time": "seconds", "progress": "progressKeys[0].at(seconds)"}
    calls = [
        'setFloatUniform("resolution", size.width, size.height)',
        *(f'setFloatUniform("{clock}", {clocks[clock]})' for clock in program.clocks),
        *(values.setter(knob, design.loops) for knob in program.knobs),
        *(f'setBitmap("{p}", {camel(_asset(program, p))}, size)' for p in program.images),
    ]
    content = '"sourcePicture"'
    if design.transition:
        calls.append('setClear(if (isLeaving) "toPicture" else "fromPicture")')
        content = 'if (isLeaving) "fromPicture" else "toPicture"'
    lines = [*_clock(design, program), *(f"{shader}.{call}" for call in calls)]
    if program.stage.effect.role == "generator":
        modifier = "drawBehind"
        lines.append(f"drawRect(ShaderBrush({shader}))")
    else:
        modifier = "graphicsLayer"
        lines += [
            f"renderEffect = RenderEffect.createRuntimeShaderEffect({shader}, {content})",
            "    .asComposeRenderEffect()",
            "clip = true",
        ]
    body = indent("\n".join(lines), "    ")
    return f".{modifier} {{\n{body}\n}}"


def _entries(design: Design, name: str, programs: list[Program]) -> list[str]:
    """The functions that an app calls."""
    gaps: dict[str, str | list[str]] = {
        "name": name,
        "call": f"{camel(name)}Effect",
        "duration": literal(design.duration),
        "milliseconds": str(max(round(1000 * design.duration), 1)),
        "shaders": [line for program in programs for line in _remembered(design, program)],
        # The modifier that comes last draws first.
        "layers": [_layer(design, program) for program in reversed(programs)],
    }
    if design.transition:
        return [filled("android-transition.kt", **gaps)]
    is_timed = any(_clock(design, program) for program in programs)
    time = f"time: () -> Float = remember{name}Time()," if is_timed else ""
    modifier = filled("android-filter.kt", summary=_SUMMARIES[design.role], time=time, **gaps)
    clock = filled("android-loop.kt" if design.loops else "android-once.kt", **gaps)
    return [modifier, clock] if is_timed else [modifier]


def _source(program: Program) -> str:
    # Only comments can hold what would end or interpolate a raw string.
    code = program.code.partition("\n\n")[2].replace("$", "${'$'}").replace('""', "''")
    return f'// As in {program.name}.agsl.\nprivate val {_constant(program)} = """\n{code}"""'


def _imports(code: str) -> list[str]:
    words = set(re.findall(r"\w+", re.sub(r'/\*.*?\*/|//[^\n]*|"[^"]*"', "", code, flags=re.S)))
    if "by" in words:
        words |= {"getValue", "setValue"}
    paths = template("android-imports.txt").split()
    return [f"import {path}" for path in paths if path.rpartition(".")[2] in words]


def _kotlin(design: Design, name: str, programs: list[Program]) -> str:
    knobs = [knob for program in programs for knob in program.knobs]
    tracks = tracks_of(knobs, design.progress)
    entries = _entries(design, name, programs)
    used = [helper for helper in _HELPERS if f".set{helper.title()}(" in entries[0]]
    pieces = [
        values.settings_class(name, settings_of(knobs)),
        *entries,
        *(template(f"android-set-{helper}.kt") for helper in used),
        filled("android-track.kt", name=name) if tracks else "",
        *(values.keys(name, key, curves) for key, curves in tracks.items()),
    ]
    code = "\n\n".join(piece.rstrip() for piece in pieces if piece)
    usage = (line.format(name=name, call=f"{camel(name)}Effect") for line in _USAGE[design.role])
    return filled(
        "android.kt",
        about=comment(*design.description),
        usage=[f"//     {line}" for line in usage],
        below_33=f"Before Android 13 it {'is a fade' if design.transition else 'does nothing'}.",
        imports=_imports(code),
        code="\n\n".join([code, *map(_source, programs)]),
    )


def write(design: Design, name: str) -> Bundle:
    programs = [
        program_of(design, stage, knobs, f"{name}{index if design.stages[1:] else ''}")
        for index, (stage, knobs) in enumerate(zip(design.stages, knobs_of(design), strict=True), 1)
    ]
    files: dict[str, str | bytes] = {f"{name}.kt": _kotlin(design, name, programs)}
    notes = [note for program in programs for note in program.notes]
    for program in programs:
        files[f"{program.name}.agsl"] = program.code
        for picture, file in program.images.items():
            files[asset := f"{_asset(program, picture)}.png"] = map_png(design, file)
            notes.append(f"Put {asset} in the app's src/main/assets.")
    return Bundle(files, notes)
