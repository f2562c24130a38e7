"""Lowers calls: of the author's functions and methods, and of the standard library."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from studio.foundation.errors import suggest
from studio.shaders.dialects.metal import standard, types, values
from studio.shaders.dialects.metal.arrays import (
    pointed_at,
    size_of,
    whole_array,
)
from studio.shaders.dialects.metal.declarations import Entry
from studio.shaders.dialects.metal.nodes import (
    Braces,
    Routine,
)
from studio.shaders.dialects.metal.overloads import Match, best_match
from studio.shaders.dialects.metal.scope import Scope
from studio.shaders.dialects.metal.types import (
    Array,
    Number,
    Resource,
    Struct,
    Type,
)
from studio.shaders.dialects.metal.values import NOTHING, Value, constant, converted
from studio.shaders.tree.nodes import (
    Call,
    Expression,
)

if TYPE_CHECKING:
    from studio.shaders.dialects.metal.lowering import Lowering


def described(name: str, arguments: Sequence[Value]) -> str:
    return f"`{name[:60]}({', '.join(str(one.type) for one in arguments[:12])})`"


def routines(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if isinstance(entry.node, Routine)]


class Calls(ABC):
    def __init__(self, unit: "Lowering", scope: Scope) -> None:
        self.unit, self.scope = unit, scope

    @abstractmethod
    def value(self, node: Expression) -> Value: ...

    @abstractmethod
    def initial(self, node: Expression | None, kind: Type) -> Value: ...

    def _note_mixing(self, *kinds: Type) -> None:
        vectors = {kind.scalar for kind in kinds if isinstance(kind, Number) and not kind.is_scalar}
        if self.scope.file and vectors >= {"half", "float"}:
            self.unit.mixed.add(self.unit.line)

    def _arguments(self, entries: Sequence[Entry], nodes: Sequence[Expression]) -> list[Value]:
        """Braces take their type from the parameter, where only one function can be meant."""
        found = []
        for index, node in enumerate(nodes):
            only = entries[0] if len({entry.signature for entry in entries}) == 1 else None
            if isinstance(node, Braces) and only and index < len(only.routine.parameters):
                name = only.routine.parameters[index].type
                kind = self.unit.type_of(name, Scope(only.namespace, only.file), node)
                found.append(self.initial(node, kind))
            else:
                found.append(self.value(node))
        return found

    def _methods(self, kind: Type, name: str) -> list[Entry]:
        is_struct = isinstance(kind, Struct)
        return routines(self.unit.find(f"::{kind}::{name}", self.scope)) if is_struct else []

    def _method(self, base: Value, name: str, nodes: Sequence[Expression]) -> Value:
        if isinstance(base.type, Array) and name == "size":
            return constant(base.type.length, types.UINT)
        base = pointed_at(base)
        entries = self._methods(base.type, name)
        arguments = self._arguments(entries, nodes)
        if isinstance(base.type, Resource):
            return standard.resource_call(base.type, name, arguments)
        if match := best_match(self.unit, entries, arguments, receiver=base):
            return self.invoke(match, arguments, base)
        raise ValueError(f"{base.type} has no method {described(name, arguments)}")

    def _call(
        self,
        name: str,
        entries: Sequence[Entry],
        arguments: Sequence[Value],
        given: Sequence[Value | Type] = (),
    ) -> Value:
        """The author's own function wins, unless a standard one of its name fits better."""
        bare, receiver = types.without_namespace(name), self.scope.receiver
        match = best_match(self.unit, entries, arguments, given, receiver)
        is_borrowed = bare in standard.BORROWED
        if match and (match.cost < 1 or match.entry.namespace or is_borrowed):
            return self.invoke(match, arguments, receiver)
        if is_borrowed:
            self.unit.borrowed.add(bare)
        if bare in standard.function_names():
            self._note_mixing(*(one.type for one in arguments if not match))
            try:
                return self._standard(bare, arguments)
            except ValueError as error:
                if not match:
                    raise ValueError(
                        f"{described(bare, arguments)} does not fit: {error}"
                    ) from None
        if match:
            return self.invoke(match, arguments, receiver)
        if bare == "as_type" and len(given) == len(arguments) == 1 and isinstance(given[0], Number):
            return standard.bit_cast(arguments[0], given[0])
        if bare in ("level", "bias"):
            return Value(NOTHING, standard.LEVEL)
        if bare == "sizeof" and len(arguments) == 1:
            return constant(size_of(arguments[0].type), types.UINT)
        if entries or bare.startswith("operator"):
            raise ValueError(f"there is no function that takes {described(name, arguments)}")
        if standard.REFUSED.fullmatch(bare):
            raise ValueError(f"`{bare}` is not supported")
        known = [
            *self.unit.declarations.by_path,
            *standard.function_names(),
            "float2",
            "float3",
            "float4",
        ]
        advice = suggest(re.sub(r"^vec", "float", bare), known, " ")
        raise ValueError(f"there is no function `{name[:60]}`. {advice}")

    def _standard(self, name: str, arguments: Sequence[Value]) -> Value:
        if not (entry := standard.written_function(name, arguments)):
            return standard.native_call(name, arguments)
        widened = standard.widened(entry, arguments)
        if not (match := best_match(self.unit, [entry], widened)):
            raise ValueError("it takes other types")
        result = self.invoke(match, widened)
        in_halves = types.common(*(one.number for one in arguments)).scalar == "half"
        return values.as_scalars(result, "half") if in_halves and result.number.is_real else result

    def invoke(self, match: Match, given: Sequence[Value], receiver: Value | None = None) -> Value:
        name, result = self.unit.instance(match)
        arguments = [receiver] if match.receiver and receiver else []
        for index, (slot, parameter) in enumerate(
            zip(match.slots, match.entry.routine.parameters, strict=True)
        ):
            if index < len(given):
                self._note_mixing(given[index].type, slot.type)
                arguments.append(whole_array(converted(given[index], slot.type)))
            else:
                arguments.append(self.unit.initial(parameter.value, slot.type, match.scope))
        passed = (one.code for one in arguments if not isinstance(one.type, Resource))
        return Value(Call(name, tuple(passed)), result)
