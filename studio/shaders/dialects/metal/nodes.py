"""The nodes that Metal has and GLSL lacks. Lowering leaves none of them."""

from studio.shaders.tree.nodes import Body, Expression, Name, Statement


class TypeName(Expression, frozen=True):
    name: str
    arguments: tuple[Expression, ...] = ()  # of a template: types or values
    is_const: bool = False
    is_pointer: bool = False
    is_reference: bool = False
    sizes: tuple[Expression | None, ...] = ()  # of an array, outermost first


class Located(Expression, frozen=True):
    """A name or a call, with its line, since a statement may have several."""

    inner: Expression
    line: int


class Braces(Expression, frozen=True):
    items: tuple[Expression, ...]
    fields: tuple[str, ...] = ()  # of `{ .a = 1 }`


class Construction(Expression, frozen=True):
    """A constructor or a cast. Without a type, it makes the variable that it follows."""

    type: TypeName | None
    arguments: tuple[Expression, ...]


class Specialised(Expression, frozen=True):
    """A call such as `as_type<uint>(x)`."""

    name: str
    given: tuple[Expression, ...]
    arguments: tuple[Expression, ...]


class Declaration(Statement, frozen=True):
    """A global, a local, a parameter or a field."""

    type: TypeName
    name: str
    value: Expression | None = None
    is_static: bool = False
    is_extern: bool = False


class Routine(Statement, frozen=True):
    """A function, a method or a constructor. Its body is read only once it is called."""

    result: TypeName | None  # a constructor has none
    name: str
    parameters: tuple[Declaration, ...]
    start: int | None  # the token that opens its body. A prototype has none
    template: tuple[TypeName | Name, ...] = ()  # its parameters: types and values
    initialisers: tuple[tuple[str, Expression], ...] = ()
    is_stitchable: bool = False
    is_static: bool = False
    is_const: bool = False


class Record(Statement, frozen=True):
    name: str
    members: Body


class Alias(Statement, frozen=True):
    name: str
    type: TypeName


class Namespace(Statement, frozen=True):
    name: str
    members: Body


class Using(Statement, frozen=True):
    namespace: str


class Unsupported(Statement, frozen=True):
    """A declaration that is an error only if it is used."""

    name: str
    what: str


class ForEach(Statement, frozen=True):
    variable: Declaration
    items: Expression
    body: Body
