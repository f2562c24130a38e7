"""In a lesson, marks the lines that the step is about, and puts the caret on the first."""

from PySide6.QtCore import QObject

from studio.language.layout import indent_of
from studio.lessons.course import exercise_named
from studio.ui.panels.shader.session import Session
from studio.ui.widgets import theme


class TaskMarks(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._shader_id = session, ""
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        session, code = self._session, self._session.code
        shader_id = session.effect.id if session.effect else ""
        is_new, self._shader_id = shader_id != self._shader_id, shader_id
        exercise = exercise_named(shader_id)
        places = exercise.places_to_change(code.source) if exercise else []
        places = [] if session.is_in_library else places
        code.highlight("task", map(code.cursor_over, places), theme.faded(theme.ACCENT, 0.2))
        if is_new and places:
            code.setTextCursor(
                code.cursor_over(places[0] + len(indent_of(code.source[places[0] :])))
            )
            code.centerCursor()
