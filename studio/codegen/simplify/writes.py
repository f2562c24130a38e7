"""Which variables a piece of code may change."""

from studio.shaders.tree.nodes import (
    Assignment,
    Call,
    Function,
    Increment,
    Jump,
    Node,
    Program,
    root_of,
)


class Writes:
    """The program must have each function after those that it calls."""

    def __init__(self, program: Program) -> None:
        self._outputs = {"modf": [1]}
        self._globals: dict[str, set[str]] = {}
        for function in program:
            if isinstance(function, Function):
                own = {one.name for one in function.declared}
                self._globals[function.name] = self.of(function) - own
                self._outputs[function.name] = [
                    place for place, one in enumerate(function.parameters) if one.is_output
                ]
        self.changing_globals: set[str] = set().union(*self._globals.values())

    def of(self, *nodes: Node) -> set[str]:
        """Code for which this is empty does nothing but give a value."""
        found: set[str] = set()
        for node in [action for one in nodes for action in one.actions]:
            if isinstance(node, Assignment | Increment):
                found.add(root_of(node.target))
            elif isinstance(node, Call) and node.name in self._outputs:
                found.update(self._globals.get(node.name, ()))
                found.update([root_of(node.arguments[i]) for i in self._outputs[node.name]])
            elif isinstance(node, Jump) and node.word == "discard":
                found.add(node.word)
        return found
