"""Many affine matrices and boxes at once. A matrix is 3 by 3, and a box is its four sides."""

import numpy as np
from numpy.typing import ArrayLike

from studio.foundation.colour import Floats
from studio.foundation.geometry import NOWHERE, Affine, Box


def as_array(matrix: Affine) -> Floats:
    a, b, c, d, x, y = matrix
    return np.array([[a, c, x], [b, d, y], [0, 0, 1]])


def as_affine(matrix: Floats) -> Affine:
    return Affine(*matrix[:2].T.ravel().tolist())


def placings(
    places: ArrayLike, degrees: ArrayLike = 0, scales: ArrayLike = 1, pivots: ArrayLike = (0, 0)
) -> Floats:
    """Each scales and turns about its pivot, and puts that at its place.

    Places and pivots are rows of x and y. Scales are too, or else one column.
    """
    places, angles = np.asarray(places, float), np.radians(degrees)
    cos, sin = np.cos(angles), np.sin(angles)
    across, down = np.broadcast_to(scales, places.shape).T
    found = np.zeros((len(places), 3, 3))
    found[:, 0, 0], found[:, 0, 1] = cos * across, -sin * down
    found[:, 1, 0], found[:, 1, 1] = sin * across, cos * down
    found[:, :2, 2] = places - (found[:, :2, :2] @ np.asarray(pivots)[..., None])[..., 0]
    found[:, 2, 2] = 1
    return found


def determinants(matrices: Floats) -> Floats:
    return matrices[:, 0, 0] * matrices[:, 1, 1] - matrices[:, 0, 1] * matrices[:, 1, 0]


def applied(matrices: Floats, points: Floats) -> Floats:
    return np.asarray((matrices[:, :2, :2] @ points[..., None])[..., 0] + matrices[:, :2, 2])


def corners(boxes: Floats, matrices: Floats) -> Floats:
    """The four corners of each box through its matrix, clockwise from its top left."""
    points = boxes[:, [[0, 1], [2, 1], [2, 3], [0, 3]]]
    return np.asarray(points @ matrices[..., :2, :2].swapaxes(-1, -2) + matrices[..., None, :2, 2])


def mapped(boxes: Floats, matrices: Floats) -> Floats:
    """The least box that holds each box's image."""
    points = corners(boxes, matrices)
    return np.hstack([points.min(axis=1), points.max(axis=1)])


def grown(boxes: Floats, margins: ArrayLike) -> Floats:
    return np.asarray(boxes + np.multiply.outer(margins, (-1, -1, 1, 1)))


def lie_apart(quads: Floats) -> bool:
    """Whether no two of their boxes meet. It compares every pair."""
    (left, top), (right, bottom) = quads.min(axis=1).T, quads.max(axis=1).T
    meets = (left[:, None] < right) & (top[:, None] < bottom)
    return int(np.count_nonzero(np.triu(meets & meets.T, 1))) == 0


def union(boxes: Floats) -> Box:
    if not len(boxes):
        return NOWHERE
    return Box(*boxes[:, :2].min(axis=0).tolist(), *boxes[:, 2:].max(axis=0).tolist())
