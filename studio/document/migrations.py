"""Bringing the JSON of an older format up to date, one format at a time."""

import re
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


# For each effect whose look changed in format 3, the values that give its old one.
_LOOKS_OF_2: dict[str, dict[str, object]] = {
    "ripple-wipe": {"refraction": 0.0, "rings": 9.0, "depth": 0.1, "softness": 0.04},
    "noise-wipe": {
        "wisps": 0.0,
        "scale": 2.0,
        "roughness": 0.5,
        "turbulence": 0.3,
        "softness": 0.08,
        "edge_width": 0.0,
        "edge_color": "#ffffff",
    },
    "page-warp": {"flutter": 0.0, "lands": False},
    "page-curl": {"clear_shadow": False, "lands": False},
    "layer-style": {
        "smooth_glow": False,
        "border_width": 0.016,
        "border_color": "#23265c",
        "shadow": 0.8,
        "glow": 0.5,
    },
}


_CONTROLS_OF_2 = ("u_frame", "u_delta", "u_date")


def _with_controls_renamed(document: dict[str, Any], uses: list[dict[str, Any]]) -> None:
    """The studio now gives these uniforms. One that was set by hand stays a control, renamed."""
    for use in uses:
        for name in (name for name in _CONTROLS_OF_2 if name in use["values"]):
            for sources in (document.get("shaders"), document.get("drafts")):
                if isinstance(sources, dict) and isinstance(
                    text := sources.get(use["effect"]), str
                ):
                    sources[use["effect"]] = re.sub(rf"\b{name}\b", f"my_{name}", text)
                    use["values"] = {
                        f"my_{key}" if key == name else key: one
                        for key, one in use["values"].items()
                    }


def _from_2(document: dict[str, Any]) -> None:
    """Pin the old looks, wherever a project or a preset uses those effects."""
    if document.get("loop") is True:
        document["wraps"] = False  # its layers were cut off at the loop's ends
    unseen: list[Any] = [document]
    uses = []
    while unseen:
        item = unseen.pop()
        if isinstance(item, list):
            unseen += item
        elif isinstance(item, dict):
            unseen += item.values()
            effect, values = item.get("effect"), item.get("values", {})
            if isinstance(effect, str) and isinstance(values, dict):
                item["values"] = _LOOKS_OF_2.get(effect, {}) | values
                uses.append(item)
    _with_controls_renamed(document, uses)


_STEPS: dict[int, Callable[[dict[str, Any]], None]] = {1: _from_1, 2: _from_2}
FORMAT = len(_STEPS) + 1


def migrate(document: dict[str, Any], version: int) -> None:
    for old in range(version, FORMAT):
        _STEPS[old](document)
