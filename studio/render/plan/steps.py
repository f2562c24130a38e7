"""The passes of one use of an effect, apart from its frame: a step of feedback, or one to view."""

from collections.abc import Mapping
from dataclasses import replace

from studio import library
from studio.document.layer import Transition
from studio.document.project import Project
from studio.foundation.geometry import Size, frame_box
from studio.render.plan.effects import Call, EffectPlanner, noting_calls
from studio.render.plan.nodes import NOTHING, Node, Pass
from studio.render.plan.passes import View, core_pass, make_pass
from studio.render.plan.planner import plan_frame
from studio.scene import Evaluator
from studio.scene.history import History


def _call_of(project: Project, time: float, size: Size, use_id: str, is_lenient: bool) -> Call:
    """What an effect is given in a frame. Where it is not drawn, its inputs are clear."""
    layer, use = project.tree.find(use_id)
    problems: list[str] | None = [] if is_lenient else None
    progress = 0.0
    if isinstance(use, Transition):
        progress = use.progress(project.local_time(layer, time) - layer.span_of(use)[0])
    applied = Evaluator(project, time, size, problems).applied(layer, use, progress)
    if applied.effect.inputs and use is not layer.content:
        with noting_calls(use_id) as calls:
            plan_frame(project, time, size, problems)
        if calls:  # motion blur and repeaters make several
            nearest = min(calls, key=lambda call: abs(call.time - time))
            return nearest._replace(applied=replace(nearest.applied, clocks=applied.clocks))
    given = dict.fromkeys(applied.effect.inputs, NOTHING)
    return Call(applied, given, View.of(size), frame_box(size))


def plan_step(history: History, step: int, before: Mapping[str, Node], whole: bool) -> Pass:
    """A pass that is never drawn, whose inputs are the pictures of one step.

    `before` has those of the last step. Unless it is `whole`, it has only what the next reads.
    """
    project = history.project
    call = _call_of(
        project, history.time_of(step), project.size, history.use_id, history.is_lenient
    )
    passes = call.applied.effect.passes
    drawn = EffectPlanner(frame_box(project.size)).step(call, project.size[1], step, before)
    pictures = {
        name: node if isinstance(node, Pass) else core_pass("copy", node, (1, 1))
        for name, node in drawn.items()
        if whole or passes[name].feedback
    }
    return make_pass(library.bundled("copy"), {}, pictures, (1, 1))


def plan_pass(project: Project, time: float, size: Size, use_id: str, name: str) -> Node:
    """One of an effect's passes as a picture, stretched over the frame."""
    call = _call_of(project, time, size, use_id, is_lenient=True)
    return EffectPlanner(frame_box(size)).pass_alone(call, name, size)
