"""Pictures of more than 8 bits a channel, most of which Pillow would cut to 8."""

from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, TiffImagePlugin

from studio.media.fitting import Deep

_TIFF_RGB, _TIFF_PREMULTIPLIED, _TIFF_PLANES = 2, (1,), 2


def described(image: Image.Image, path: Path) -> tuple[int, tuple[int, int] | None]:
    """The bits in a channel, and the transfer and primaries that the container states."""
    if image.format == "HEIF":
        tags = image.info.get("nclx_profile")
        points = (tags["transfer_characteristics"], tags["color_primaries"]) if tags else None
        return image.info.get("bit_depth", 8), points
    if image.format == "AVIF":
        from studio.media.clips.containers import open_container  # PyAV takes a while to import

        with open_container(path) as container:
            for stream in container.streams.video:
                if layout := (codec := stream.codec_context).format:
                    return layout.components[0].bits, (codec.color_trc, codec.color_primaries)
    if image.mode.startswith(("I", "F")) or (
        image.format == "PNG" and ";16" in str(image.tile[0].args)  # type: ignore[attr-defined]
    ):
        return 16, None
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        is_rgb = image.tag_v2.get(TiffImagePlugin.PHOTOMETRIC_INTERPRETATION) == _TIFF_RGB
        return max(image.tag_v2.get(TiffImagePlugin.BITSPERSAMPLE, (8,))) if is_rgb else 8, None
    return 8, None


def read_deep(image: Image.Image, path: Path, bits: int) -> Deep:
    """Rows of one to four channels, as stored, with straight alpha."""
    import imagecodecs

    if image.format == "HEIF":
        levels = np.asarray(pillow_heif.open_heif(path, convert_hdr_to_8bit=False))
    elif image.format == "AVIF":
        levels = imagecodecs.avif_decode(path.read_bytes()) * np.float32(65535 / (2**bits - 1))
    elif image.format == "PNG":
        levels = imagecodecs.png_decode(path.read_bytes())
    elif isinstance(image, TiffImagePlugin.TiffImageFile) and image.mode.startswith("RGB"):
        levels = _tiff_levels(image, imagecodecs.tiff_decode(path.read_bytes()))
    else:
        levels = np.asarray(image) * np.float32(65535 if image.mode == "F" else 1)
    if levels.dtype != np.uint16:
        levels = np.rint(np.clip(np.nan_to_num(levels), 0, 65535)).astype(np.uint16)
    return np.atleast_3d(levels)


def _tiff_levels(image: TiffImagePlugin.TiffImageFile, levels: Deep) -> Deep:
    if image.tag_v2.get(TiffImagePlugin.PLANAR_CONFIGURATION) == _TIFF_PLANES:
        levels = np.moveaxis(levels, 0, -1)
    levels = levels[..., : 4 if image.has_transparency_data else 3]
    if image.tag_v2.get(TiffImagePlugin.EXTRASAMPLES) == _TIFF_PREMULTIPLIED:
        gain = np.float32(65535) / np.maximum(levels[..., 3:], 1)
        levels[..., :3] = np.minimum(levels[..., :3] * gain + 0.5, 65535)
    return levels
