"""The slow pan and zoom that brings a photo to life."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from studio.animation.values import Key, Track, Value, constants_of
from studio.document import edits, storylines
from studio.document.edits import Address
from studio.document.layer import Footage, Layer
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Point


class _Framing(NamedTuple):
    zoom: float
    across: float = 0.0  # at most half of what the zoom adds, so that no edge comes into view
    down: float = 0.0


_MOVES = (
    (_Framing(1.0), _Framing(1.2, -0.04, 0.03)),
    (_Framing(1.16, 0.07), _Framing(1.16, -0.07)),
    (_Framing(1.2, 0.05, 0.02), _Framing(1.0)),
    (_Framing(1.16, -0.07), _Framing(1.16, 0.07)),
)


def pan_and_zoom(project: Project, layers: Sequence[Layer]) -> Project:
    """Give pictures slow moves for as long as they last, each unlike the one before it.

    A picture that has one of these moves gets the next.
    """
    pictures = [layer for layer in layers if isinstance(layer.content, Footage)]
    if not pictures:
        raise StudioError("Select a picture or a clip to pan and zoom.")
    for layer in pictures:
        turn = [one.id for one in storylines.run_of(project, layer)].index(layer.id)
        values: Any = project.values_at(layer, layer.head)
        position, scale = values["position"], values["scale"]
        for index, move in enumerate(_MOVES):
            rest = _at_rest(position, scale, move[0])
            if _alike(_tracks(layer, *rest, move), layer):
                (position, scale), turn = rest, index + 1
                break
        params = project.effect(layer.effect).params
        for name, track in _tracks(layer, position, scale, _MOVES[turn % len(_MOVES)]).items():
            project = edits.put(
                project, Address(layer.id, name), edits.mapped(track, params[name].nearest)
            )
    return project


def _at_rest(position: Point, scale: Point, framing: _Framing) -> tuple[Point, Point]:
    """The position and the scale that a framing was made from."""
    across, down = scale[0] / framing.zoom, scale[1] / framing.zoom
    x, y = position[0] - framing.across * across, position[1] - framing.down * down
    return (x, y), (across, down)


def _tracks(
    layer: Layer, position: Point, scale: Point, move: Sequence[_Framing]
) -> dict[str, Value]:
    (x, y), (across, down) = position, scale
    ends = {
        "position": [(x + end.across * across, y + end.down * down) for end in move],
        "scale": [(across * end.zoom, down * end.zoom) for end in move],
    }
    times = layer.span_of(layer)
    return {
        name: Track(
            tuple(Key(time, value, "linear") for time, value in zip(times, pair, strict=True))
        )
        for name, pair in ends.items()
    }


def _alike(tracks: dict[str, Value], layer: Layer) -> bool:
    def numbers(values: Any) -> list[float]:
        pairs: Any = (pair for name in tracks for pair in constants_of(values.get(name, ())))
        return [round(number, 4) for pair in pairs for number in pair]

    return numbers(tracks) == numbers(layer.values)
