"""The Learn menu."""

from functools import partial

from PySide6.QtWidgets import QMainWindow, QMenu

from studio.foundation.paths import LESSONS
from studio.lessons.course import course, shelves
from studio.ui.shell.documents import Documents
from studio.ui.shell.lessons import start_course
from studio.ui.shell.menus.entries import Entry, Item, Submenu
from studio.ui.state.editor import Editor
from studio.ui.widgets.menus import menu_item


def entries(window: QMainWindow, editor: Editor, documents: Documents) -> list[Entry]:
    def fill(shelf: str, menu: QMenu) -> None:
        for number, course_id in enumerate(shelves()[shelf], 1):
            start = partial(start_course, editor, documents, course_id)
            menu_item(menu, f"{number}.  {course(course_id).title}", start)

    return [
        Submenu("Lessons", partial(fill, "Lessons")),
        Submenu("Challenges", partial(fill, "Challenges")),
        Submenu("Wrong and right, side by side", partial(documents.fill_bundled, LESSONS)),
        None,
        Item("answer", "Check my answer", "Ctrl+Enter Ctrl+Return"),
    ]
