"""The `.smooth` file: versioned JSON, with media paths relative to the file."""

import json
import os
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from studio.document.migrations import FORMAT, migrate
from studio.document.project import Project
from studio.document.validation import checked
from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.files import named_path, read_bytes, replacing
from studio.foundation.paths import SAMPLES

SUFFIX = ".smooth"
_SAMPLE = "sample:"  # the bundled photos lie somewhere else on every machine


def to_plain(record: object, folder: Path | None = None) -> Any:
    """JSON-ready data. Paths are relative to `folder`, or absolute without one."""

    def write_path(path: Path) -> str:
        if path.parent == SAMPLES:
            return _SAMPLE + path.name
        if folder:
            with suppress(ValueError):  # on Windows, no path leads from one drive to another
                path = Path(os.path.relpath(os.path.realpath(path.parent), folder), path.name)
        return path.as_posix()

    return msgspec.to_builtins(record, enc_hook=write_path)


def from_plain(data: object, kind: Any, folder: Path | None = None) -> Any:
    def read_path(_: type, text: object) -> Path:
        if not isinstance(text, str):
            raise ValueError("Expected a file name")
        named_path(text)
        if text.startswith(_SAMPLE):
            return SAMPLES / Path(text.removeprefix(_SAMPLE)).name
        return Path(os.path.abspath((folder or Path()) / text))

    return msgspec.convert(data, kind, dec_hook=read_path)


def check_limits(project: Project) -> Project:
    """The project, if it would open once it was saved. Raises ValueError."""
    from_plain(to_plain(project), Project)
    return project


def dumps(project: Project, folder: Path | None = None) -> bytes:
    document = {"format": FORMAT, **to_plain(project, folder)}
    # A file name that is not valid Unicode is written as JSON escapes, and reads back the same.
    text = json.dumps(document, indent=1, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        name = Counter(name for name, _ in pairs).most_common(1)[0][0]
        raise ValueError(f'"{name}" is given twice in one object')
    return table


def versioned_json(data: bytes, name: str) -> Any:
    """The document in today's format, without its format number."""
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise StudioError(f"{name} is nested too deeply to be a project.") from None
    except UnicodeDecodeError as error:
        raise StudioError(f"{name} is not UTF-8 text (byte {error.start}).") from None
    except ValueError as error:
        raise StudioError(f"{name} is not valid JSON: {error}.") from None
    version = document.pop("format", None) if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise StudioError(f'{name} is not a Smoothstep project: it has no "format" number.')
    if version > FORMAT:
        raise StudioError(
            f"{name} was saved in format {version} by a newer Smoothstep Studio; this one reads "
            f"up to format {FORMAT}. Update to open it."
        )
    migrate(document, version)
    return document


def loads(data: bytes, name: str = "The project", folder: Path | None = None) -> Project:
    document = versioned_json(data, name)
    try:
        return checked(from_plain(document, Project, folder))
    except (ValueError, StudioError) as error:
        raise StudioError(f"{name}: {error}") from None
    except RecursionError:
        raise StudioError(f"{name}: its groups nest past the limit of {limits.NESTING}.") from None


def load(path: Path) -> Project:
    return loads(read_bytes(path, limits.PROJECT_BYTES), str(path), path.resolve().parent)


def save(project: Project, path: Path) -> None:
    data = dumps(project, path.resolve().parent)
    if len(data) > limits.PROJECT_BYTES:
        raise StudioError(f"Cannot save {path}: it would be too large to open again.")
    with replacing(path) as draft:
        draft.write_bytes(data)
