"""Spells every name as its author did, and finds another only where that one is taken."""

from collections.abc import Collection, Iterator
from itertools import count

from studio.shaders.tree.nodes import (
    Body,
    For,
    Function,
    Program,
    Structure,
    Variable,
    bodies,
    names_in,
)
from studio.shaders.tree.symbols import renamed, spelling


def _candidates(one: Variable | Function) -> Iterator[str]:
    name = spelling(one.name)
    # The studio keeps its own names apart with a prefix, and a foreign shader's with an ending.
    name = name.removeprefix("ss_").removesuffix("_") or name
    yield name
    if name == "color":
        yield from ("result", "shaded")
    elif one.type == "vec4" and not name.endswith("Color"):
        yield f"{name}Color"
    yield f"{name}At" if isinstance(one, Function) else f"{name}Value"
    yield from (f"{name}{number}" for number in count(2))


class _Namer:
    def __init__(self, keywords: Collection[str]) -> None:
        self._keywords = keywords
        self.names: dict[str, str] = {}

    def _name(self, one: Variable | Function, taken: Collection[str]) -> str:
        free = (n for n in _candidates(one) if n not in taken)
        self.names[one.name] = next(name for name in free if name not in self._keywords)
        return self.names[one.name]

    def globals(self, declared: list[Variable | Function], taken: set[str]) -> None:
        signatures: dict[str, set[tuple[str, ...]]] = {}
        for one in declared:
            if isinstance(one, Variable):
                taken.add(self._name(one, taken | signatures.keys()))
            else:
                kinds = tuple(parameter.type for parameter in one.parameters)
                same = {name for name, overloads in signatures.items() if kinds in overloads}
                signatures.setdefault(self._name(one, taken | same), set()).add(kinds)

    def locals(self, body: Body) -> None:
        """A local may hide whatever is not mentioned while it lives."""
        beside: set[str] = set()
        for index, one in enumerate(body):
            if isinstance(one, Variable) and "#" not in one.name:
                beside.add(one.name)
            elif isinstance(one, Variable):
                seen = {self.names.get(name, name) for name in names_in(*body[index:])}
                beside.add(self._name(one, seen | beside))
            for inner in bodies(one):
                self.locals((*one.start, *inner) if isinstance(one, For) else inner)


def with_plain_names(
    program: Program,
    own: Collection[str],
    keywords: Collection[str],
    of_host: Collection[str],
) -> Program:
    """Nothing takes a keyword, and no global one of the host's names. `own` choose first."""
    namer = _Namer(keywords)
    declared = [one for one in program if not isinstance(one, Structure) and "#" in one.name]
    fixed = {name for name in names_in(*program) if "#" not in name}
    namer.globals(sorted(declared, key=lambda one: one.name not in own), {*fixed, *of_host})
    for function in program:
        if isinstance(function, Function):
            namer.locals((*function.parameters, *function.body))
    # The endings stay, so that each name still has one type.
    names = {old: f"{new}#{old.partition('#')[2]}" for old, new in namer.names.items()}
    return tuple(renamed(one, names) for one in program)
