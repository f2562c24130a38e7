"""The preview's view of a watched value."""

from studio.document import edits
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.render.gl.renderer import Renderer
from studio.render.plan.nodes import Node, Pass
from studio.render.plan.passes import core_pass
from studio.ui.state.editor import Editor

_VIEW = "watch-view"


def viewed(editor: Editor, plain: Node, size: Size) -> Node:
    """The value in colours, or the plain frame while it cannot be shown."""
    from studio.render.plan.watch import plan_watched  # the parser takes a while to import

    inspection, project = editor.inspection, editor.project
    assert inspection.watch
    try:
        values = plan_watched(project, editor.time, size, inspection.watch)
    except StudioError as error:
        inspection.readings, inspection.watch_fault = None, str(error)
        return plain
    effect = project.effect(edits.find(project, inspection.watch.use_id)[1].effect)
    inspection.watch_fault = ""
    return core_pass(_VIEW, values, size, scale=inspection.scale, is_light=not effect.dialect)


def measured(editor: Editor, renderer: Renderer, plan: Node, size: Size) -> Node:
    """Read the values, and fit the colours to them. During playback the last fit holds."""
    inspection = editor.inspection
    if not (isinstance(plan, Pass) and plan.variant.effect.id == _VIEW):
        return plan
    if editor.playback.speed and inspection.readings and not inspection.tool:
        return plan
    from studio.render.readings import Readings

    (values,) = plan.sources
    inspection.readings = Readings(renderer.linear(values, size))
    inspection.scale = inspection.readings.scale
    is_light = dict(plan.variant.constants)["is_light"]
    return core_pass(_VIEW, values, size, scale=inspection.scale, is_light=is_light)
