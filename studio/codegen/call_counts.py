"""How often one function of a shader can call another."""

import re

from tree_sitter import Node

from studio.codegen.rewriting import field, operands, parameters_of, signature_of
from studio.shaders.syntax import Code, text

_TURNS = 8  # allowed for each loop, whose true count is not known here
_LOOPS = ("for_statement", "while_statement", "do_statement")


def most_calls(source: str, caller: str, callee: str) -> int:
    defined = Code(source).defined
    known: dict[Node, int] = {}

    def through(name: str, arguments: int | None) -> int:
        totals = [int(name == callee)]
        for node in defined.get(name, ()):
            if not signature_of(node) or arguments in (None, len(parameters_of(node))):
                if node not in known:
                    known[node] = 0  # an overload may call its namesake
                    known[node] = within(node)
                totals.append(known[node])
        return max(totals)

    def within(node: Node) -> int:
        count = sum(map(within, node.named_children))
        if node.type == "preproc_arg":
            count += sum(through(word, None) for word in re.findall(r"\w+", text(node)))
        elif node.type == "call_expression":
            name = text(field(node, "function"))
            count += through(name, len(operands(field(node, "arguments"))))
        return count * _TURNS if node.type in _LOOPS else count

    return max(through(caller, None), 1)
