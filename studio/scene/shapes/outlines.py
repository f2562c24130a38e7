"""The effect `outline` at an instant: its artwork, trimmed, as tables of distances."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from studio import library
from studio.animation.values import File
from studio.document.shapes import OUTLINE
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Affine, Box, Point, fractions_in
from studio.foundation.paths import SAMPLES
from studio.library.effect import Effect
from studio.media.opening import open_media
from studio.media.outlines.artwork import Artwork, drawn_so_far, edge_of
from studio.media.outlines.letters import outline_of
from studio.media.outlines.outline import Outline
from studio.media.outlines.trimming import Trim
from studio.media.text.layout import Layout
from studio.scene.lettering import set_in_frame
from studio.scene.resolved import Applied
from studio.scene.shapes.tables import Colours, Distances, Table

if TYPE_CHECKING:
    from studio.media.svg.drawing import Drawing

_MARK = SAMPLES / "mark.svg"
_TINY = 1e-6


def is_drawing(path: Path) -> bool:
    return path.suffix.lower() == ".svg"


def is_outline(effect: Effect) -> bool:
    """Whether it is the effect `outline`, or a user's copy of that."""
    reads_one = any(param.prepare == "outline" for param in effect.special_params)
    return reads_one and library.bundled(OUTLINE).params.keys() <= effect.params.keys()


def drawing_at(path: Path) -> "Drawing":
    from studio.media.svg.drawing import Drawing  # most projects have no SVG

    if not isinstance(media := open_media(path), Drawing):
        raise StudioError(f"{path} has no outlines. Choose an SVG.")
    return media


@lru_cache(maxsize=64)
def _artwork_of_words(layout: Layout) -> Artwork:
    letters = outline_of(layout.glyphs)
    return Artwork.of(letters, [edge_of(letters)])


def source_of(values: Mapping[str, Any], frame: Box) -> tuple[Artwork, Distances, Colours | None]:
    """An outline's artwork, the table of all of it, and its own colours if it shows them."""
    if values["text"]:
        layout, matrix = set_in_frame({**values, "anchor": (0.5, 0.5)}, frame)
        artwork, notes = _artwork_of_words(layout), tuple(layout.notes)
        if any(glyph.font.is_colour for glyph in layout.glyphs):
            notes += ("A shape leaves out emoji, which have no outline.",)
        return artwork, Distances(artwork.whole, max(matrix.a, _TINY), layout.files, notes), None
    drawing = drawing_at(values["file"].path if values["file"] else _MARK)
    lacking, artwork, _ = drawing.traced()
    notes = (f"As a shape, {drawing.path} leaves out {', '.join(lacking)}.",) if lacking else ()
    unit = max(values["radius"], _TINY)
    colours = Colours(drawing, unit) if values["own_colors"] and artwork.is_many_coloured else None
    return artwork, Distances(artwork.whole, unit, drawing.files, notes), colours


def own_box(values: Mapping[str, Any], frame: Box) -> Box:
    """The box of an outline, before its centre and its rotation."""
    _, (whole, unit, *_), _ = source_of(values, frame)
    return whole.box.mapped(Affine.scaling(unit, unit))


def with_tables(applied: Applied, frame: Box, round_strokes: bool = False) -> Applied:
    """An outline with what its shader reads. The pen may go round the drawing's own strokes."""
    values = applied.values
    artwork, whole, colours = source_of(values, frame)
    trim = Trim(values["start"], values["end"], values["offset"], values["contours"] == "together")
    body, lines = drawn_so_far(artwork.outlined if round_strokes else artwork, trim)
    filled, flood = values["filled"], 0.0
    if 0 < filled < 1:  # it speeds up at the last, to fill a part of any depth
        flood = 1.2 * artwork.depth * whole.unit * filled / (1 - filled) ** 0.35
    body = body if filled else Outline()
    tables: dict[str, Table] = {
        "body": whole._replace(outline=body, is_kept=body is artwork.whole),
        "pen": Distances(lines, whole.unit, is_kept=trim.is_whole)
        if values["stroke_width"]
        else None,
        "colours": colours,
    }
    values = {**values, "unit": whole.unit, "flood": flood, "is_coloured": bool(colours)}
    pictures = {name: one for name, one in applied.pictures.items() if name != "file"}
    return replace(applied, values=values, pictures=pictures, tables=tables)


def outline_with(part_id: str, values: Mapping[str, Any], frame: Box) -> Applied:
    effect = library.bundled(OUTLINE)
    return with_tables(Applied(part_id, effect, {**effect.defaults, **values}, {}, {}, {}), frame)


def values_for_text(values: Mapping[str, Any]) -> dict[str, Any]:
    """The values of an outline that looks like a text with these. Keys are carried as they are."""
    renamed = {"color": "fill", "anchor": "center"}
    params = library.bundled(OUTLINE).params
    return {
        renamed.get(name, name): value
        for name, value in values.items()
        if renamed.get(name, name) in params
    }


def values_for_drawing(path: Path, box: Box, frame: Box) -> dict[str, Any]:
    """The values of an outline that looks like a drawing whose page lies over `box`."""
    drawing = drawing_at(path)
    _, artwork, square = drawing.traced()
    across, down = box.width / drawing.size[0], box.height / drawing.size[1]
    placed = square.mapped(Affine(across, 0, 0, down, box.left, box.top))
    center: Point = fractions_in(frame, placed.middle)
    fill = "#ffffff" if artwork.is_many_coloured else artwork.colours[0]
    radius = min(placed.width, placed.height) / 2
    return {"file": File(path), "center": center, "radius": radius, "fill": fill}
