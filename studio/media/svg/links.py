"""The pictures that an SVG links to. One outside its folder needs the user's consent."""

import hashlib
import mimetypes
import os
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import Element

from studio.foundation.errors import StudioError, shell_word
from studio.foundation.files import named_path, replacing
from studio.foundation.fingerprints import fingerprint
from studio.foundation.paths import data_folder


class NotAllowed(StudioError):
    def __init__(self, drawing: Path, linked: Path) -> None:
        super().__init__(
            f"{drawing} links to {linked}, outside its own folder. To have it drawn, press Allow "
            f"in the window, or run: smoothstep allow {shell_word(str(linked))}"
        )
        self.linked = linked


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def href_of(element: Element) -> str:
    return next((value for name, value in element.items() if local_name(name) == "href"), "")


def pictures_in(root: Element) -> Iterator[tuple[Element, str, str]]:
    """Each picture's element, the attribute that names it, and that attribute's value."""
    for element in root.iter():
        if local_name(element.tag) in ("image", "feImage"):
            for attribute, href in element.items():
                if local_name(attribute) == "href":
                    yield element, attribute, href


def in_document(root: Element) -> list[tuple[Element, str, str]]:
    """Those that are other files. A part of the document can be named by a filter alone."""
    return [
        (element, attribute, href.strip())
        for element, attribute, href in pictures_in(root)
        if href.strip() and not href.strip()[:5].lower().startswith(("data:", "#"))
    ]


def media_type(path: Path) -> str:
    return mimetypes.guess_type(path.name)[0] or "image/png"


def _consent(path: Path) -> Path:
    """Kept with the user's settings, since a project from someone else could bring its own."""
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:32]
    return data_folder() / "allowed" / name


def allow(path: Path) -> None:
    with replacing(_consent(path)) as draft:
        draft.write_bytes(os.fsencode(os.path.realpath(path)) + b"\n")


def _target(href: str, drawing: Path) -> Path:
    address = urlsplit(href)
    if len(address.scheme) > 1 and address.scheme != "file":  # one letter is a drive
        raise StudioError(f"{drawing} links to {href[:200]}, which is not fetched. Embed it.")
    name = address.path if address.scheme == "file" else href
    if address.scheme == "file" and name[2:3] == ":":
        name = name[1:]
    # Some programs escape a name as a URL, and some write it as it is.
    escaped, plain = (drawing.parent / one for one in (unquote(name), name))
    named_path(escaped)
    return Path(os.path.realpath(plain if os.path.exists(plain) else escaped))


def checked(href: str, drawing: Path) -> tuple[Path, str]:
    """The file that a link names, and its fingerprint. Raises if it may not or cannot be read."""
    try:
        linked = _target(href, drawing)
    except ValueError:
        raise StudioError(f"{drawing} links to {href[:200]!a}, which is no file's name.") from None
    if not (version := fingerprint(linked)):
        raise StudioError(
            f"{drawing} links to {linked}, which is missing. Put it back, or embed it."
        )
    if not (linked.is_relative_to(drawing.parent.resolve()) or _consent(linked).exists()):
        raise NotAllowed(drawing, linked)
    return linked, version
