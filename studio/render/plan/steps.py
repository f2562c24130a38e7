"""One step of an effect with feedback, planned apart from any frame that shows it."""

from collections.abc import Mapping

from studio import library
from studio.document.layer import Transition
from studio.document.project import Project
from studio.foundation.geometry import frame_box
from studio.render.plan.calls import Call, noting_calls
from studio.render.plan.effects import EffectPlanner
from studio.render.plan.nodes import NOTHING, Node, Pass, Remembered
from studio.render.plan.passes import View, core_pass, make_pass
from studio.render.plan.planner import plan_frame
from studio.scene import Evaluator
from studio.scene.history import History, Moment, history_at


def _call_at(history: History, step: int) -> Call:
    """What the effect is given in that frame. Where it is not drawn, its inputs are clear."""
    project, time, size = history.project, history.time_of(step), history.project.size
    layer, use = project.tree.find(history.use_id)
    problems: list[str] | None = [] if history.is_lenient else None
    progress = 0.0
    if isinstance(use, Transition):
        progress = use.progress(project.local_time(layer, time) - layer.span_of(use)[0])
    applied = Evaluator(project, time, size, problems).applied(layer, use, progress)
    if applied.effect.inputs and use is not layer.content:
        with noting_calls(use.id) as calls:
            plan_frame(project, time, size, problems)
        if calls:  # a group's motion blur makes several
            return calls[len(calls) // 2]._replace(applied=applied)
    given = dict.fromkeys(applied.effect.inputs, NOTHING)
    return Call(applied, given, View.of(size), frame_box(size))


def plan_step(history: History, step: int, before: Mapping[str, Node], whole: bool) -> Pass:
    """A pass that is never drawn, whose inputs are the pictures of one step.

    `before` has those of the last step. Unless it is `whole`, it has only what the next reads.
    """
    project, call = history.project, _call_at(history, step)
    passes = call.applied.effect.passes
    drawn = EffectPlanner(frame_box(project.size)).step(call, project.size[1], step, before)
    pictures = {
        name: node if isinstance(node, Pass) else core_pass("copy", node, (1, 1))
        for name, node in drawn.items()
        if whole or passes[name].feedback
    }
    return make_pass(library.bundled("copy"), {}, pictures, (1, 1))


def passes_at(project: Project, time: float, use_id: str) -> Mapping[str, Node]:
    """The passes of an effect with feedback, as they are drawn for the frame at a time."""
    history, step = history_at(Moment(project, time, is_lenient=True), use_id)
    passes = project.effect(project.tree.find(use_id)[1].effect).passes
    lasting = (name for name, spec in passes.items() if spec.feedback and step)
    before = {name: Remembered.of(history, step - 1, name) for name in lasting}
    return plan_step(history, step, before, whole=True).inputs
