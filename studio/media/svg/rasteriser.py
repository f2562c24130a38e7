"""Draws an SVG with resvg. It runs as a child process, since a small file can crash resvg.

It is given a size, perhaps the part of the page to draw, and a document that links to no file. It
answers with what it could not draw, and a PNG.
"""

import base64
import io
import json
import re
import tempfile
from pathlib import Path
from urllib.request import urlopen
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import resvg_py

from studio.foundation.errors import StudioError
from studio.foundation.isolation import serve
from studio.foundation.paths import FONTS
from studio.media.svg.links import href_of, local_name, pictures_in
from studio.media.svg.styles import inline_styles

_SVG = "{http://www.w3.org/2000/svg}"
_LACKING = {
    **dict.fromkeys(
        ("animate", "animateTransform", "animateMotion", "set"), "animation, which is drawn still"
    ),
    "script": "a script, which is not run",
    "flowRoot": "flowed text",
    "meshgradient": "a mesh gradient",
}


def _size_symbols(root: Element, lacking: set[str]) -> None:
    """A symbol's own width and height hold where its use gives none."""
    symbols = {f"#{one.get('id')}": one for one in root.iter(f"{_SVG}symbol")}
    for use in root.iter(f"{_SVG}use"):
        if (symbol := symbols.get(href_of(use))) is not None:
            for side in ("width", "height"):
                if side in symbol.attrib:
                    use.attrib.setdefault(side, symbol.attrib[side])
        elif href_of(use)[:1] not in ("", "#"):
            lacking.add("a shape from another file")


def _set_html_as_text(root: Element, lacking: set[str]) -> None:
    """Diagrams keep their labels as HTML. In a switch, the author has given text for its place."""
    for parent in list(root.iter()):
        for box in parent.findall(f"{_SVG}foreignObject"):
            lines = [words for part in box.itertext() if (words := " ".join(part.split()))]
            if local_name(parent.tag) == "switch" or not len(box):
                continue
            lacking.add("HTML, which is drawn as plain text")
            styles = (part.get("style", "") for part in box.iter())
            style = dict(re.findall(r"(?:^|;)(color|font-[\w-]+):([^;]*)", ";".join(styles)))
            x, y, width, height = (
                float(found[0]) if (found := re.match(r"-?\d*\.?\d+", box.get(name, ""))) else 0
                for name in ("x", "y", "width", "height")
            )
            box.tag, box.text, box[:] = f"{_SVG}g", None, []
            for index, line in enumerate(lines):
                text = SubElement(box, f"{_SVG}text", style, fill="currentColor", stroke="none")
                text.attrib |= {"text-anchor": "middle", "dominant-baseline": "central"}
                text.attrib |= {"x": str(x + width / 2), "y": str(y + height / 2)}
                text.set("dy", f"{1.3 * (index - (len(lines) - 1) / 2)}em")
                text.text = line


def _as_resvg_reads(address: str) -> str:
    """A picture that is turned, has a profile or is in a newer format, as a plain PNG."""
    import numpy as np
    from PIL import Image

    from studio.media.pictures import stills

    with urlopen(address) as opened, tempfile.TemporaryDirectory() as folder:  # a data: address
        (path := Path(folder, "picture")).write_bytes(opened.read())
        try:
            with stills.opened(path) as image:
                still = stills.Still(path, "", image)
                if still.is_plain and image.format in ("JPEG", "PNG", "GIF", "WEBP"):
                    return f"data:image/{image.format.lower()};{_encoded(path.read_bytes())}"
            picture = still.decoded()
        except (stills.NotAPicture, StudioError):
            raise ValueError("a picture in it cannot be read") from None
    if isinstance(picture, np.ndarray):
        picture = Image.fromarray((picture >> 8).astype(np.uint8))
    picture.save(png := io.BytesIO(), "PNG", compress_level=1)
    return f"data:image/png;{_encoded(png.getvalue())}"


def _encoded(data: bytes) -> str:
    return f"base64,{base64.b64encode(data).decode()}"


def _cropped(root: Element, page: list[int], box: list[float]) -> Element:
    """A document that shows a box of another, which is `page` pixels in size."""
    left, top, right, bottom = box
    root.attrib |= {"x": "0", "y": "0", "width": str(page[0]), "height": str(page[1])}
    view = f"{left} {top} {right - left} {bottom - top}"
    outer = Element(f"{_SVG}svg", viewBox=view, width="100", height="100")
    outer.append(root)
    return outer


def _draw(order: bytes) -> bytes:
    size, _, document = order.partition(b"\n")
    (width, height, *part), root = json.loads(size), ElementTree.fromstring(document)
    lacking = {_LACKING[name] for one in root.iter() if (name := local_name(one.tag)) in _LACKING}
    for element, attribute, href in list(pictures_in(root)):
        address = href.strip()
        if address[:5].lower() == "data:":
            is_drawing = "svg" in address[:20]
            element.set(
                attribute, f"data:{address[5:]}" if is_drawing else _as_resvg_reads(address)
            )
        elif not re.fullmatch(r"#[^/\\]*", href):  # resvg would look for it on the disk
            del element.attrib[attribute]
    inline_styles(root, lacking)
    _size_symbols(root, lacking)
    _set_html_as_text(root, lacking)
    root = _cropped(root, *part) if part else root
    # Text whose font is not installed falls back to these, or would be left out.
    kinds = ("font", "serif", "sans_serif", "monospace", "cursive", "fantasy")
    with tempfile.TemporaryDirectory() as nothing:
        png = resvg_py.svg_to_bytes(
            svg_string=ElementTree.tostring(root, "unicode"),
            width=width,
            height=height,
            dpi=96,
            font_dirs=[str(FONTS)],
            skip_system_fonts=not re.search(rb"text|foreignObject|svg\+xml", document),
            resources_dir=nothing,
            **{f"{kind}_family": "Inter" for kind in kinds},  # type: ignore[arg-type]
        )
    return json.dumps(sorted(lacking)).encode() + b"\n" + png


if __name__ == "__main__":
    serve(_draw)
