"""Edits of drivers, and their settings as the window and --set know them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, get_args

import numpy as np
from msgspec.structs import replace

from studio.animation.values import (
    Band,
    Driven,
    Heading,
    Link,
    Loudness,
    Noise,
    Oscillator,
    Source,
    Wave,
    base_of,
)
from studio.document import clip_time, edits
from studio.document.baking import baked
from studio.document.edits import keyframes
from studio.document.edits.layers import Address
from studio.document.motion import as_constant
from studio.document.project import Project
from studio.document.validation import check_drivers
from studio.foundation import limits
from studio.foundation.errors import StudioError, sentence
from studio.library.parameters import Param

_FREQUENCY = Param(
    "frequency",
    "float",
    1.0,
    "Cycles in a second. In a seamless loop it is rounded to whole cycles, so that it closes.",
    min=0.001,
    max=120,
    slider=(0.05, 10),
)
_WAVE = Param(
    "wave",
    "choice",
    "sine",
    "The shape of a cycle. A circle is for points.",
    choices=get_args(Wave),
)
_PHASE = Param("phase", "angle", 0.0, "Where in its cycle it starts.", unit="degrees")
_ROUGHNESS = Param("roughness", "float", 0.0, "How much finer shaking it has.", min=0, max=1)
_SEED = Param(
    "seed", "int", 0, "Another number gives other noise.", min=0, max=limits.SEED, slider=(0, 99)
)
_AXIS = Param(
    "axis", "choice", "same", "Which of a point's numbers to follow.", choices=("same", "x", "y")
)
_LOW = Param("low", "float", 0.0, "Its value at which nothing is added.", "From")
_HIGH = Param("high", "float", 1.0, "Its value at which all of the amount is added.", "To")
_SHAPE = Param(
    "shape",
    "choice",
    "smoothstep",
    "The curve from one end of the range to the other.",
    choices=("linear", "smoothstep", "smootherstep", "step", "ease-in", "ease-out"),
)
_DELAY = Param("delay", "float", 0.0, "How long it lags behind.", min=-60, max=60, unit="seconds")
_BAND = Param(
    "band",
    "choice",
    "bass",
    "Bass has the kick drum, mids have voices, and treble has cymbals.",
    choices=get_args(Band),
)
_ATTACK, _RELEASE = (
    Param(name, "float", default, help, min=0, max=10, slider=(0, 1), unit="seconds")
    for name, default, help in (
        ("attack", 0.01, "How long it takes to rise with the sound."),
        ("release", 0.4, "How long it takes to fall back to a tenth."),
    )
)
_THRESHOLD = Param(
    "threshold",
    "float",
    0.0,
    "Sound under this share of the loudest adds nothing.",
    min=0,
    max=0.99,
)


class Kind(NamedTuple):
    title: str
    settings: tuple[Param, ...]  # each is named after a field of the source


KINDS: Mapping[type[Source], Kind] = {
    Oscillator: Kind("Oscillator", (_WAVE, _FREQUENCY, _PHASE)),
    Noise: Kind("Noise", (_FREQUENCY, _ROUGHNESS, _SEED)),
    Link: Kind("Another parameter", (_AXIS, _LOW, _HIGH, _SHAPE, _DELAY)),
    Loudness: Kind("Loudness", (_BAND, _ATTACK, _RELEASE, _THRESHOLD)),
    Heading: Kind("Direction of travel", ()),
}
# As scripts name them. Any other name is that of a parameter to follow.
NAMED: Mapping[str, Callable[[], Source]] = {
    "oscillator": Oscillator,
    "noise": Noise,
    "heading": Heading,
    "loudness": Loudness,
}


def driver_of(project: Project, address: Address) -> Driven | None:
    value = edits.find(project, address.owner)[1].values.get(address.name)
    return value if isinstance(value, Driven) else None


def _param(project: Project, address: Address) -> Param:
    return keyframes.param_of(project, edits.find(project, address.owner)[1], address.name)


def settings_of(project: Project, address: Address, source: Source) -> list[Param]:
    """The amount, and the settings of a source in the units of what they measure."""
    param, settings = _param(project, address), list(KINDS[type(source)].settings)
    if isinstance(source, Heading):
        return []
    if isinstance(source, Oscillator) and param.type != "point":
        settings[0] = replace(_WAVE, choices=tuple(w for w in _WAVE.choices if w != "circle"))
    if isinstance(source, Link) and (followed := project.motion.followed(source)):
        other = followed[1]
        settings = [
            replace(one, unit=other.unit, slider=_usual_range(other))
            if one in (_LOW, _HIGH)
            else one
            for one in settings
            if one is not _AXIS or isinstance(other.default, tuple)
        ]
    usual: Any = usual_amount(param, source)
    reach = min(8 * float(np.abs(usual).max()), param.difference.max)
    amount = replace(
        param.difference,
        name="amount",
        label="",
        help="How far the driver moves the value.",
        default=usual,
        slider=(-reach if isinstance(source, Link | Loudness) else 0, reach),
    )
    return [amount, *settings]


def _usual_range(param: Param) -> tuple[float, float]:
    low, high = param.slider or (param.min, param.max)
    if high - low < 1e5:
        return float(low), float(high)
    return 0.0, 360.0 if param.type == "angle" else max(2 * float(np.abs(param.default).max()), 1.0)


def usual_amount(param: Param, source: Source) -> Any:
    """A move that is plain to see, and no more."""
    if isinstance(source, Heading):
        return 1.0
    if isinstance(source, Oscillator) and param.type == "point":
        return (0.05625, 0.1) if source.wave == "circle" else (0.0, 0.1)  # a bob, and not a slant
    if isinstance(source, Loudness) and param.type == "point":
        return 0.0, -0.05  # a hop
    low, high = _usual_range(param)
    size = float(np.abs(param.default).max())
    share = min(max(size / 4, (high - low) / 20), (high - low) / 4)
    if isinstance(source, Loudness) and not size:  # such as a shader's own input for the beat
        share = high / 2 or share
    amount = {"angle": 15.0, "point": 0.05, "scale": 0.15}.get(param.type, float(f"{share:.2g}"))
    if param.is_whole:
        amount = max(round(amount), 1)
    return as_constant(param, np.full(np.size(param.default), float(amount)))


def _with_driver(project: Project, address: Address, driver: Driven) -> Project:
    try:
        project = edits.put(project, address, _param(project, address).check_value(driver))
        check_drivers(project)
    except ValueError as error:
        raise StudioError(sentence(error)) from None
    return project


def drive(project: Project, address: Address, source: Source) -> Project:
    """Let a parameter follow a source, on top of its constant or its keys."""
    param, owner = _param(project, address), edits.find(project, address.owner)[1]
    if not param.is_numeric:
        raise StudioError(
            f"{param.title} is a {param.type}. Only numbers and points can be driven."
        )
    base = base_of(owner.values.get(address.name, param.default))
    if isinstance(source, Noise):  # so that two things don't shake as one
        drivers = (one for _, other in project.owners() for one in other.values.values())
        seeds = [
            d.source.seed for d in drivers if isinstance(d, Driven) and isinstance(d.source, Noise)
        ]
        source = replace(source, seed=(max(seeds, default=-1) + 1) % limits.SEED)
    return _with_driver(project, address, Driven(base, source, usual_amount(param, source)))


def link(project: Project, address: Address, followed: Address) -> Project:
    """Let a parameter follow another, over the range in which that one moves."""
    other, param = _param(project, followed), _param(project, address)
    if not other.is_numeric:
        raise StudioError(
            f"{other.title} is a {other.type}. Only numbers and points can be followed."
        )
    layer, owner = edits.find(project, followed.owner)
    reached = project.motion.levels(owner, other, np.linspace(*layer.span_of(layer), 2401))
    axis: Any = "same"
    if reached.shape[1] > 1 and (param.type != other.type or param.type == "scale"):
        index = int(np.ptp(reached[:, :2], axis=0).argmax())
        reached, axis = reached[:, index], "xy"[index]
    low, high = float(reached.min()), float(reached.max())
    if not np.ptp(reached, axis=0).any():
        low, high = _usual_range(other)
    source = Link(followed.name, followed.owner, axis, round(low, 6), round(high, 6))
    return _with_room(drive(project, address, source), address)


def listen(project: Project, address: Address, layer_id: str = "") -> Project:
    """Let a parameter follow the loudness of a layer, or of all the sound layers."""
    if layer_id and not clip_time.plays_a_file(layer := project.tree.layer(layer_id)):
        raise StudioError(f"{layer.name} has no sound. Name a sound layer or a clip.")
    driver = driver_of(project, address)
    if driver and isinstance(driver.source, Loudness):
        return adjust(project, address, "layer", layer_id)
    return _with_room(drive(project, address, Loudness(layer_id)), address)


def _with_room(project: Project, address: Address) -> Project:
    """For a signal that only adds, an amount that the parameter has room for."""
    base, param = keyframes.base_at(project, address, 0), _param(project, address)
    if isinstance(base, float) and base >= param.max:  # it has nowhere to go but down
        return adjust(project, address, "amount", param.min - base)
    return project


def adjust(project: Project, address: Address, setting: str, value: Any) -> Project:
    """Change the amount, or a setting of the source."""
    driver = driver_of(project, address)
    assert driver
    if setting == "amount":
        return _with_driver(project, address, replace(driver, amount=value))
    source = replace(driver.source, **{setting: int(value) if setting == _SEED.name else value})
    if value == "circle" and isinstance(driver.amount, tuple):  # and not an ellipse or a line
        aspect = project.size[0] / project.size[1]
        radius = max(abs(driver.amount[0]) * aspect, abs(driver.amount[1]))
        driver = replace(driver, amount=(round(radius / aspect, 6), round(radius, 6)))
    return _with_driver(project, address, replace(driver, source=source))


def release(project: Project, address: Address) -> Project:
    """Remove a driver, and keep the constant or the keys under it."""
    driver = driver_of(project, address)
    if driver is None:
        return project
    return keyframes.put_base(edits.put(project, address, None), address, driver.base)


def bake(project: Project, address: Address) -> Project:
    """Replace a driver with keyframes that move alike."""
    owner = edits.find(project, address.owner)[1]
    return edits.put(project, address, baked(project, owner, _param(project, address)))
