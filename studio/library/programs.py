"""The GLSL of a user's shader: guarded for the driver, and in another's form one program a pass."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.library.parts import Header, Part, library_part
from studio.shaders.channels import Channel
from studio.shaders.dialects.isf.header import titled
from studio.shaders.faults import faults_named
from studio.shaders.source_files import Files

if TYPE_CHECKING:
    from studio.shaders.dialects import adapter


@dataclass(frozen=True, eq=False)
class Program:
    """What one pass of a shader in another's form is compiled from, and what it reads."""

    parts: tuple[Part, ...]
    channels: Mapping[str, Channel] = field(default_factory=dict)
    vertex: tuple[Part, ...] = ()


@lru_cache(maxsize=64)  # passes share code, and typing in one tab leaves the others as they were
def _runnable(code: str, defined: tuple[str, ...], host: str) -> tuple[str, int]:
    from studio.shaders import safety  # the parser takes a while to import

    return safety.runnable(code, defined, re.findall(r"#ifdef (?!SS_|HAS_)(\w+)", host))


def guarded(own: Part, defined: tuple[str, ...], host: Part) -> Part:
    with faults_named(own.name, own.origins):
        code, cost = _runnable(own.code, defined, host.code)
    return replace(own, guarded=code, cost=cost)


def watching(code: str) -> list[Part]:
    """What must stand before code in which the editor has marked a value to show."""
    return [library_part("hosts/watch")] if "ss_show(" in code else []


class Foreign:
    """A shader that was written for another program."""

    def __init__(self, name: str, source: str | Files) -> None:
        from studio.shaders.dialects import foreign  # the parser takes a while to import

        self._name = name
        with faults_named(name):
            adapted = self._adapted = foreign.adapt(source)
            passes = {one: {"draw": "ss_buffer", **spec} for one, spec in adapted.passes.items()}
            fields = {"kind": adapted.kind, "params": adapted.params, "passes": passes}
            if adapted.dialect == "isf":
                fields["title"] = titled(name)
            header = msgspec.convert(adapted.about | fields, Header)
        self.dialect, self.files = adapted.dialect, adapted.files
        self.own = Part(name, "", header)
        self.host = library_part(f"foreign/{adapted.dialect}")

    def programs(self, libraries: tuple[Part, ...], host: Part) -> dict[str, Program]:
        """By the name of each pass. The one program of a shader without passes has no name."""
        found = {}
        for name, one in self._adapted.programs.items():
            if len(one.channels) > limits.CHANNELS:
                raise StudioError(
                    f"{self._name}: it reads {len(one.channels)} pictures in one pass, "
                    f"and the limit is {limits.CHANNELS}."
                )
            parts = (*libraries, *self._parts(one, host), host)
            # The other libraries measure slopes, which a vertex has none of.
            vertex = one.vertex and (*libraries[:2], *self._parts(one.vertex, host))
            found[name if self._adapted.passes else ""] = Program(parts, one.channels, vertex or ())
        return found

    def _parts(self, one: "adapter.Program", host: Part) -> list[Part]:
        defines = "\n".join(f"#define {name} {value}" for name, value in one.macros.items())
        given = ["browser"]
        if re.search(r"\bss_\w+2x16\b", one.code):
            given.append("packing")
        if self.dialect == "isf":
            given.append("isf-inputs")
        own = replace(self.own, code=one.code, origins=one.origins)
        return [
            Part("", defines, Header()),
            *(library_part(f"foreign/{name}") for name in given),
            *watching(one.code),
            guarded(own, ("SS_ES",), host),
            self.host,
        ]
