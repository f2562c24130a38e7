"""Reading a table, as CSV or as JSON."""

import csv
import io
import json
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.files import read_bytes


class Row(NamedTuple):
    place: str  # where it stands in its file, for messages
    cells: dict[str, Any]  # by column


def read_table(path: Path) -> list[Row]:
    data = read_bytes(path, limits.TABLE_BYTES)
    try:
        text = data.decode("utf-8-sig")
        if "\0" in text:
            raise UnicodeError
        rows = _json_rows(text) if path.suffix.lower() == ".json" else _csv_rows(text)
    except UnicodeError:
        raise StudioError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from None
    except json.JSONDecodeError as error:
        raise StudioError(f"{path} is not valid JSON: {error}.") from None
    except (ValueError, csv.Error, RecursionError) as error:
        raise StudioError(f"{path}: {error}.") from None
    if not 0 < len(rows) <= limits.TABLE_ROWS:
        raise StudioError(
            f"{path} has {len(rows)} rows of values. A table has from 1 to {limits.TABLE_ROWS:,}."
        )
    return rows


def _named(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    names = Counter(name.strip() for name, _ in pairs)
    if repeated := [name for name, count in names.items() if count > 1]:
        raise ValueError(f"the column '{repeated[0][:60]}' is given twice")
    return {name.strip(): cell for name, cell in pairs}


def _json_rows(text: str) -> list[Row]:
    items = json.loads(text, object_pairs_hook=_named)
    if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
        raise ValueError('expected a list with an object for each row, like [{"text": "Hello"}]')
    return [Row(f"row {number}", item) for number, item in enumerate(items, 1)]


def _csv_rows(text: str) -> list[Row]:
    """Cells are parted by commas, semicolons or tabs, whichever the header has most of."""
    first = next(iter(text.strip().splitlines()), "")
    is_stated = len(first) == 5 and first.startswith("sep=")  # as Excel takes it
    delimiter = first[-1] if is_stated else max(",;\t", key=first.count)
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    lines = ((reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    filled = [(number, cells) for number, cells in lines if any(cells)][is_stated:]
    if not filled:
        return []
    (_, header), rows = filled[0], []
    for number, cells in filled[1:]:
        if any(cell for index, cell in enumerate(cells) if not any(header[index : index + 1])):
            raise ValueError(
                f"line {number} has a value in a column that the header on line {filled[0][0]} "
                f"does not name. Put quotes round a value that holds a '{delimiter}'"
            )
        padded = zip(header, [*cells, *[""] * len(header)], strict=False)
        rows.append(Row(f"line {number}", _named([pair for pair in padded if pair[0]])))
    return rows
