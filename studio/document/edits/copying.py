"""Copies that have ids of their own."""

from collections.abc import Sequence

from msgspec.structs import replace

from studio.animation.values import (
    Link,
    Loudness,
    Source,
    Track,
    new_id,
)
from studio.document.edits.layers import (
    SomeOwner,
    each_changed,
    with_owners,
)
from studio.document.edits.values import with_sources, with_tracks
from studio.document.layer import Layer, Matte, Owner
from studio.document.tree import with_descendants


def renewed_owner(owner: SomeOwner) -> SomeOwner:
    def renew(track: Track) -> Track:
        return replace(track, keys=tuple(replace(key, id=new_id()) for key in track.keys))

    return replace(with_tracks(owner, renew), id=new_id())


def renewed(layers: Sequence[Layer]) -> tuple[Layer, ...]:
    """Copies that share no id with the originals. Links among them join the copies."""
    ids = {one.id: new_id() for layer in with_descendants(tuple(layers)) for one in layer.owners}

    def relink(source: Source) -> Source:
        if isinstance(source, Link):
            return replace(source, owner=ids.get(source.owner, source.owner))
        if isinstance(source, Loudness):
            return replace(source, layer=ids.get(source.layer, source.layer))
        return source

    def renew(owner: Owner) -> Owner:
        copy = replace(with_sources(renewed_owner(owner), relink), id=ids[owner.id])
        if isinstance(copy, Matte):
            return replace(copy, layer=ids.get(copy.layer, copy.layer))
        if isinstance(copy, Layer):
            return replace(copy, parent=ids.get(copy.parent or "", copy.parent))
        return copy

    return each_changed(tuple(layers), lambda layer: with_owners(layer, renew))
