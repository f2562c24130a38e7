"""The inspector's other ways to look at a frame."""

from msgspec.structs import replace

from studio import library
from studio.animation.values import new_id
from studio.document import edits
from studio.document.layer import Mask, Matte, Modifier
from studio.document.project import Project
from studio.foundation.colour import Pixels
from studio.foundation.geometry import Size
from studio.render import analysis
from studio.render.gl.renderer import Renderer
from studio.render.plan.nodes import Node, Upload
from studio.render.plan.passes import core_pass, make_pass
from studio.render.plan.planner import plan_frame
from studio.render.plan.sampling import Sampling, densest, plan_sampled
from studio.ui.panels.preview import watching
from studio.ui.state.editor import Editor


def _without_selection(editor: Editor) -> Project:
    """What the selected effect is given: for a transition, the picture that it starts from."""
    if not editor.selection:
        return replace(editor.project, layers=())
    layer, owner = editor.selection
    if isinstance(owner, Modifier | Mask | Matte) or owner is layer.transition_out:
        return edits.update(editor.project, owner.id, enabled=False)
    if owner is layer.content and layer.modifiers:
        return edits.update(editor.project, layer.id, modifiers=())
    return edits.update(editor.project, layer.id, visible=False)


def viewed(editor: Editor, plan: Node, size: Size) -> Node:
    inspection = editor.inspection
    if inspection.watch:
        return watching.viewed(editor, plan, size)
    if inspection.view == "alpha":
        return core_pass("alpha-view", plan, size)
    if inspection.view == "input" or (inspection.view == "snapshot" and inspection.snapshot):
        snapshot = inspection.snapshot if inspection.view == "snapshot" else None
        project, time = snapshot or (_without_selection(editor), editor.time)
        inputs = {"from": plan_frame(project, time, size, []), "to": plan}
        return make_pass(
            library.bundled("split-view"), {}, inputs, size, {"progress": inspection.split}
        )
    return plan


def heat_map(editor: Editor, renderer: Renderer, frame: Pixels) -> Node:
    project = editor.project
    factor = densest(project.size)
    dense = renderer.pixels(plan_sampled(project, editor.time, Sampling(factor)), project.size)
    found = analysis.Aliasing(analysis.differences(frame, dense))
    editor.inspection.aliasing = (
        f"Error {found.score:.1f} RMS, {found.jagged:,} jagged pixels"
        if factor > 1
        else "The frame is too large to supersample"
    )
    return Upload(new_id().encode(), lambda _: found.heat_map(frame))
