"""Edits. Each is a function from project to project. The basic ones are offered here."""

from studio.document.edits.copying import renewed, renewed_owner
from studio.document.edits.layers import (
    Address,
    find,
    put,
    update,
    with_children,
    with_each_layer,
    with_each_owner,
    with_layer,
    with_owners,
    with_stack,
)
from studio.document.edits.stacking import (
    add_above,
    add_layer,
    add_mask,
    add_modifier,
    index_of,
    remove,
    reorder,
    restack,
    without_broken_links,
)
from studio.document.edits.stretching import retime, shifted, stretched
from studio.document.edits.values import mapped, move_files, with_files, with_tracks

__all__ = [
    "Address",
    "add_above",
    "add_layer",
    "add_mask",
    "add_modifier",
    "find",
    "index_of",
    "mapped",
    "move_files",
    "put",
    "remove",
    "renewed",
    "renewed_owner",
    "reorder",
    "restack",
    "retime",
    "shifted",
    "stretched",
    "update",
    "with_children",
    "with_each_layer",
    "with_each_owner",
    "with_files",
    "with_layer",
    "with_owners",
    "with_stack",
    "with_tracks",
    "without_broken_links",
]
