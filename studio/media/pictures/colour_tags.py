"""What a picture file says about its colours, and converting them to sRGB as a browser does."""

import io
import struct
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms

from studio.media import gamut
from studio.media.fitting import Deep, Picture

_SRGB_CHROMATICITY = (0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06)
_BAND_PIXELS = 1 << 20
# As design tools convert. The default intent leaves a print profile's blacks grey.
_INTENT, _FLAGS = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION


def _png_code_points(path: Path) -> tuple[int, int] | None:
    """From the cICP chunk, which Pillow passes over."""
    with path.open("rb") as file:
        file.seek(8)
        while len(head := file.read(8)) == 8 and head[4:] != b"IDAT":
            if head[4:] == b"cICP" and len(points := file.read(2)) == 2:
                return points[1], points[0]
            file.seek(struct.unpack(">I", head[:4])[0] + 4, io.SEEK_CUR)
    return None


def _png_profile(image: Image.Image) -> bytes | None:
    """One that stands for the gAMA and cHRM chunks."""
    gamma, chromaticity = image.info.get("gamma"), image.info.get("chromaticity")
    if "srgb" in image.info or not gamma or (not chromaticity and abs(2.2 * gamma - 1) < 0.05):
        return None
    import imagecodecs

    x, y, *primaries = chromaticity if chromaticity and all(chromaticity) else _SRGB_CHROMATICITY
    corners = [(*primaries[i : i + 2], 1.0) for i in (0, 2, 4)]
    return bytes(
        imagecodecs.cms_profile(
            "rgb", whitepoint=(x, y, 1.0), primaries=sum(corners, ()), gamma=1 / gamma
        )
    )


@lru_cache(maxsize=8)
def _transform(profile: bytes, modes: tuple[str, ...]) -> ImageCms.ImageCmsTransform | None:
    """None for a profile that is broken or is for another mode, which viewers ignore too."""
    try:
        own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        mode = own.profile.xcolor_space.strip().replace("GRAY", "L")
        if mode not in modes:
            return None
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.buildTransform(own, srgb, mode, "RGB", _INTENT, _FLAGS)
    except (OSError, ImageCms.PyCMSError):
        return None


@dataclass(frozen=True)
class ColourTags:
    profile: bytes | None = None
    code_points: tuple[int, int] | None = None  # H.273's transfer and primaries

    @classmethod
    def of(cls, image: Image.Image, path: Path, points: tuple[int, int] | None) -> "ColourTags":
        """Read a picture's tags. `points` are its container's, which yield to a profile."""
        profile = image.info.get("icc_profile")
        if image.format == "PNG":
            points = _png_code_points(path)
            profile = None if points else profile or _png_profile(image)
        if profile or not points or gamut.is_srgb(*points):
            return cls(profile)
        return cls(None, points)

    def shallow_as_srgb(self, image: Image.Image) -> Picture:
        plain = image.convert("RGBA" if image.has_transparency_data else "RGB")
        if self.code_points:
            return self.deep_as_srgb(np.asarray(plain) * np.uint16(257))
        modes = {"CMYK": ("CMYK",), "L": ("L", "RGB"), "LA": ("L", "RGB")}.get(image.mode, ("RGB",))
        transform = _transform(self.profile, modes) if self.profile else None
        if not transform:
            return plain
        source = image if image.mode == "CMYK" else plain
        result = transform.apply(source.convert(transform.input_mode))
        if plain.mode == "RGBA":
            result.putalpha(plain.getchannel("A"))
        return result

    def deep_as_srgb(self, levels: Deep) -> Deep:
        """From grey or RGB, with or without alpha."""
        grey = levels.shape[2] < 3
        pixels = levels[..., [0, 0, 0, 1][: levels.shape[2] + 2]] if grey else levels.copy()
        modes = ("L", "RGB") if grey else ("RGB",)
        transform = _transform(self.profile, modes) if self.profile else None
        rows = max(_BAND_PIXELS // pixels.shape[1], 1)
        for top in range(0, len(pixels), rows):
            band = pixels[top : top + rows, :, :3]
            if self.code_points:
                band[:] = gamut.signal_as_srgb(band / 65535, *self.code_points) * 65535 + 0.5
            elif transform:
                band[:] = self._through_profile(band, transform.input_mode == "L")
        return pixels

    def _through_profile(self, band: Deep, grey: bool) -> Deep:
        import imagecodecs  # Pillow converts only 8 bits

        converted = imagecodecs.cms_transform(
            np.ascontiguousarray(band[..., 0] if grey else band),
            self.profile or b"",
            imagecodecs.cms_profile("srgb"),
            colorspace="gray" if grey else "rgb",
            outcolorspace="rgb",
            intent=int(_INTENT),
            flags=int(_FLAGS),
        )
        return np.asarray(converted)
