"""What a layer's content and values say about it as a shape."""

from studio.document.layer import Group, Layer

OUTLINE, MORPH, DRAW_ON = "outline", "morph", "draw-on"  # effects that the scene has a hand in


def combines(layer: Layer) -> bool:
    """Whether it is a group that makes one shape of the shapes in it."""
    values = layer.content.values if isinstance(layer.content, Group) else {}
    return values.get("combine", "none") != "none" or values.get("melt", 0) != 0
