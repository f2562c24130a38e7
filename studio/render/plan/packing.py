"""For video, passes that read and write packed YUV, so that no frame is converted on the CPU."""

from dataclasses import replace

from studio import library
from studio.foundation.geometry import Size
from studio.media.clips.packing import BLOCK
from studio.render.plan.nodes import Node, Pass, Upload
from studio.render.plan.passes import make_pass


def can_pack(node: Node) -> bool:
    """Whether it only places a picture, or mixes two pixel for pixel."""
    if not isinstance(node, Pass) or node.size[0] % BLOCK[0] or node.size[1] % BLOCK[1]:
        return False
    variant = node.variant
    mixes = variant.effect.pointwise and variant.effect.role == "transition"
    if ("blend_space", "oklab") in variant.constants:  # it has no place for what lies outside RGB
        return False
    return bool(node.placing) or (mixes and not (variant.reframed or variant.clipped))


def with_packed_inputs(node: Pass) -> Pass:
    """A clip comes packed from its decoder. A still is packed by a pass, which is then kept."""
    packed = {
        name: source.packed or packed_copy(source, node.size)
        for name, source in node.inputs.items()
        if isinstance(source, Upload) and source.media and (source.packed or not source.use)
        if not node.placing and name not in node.variant.placed
    }
    variant = node.variant._replace(packed=tuple(packed))
    return replace(node, variant=variant, inputs={**node.inputs, **packed})


def packing(node: Pass) -> Pass:
    """The same pass, which shades a block of pixels in each of its own and writes them packed."""
    size = node.size[0] // BLOCK[0], node.size[1] // BLOCK[1]
    variant = node.variant._replace(packs=True)
    return replace(node, variant=variant, size=size, precision="rgba32f", placing=None)


def packed_copy(node: Node, size: Size) -> Pass:
    return packing(make_pass(library.bundled("copy"), {}, {"source": node}, size))
