"""What a layer's content and values say about it as a shape."""

from itertools import takewhile

from studio.document.layer import Group, Layer
from studio.document.tree import Tree

OUTLINE, MORPH, DRAW_ON = "outline", "morph", "draw-on"  # effects that the scene has a hand in


def combines(layer: Layer) -> bool:
    """Whether it is a group that makes one shape of the shapes in it."""
    values = layer.content.values if isinstance(layer.content, Group) else {}
    return values.get("combine", "none") != "none" or values.get("melt", 0) != 0


def changes_shape(layer: Layer) -> bool:
    """Whether it has a transition that acts on a shape itself, rather than on its picture."""
    return any(one.enabled and one.effect in (MORPH, DRAW_ON) for one in layer.transitions)


def morphs_from(tree: Tree, layer: Layer) -> Layer | None:
    """The layer that one morphs from, if both are shapes: the next down, even if it has ended."""
    if not ((entrance := layer.transition_in) and entrance.enabled and entrance.effect == MORPH):
        return None
    below = list(takewhile(lambda one: one.id != layer.id, tree.siblings(layer)))
    pictures = (one for one in reversed(below) if not one.is_sound)
    return next((one for one in pictures if one.visible and one.content.enabled), None)


def is_joined(tree: Tree, layer: Layer) -> bool:
    """Whether its shapes may become one with others: in a group that combines, or by a morph."""
    if changes_shape(layer) or any(map(combines, tree.groups_of(layer))):
        return True
    return any(morphs_from(tree, other) is layer for other in tree.siblings(layer))
