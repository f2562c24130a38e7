"""Copying a folder or an archive of shaders into the user's library."""

import lzma
import re
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.files import replacing_together, unreadable
from studio.library.user_folder import SUFFIXES, folder

ARCHIVES = (".tgz", ".gz", ".tar", ".zip")


def _is_shader(name: str) -> bool:
    path = PurePosixPath(name.replace("\\", "/"))
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def _members(path: Path) -> Iterator[tuple[str, bytes]]:
    most = limits.SHADER_BYTES + 1
    if path.is_dir():
        for file in sorted(path.rglob("*")):
            if _is_shader(file.name) and file.is_file():
                with file.open("rb") as opened:
                    yield file.relative_to(path).as_posix(), opened.read(most)
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as zipped:
            for info in zipped.infolist():
                if _is_shader(info.filename):
                    if info.flag_bits & 1:
                        raise StudioError(f"{path} has a password. Unpack it, and add the folder.")
                    with zipped.open(info) as member:
                        yield info.filename, member.read(most)
    else:
        with tarfile.open(path) as tar:
            for entry in tar:
                # A tar is read by unpacking all of it, wanted or not.
                if entry.offset_data + entry.size > limits.ARCHIVE_BYTES:
                    raise StudioError(
                        f"{path} unpacks to over the limit of {limits.ARCHIVE_BYTES >> 20} MB."
                    )
                if entry.isfile() and _is_shader(entry.name) and (inner := tar.extractfile(entry)):
                    yield entry.name, inner.read(most)


def _read(path: Path) -> list[tuple[str, bytes]]:
    shaders = []
    try:
        for name, data in _members(path):
            shaders.append((name, data))
            if len(shaders) > limits.COLLECTION or len(data) > limits.SHADER_BYTES:
                raise StudioError(
                    f"{path} is over the limit of {limits.COLLECTION} shaders of "
                    f"{limits.SHADER_BYTES >> 10} KB each."
                )
    except NotImplementedError:
        raise StudioError(
            f"{path} is compressed in a way that cannot be read. Unpack it, and add the folder."
        ) from None
    except (tarfile.TarError, zipfile.BadZipFile, EOFError, zlib.error, lzma.LZMAError, ValueError):
        raise StudioError(
            f"{path} is damaged, or is not a folder or a whole .tgz or .zip."
        ) from None
    except OSError as error:
        raise unreadable(path, error) from None
    if not shaders:
        raise StudioError(f"{path} holds no shaders ({', '.join(SUFFIXES)}).")
    return shaders


def _flat_names(paths: list[str]) -> list[str]:
    """A name for each, with no folder in it. Namesakes take their folder's name, or a number."""
    members = [PurePosixPath(re.sub(r'[:*?"<>|\0-\x1f]', "-", p.replace("\\", "/"))) for p in paths]
    namesakes = Counter(member.stem.casefold() for member in members)
    names, taken = [], set()
    for member in members:
        wanted = member.stem
        if namesakes[wanted.casefold()] > 1 and (parent := member.parent.name.strip(".")):
            wanted = f"{parent}-{wanted}"
        stem, copy = wanted[:60], 1
        while stem.casefold() in taken:
            stem = f"{wanted[:60]}-{(copy := copy + 1)}"
        taken.add(stem.casefold())
        names.append(stem + member.suffix)
    return names


def add_collection(path: Path) -> tuple[Path, int]:
    """Returns the folder that the shaders went to, and how many they are."""
    paths, contents = zip(*_read(path), strict=True)
    shaders = dict(zip(_flat_names(list(paths)), contents, strict=True))
    name = (path.name if path.is_dir() else path.stem.removesuffix(".tar")).strip(".") or "shaders"
    target, copy = folder() / name, 1
    # The user may have edited an earlier copy, so that one is never written over.
    while any((target / n).exists() and (target / n).read_bytes() != d for n, d in shaders.items()):
        target = folder() / f"{name} {(copy := copy + 1)}"
    with replacing_together(target / next(iter(shaders))) as batch:
        for name, data in shaders.items():
            batch.draft(target / name).write_bytes(data)
    return target, len(shaders)
