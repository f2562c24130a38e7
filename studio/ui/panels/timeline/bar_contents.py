"""What a layer's bar says, and whether it is lit."""

from studio.document.layer import Group, Layer, Part
from studio.document.project import Project
from studio.ui.actions.played_files import file_of
from studio.ui.panels.timeline.track_rows import Bar
from studio.ui.state.editor import Editor


def is_chosen(editor: Editor, layer: Layer) -> bool:
    return layer.id in editor.also_selected or layer is editor.layer


def title_of(project: Project, part: Part) -> str:
    return project.effect(part.effect).title if project.knows(part.effect) else part.effect


def caption(project: Project, bar: Bar, named: bool) -> str:
    """What a layer shows, and what acts on that. With `named`, its name stands for its content."""
    layer, values = bar.layer, bar.layer.content.values
    content = path.name if (path := file_of(layer)) else title_of(project, layer.content)
    if isinstance(words := values.get("text"), str):
        content = " ".join(words[:200].split())
    if isinstance(layer.content, Group):
        content = f"Group of {len(layer.children)}" if layer.children else "Empty group"
    notes = [layer.name if named else content]
    speed = layer.content.speed if isinstance(layer.content, Group) else values.get("clip_speed", 1)
    if not speed:
        notes.append("frozen")
    elif speed != 1:
        notes.append(f"{speed:.3g}×" if isinstance(speed, float) else "ramp")
    if values.get("clip_reverse"):
        notes.append("reversed")
    steps: list[Part] = [*layer.masks[:1], *layer.modifiers]
    return (
        " › ".join([" · ".join(notes), *(title_of(project, a) for a in steps)]) + bar.standing.links
    )
