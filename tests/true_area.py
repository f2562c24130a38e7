"""True area coverage of pixels, by geometry that shares nothing with the shaders."""

import numpy as np
import shapely


def disc_coverage(size, centre, radius):
    """Chord lengths integrated over 256 thin columns of each pixel near the outline."""
    y, x = np.mgrid[: size[1], : size[0]].astype(np.float32)
    distance = np.hypot(x + 0.5 - centre[0], y + 0.5 - centre[1]) - radius
    coverage, near = (distance < 0).astype(np.float32), np.abs(distance) < 1
    columns = x[near][:, None].astype(float) + (np.arange(256) + 0.5) / 256
    half = np.sqrt(np.maximum(radius**2 - (columns - centre[0]) ** 2, 0))
    top = y[near][:, None] - centre[1]
    coverage[near] = (np.clip(half, top, top + 1) - np.clip(-half, top, top + 1)).mean(axis=1)
    return coverage


def polygon_coverage(size, corners):
    """Exact clipping of each pixel near the outline, by GEOS."""
    polygon = shapely.Polygon(corners)
    shapely.prepare(polygon)
    x, y = np.arange(size[0]) + 0.5, np.arange(size[1])[:, None] + 0.5
    coverage = shapely.contains_xy(polygon, x, y).astype(np.float32)
    outline = shapely.get_coordinates(shapely.segmentize(polygon.exterior, 0.5))
    around = np.stack(np.meshgrid([-1, 0, 1], [-1, 0, 1]), -1).reshape(9, 1, 2)
    cells = np.unique((np.floor(outline) + around).reshape(-1, 2).astype(int), axis=0)
    x, y = cells[((cells >= 0) & (cells < size)).all(axis=1)].T
    coverage[y, x] = shapely.area(shapely.intersection(polygon, shapely.box(x, y, x + 1, y + 1)))
    return coverage


def turned(corners, degrees, centre):
    points = np.array([complex(*corner) for corner in corners]) * np.exp(1j * np.radians(degrees))
    return np.stack([points.real, points.imag], axis=1) + centre


def box_corners(centre, width, height, degrees):
    signs = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    return turned(signs * (width / 2, height / 2), degrees, centre)


def edge_errors(levels, coverage):
    """The RMS and the worst error, in 8-bit levels, over the pixels that the outline crosses."""
    errors = (levels - 255 * coverage)[(coverage > 1e-6) & (coverage < 1 - 1e-6)]
    return np.sqrt(np.mean(errors**2)), np.abs(errors).max()
