"""Copying a folder or an archive of shaders into the user's library."""

import lzma
import re
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.files import replacing_together, unreadable
from studio.library.user_folder import SUFFIXES, folder
from studio.shaders import companions
from studio.shaders.dialects.metal import source as metal
from studio.shaders.dialects.shadertoy import tabs
from studio.shaders.source_files import GLSL_SUFFIXES, HEADER_SUFFIXES, VERTEX_SUFFIXES, is_inside

ARCHIVES = (".tgz", ".gz", ".tar", ".zip")


def _members(
    path: Path, is_wanted: Callable[[str], bool], most: int
) -> Iterator[tuple[str, bytes]]:
    """The wanted files of a folder or an archive, each cut off after `most` bytes."""
    if path.is_dir():
        for file in sorted(path.rglob("*")):
            name = file.relative_to(path).as_posix()
            # A link to a GLSL shader is the user's own choice. No shader may name one.
            leads_out = file.is_symlink() and not name.lower().endswith(GLSL_SUFFIXES)
            if is_wanted(name) and file.is_file() and not leads_out:
                with file.open("rb") as opened:
                    yield name, opened.read(most)
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as zipped:
            for info in zipped.infolist():
                if is_wanted(info.filename):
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
                if entry.isfile() and is_wanted(entry.name) and (inner := tar.extractfile(entry)):
                    yield entry.name, inner.read(most)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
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


def _read(path: Path, suffixes: tuple[str, ...]) -> list[tuple[str, bytes]]:
    def is_wanted(name: str) -> bool:
        member = PurePosixPath(name.replace("\\", "/"))
        return member.suffix.lower() in suffixes and not member.name.startswith(".")

    shaders = []
    with _reading(path):
        for name, data in _members(path, is_wanted, limits.SHADER_BYTES + 1):
            if name.lower().endswith(tabs.SUFFIX) and not tabs.is_export(_as_text(data)):
                continue
            shaders.append((name, data))
            if len(shaders) > limits.COLLECTION or len(data) > limits.SHADER_BYTES:
                raise StudioError(
                    f"{path} is over the limit of {limits.COLLECTION} shaders of "
                    f"{limits.SHADER_BYTES >> 10} KB each."
                )
    return shaders


def _as_text(data: bytes) -> str:
    return data.decode("utf-8-sig", "replace")


def _with_companions(path: Path, shaders: list[tuple[str, bytes]]) -> dict[str, bytes]:
    """Shaders by their flat names, and beside each the files that it needs."""
    flat = _flat_names([name for name, _ in shaders])
    needs: list[dict[str, str]] = []  # of each shader: the member for each file beside it
    for (name, data), new in zip(shaders, flat, strict=True):
        member, stem = _tidy(name), PurePosixPath(new).stem
        named = filter(is_inside, companions.named_by(member.name, _as_text(data)))
        needs.append(
            {str(_tidy(one)): str(member.parent / _tidy(one)) for one in named}
            | {stem + one: str(member.with_suffix(one)) for one in VERTEX_SUFFIXES}
        )
    found = _read_named(path, {member for need in needs for member in need.values()})
    placed = dict(zip(flat, (data for _, data in shaders), strict=True))
    for new, need in zip(flat, needs, strict=True):
        files = {name: found[member] for name, member in need.items() if member in found}
        if any(placed.get(name, data) != data for name, data in files.items()):
            files[new] = placed.pop(new)  # another's file has that name, so it moves to a folder
            files = {f"{PurePosixPath(new).stem}/{name}": data for name, data in files.items()}
        placed |= files
    return placed


def _read_named(path: Path, names: set[str]) -> Mapping[str, bytes]:
    found, room = {}, limits.ARCHIVE_BYTES
    with _reading(path):
        for name, data in _members(path, lambda name: str(_tidy(name)) in names, room + 1):
            found[str(_tidy(name))], room = data, room - len(data)
            if room < 0:
                raise StudioError(
                    f"The pictures of {path} are over the limit of {limits.ARCHIVE_BYTES >> 20} MB."
                )
    return found


def _tidy(name: str) -> PurePosixPath:
    """A member's path, with nothing in it that leads out of a folder or that Windows forbids."""
    parts = re.sub(r'[:*?"<>|\0-\x1f]', "-", name.replace("\\", "/")).split("/")
    return PurePosixPath(*(part for part in parts if part.strip(". ")))


def _flat_names(paths: list[str]) -> list[str]:
    """A name for each, with no folder in it. Namesakes take their folder's name, or a number."""
    members = list(map(_tidy, paths))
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
    found = _read(path, SUFFIXES)
    glsl = [(name, data) for name, data in found if not metal.is_metal_file(name)]
    shaders = _with_companions(path, glsl)
    # Metal keeps its folders and its headers, so that its includes still work.
    kept = {str(_tidy(name)): data for name, data in found if metal.is_metal_file(name)}
    count = len(glsl) + sum(metal.is_stitchable(data.decode("latin-1")) for data in kept.values())
    if not count:
        raise StudioError(f"{path} holds no shaders ({', '.join(SUFFIXES)}).")
    if kept:
        shaders |= kept | {str(_tidy(n)): data for n, data in _read(path, HEADER_SUFFIXES)}
    name = (path.name if path.is_dir() else path.stem.removesuffix(".tar")).strip(".") or "shaders"
    target, copy = folder() / name, 1
    # The user may have edited an earlier copy, so that one is never written over.
    while any((target / n).exists() and (target / n).read_bytes() != d for n, d in shaders.items()):
        target = folder() / f"{name} {(copy := copy + 1)}"
    with replacing_together(target / "shaders") as batch:
        for name, data in shaders.items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            batch.draft(target / name).write_bytes(data)
    return target, count
