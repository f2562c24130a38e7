"""One export for each row of a table. All rows are checked before the first is drawn."""

import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from studio import api
from studio.api.output import export_settings
from studio.document.layer import Footage, Sound, Text
from studio.document.naming import owners_named, params_of
from studio.document.project import Project
from studio.export.exporter import prepared
from studio.foundation.errors import StudioError, UsageError, suggest
from studio.foundation.tables import Row, read_table
from studio.library.parameters import FILES

_FIELD = re.compile(r"\{([^{}]+)\}")
_UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*%]+')
_PICTURES = {"from": "from_", "to": "to", "input": "input"}
_CONTENTS: dict[type, str] = {Text: "text.text", Footage: "picture.file", Sound: "sound.file"}
_LONGEST = 100  # characters of a cell that go into a file's name


class Variant(NamedTuple):
    project: Project
    output: Path


def variants(
    table: Path,
    base: Project,
    source: str,
    design: Mapping[str, Any],
    output: Path,
    writing: Mapping[str, Any],
) -> list[Variant]:
    rows, fields = read_table(table), _FIELD.findall(str(output))
    if rows[1:] and not fields:
        example = output.with_name(f"{output.stem}-{{row}}{output.suffix}")
        raise UsageError(
            f"Each row needs a file of its own. Name a column in -o, or write {example}."
        )
    columns = _columns(base, rows, fields)
    found: list[Variant] = []
    written: dict[str, Row] = {}
    for number, row in enumerate(rows, 1):
        try:
            path = _output_for(output, {"row": f"{number:0{len(str(len(rows)))}}", **row.cells})
            if (other := written.setdefault(str(path).casefold(), row)) is not row:
                raise UsageError(f"{other.place} writes {path} too. Add {{row}} to -o.")
            project = api.load(source, **_design_for(design, columns, row, table.parent))
            prepared(project, export_settings(path, **writing))
        except StudioError as error:
            raise type(error)(f"{table}, {row.place}: {error}".replace("--set ", "", 1)) from None
        found.append(Variant(project, path))
    return found


def _output_for(pattern: Path, cells: Mapping[str, Any]) -> Path:
    def filled(field: re.Match[str]) -> str:
        if field[1] not in cells:
            raise UsageError(f"-o names no column '{field[1]}'. {suggest(field[1], cells)}")
        cell = "" if cells[field[1]] is None else str(cells[field[1]])
        if not (name := _UNFIT_FOR_A_NAME.sub("-", cell)[:_LONGEST].strip(". ")):
            raise UsageError(f"'{field[1]}' is empty, and -o needs it for the file's name.")
        return name

    return Path(_FIELD.sub(filled, str(pattern)))


class _Column(NamedTuple):
    name: str  # as --set takes it, or an argument of `load`
    type: str  # of its parameter, if it is one


def _column_for(project: Project, title: str) -> _Column | None:
    """What a column sets. A layer's name stands for its words or its file."""
    layers = {layer.name.casefold(): layer for layer in project.tree.layers}
    layer, (scope, _, rest) = layers.get(title.casefold()), title.partition(".")
    name = title.lower()
    if layer and type(layer.content) in _CONTENTS:
        name = f"{layer.name}.{_CONTENTS[type(layer.content)]}"
    elif rest and scope.casefold() in layers:
        name = f"{layers[scope.casefold()].name}.{rest.lower()}"
    for spelling in (name, title):
        scope, _, bare = spelling.rpartition(".")
        with suppress(ValueError):
            owner = owners_named(project, scope, bare)[0]
            return _Column(spelling, params_of(project, owner)[bare].type)
    if name in _PICTURES:
        return _Column(_PICTURES[name], "picture")
    known = {*layers, *(one for _, owner in project.owners() for one in params_of(project, owner))}
    # Setting it will either work, as with Logo.start, or name the nearest.
    is_meant = "." in title or get_close_matches(name, known, cutoff=0.8)
    return _Column(name if rest else title, "") if is_meant else None


def _columns(project: Project, rows: list[Row], fields: list[str]) -> dict[str, _Column]:
    """Those that set something. Spreadsheets have others, such as remarks."""
    titles = dict.fromkeys(title for row in rows for title in row.cells)
    found = {title: _column_for(project, title) for title in titles if not title.startswith("#")}
    used = {t: one for t, one in found.items() if one and (one.type or "." in t or t not in fields)}
    if not used:
        advice = suggest(next(iter(titles), ""), [layer.name for layer in project.tree.layers])
        raise UsageError(f"No column names a layer or a parameter. {advice}")
    if idle := found.keys() - used.keys() - set(fields):
        print(f"These columns set nothing: {', '.join(sorted(idle))}.", file=sys.stderr)
    return used


def _design_for(
    design: Mapping[str, Any], columns: Mapping[str, _Column], row: Row, folder: Path
) -> dict[str, Any]:
    """An empty cell leaves its value as it is, but empties a text. Files are beside the table."""
    changed, values = dict(design), dict(design["values"])
    for title, (name, kind) in columns.items():
        cell = row.cells.get(title)
        text = "" if cell is None else str(cell)
        if kind == "text":
            values[name] = text
        elif text and kind == "picture":
            changed[name] = folder / text
        elif text and kind in FILES and (kind != "font" or (folder / text).exists()):
            values[name] = folder / text
        elif text:
            values[name] = cell
    return changed | {"values": values}
