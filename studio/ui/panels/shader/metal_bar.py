"""The choices above a Metal shader's source: its function, and what that is used as."""

from collections.abc import Mapping

from studio.lessons.course import exercise_named
from studio.shaders.dialects.metal.source import MetalSource
from studio.ui.actions import shader_import, shader_source
from studio.ui.panels.shader.session import Session
from studio.ui.widgets.controls import Box, ComboBox, describe, row


def _fill(combo: ComboBox, titles: Mapping[str, str], current: str) -> None:
    """A choice of one is not shown."""
    combo.clear()
    for value, title in titles.items():
        combo.addItem(title, value)
    combo.setCurrentIndex(combo.findData(current))
    combo.setVisible(len(titles) > 1)


class MetalBar(Box):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self.function, self.use_as = ComboBox(), ComboBox()
        describe(self.function, "Function", "Which stitchable function of the file to use")
        describe(self.use_as, "Use as", "A filter, or a transition that moves one of its floats")
        for combo in (self.function, self.use_as):
            combo.activated.connect(self._chosen)
        self.setLayout(row(self.function, self.use_as, margins=(10, 0, 6, 6), gap=6))
        session.changed.connect(self._refresh)
        self.hide()

    def _chosen(self) -> None:
        session = self._session
        choice = self.function.currentData(), self.use_as.currentData() or ""
        session.apply()
        self._shown = None
        session.show_fault(shader_import.use_function(session.editor, session.use_id, *choice))

    def _refresh(self) -> None:
        source, effect = self._session.source, self._session.effect
        if source == self._shown:
            return
        self._shown = source
        if not (effect and isinstance(source, MetalSource)) or exercise_named(effect.id):
            self.hide()
            return
        functions = shader_source.metal_choices(self._session.editor.project, effect.id)
        uses = {name: f"Transition on {name}" for name in functions.get(source.function, ())}
        _fill(self.function, {name: f"{name}()" for name in functions}, source.function)
        _fill(self.use_as, {"": "Filter", **uses}, source.progress)
        self.setVisible(self.function.count() > 1 or self.use_as.count() > 1)
