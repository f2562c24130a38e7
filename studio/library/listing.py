"""What lists and menus show of the bundled effects, read without their parameters or code."""

import re
import tomllib
from functools import cache
from typing import Any

import msgspec

from studio.library.catalogue import FAMILIES, effect_ids, source_of
from studio.library.headers import default_role
from studio.library.parts import Kind, Role


class Listing(msgspec.Struct, frozen=True):
    id: str
    title: str
    description: str
    role: Role
    family: str
    kind: Kind
    keywords: str = ""
    collection: str = ""
    order: int = 100
    presets: dict[str, Any] = {}


def _listing(effect_id: str) -> Listing:
    opening = re.split(r"\n(?!//)|\n// \[", source_of(effect_id), maxsplit=1)[0]
    header = tomllib.loads(re.sub(r"(?m)^//", "", opening))
    return msgspec.convert(
        {"id": effect_id, "role": default_role(header["kind"])} | header, Listing
    )


@cache
def listings() -> list[Listing]:
    """In the order of the library."""
    families = list(FAMILIES)
    return sorted(
        map(_listing, effect_ids()),
        key=lambda one: (families.index(one.family), one.order, one.title),
    )
