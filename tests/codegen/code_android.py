"""Plays an Android export with Skia, whose runtime effects are what AGSL is.

The Kotlin is parsed, and the statements of its modifiers are evaluated by putting them into Python.
"""

import math
import re
from collections import namedtuple
from functools import partial
from types import SimpleNamespace

import numpy as np
import skia
import tree_sitter_kotlin
from tree_sitter import Language, Parser

from tests.codegen.code_swift import premultiplied
from tests.codegen.keyframes import track_value
from tests.support import read

DENSITY = 2
Size = namedtuple("Size", "width height")
IN_PYTHON = [
    (r"\b(\d+(?:\.\d+)?)f\b", r"\1"),
    (r"`(\w+)`", r"\1"),
    (r"\.toFloat(?:Array)?\(\)", ""),
    (r"\?(?= \?:)", ""),
    (r"^\((.* \?: .*)\)$", r"\1"),
    (r"it\.toPx\(\)", f"it * {DENSITY}"),
    (r"([\w.]+)\?\.let \{ (.*?) \}", r"(None if (it := \1) is None else \2)"),
    (r"^(.* \?: .*)$", r"first_given(\1)"),
    (r" \?: ", ", "),
    (r"^if \((\w+)\) (.*) else (.*)", r"(\2) if \1 else (\3)"),
    (r"(\w+\(\))\.coerceIn\(", r"clip(\1, "),
    (r"\bnull\b", "None"),
]
AFTER = {"Hold": "hold", "Repeat": "cycle", "PingPong": "pingPong"}


def colour(*given):
    return given if given[1:] else [(given[0] >> bits & 255) / 255 for bits in (16, 8, 0, 24)]


NAMES = {
    "first_given": lambda *choices: next(one for one in choices if one is not None),
    "ceil": math.ceil,
    "clip": np.clip,
    "maxOf": max,
    "Color": colour,
    **dict.fromkeys(("Offset", "listOf", "floatArrayOf"), lambda *numbers: numbers),
}


def evaluated(expression, scope):
    for pattern, replacement in IN_PYTHON:
        expression = re.sub(pattern, replacement, expression)
    return eval(expression, NAMES | scope)


def parsed(kotlin):
    root = Parser(Language(tree_sitter_kotlin.language())).parse(kotlin.encode()).root_node
    found, pending = [], [root]
    while pending:
        found.append(node := pending.pop())
        pending += node.children
    faults = [node.text.decode()[:200] for node in found if node.is_error or node.is_missing]
    assert not root.has_error, faults
    return found


def scope_of(kotlin, settings):
    listed = re.search(r"class \w+Settings(?:\(\n(.*?)^\))?", kotlin, re.S | re.M)[1] or ""
    found = re.findall(r"^ *val `?(\w+)`?: \S+ = (.*),", listed, re.M)
    defaults = {name: evaluated(value, {}) for name, value in found}
    assert set(settings) <= set(defaults)
    scope = {"settings": SimpleNamespace(**defaults | settings)}
    for name, tracks in re.findall(r"private val (\w+Keys) = (.*?)^\)", kotlin, re.S | re.M):
        scope[name] = [
            SimpleNamespace(at=partial(track_value, AFTER[after], evaluated(f"[{rows}]", {})))
            for after, rows in re.findall(r"After\.(\w+),(.*?)^    \),", tracks, re.S | re.M)
        ]
    return scope


def picture_shader(pixels, size):
    """Of sRGB values times alpha, stretched to a size and clear outside it."""
    levels = np.ascontiguousarray(pixels / 255, np.float32)
    image = skia.Image.fromarray(levels, skia.kRGBA_F32_ColorType, skia.kPremul_AlphaType)
    scale = skia.Matrix.Scale(size.width / image.width(), size.height / image.height())
    linear = skia.SamplingOptions(skia.FilterMode.kLinear)
    return image.makeShader(skia.TileMode.kDecal, skia.TileMode.kDecal, linear, scale)


def drawn(effect, uniforms, children, size):
    declared = [uniform.name for uniform in effect.uniforms()]
    assert sorted(declared) == sorted(uniforms)
    assert sorted(child.name for child in effect.children()) == sorted(children)
    builder = skia.RuntimeShaderBuilder(effect)
    for name, numbers in uniforms.items():
        builder.setUniform(name, numbers.tolist() if numbers[1:].size else numbers.item())
    for name, pixels in children.items():
        builder.setChild(name, picture_shader(pixels, size))
    pixels = np.zeros((size.height, size.width, 4), np.uint8)
    surface = skia.Surface(pixels, skia.kRGBA_8888_ColorType, skia.kPremul_AlphaType)
    surface.getCanvas().drawPaint(skia.Paint(Shader=builder.makeShader()))
    return pixels.astype(float)


def layer_drawn(statements, effect, scope, content, folder):
    """What one of the modifier's blocks makes of its content."""
    uniforms, children = {}, {}
    for line in map(str.strip, statements.splitlines()):
        if found := re.fullmatch(r"val (\w+) = (.*)", line):
            scope = scope | {found[1]: evaluated(found[2], scope)}
        elif found := re.fullmatch(r"if \((\w+)\) return@graphicsLayer", line):
            if scope[found[1]]:
                return content
        elif found := re.fullmatch(r"\w+\.setClear\((.*)\)", line):
            children[evaluated(found[1], scope)] = np.zeros_like(content)
        elif found := re.fullmatch(r'\w+\.setBitmap\("(\w+)", (\w+), size\)', line):
            children[found[1]] = premultiplied(read(folder / scope[found[2]]))
        elif found := re.fullmatch(r'\w+\.set\w+\("(\w+)", (.*)\)', line):
            uniforms[found[1]] = np.ravel(evaluated(found[2], scope)).astype(float)
        elif found := re.search(r"createRuntimeShaderEffect\(\w+, (.*)\)", line):
            children[evaluated(found[1], scope)] = content
    return drawn(effect, uniforms, children, scope["size"])


def played(folder, content, times, leaving=False, **settings):
    """Frames of sRGB values times alpha. `content` is in the same form."""
    (path,) = folder.glob("*.kt")
    parsed(kotlin := path.read_text())
    sources = dict(re.findall(r'private val (\w+) = """(.*?)"""', kotlin, re.S))
    effects = {
        name: skia.RuntimeEffect.MakeForShader(sources[constant])
        for name, constant in re.findall(r"val (\w+) = remember \{ RuntimeShader\((\w+)", kotlin)
    }
    scope = scope_of(kotlin, settings) | {"size": Size(*content.shape[1::-1]), "isLeaving": leaving}
    scope |= dict(re.findall(r'val (\w+) = rememberAsset\("(.*)"\)', kotlin))
    milliseconds = re.search(r"durationMillis: Int = (\d+)|$", kotlin)[1]
    layers = re.findall(r"^ +\.(?:graphicsLayer|drawBehind) \{\n(.*?)^ +\}", kotlin, re.S | re.M)
    assert len(layers) == len(effects)
    frames = []
    for time in times:
        scope["time"] = partial(float, time)
        scope["amount"] = partial(float, 1000 * time / float(milliseconds or "inf"))
        frames.append(content)
        for statements in reversed(layers):
            effect = effects[re.search(r"(\w+)\.setFloatUniform", statements)[1]]
            frames[-1] = layer_drawn(statements, effect, scope, frames[-1], folder)
    return frames
