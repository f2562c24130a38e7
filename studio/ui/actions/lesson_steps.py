"""Going from one exercise of a course to another."""

from studio.lessons import workbook
from studio.lessons.course import Exercise
from studio.ui.state.editor import Editor


def turn_to(editor: Editor, exercise: Exercise, first_code: str = "") -> None:
    editor.inspection.show("picture")
    editor.commit(
        f"Go to step {exercise.number}", workbook.turned_to(editor.committed, exercise, first_code)
    )
