"""A user's shader as a project keeps it, and the texts in it."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec import structs

from studio.shaders.dialects.metal.source import MetalSource
from studio.shaders.dialects.shadertoy import tabs
from studio.shaders.source_files import Files, SourceFile

# GLSL is one text, which may be Shadertoy's JSON, or several files, as ISF with a vertex shader is.
ShaderSource = str | Files | MetalSource


def files_in(source: ShaderSource) -> Files:
    """Those that it has on disk. One text alone has no name, and is not listed."""
    if isinstance(source, MetalSource):
        return source.files
    return () if isinstance(source, str) else source


def texts_of(source: ShaderSource) -> Mapping[str, str]:
    """By the name of each file, or of each of Shadertoy's tabs. One text alone has no name."""
    if not isinstance(source, str):
        return {file.name: file.text for file in files_in(source)}
    if tabs.is_export(source):
        with suppress(ValueError):
            return {name: tab.code for name, tab in tabs.tabs_of(source).items()}
    return {"": source}


def edited(source: ShaderSource, name: str, text: str) -> ShaderSource:
    """A shader with new text in one of its files or tabs."""
    if isinstance(source, str):
        if text == texts_of(source).get(name):
            return source
        return tabs.with_tab(source, name, text) if name else text
    files = tuple(SourceFile(name, text) if one.name == name else one for one in files_in(source))
    return structs.replace(source, files=files) if isinstance(source, MetalSource) else files
