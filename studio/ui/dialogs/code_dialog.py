"""The selected layer as code, to read, copy or save. It follows the project while it is open."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QPushButton,
    QTabBar,
    QWidget,
)

from studio.codegen.bundle import Bundle
from studio.codegen.design import Design, designs_offered
from studio.codegen.writing import TARGETS, bundle_for, destinations, refuse_own_source, save
from studio.foundation.background import Task
from studio.foundation.errors import StudioError
from studio.ui.state.editor import Editor
from studio.ui.widgets import questions
from studio.ui.widgets.code_edit import CodeEdit
from studio.ui.widgets.controls import ComboBox, StatusLabel, column, label, row, tab_only
from studio.ui.widgets.waiting import wait_for, when_done

_SETTLE_MS = 250
_SIDES = {"effects": "", "in": " (in)", "out": " (out)"}
_EMBEDDED = re.compile(r"(;base64,.{24})[\w+/=]+")


_Work = Callable[[], tuple[Bundle, str]]


def _written(design: Design, target: str, name: str) -> tuple[Bundle, str]:
    """The code and the notes on it, or no code and the reason."""
    try:
        bundle = bundle_for(design, target, name)
    except StudioError as error:
        return Bundle({}), str(error)
    return bundle, " ".join([*design.notes(), *bundle.notes])


class CodeDialog(QDialog):
    def __init__(self, editor: Editor, settings: QSettings, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export as code")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._editor, self._settings = editor, settings
        self._designs: list[Design] = []
        self._bundle = Bundle({})
        self._wanted: _Work | None = None
        self._writing: tuple[_Work, Task[tuple[Bundle, str]]] | None = None

        self.targets = tab_only(QTabBar(expanding=False, drawBase=False))
        for target in TARGETS.values():
            self.targets.addTab(target.title)
        last = str(settings.value("code/target"))
        self.targets.setCurrentIndex(list(TARGETS).index(last) if last in TARGETS else 0)
        self.parts, self.files = ComboBox(), ComboBox()
        for box, name in ((self.parts, "Part of the layer"), (self.files, "File")):
            box.setAccessibleName(name)
            box.setFixedWidth(230)
        self.name = QLineEdit(maxLength=48)
        self.name.setAccessibleName("Name")
        self.name.setToolTip("What the files and the types in them are called.")
        self.name.setFixedWidth(230)
        self.summary = label(name="dim")
        self.code = CodeEdit()
        self.code.setReadOnly(True)
        self.status = StatusLabel()
        self.copy = QPushButton("Copy", default=True)
        self.save = QPushButton("Save…", autoDefault=False)
        close = QPushButton("Close", autoDefault=False)
        buttons = row(self.status, close, self.save, self.copy, gap=8)
        buttons.setStretchFactor(self.status, 1)
        top = row(self.targets, None, label("Name", "dim"), self.name, gap=8)
        about = row(self.summary, None, self.parts, self.files, gap=8)
        self.setLayout(column(top, about, self.code, buttons, margins=(18, 14, 18, 14), gap=10))
        self.resize(900, 640)

        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._find_designs)
        editor.changed.connect(self._settling.start)
        editor.selection_changed.connect(self._follow_selection)
        self.targets.currentChanged.connect(self._write)
        self.name.textEdited.connect(lambda: self._settling.start())
        self.parts.activated.connect(self._write)
        self.files.activated.connect(self._show_file)
        self.copy.clicked.connect(self._copy)
        self.save.clicked.connect(self._save)
        close.clicked.connect(self.close)
        self._follow_selection()
        self.copy.setFocus()

    @property
    def _target(self) -> str:
        return list(TARGETS)[self.targets.currentIndex()]

    def _follow_selection(self) -> None:
        self.parts.clear()
        self._find_designs()

    def _find_designs(self) -> None:
        editor, side = self._editor, self.parts.currentData()
        self._settling.stop()
        self.parts.clear()
        try:
            self._designs = designs_offered(editor.project, editor.layer)
        except StudioError as error:
            self._designs = []
            self._show(Bundle({}), str(error))
            return
        for index, design in enumerate(self._designs):
            self.parts.addItem(design.title + _SIDES[design.side], design.side)
            selected = design.transition and design.transition.id == editor.selected
            if design.side == side or (side is None and selected):
                self.parts.setCurrentIndex(index)
        self._write()

    def _write(self) -> None:
        self._settings.setValue("code/target", self._target)
        if not self._designs:
            self._show(Bundle({}), "Select a layer that has an effect or a transition.")
            return
        design = self._designs[self.parts.currentIndex()]
        self.name.setPlaceholderText(design.name())
        self.status.say("Writing the code…")
        self._wanted = partial(_written, design, self._target, self.name.text())
        if not self.is_writing:
            self._start_writing()

    @property
    def is_writing(self) -> bool:
        return self._writing is not None

    def _start_writing(self) -> None:
        """On another thread, since many copies or shapes take seconds."""
        assert self._wanted
        self._writing = self._wanted, Task(self._wanted)
        when_done(self._writing[1].future, self, self._take)

    def _take(self) -> None:
        """Show what has been written, unless something else is wanted by now."""
        if not (self._writing and self._writing[1].future.done()):
            return
        (work, task), self._writing = self._writing, None
        if work is self._wanted:
            self._show(*task.result())
        elif self._wanted:
            self._start_writing()

    def _show(self, bundle: Bundle, remark: str) -> None:
        """Without files, the remark says why there are none."""
        self._wanted = None
        self._bundle, shown = bundle, self.files.currentText()
        self.summary.setText(TARGETS[self._target].summary)
        self.parts.setVisible(self.parts.count() > 1)
        self.files.clear()
        self.files.addItems([name for name, text in bundle.files.items() if isinstance(text, str)])
        self.files.setCurrentText(shown)
        for widget in (self.copy, self.save):
            widget.setEnabled(bool(bundle.files))
        self.files.setEnabled(self.files.count() > 1)
        self.status.say(remark, bad=not bundle.files)
        scrolled = self.code.verticalScrollBar().value()
        self._show_file()
        if self.files.currentText() == shown:
            self.code.verticalScrollBar().setValue(scrolled)

    def _text(self) -> str:
        return str(self._bundle.files.get(self.files.currentText(), ""))

    def _show_file(self) -> None:
        self.code.setPlainText(_EMBEDDED.sub(r"\1…", self._text()))

    def _catch_up(self) -> bool:
        """Whether there is code, once any edit of a moment ago is in it."""
        if self._settling.isActive():
            self._find_designs()
        while self._writing:
            wait_for(self._writing[1].future)
            self._take()
        return bool(self._bundle.files)

    def _copy(self) -> None:
        if self._catch_up():
            QApplication.clipboard().setText(self._text())
            self.status.say(f"Copied {self.files.currentText()}.")

    def _ask_where(self) -> Path | None:
        beside = self._editor.path.parent if self._editor.path else Path.home()
        folder = Path(str(self._settings.value("code/folder", beside)))
        names, suffixes = list(self._bundle.files), TARGETS[self._target].suffixes
        if suffixes:
            answer, _ = QFileDialog.getSaveFileName(
                self, "Save code", str(folder / names[0]), f"Code (*{suffixes[0]})"
            )
            typed = Path(answer).suffix.lower() in suffixes
            place = Path(answer if typed else answer + suffixes[0])
        else:
            answer = QFileDialog.getExistingDirectory(self, "Save code in", str(folder))
            place = Path(answer)
        # The file dialog has asked about the name as typed, but about no other.
        replaced = [p for p in destinations(self._bundle, self._target, place) if p != Path(answer)]
        existing = ", ".join(path.name for path in replaced if path.exists())
        if not answer or (
            existing and not questions.confirm(self, "Replace", f"Replace {existing}?", "Replace")
        ):
            return None
        self._settings.setValue("code/folder", str(place.parent if suffixes else place))
        return place

    def _save(self) -> None:
        if self._catch_up() and (place := self._ask_where()):
            try:
                refuse_own_source(self._editor.project, place)
                save(self._bundle, self._target, place)
            except StudioError as error:
                self.status.say(str(error), bad=True)
            else:
                self.status.say(" ".join([f"Wrote {place}.", *self._bundle.notes]))
