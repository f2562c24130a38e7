"""Tells which program a shader was written for, and hands it to that dialect."""

from studio.shaders.dialects import browser, gl_transitions, webgl
from studio.shaders.dialects.adapter import Adapted
from studio.shaders.dialects.isf import adapting as isf
from studio.shaders.dialects.isf.header import is_isf
from studio.shaders.dialects.metal.source import is_stitchable
from studio.shaders.dialects.shadertoy import adapting as shadertoy
from studio.shaders.dialects.shadertoy import directives, tabs
from studio.shaders.source_files import Files
from studio.shaders.sources import files_in
from studio.shaders.syntax import Code

_ENTRIES = ("transition", "mainImage", "main")


def adapt(source: str | Files) -> Adapted:
    """Translate a foreign shader. Raises ValueError, naming what is not supported."""
    text = source if isinstance(source, str) else source[0].text
    if tabs.is_export(text):
        return shadertoy.adapt_export(text)
    if is_isf(text):
        return isf.adapt(source)
    if is_stitchable(text):
        raise ValueError("this is Metal. Name its file .metal, or paste it onto the preview.")
    if files_in(source) or directives.has_any(text):
        return shadertoy.adapt(source)
    code = Code(browser.parseable(text))
    entries = (name for known in (code.defined, code.names) for name in _ENTRIES if name in known)
    match next(entries, None):
        case "transition":
            return gl_transitions.adapt(text)
        case "mainImage":
            return shadertoy.adapt(text)
        case "main":
            return webgl.adapt(text)
    raise ValueError(
        'it has no header, such as // kind = "wipe", and none of the functions that other '
        "programs call: transition(uv), mainImage(color, coord) or main()."
    )
