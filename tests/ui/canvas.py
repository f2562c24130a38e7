"""Helpers for tests of the canvas. Places are in shares of the frame."""

import numpy as np
import pytest
from msgspec.structs import replace


def named(name, layer):
    return replace(layer, name=name)


def on_frame(user, x, y):
    rect = user.window.preview.view.frame_rect()
    return rect.x() + x * rect.width(), rect.y() + y * rect.height()


def pixels_of(user, channel):
    """The x and y of the pixels that show a pure red, green or blue."""
    picture = user.picture()[..., :3]
    ys, xs = np.nonzero((picture[..., channel] > 200) & (picture.sum(axis=-1) < 330))
    return (xs + 0.5) / picture.shape[1], (ys + 0.5) / picture.shape[0]


def where(user, channel):
    """The middle of a pure colour, and its size in frame heights."""
    xs, ys = pixels_of(user, channel)
    return pytest.approx((xs.mean(), ys.mean(), np.ptp(xs) * 16 / 9, np.ptp(ys)), abs=0.015)


def grip(user, across, down):
    """The place of a handle of the selection's box: -1 and 1 are its sides."""
    stage = user.window.preview.overlay.stage
    place = stage.place(stage.hold.grip((across, down)))
    return place.real, place.imag


def handle(user, kind, near):
    """The place of the nearest of an effect's own handles."""
    handles = user.window.preview.overlay.effect_handles.handles
    found = (one.place for one in handles if one.kind == kind)
    place = min(found, key=lambda at: abs(at - complex(*on_frame(user, *near))))
    return place.real, place.imag


def chosen(user):
    return [layer.name for layer in user.editor.layers]
