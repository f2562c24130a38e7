"""Checking the values that Python gives to parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from studio.animation.easing import parse_easing
from studio.animation.values import Driven, File, Source, Value, files_in
from studio.api.arguments import is_in_memory, picture_path, require_values
from studio.document import edits
from studio.document.edits import drivers
from studio.foundation.errors import StudioError, UsageError
from studio.library.effect import Effect
from studio.library.parameters import Param
from studio.media.opening import check_readable


@dataclass(frozen=True)
class Following:
    """A driver that has no parameter yet."""

    source: Source
    base: Any
    amount: Any


def easing_text(easing: object) -> str:
    try:
        return parse_easing(str(easing)).text
    except ValueError as error:
        raise UsageError(f"easing: {error}") from None


def setting(param: Param, value: object, name: str = "") -> Any:
    """A constant in its parameter's own form."""
    try:
        return param.check(_plain(value))
    except ValueError as error:
        raise UsageError(_sentence(f"{name or param.name}: {error}")) from None


def _sentence(text: str) -> str:
    return text if text[-1] in ".?" else f"{text}."


def _plain(value: Any) -> Any:
    if is_in_memory(value):
        return File(picture_path(value))
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def as_value(value: Any, param: Param | None = None) -> Value:
    """Python's forms of a value, as the document's. The parameter gives a driver its defaults."""
    if not isinstance(value, Following):
        return edits.mapped(value, _plain)
    if param is None:
        raise UsageError("Here a driver is set as NAME.follows, NAME.amount and so on.")
    base: Any = param.default if value.base is None else as_value(value.base)
    usual = drivers.usual_amount(param, value.source) if param.is_numeric else 0.0
    return Driven(base, value.source, usual if value.amount is None else _plain(value.amount))


def as_values(values: Mapping[str, Any] | None) -> dict[str, Value]:
    require_values(values)
    return {str(name): as_value(value) for name, value in (values or {}).items()}


def checked(effect: Effect, values: Mapping[str, Any]) -> dict[str, Value]:
    found: dict[str, Value] = {}
    for name, value in values.items():
        try:
            param = effect.param(str(name))
        except ValueError as error:
            raise UsageError(str(error)) from None
        try:
            found[name] = param.check_value(as_value(value, param))
            for path in files_in({name: found[name]}):
                check_readable(path)
        except (ValueError, StudioError) as error:
            raise UsageError(_sentence(f"{name}: {error}")) from None
    return found
