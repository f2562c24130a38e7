"""Gives each variable and each overload a name of its own, so that code can be moved freely.

Such a name is the author's, then `#` and a number. The printer leaves that ending off.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar

from studio.shaders.tree.nodes import (
    Block,
    Body,
    Call,
    For,
    Function,
    If,
    Name,
    Node,
    Program,
    Structure,
    Switch,
    Variable,
    While,
    changed,
    names_in,
    rewritten,
    walk,
    with_children,
)
from studio.shaders.tree.types import Types, scalar_of, width_of

_Some = TypeVar("_Some", bound=Node)
_serial = count(1)


def spelling(name: str) -> str:
    return name.partition("#")[0]


def fresh(name: str) -> str:
    return f"{spelling(name)}#{next(_serial)}"


def with_fresh_variables(*nodes: _Some) -> tuple[_Some, ...]:
    """A copy of some code that declares variables of its own."""
    names = {one.name: fresh(one.name) for one in walk(*nodes) if isinstance(one, Variable)}
    return tuple(renamed(node, names) for node in nodes)


def renamed(node: _Some, names: Mapping[str, str]) -> _Some:
    if node.names.isdisjoint(names) and not any(one.name in names for one in node.declared):
        return node

    def change(one: Node) -> Node:
        if isinstance(one, Name | Call | Variable | Function) and one.name in names:
            return changed(one, name=names[one.name])
        return one

    return rewritten(node, change)


def _conversion_cost(given: str, wanted: str) -> int | None:
    if given == wanted:
        return 0
    widens = scalar_of(given) in ("int", "uint") and scalar_of(wanted) in ("uint", "float")
    return 1 if not given or (widens and width_of(given) == width_of(wanted)) else None


class Resolver:
    """Finds what each name refers to. Names that nothing declares stay as they are."""

    def __init__(self, types: Types) -> None:
        self.types = types
        self._scope: ChainMap[str, str] = ChainMap()
        self._overloads: dict[str, list[Function]] = {}

    def program(self, program: Program) -> Program:
        """Globals can be used before they are declared."""
        declared = []
        for one in program:
            if not isinstance(one, Structure):
                one = changed(one, name=fresh(one.name))
            if isinstance(one, Function):
                self._overloads.setdefault(spelling(one.name), []).append(one)
                self.types.functions[one.name] = one
            else:
                self.types.learn(one)
                self._scope[spelling(one.name)] = one.name
            declared.append(one)
        resolved = tuple(map(self._global, declared))
        self.types.learn(*resolved)
        return resolved

    def overload(self, candidates: Sequence[Function], kinds: Sequence[str]) -> Function | None:
        """The function that a call with arguments of these types means."""
        fitting = []
        for function in candidates:
            if len(function.parameters) == len(kinds):
                wanted = (parameter.type for parameter in function.parameters)
                costs = list(map(_conversion_cost, kinds, wanted))
                if None not in costs:
                    fitting.append((sum(filter(None, costs)), function))
        return min(fitting, key=lambda pair: pair[0])[1] if fitting else None

    @contextmanager
    def _inner_scope(self) -> Iterator[None]:
        self._scope = self._scope.new_child()
        yield
        self._scope = self._scope.parents

    def _global(self, node: Any) -> Any:
        if isinstance(node, Structure):
            fields = tuple(with_children(field, self._resolved) for field in node.fields)
            return changed(node, fields=fields)
        with self._inner_scope():
            return with_children(node, self._resolved)

    def _body(self, body: Body) -> Body:
        with self._inner_scope():
            return tuple(map(self._resolved, body))

    def _resolved(self, node: Any) -> Any:
        match node:
            case Name(name):
                return Name(self._scope.get(name, name))
            case Call(name, arguments):
                arguments = tuple(map(self._resolved, arguments))
                if candidates := self._overloads.get(name):
                    function = self.overload(candidates, list(map(self.types.of, arguments)))
                    name = function.name if function else name
                return Call(name, arguments)
            case Variable(kind, name):
                node = with_children(node, self._resolved)
                unique = self._scope[spelling(name)] = fresh(name)
                self.types.variables[unique] = kind
                return changed(node, name=unique)
            case If(test, then, otherwise):
                test, then = self._resolved(test), self._body(then)
                return changed(node, test=test, then=then, otherwise=self._body(otherwise))
            case While(test, body):
                return changed(node, test=self._resolved(test), body=self._body(body))
            case For() | Switch() | Block():
                with self._inner_scope():
                    return with_children(node, self._resolved)
            case Structure():
                self.types.learn(node)
                return self._global(node)
        return with_children(node, self._resolved)


def with_unique_names(program: Program) -> Program:
    return Resolver(Types()).program(program)


def without_unmentioned(program: Program, roots: Iterable[str]) -> Program:
    """Before names are unique: the program without the functions whose name nothing needs."""
    named: dict[str, list[Node]] = {}
    for one in program:
        named.setdefault(one.name if isinstance(one, Function) else "", []).append(one)
    needed, pending = set(), {"", *roots}
    while pending:
        needed |= pending
        pending = names_in(*(one for name in pending for one in named.get(name, ()))) - needed
    return tuple(one for one in program if not isinstance(one, Function) or one.name in needed)


def reached(program: Program, roots: Iterable[str]) -> Program:
    """What the roots need, in the author's order, but each thing after all that it uses."""
    declared = {one.name: one for one in program}
    uses: dict[str, set[str]] = {}
    pending = list(roots)
    while pending:
        if (name := pending.pop()) not in uses:
            kinds = {one.type.partition("[")[0] for one in declared[name].declared}
            uses[name] = (names_in(declared[name]) | kinds) & declared.keys()
            pending += uses[name]
    ordered: dict[str, None] = {}

    def place(name: str) -> None:
        needed = uses.pop(name, None)
        if needed is not None:
            for other in declared if needed & uses.keys() else ():
                if other in needed:
                    place(other)
            ordered[name] = None

    for name in declared:
        place(name)
    return tuple(declared[name] for name in ordered)
