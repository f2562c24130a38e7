"""Drawing all that a node reads, and keeping what the next frame may read again."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Mapping
from typing import Any

from numpy.typing import NDArray

from studio.render.gl.painter import Painter
from studio.render.gl.surfaces import Pool, Surface
from studio.render.plan.nodes import Node, Pass, Remembered, Stack, Upload, Worked, inputs_first

_MOST_IDLE = 256  # textures, however small


class Graphs:
    """Draws one run of graphs, each of which is much like the last."""

    def __init__(self, pool: Pool, painter: Painter, idle_bytes: int = 0) -> None:
        """`idle_bytes` is how much to keep of what the last graph did not use."""
        self._pool, self._painter, self._idle_bytes = pool, painter, idle_bytes
        self.kept: OrderedDict[bytes, Surface] = OrderedDict()
        self._seen: set[bytes] = set()
        self.passes_drawn = 0

    def leaves(self, root: Node) -> list[Upload]:
        """What the root needs from outside its graph, and is not kept."""
        wanted = inputs_first(root, self.kept.keys() - {root.key})
        return [one for one in wanted if isinstance(one, Upload) and one.key not in self.kept]

    def take_in(self, upload: Upload, load: Callable[[Upload], NDArray[Any]] = Upload.load) -> None:
        if not isinstance(upload, Remembered):
            self.kept[upload.key] = self._pool.holding(load(upload))

    def drawn(self, node: Pass | Stack | Worked, textures: Mapping[bytes, Surface]) -> Surface:
        if isinstance(node, Worked):
            return self._pool.holding(node.work(self._painter.read(textures[node.source.key])))
        surface = self._pool.take(node.size, node.precision)
        self._painter.paint(node, textures, surface)
        return surface

    def inputs_of(self, root: Pass | Stack, lent: Mapping[bytes, Surface]) -> dict[bytes, Surface]:
        """Draws all that the root reads. A texture is free again once its last reader is drawn.

        `lent` has what is remembered.
        """
        *order, _ = inputs_first(root, self.kept.keys() - {root.key})
        drawn = [*(node for node in order if node.key not in self.kept), root]
        readers = Counter(source.key for node in drawn for source in node.sources)
        # Worth keeping: what the last frame had too, where it meets something that has changed.
        changed = (node for node in drawn if node.key not in self._seen)
        still = {source.key for node in changed for source in node.sources} & self._seen
        if isinstance(root, Stack):
            held = (draw.node for draw in root.draws if not draw.changing)
            still |= {source.key for node in held for source in node.sources}
        live = dict(lent)
        for node in (node for node in order if node.key not in lent):
            if isinstance(node, Upload) and node.key not in self.kept:
                self.take_in(node)
            if isinstance(node, Upload) or node.key in self.kept:
                self.kept.move_to_end(node.key)
                live[node.key] = self.kept[node.key]
                continue
            live[node.key] = self.drawn(node, live)
            self.passes_drawn += 1
            if node.key in still:
                self.kept[node.key] = live[node.key]
            for source in node.sources:
                readers[source.key] -= 1
                if not (readers[source.key] or source.key in self.kept or source.key in lent):
                    self._pool.give_back(live.pop(source.key))
        # What a kept node was made from is likely to be wanted when that next changes.
        self._seen = {root.key, *(one.key for node in (*order, root) for one in node.sources)}
        return live

    def trim(self) -> None:
        idle = [key for key in self.kept if key not in self._seen]
        excess = sum(self.kept[key].weight for key in idle) - self._idle_bytes
        for count, key in enumerate(idle):
            if excess <= 0 and len(idle) - count <= _MOST_IDLE:
                break
            excess -= self.kept[key].weight
            self._pool.give_back(self.kept.pop(key))
