"""Picks the function that a call means, and the types of a template's parameters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from studio.shaders.dialects.metal import types
from studio.shaders.dialects.metal.declarations import Entry
from studio.shaders.dialects.metal.nodes import Located, TypeName
from studio.shaders.dialects.metal.scope import Scope
from studio.shaders.dialects.metal.types import Array, Number, Pointer, Resource, Type
from studio.shaders.dialects.metal.values import Value, constant, conversion_cost
from studio.shaders.tree.nodes import Expression, Name, changed

if TYPE_CHECKING:
    from studio.shaders.dialects.metal.lowering import Lowering


class Slot(NamedTuple):
    """How one argument is passed."""

    type: Type
    is_shared: bool = False  # the function may write to the caller's variable


@dataclass(frozen=True)
class Match:
    entry: Entry
    scope: Scope  # with the template's parameters bound
    slots: tuple[Slot, ...]
    cost: float
    receiver: Slot | None = None

    @property
    def key(self) -> object:
        bound = self.scope.bound
        template = tuple(bound[one.name] for one in self.entry.routine.template)
        return self.entry, self.slots, self.receiver, template


def _deduce(pattern: Expression | None, found: Type | int, scope: Scope, free: set[str]) -> None:
    """Bind the `free` names in a parameter's type, so that it is the argument's."""
    match pattern, found:
        case Located(Name(name)), int(number) if name in free:
            scope.bound.setdefault(name, constant(number, types.INT))
        case TypeName(is_pointer=True) as kind, (Array(target) | Pointer(target)):
            _deduce(changed(kind, is_pointer=False), target, scope, free)
        case TypeName(sizes=(size, *rest)) as kind, Array(element, length):
            _deduce(size, length, scope, free)
            _deduce(changed(kind, sizes=tuple(rest)), element, scope, free)
        case TypeName(name), _ if name in free and not isinstance(found, int):
            scope.bound.setdefault(name, found)
        case TypeName(_, (first, second)), Array(element, length):
            _deduce(first, element, scope, free)
            _deduce(second, length, scope, free)
        case TypeName(_, (first, second)), Number(scalar, width):
            _deduce(first, Number(scalar), scope, free)
            _deduce(second, width, scope, free)


def _slot(unit: "Lowering", name: TypeName, given: Value | None, scope: Scope) -> Slot | None:
    is_shared = bool(given and given.is_writable) and not name.is_const
    if name.is_pointer or name.sizes:
        target = unit.type_of(changed(name, sizes=name.sizes[not name.is_pointer :]), scope)
        match given and given.type:
            case (Array(element) | Pointer(element)) as whole if (
                conversion_cost(element, target) == 0
            ):
                return Slot(whole, is_shared)
        return None
    kind = given.type if given and name.name == "auto" else unit.type_of(name, scope)
    if isinstance(kind, Resource):
        return Slot(given.type if given and conversion_cost(given.type, kind) == 0 else kind)
    if is_shared and given and name.is_reference and given.type != kind:
        return None
    return Slot(kind, is_shared and name.is_reference)


def _match(
    unit: "Lowering", entry: Entry, arguments: Sequence[Value], given: Sequence[Value | Type]
) -> Match | None:
    unit.step()
    routine, scope = entry.routine, Scope(entry.namespace, entry.file)
    parameters, free = routine.parameters, [one.name for one in routine.template]
    if len(arguments) > len(parameters) or not all(
        one.value for one in parameters[len(arguments) :]
    ):
        return None
    scope.bound.update(zip(free, given, strict=False))
    for parameter, argument in zip(parameters, arguments, strict=False):
        _deduce(parameter.type, argument.type, scope, set(free))
    if not all(name in scope.bound for name in free):
        return None
    slots, total = [], 0.5 if free else 0.0
    for index, parameter in enumerate(parameters):
        value = arguments[index] if index < len(arguments) else None
        slot = _slot(unit, parameter.type, value, scope)
        cost = conversion_cost(value.type, slot.type) if slot and value else 0
        if slot is None or cost is None:
            return None
        slots.append(slot)
        total += cost
    return Match(entry, scope, tuple(slots), total)


def best_match(
    unit: "Lowering",
    entries: Iterable[Entry],
    arguments: Sequence[Value],
    given: Sequence[Value | Type] = (),
    receiver: Value | None = None,
) -> Match | None:
    """`given` are a template's arguments. Of equal matches, the first is taken."""
    matches = filter(None, (_match(unit, entry, arguments, given) for entry in entries))
    best = min(matches, key=lambda match: match.cost, default=None)
    if best and receiver and best.entry.namespace == f"{receiver.type}::":
        routine = best.entry.routine
        if routine.result and not routine.is_static:
            is_shared = receiver.is_writable and not routine.is_const
            return replace(best, receiver=Slot(receiver.type, is_shared))
    return best
