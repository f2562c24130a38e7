"""HDR and wide-gamut colour, as phones record it, brought down to sRGB. Tags are H.273's."""

from functools import cache

import numpy as np
from PIL import Image, ImageFilter

from studio.foundation import colour
from studio.media.fitting import Fitted

_PQ, _HLG = 16, 18
_GAMMAS = {4: 2.2, 5: 2.8, 8: 1.0}
_WHITE_NITS, _KNEE, _GRID = 203, 0.6, 49
_BT2020, _DISPLAY_P3 = 9, 12
_TO_BT709 = {
    _BT2020: [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]],
    _DISPLAY_P3: [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]],
}


def _nits(signal: colour.Floats, transfer: int) -> colour.Floats:
    """The two curves of BT.2100, HLG on a display of 1000 nits."""
    if transfer == _PQ:
        root = signal ** (32 / 2523)
        ratio = np.maximum(root - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * root)
        return np.asarray(10_000 * ratio ** (8192 / 1305))
    upper = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    scene = np.where(signal <= 0.5, signal**2 / 3, upper)
    return np.asarray(1000 * scene * (scene @ [0.2627, 0.6780, 0.0593])[..., None] ** 0.2)


def is_srgb(transfer: int, primaries: int) -> bool:
    """Or near enough that players show it as it is."""
    return transfer not in (_PQ, _HLG, *_GAMMAS) and primaries not in _TO_BT709


def signal_as_srgb(signal: colour.Floats, transfer: int, primaries: int) -> colour.Floats:
    """Red, green and blue along the last axis, from 0 to 1."""
    if transfer not in (_PQ, _HLG):
        light = signal ** _GAMMAS[transfer] if transfer in _GAMMAS else colour.to_linear(signal)
        return colour.to_srgb(light @ np.transpose(_TO_BT709.get(primaries, np.eye(3))))
    matrix = np.transpose(_TO_BT709.get(primaries, _TO_BT709[_BT2020]))
    light = np.maximum(_nits(signal, transfer) / _WHITE_NITS @ matrix, 0)
    # Highlights roll off towards white. All channels alike, so that hues hold.
    peak = np.maximum(light.max(axis=-1, keepdims=True), _KNEE)
    rolled = 1 - (1 - _KNEE) ** 2 / (peak - 2 * _KNEE + 1)
    return colour.to_srgb(light * rolled / peak)


@cache
def _table(transfer: int, primaries: int) -> ImageFilter.Color3DLUT:
    signal = np.mgrid[:_GRID, :_GRID, :_GRID][::-1].reshape(3, -1).T / (_GRID - 1)
    table = signal_as_srgb(signal, transfer, primaries).astype(np.float32)
    return ImageFilter.Color3DLUT(_GRID, table)


def is_srgb_video(transfer: int, primaries: int) -> bool:
    """Old television is tagged with gammas that no player heeds."""
    return is_srgb(1 if transfer in (4, 5) else transfer, primaries)


def frame_as_srgb(rgba: Fitted, transfer: int, primaries: int) -> Fitted:
    """Through a table, which is quick enough for every frame of a clip."""
    return np.asarray(Image.fromarray(rgba).filter(_table(transfer, primaries)))
