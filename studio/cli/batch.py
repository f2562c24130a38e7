"""One export for each row of a table. All rows are checked before the first is drawn."""

import re
from collections.abc import Mapping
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
from studio.library.parameters import FILES, Param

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
    found: list[Variant] = []
    written: dict[str, Row] = {}
    for number, row in enumerate(rows, 1):
        try:
            path = _output_for(output, {"row": f"{number:0{len(str(len(rows)))}}", **row.cells})
            if (other := written.setdefault(str(path).casefold(), row)) is not row:
                raise UsageError(f"{other.place} writes {path} too. Add {{row}} to -o.")
            project = api.load(source, **_design_for(base, design, row, fields, table.parent))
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


def _parameter_for(project: Project, column: str) -> tuple[str, Param | None]:
    """A column's name as --set takes it. That of a layer stands for its words or its file."""
    for layer in project.tree.layers:
        if layer.name.casefold() == column.casefold() and type(layer.content) in _CONTENTS:
            column = f"{layer.name}.{_CONTENTS[type(layer.content)]}"
    scope, _, bare = column.rpartition(".")
    try:
        return column, params_of(project, owners_named(project, scope, bare)[0])[bare]
    except ValueError:
        return column, None


def _design_for(
    base: Project, design: Mapping[str, Any], row: Row, fields: list[str], folder: Path
) -> dict[str, Any]:
    """An empty cell leaves its value as it is, but empties a text. Files are beside the table."""
    changed, values = dict(design), dict(design["values"])
    for column, cell in row.cells.items():
        name, param = _parameter_for(base, column)
        is_text = bool(param and param.type == "text")
        if cell is None or (cell == "" and not is_text) or column.startswith("#"):
            continue
        if param and param.type in FILES:
            beside = folder / str(cell)
            values[name] = cell if param.type == "font" and not beside.exists() else beside
        elif column in _PICTURES and not param:
            changed[_PICTURES[column]] = folder / str(cell)
        elif param or "." in column or column not in fields:
            values[name] = str(cell) if is_text else cell
    return changed | {"values": values}
