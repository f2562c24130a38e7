"""Everything that is declared outside functions, by its path through namespaces and structs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from studio.foundation.paths import EFFECTS
from studio.shaders.dialects.metal.grammar import MetalParser
from studio.shaders.dialects.metal.includes import Joined
from studio.shaders.dialects.metal.nodes import (
    Alias,
    Declaration,
    Namespace,
    Record,
    Routine,
    Unsupported,
    Using,
)
from studio.shaders.tree.nodes import Body, Statement, changed

Declared = Declaration | Routine | Record | Alias | Unsupported


@dataclass(eq=False)
class Entry:
    node: Declared
    namespace: str  # such as `shapes::`
    file: str  # empty in the standard library
    parser: MetalParser

    @property
    def path(self) -> str:
        return self.namespace + self.node.name

    @property
    def routine(self) -> Routine:
        assert isinstance(self.node, Routine)
        return self.node

    @property
    def is_defined(self) -> bool:
        if isinstance(self.node, Routine):
            return self.node.start is not None
        return not (isinstance(self.node, Declaration) and self.node.is_extern)

    @property
    def signature(self) -> tuple[str, ...]:
        parameters = self.node.parameters if isinstance(self.node, Routine) else ()
        return self.path, *(one.type.name.rpartition("::")[2] for one in parameters)

    @cached_property
    def body(self) -> Body:
        return self.parser.body_of(self.routine)


class Declarations:
    def __init__(self, parser: MetalParser, joined: Joined | None = None) -> None:
        self.parser, self._joined = parser, joined
        self.by_path: dict[str, list[Entry]] = {}
        self._used: dict[str, None] = {}  # namespaces whose names need no prefix
        self._prototypes: dict[tuple[str, ...], Routine] = {}
        self.add(parser.declarations(), "")

    def __iter__(self) -> Iterator[Entry]:
        return (entry for entries in self.by_path.values() for entry in entries)

    def add(self, nodes: Iterable[Statement], namespace: str) -> None:
        for node in nodes:
            if isinstance(node, Using):
                self._used |= {f"{start}{node.namespace}::": None for start in (namespace, "")}
            elif isinstance(node, Namespace):
                self.add(node.members, f"{namespace}{node.name}::" if node.name else namespace)
            elif isinstance(node, Declared):
                self._add(node, namespace)

    def _add(self, node: Declared, namespace: str) -> None:
        outer, colons, name = node.name.rpartition("::")
        file = self._joined.origin(node.notes.line).file if self._joined else ""
        entry = Entry(changed(node, name=name), namespace + outer + colons, file, self.parser)
        if isinstance(node, Routine) and not entry.is_defined:
            self._prototypes[entry.signature] = node
        elif isinstance(node, Routine) and entry.signature in self._prototypes:
            entry.node = _as_declared(entry.routine, self._prototypes[entry.signature])
        self.by_path.setdefault(entry.path, []).append(entry)
        if isinstance(node, Record):
            shared = (one for one in node.members if not is_field(one))
            self.add(shared, f"{entry.path}::")

    def find(self, name: str, namespace: str, file: str) -> list[Entry]:
        """What a name means there. Each file may have a helper of that name, so its own lead."""
        parts = [] if name.startswith("::") else namespace.split("::")[:-1]
        name = name.removeprefix("::")
        for depth in range(len(parts), 0, -1):
            found = self.by_path.get("::".join([*parts[:depth], name]), [])
            if found and parts[depth - 1] != name:  # which would be a constructor
                break
        else:
            paths = dict.fromkeys(prefix + name for prefix in ("", *self._used))
            found = [entry for path in paths for entry in self.by_path.get(path, ())]
        return sorted(found, key=lambda entry: (not entry.is_defined, entry.file != file))

    def undefined(self) -> set[tuple[str, ...]]:
        """The signatures that another file must define."""
        return {entry.signature for entry in self if not entry.is_defined} - self.defined()

    def defined(self) -> set[tuple[str, ...]]:
        return {entry.signature for entry in self if entry.is_defined}

    def stitchable(self, file: str) -> dict[str, Entry]:
        """The functions of a file that SwiftUI can call, in its order."""
        routines = (one for one in self if isinstance(one.node, Routine) and one.file == file)
        found = (one for one in routines if one.routine.is_stitchable and one.is_defined)
        return {one.path: one for one in sorted(found, key=lambda one: one.node.notes.line)}


def is_field(member: Statement) -> bool:
    return isinstance(member, Declaration) and not member.is_static


def _as_declared(definition: Routine, prototype: Routine) -> Routine:
    """A definition with what only its prototype says."""
    pairs = zip(definition.parameters, prototype.parameters, strict=True)
    return changed(
        definition,
        parameters=tuple(changed(one, value=one.value or other.value) for one, other in pairs),
        is_static=definition.is_static or prototype.is_static,
        is_stitchable=definition.is_stitchable or prototype.is_stitchable,
    )


@cache
def standard_library() -> dict[str, Entry]:
    """What effects/lib/foreign/standard.metal declares, by bare name."""
    parser = MetalParser((EFFECTS / "lib/foreign/standard.metal").read_text("utf-8"))
    for token in parser.tokens:
        token.line = 0  # so that a fault is put on the user's line that led here
    return {entry.node.name: entry for entry in Declarations(parser)}
