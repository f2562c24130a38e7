"""What is wrong with the project's files and with the frame, and the buttons that mend it."""

from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from studio.document.edits import footage
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.media.opening import check_readable
from studio.media.svg import links
from studio.ui.actions import media_import
from studio.ui.state.editor import Editor
from studio.ui.widgets import questions
from studio.ui.widgets.controls import Box, describe, label, row, tip
from studio.ui.widgets.waiting import in_background

_MOST_LINES = 6


class Banner(Box):
    def __init__(self, editor: Editor, parent: QWidget) -> None:
        super().__init__("problem")
        self.setParent(parent)
        self._editor = editor
        self._of_frame: list[str] = []
        self.text = label(wrap=True)
        self.relink, self.allow = QPushButton("Relink…"), QPushButton("Allow…")
        describe(self.relink, "Relink", "Find the first missing file, and those that moved with it")
        describe(self.allow, "Allow", "Let the SVG draw the picture that it links to")
        self.relink.clicked.connect(self._relink)
        self.allow.clicked.connect(self._allow)
        layout = row(self.text, self.allow, self.relink, margins=(12, 6, 8, 6))
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        editor.changed.connect(self._refresh)
        editor.files.changed.connect(self._refresh)
        self._refresh()

    def show_frame_problems(self, problems: list[str]) -> None:
        self._of_frame = problems
        self._refresh()

    def _awaiting_consent(self) -> list[Path]:
        return [s.needs_consent for s in self._editor.files.states.values() if s.needs_consent]

    def _refresh(self) -> None:
        """Files come first and whatever the playhead, so that the list holds still."""
        files = self._editor.files
        lines = [f"{path} is missing." for path in files.missing]
        lines += [problem for state in files.states.values() for problem in state.problems]
        named = [str(path) for path in files.missing]
        lines += [one for one in self._of_frame if not any(name in one for name in named)]
        lines = list(dict.fromkeys(lines))
        shown = lines[:_MOST_LINES]
        if rest := lines[_MOST_LINES:]:
            shown[-1] = f"And {len(rest) + 1} more. Rest the pointer here to see all."
        self.text.setText("\n".join(line[:600] for line in shown))
        self.text.setToolTip("".join(map(tip, lines[:60])) if rest else "")
        self.relink.setVisible(bool(files.missing))
        self.allow.setVisible(bool(self._awaiting_consent()))
        self.setVisible(bool(lines))

    def _allow(self) -> None:
        for path in self._awaiting_consent()[:1]:
            question = f"Draw {path}? It will show in the preview, and in what you export."
            if questions.confirm(self, "Allow a linked picture", question, "Allow"):
                try:
                    links.allow(path)
                except StudioError as error:
                    self._editor.message.emit(str(error))
                self._editor.files.look()

    def _relink(self) -> None:
        missing = self._editor.files.missing[0]

        def relinked(project: Project) -> Project:
            in_background(lambda: check_readable(found[0]))
            return footage.relink(project, missing, found[0])

        kinds = media_import.kinds_like(missing)
        title = f"Find {Path(*missing.parts[-2:])}"
        if found := media_import.ask_for_files(self, title, kinds=kinds):
            self._editor.attempt("Relink", relinked)
