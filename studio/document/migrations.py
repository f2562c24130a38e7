"""Bringing the JSON of an older format up to date, one format at a time."""

from collections.abc import Callable
from typing import Any

_CONTENT_TYPES = {"picture": "footage", "text": "text"}


def _layer_from_1(layer: Any) -> None:
    content = layer.get("content") if isinstance(layer, dict) else None
    if not isinstance(content, dict) or not isinstance(content.get("effect"), str):
        return  # checking the project will name what is wrong
    content["type"] = _CONTENT_TYPES.get(content["effect"], "generator")
    if content["type"] == "generator":
        return
    del content["effect"]
    # Format 1 measured a moved layer's modifiers against all of its picture, and not the frame.
    values = layer.get("values")
    moved = isinstance(values, dict) and values.keys() & {"position", "scale", "rotation"}
    if moved and layer.get("modifiers"):
        values["measure"] = "content"


def _from_1(document: dict[str, Any]) -> None:
    layers = document.get("layers")
    for layer in layers if isinstance(layers, list) else ():
        _layer_from_1(layer)


_STEPS: dict[int, Callable[[dict[str, Any]], None]] = {1: _from_1}
FORMAT = len(_STEPS) + 1


def migrate(document: dict[str, Any], version: int) -> None:
    for old in range(version, FORMAT):
        _STEPS[old](document)
