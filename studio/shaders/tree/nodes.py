"""The nodes of a shader's syntax tree, and ways to visit and rebuild them. All are immutable."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain
from operator import is_not
from typing import Any, TypeVar

from msgspec import Struct, structs


class Node(Struct, frozen=True, dict=True):
    """A pass leaves most nodes as they are, so what they know of their insides is kept."""

    @cached_property
    def parts(self) -> list["Node"]:
        found: list[Node] = []
        for part in structs.astuple(self):
            if isinstance(part, Node):
                found.append(part)
            elif isinstance(part, tuple) and part and isinstance(part[0], Node):
                found += part
        return found

    @cached_property
    def within(self) -> list["Node"]:
        return [one for part in self.parts for one in (part, *part.within)]

    @cached_property
    def actions(self) -> list["Node"]:
        """What in it may do more than give a value."""
        own: list[Node] = [self] if isinstance(self, Assignment | Increment | Call | Jump) else []
        return own + [one for part in self.parts for one in part.actions]

    @cached_property
    def declared(self) -> "list[Variable | Function]":
        """The variables and functions that it declares, itself among them."""
        if isinstance(self, Expression):
            return []
        own = [self] if isinstance(self, Variable | Function) else []
        return own + [one for part in self.parts for one in part.declared]

    @cached_property
    def names(self) -> frozenset[str]:
        own = frozenset([self.name] if isinstance(self, Name | Call) else ())
        return own.union(*[part.names for part in self.parts])


class Expression(Node, frozen=True):
    pass


class Literal(Expression, frozen=True):
    text: str  # as the author spelt it


class Name(Expression, frozen=True):
    name: str


class Unary(Expression, frozen=True):
    sign: str
    operand: Expression


class Increment(Expression, frozen=True):
    sign: str  # ++ or --
    target: Expression
    is_postfix: bool


class Binary(Expression, frozen=True):
    sign: str  # the comma is one
    left: Expression
    right: Expression


class Assignment(Expression, frozen=True):
    sign: str
    target: Expression
    value: Expression


class Conditional(Expression, frozen=True):
    test: Expression
    then: Expression
    otherwise: Expression


class Call(Expression, frozen=True):
    name: str  # of a function, or of the type that it makes, such as `vec2` or `float[]`
    arguments: tuple[Expression, ...]


class Member(Expression, frozen=True):
    base: Expression
    name: str  # a field or a swizzle


class Method(Expression, frozen=True):
    base: Expression
    name: str
    arguments: tuple[Expression, ...]


class Index(Expression, frozen=True):
    base: Expression
    index: Expression


class Notes(Struct, frozen=True):
    """Where a statement stood, and the comments on it."""

    line: int = 0
    above: tuple[str, ...] = ()  # an empty one is a blank line
    beside: str = ""
    follows_comma: bool = False  # it was declared together with the one before


class Statement(Node, frozen=True, kw_only=True):
    notes: Notes = Notes()


Body = tuple[Statement, ...]


class Variable(Statement, frozen=True):
    """A global, a local, a parameter or a field."""

    type: str  # an array's ends in []
    name: str
    value: Expression | None = None
    size: Expression | None = None  # of an array
    qualifiers: tuple[str, ...] = ()

    @property
    def is_output(self) -> bool:
        return "out" in self.qualifiers or "inout" in self.qualifiers


class Evaluation(Statement, frozen=True):
    expression: Expression


class If(Statement, frozen=True):
    test: Expression
    then: Body
    otherwise: Body = ()


class For(Statement, frozen=True):
    start: Body
    test: Expression | None
    step: Expression | None
    body: Body


class While(Statement, frozen=True):
    test: Expression
    body: Body
    tests_last: bool = False  # do … while


class Switch(Statement, frozen=True):
    value: Expression
    body: Body


class Case(Statement, frozen=True):
    value: Expression | None  # none for the default


class Return(Statement, frozen=True):
    value: Expression | None = None


class Jump(Statement, frozen=True):
    word: str  # break, continue or discard


class Block(Statement, frozen=True):
    body: Body


class Function(Statement, frozen=True):
    type: str
    name: str
    parameters: tuple[Variable, ...]
    body: Body
    qualifiers: tuple[str, ...] = ()


class Structure(Statement, frozen=True):
    name: str
    fields: tuple[Variable, ...]


Program = tuple[Variable | Function | Structure, ...]
_Some = TypeVar("_Some", bound=Node)
_BODIES: dict[type[Statement], tuple[str, ...]] = {
    If: ("then", "otherwise"),
    **dict.fromkeys((For, While, Switch, Block, Function), ("body",)),
}
changed = structs.replace


def walk(*nodes: Node) -> Iterator[Node]:
    """The nodes and all within them, in the order of the source."""
    return chain.from_iterable((node, *node.within) for node in nodes)


def with_children(node: _Some, change: Callable[[Any], Node]) -> _Some:
    if not node.parts:
        return node
    made = list(map(change, node.parts))
    if not any(map(is_not, made, node.parts)):
        return node
    parts: dict[str, Node | tuple[Node, ...]] = {}
    for field, part in zip(node.__struct_fields__, structs.astuple(node), strict=True):
        if isinstance(part, Node):
            parts[field] = made.pop(0)
        elif isinstance(part, tuple) and part and isinstance(part[0], Node):
            parts[field] = tuple(made.pop(0) for _ in part)
    return changed(node, **parts)


def rewritten(node: _Some, change: Callable[[Any], Any]) -> _Some:
    """The node with `change` applied to everything in it, from the leaves up."""
    result: _Some = change(with_children(node, lambda child: rewritten(child, change)))
    return result


def rewritten_around(node: _Some, names: Collection[str], change: Callable[[Any], Any]) -> _Some:
    """As `rewritten`, but only in the code that mentions one of the names."""
    if node.names.isdisjoint(names):
        return node
    result: _Some = change(with_children(node, lambda one: rewritten_around(one, names, change)))
    return result


def bodies(statement: Statement) -> list[Body]:
    return [getattr(statement, field) for field in _BODIES.get(type(statement), ())]


def heading_of(statement: Statement) -> list[Node]:
    """Its own expressions, and not the statements within it."""
    return [one for one in statement.parts if not isinstance(one, Statement)]


_SomeStatement = TypeVar("_SomeStatement", bound=Statement)


def with_bodies(
    statement: _SomeStatement, change: Callable[[Body], Iterable[Statement]]
) -> _SomeStatement:
    fields = _BODIES.get(type(statement), ())
    made = {one: tuple(change(getattr(statement, one))) for one in fields}
    return statement if list(made.values()) == bodies(statement) else changed(statement, **made)


def names_in(*nodes: Node) -> set[str]:
    """The variables that are mentioned and the functions that are called."""
    return set().union(*[node.names for node in nodes])


def substituted(node: _Some, values: dict[str, Expression]) -> _Some:
    """The node with each of these names replaced."""
    return rewritten_around(
        node, values, lambda one: values.get(one.name, one) if isinstance(one, Name) else one
    )


def root_of(place: Expression) -> str:
    """The variable of which `a.b[c]` is a part. Empty if it is no part of one."""
    while isinstance(place, Member | Index):
        place = place.base
    return place.name if isinstance(place, Name) else ""
