"""The rows that a layer, or one of its parts, opens to."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QWidget

from studio.animation.values import Driven, File, is_animated
from studio.document import edits
from studio.document.edits import Address, clips, linking, storyline, timing
from studio.document.layer import Adjustment, Footage, Group, Layer, Matte, Transition
from studio.document.project import Project
from studio.foundation.background import Pending, without_waiting
from studio.foundation.errors import StudioError
from studio.library.effect import Effect
from studio.library.parameters import Param
from studio.media.opening import open_media
from studio.scene.letters import moves_letters
from studio.ui.actions import structure
from studio.ui.panels.parameters.driver_rows import DriverRows
from studio.ui.panels.parameters.fields import field_button
from studio.ui.panels.parameters.font_field import idle_font_params
from studio.ui.panels.parameters.form import Form, seconds_param
from studio.ui.panels.parameters.preset_chooser import PresetChooser
from studio.ui.panels.parameters.rows import ParamRow, Row
from studio.ui.state.editor import Editor
from studio.ui.widgets.controls import label
from studio.ui.widgets.easing_palette import easing_icon, fill_palette
from studio.ui.widgets.menus import literal, live_menu

_REPLACES = Param(
    "replaces_below",
    "bool",
    False,
    "The next layer down leaves by this transition, rather than show through this one.",
    "Replace below",
)


def _idle_clip_params(file: object) -> set[str]:
    """Those that mean nothing for this kind of file."""
    with suppress(StudioError, Pending), without_waiting():
        if isinstance(file, File) and (media := open_media(file.path)).is_clip:
            return {
                name
                for name, used in (
                    ("volume", media.sound),
                    ("sequence_fps", not media.duration),
                )
                if not used
            }
    return {"clip_start", "clip_speed", "clip_reverse", "volume", "sequence_fps"}


class OwnerForm(Form):
    """Generated from the effect's header."""

    def __init__(self, editor: Editor, owner_id: str, parent: QWidget) -> None:
        super().__init__(editor, parent)
        self._id = owner_id
        self._headings: dict[str, QLabel] = {}
        self.params: dict[str, ParamRow] = {}
        self.drivers: dict[str, DriverRows] = {}
        self.easing: QPushButton | None = None
        layer, owner = edits.find(editor.project, owner_id)
        self.links: dict[str, QPushButton] = {}  # each names another layer
        self.preset: QPushButton | None = None
        self._chooser: PresetChooser | None = None
        if editor.project.knows(owner.effect) and editor.project.effect(owner.effect).presets:
            self._add_preset_row(editor.project.effect(owner.effect))
        if isinstance(owner, Transition):
            self._add_transition_rows(layer, owner)
        elif isinstance(owner, Matte):
            self._add_link(
                linking.MATTE, lambda menu: structure.fill_mattes(menu, editor, owner_id)
            )
        elif isinstance(owner, Group):
            self._setting(
                timing.SPEED, self._reader("speed"), lambda p, s: clips.set_speed(p, owner_id, s)
            )
        elif isinstance(owner, Adjustment):
            hint = "Add a modifier with Effect, above. It will act on all the layers below."
            self._layout.addWidget(label(hint, "dim", wrap=True))
        if owner is layer and layer.is_sound:  # which has no place, and nothing to blend
            self._add_timing_rows()
            return
        if editor.project.knows(owner.effect):
            self._add_params(list(editor.project.effect(owner.effect).params.values()))
        else:
            text = f"This version has no effect '{owner.effect}'. It is kept when you save."
            self._layout.addWidget(label(text, "error", wrap=True))
        if not self._layout.count():
            self._layout.addWidget(label("It has no parameters.", "dim"))
        if isinstance(owner, Layer):
            self._layout.addWidget(label("LINKS", "group"))
            self._add_link(linking.PARENT, lambda menu: structure.fill_parents(menu, editor))
            self._add_link(
                linking.MATTE, lambda menu: structure.fill_mattes(menu, editor, owner_id)
            )
            self._layout.addWidget(label("TIMING", "group"))
            self._add_timing_rows()

    def _add_timing_rows(self) -> None:
        self._setting(
            timing.START, lambda p: self._span(p)[0], lambda p, s: timing.move(p, self._id, s)
        )
        self._setting(timing.DURATION, self._length, self._trim)

    def _add_preset_row(self, effect: Effect) -> None:
        try:
            self._chooser = PresetChooser(self, self._editor, self._id, effect)
        except (StudioError, ValueError) as error:
            self._layout.addWidget(label(f"A preset is wrong: {error}", "error", wrap=True))
            return
        self.preset = self._chooser.button
        self._add(Row("Preset", "Ready-made values. Those that no preset sets stay.", self.preset))

    def _add_transition_rows(self, layer: Layer, transition: Transition) -> None:
        length = seconds_param("length", "How long the transition takes.")
        self._setting(length, self._length, lambda p, s: storyline.set_length(p, self._id, s))
        self.easing = field_button()
        self.easing.setMenu(live_menu(self, self._fill_easings))
        self._add(Row("Easing", "How its progress speeds up and slows down.", self.easing))
        if transition is layer.transition_in and not moves_letters(layer, transition):
            self._setting(
                _REPLACES,
                lambda p: p.tree.layer(layer.id).replaces_below,
                lambda p, on: edits.update(p, layer.id, replaces_below=on),
            )

    def _add_link(self, param: Param, fill: Callable[[QMenu], None]) -> None:
        button = self.links[param.name] = field_button()
        button.setMenu(live_menu(self, fill))
        self._add(Row(param.title, param.help, button))

    def _reader(self, field: str) -> Callable[[Project], object]:
        return lambda project: getattr(edits.find(project, self._id)[1], field)

    def _span(self, project: Project) -> tuple[float, float]:
        return project.tree.span(*edits.find(project, self._id))

    def _length(self, project: Project) -> float:
        start, end = self._span(project)
        return round(end - start, 9)

    def _trim(self, project: Project, seconds: float) -> Project:
        start, _ = self._span(project)
        return storyline.trim(project, self._id, start, start + seconds)

    def _add_params(self, params: list[Param]) -> None:
        for group in dict.fromkeys(["", *(param.group for param in params)]):
            if group:
                self._headings[group] = label(group.upper(), "group")
                self._layout.addWidget(self._headings[group])
            for param in (param for param in params if param.group == group):
                self.params[param.name] = ParamRow(
                    self._editor, Address(self._id, param.name), param
                )
                self._add(self.params[param.name])

    def _fill_easings(self, menu: QMenu) -> None:
        def choose(text: str) -> None:
            self._editor.commit(
                "Change easing", edits.update(self._editor.committed, self._id, easing=text)
            )

        fill_palette(menu, str(self._reader("easing")(self._editor.project)), choose)

    def refresh(self) -> None:
        super().refresh()
        project = self._editor.project
        layer, owner = edits.find(project, self._id)
        if self.easing and isinstance(owner, Transition) and self.easing.toolTip() != owner.easing:
            self.easing.setText(owner.easing.partition("(")[0])
            self.easing.setToolTip(owner.easing)
            self.easing.setIcon(easing_icon(owner.easing))
        if self._chooser:
            self._chooser.refresh()
        matte = owner if isinstance(owner, Matte) else layer.matte
        for name, button in self.links.items():
            other = layer.parent if name == linking.PARENT.name else matte and matte.layer
            button.setText(literal(project.tree.layer(other).name) if other else "None")
        if not self.params:
            return
        time = self._editor.local_time(layer)
        # A row shows the value that its driver adds to.
        values = {
            n: project.motion.base_at(owner, row.param, time) for n, row in self.params.items()
        }
        # An animated switch counts as on, or rows would come and go during playback.
        moving = {name for name, value in owner.values.items() if is_animated(value)}
        steady = {name: value for name, value in values.items() if name not in moving}
        idle = _idle_clip_params(values["file"]) if isinstance(owner, Footage) else set()
        if "font_weight" in values:
            idle = idle_font_params(values)
        for name, row in self.params.items():
            row.setVisible(row.param.applies(steady) and name not in idle)
            if isinstance(driver := owner.values.get(name), Driven):
                self._driver_rows(row).show_driver(driver)
            if name in self.drivers:
                self.drivers[name].setVisible(isinstance(driver, Driven) and not row.isHidden())
            row.show_state(layer, owner, values[name])
        shown = {row.param.group for row in self.params.values() if not row.isHidden()}
        for group, heading in self._headings.items():
            heading.setVisible(group in shown)

    def _driver_rows(self, row: ParamRow) -> DriverRows:
        if (name := row.param.name) not in self.drivers:
            self.drivers[name] = DriverRows(self._editor, Address(self._id, name))
            self.drivers[name].hovered.connect(self.hovered)
            self._layout.insertWidget(self._layout.indexOf(row) + 1, self.drivers[name])
        return self.drivers[name]
