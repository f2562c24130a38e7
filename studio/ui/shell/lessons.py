"""Starting a course, and the dock that is there while one is open."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget

from studio.lessons import workbook
from studio.lessons.course import Exercise, course, course_files
from studio.ui.actions.lesson_steps import turn_to
from studio.ui.shell.documents import Documents
from studio.ui.shell.layout import Layout
from studio.ui.state.editor import Editor

if TYPE_CHECKING:
    from studio.ui.panels.lesson.lesson_panel import LessonPanel


def start_course(editor: Editor, documents: Documents, course_id: str = "") -> None:
    """Open a course, by default the first. A design is left for it only as the user says."""
    course_id = course_id or next(iter(course_files()))
    found = workbook.open_in(editor.committed)
    language = found[0].language if found else "glsl"
    exercise = Exercise(course_id, 1, language if language in course(course_id).code else "glsl")
    if workbook.has_only_lessons(editor.committed):
        turn_to(editor, workbook.furthest(editor.committed, exercise))
        editor.show_afresh()
    elif documents.may_leave():
        editor.open(workbook.project_of(exercise, exercise.start))


class LessonDock(QObject):
    """Made when a project first shows an exercise. It lies over the parameters."""

    def __init__(
        self, editor: Editor, documents: Documents, layout: Layout, check: QAction
    ) -> None:
        super().__init__(layout)
        self._editor, self._documents, self._layout, self._check = editor, documents, layout, check
        self.panel: LessonPanel | None = None
        self._dock: QDockWidget | None = None
        self._exercise: Exercise | None = None
        check.setEnabled(False)
        # Once the selection and the other panels have followed the project.
        editor.changed.connect(self.follow, Qt.ConnectionType.QueuedConnection)
        editor.opened.connect(self._reopen, Qt.ConnectionType.QueuedConnection)

    def _reopen(self) -> None:
        """The same exercise may be asked for again, after its dock was closed."""
        if self._exercise and self._dock and self._dock.isHidden():
            self._exercise = None
        self.follow()

    def follow(self) -> None:
        editor = self._editor
        found = workbook.open_in(editor.committed)
        exercise = found[0] if found else None
        if exercise == self._exercise:
            return
        self._exercise = exercise
        self._check.setEnabled(bool(found))
        if found:
            self.panel = self.panel or self._made_panel()
            self._dock = self._layout.visit("Lesson", self.panel)
            editor.select(found[1].id)
            editor.source_wanted.emit()
            editor.message.emit("Change the marked line of the code, and then press Ctrl+Enter.")
        if self._dock:
            self._dock.setVisible(bool(found))
            self._dock.toggleViewAction().setVisible(bool(found))
        if self.panel:
            self.panel.show_exercise(exercise)

    def _made_panel(self) -> "LessonPanel":
        from studio.ui.panels.lesson.lesson_panel import LessonPanel  # not needed at start-up

        panel = LessonPanel(self._editor)
        panel.course_wanted.connect(partial(start_course, self._editor, self._documents))
        self._check.triggered.connect(panel.check)
        return panel
