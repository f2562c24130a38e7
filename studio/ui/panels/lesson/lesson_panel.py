"""One step of a course: its words, its target, its hints, and the check of the answer."""

import html
import re
import textwrap
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel, QPushButton, QScrollArea, QTabBar

from studio.document.edits import shader_edits
from studio.lessons import check, workbook
from studio.lessons.course import LANGUAGES, Exercise, course_after
from studio.ui.actions.lesson_steps import turn_to
from studio.ui.panels.lesson.target_view import TargetView
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.code_edit import code_font
from studio.ui.widgets.controls import Box, column, describe, label, restyle, row, tab_only, tool
from studio.ui.widgets.keys import spelt

_KEY = "Orange is too bright, blue too dark."
_WOULD_LOSE = "The other language would replace what you have added. Start it from the Learn menu."


def _rich(text: str) -> str:
    """Paragraphs, with `code` and **bold**."""
    text = spelt(text)

    def as_code(found: re.Match[str]) -> str:
        style = f"font-family: '{code_font().family()}'; color: {theme.KEY.name()}"
        code = found[1].replace(" ", "&nbsp;") if len(found[1]) < 32 else found[1]
        return f'<span style="{style}">{code}</span>'

    text = re.sub(r"`([^`]*)`", as_code, html.escape(text, quote=False))
    text = re.sub(r"\*\*(.*?)\*\*", r'<span style="font-weight: 600">\1</span>', text)
    return "".join(
        f'<p style="margin: 5px 0; line-height: 112%">{one}</p>' for one in text.split("\n\n")
    )


def _prose(name: str = "") -> QLabel:
    result = label(name=name, wrap=True)
    result.setTextFormat(Qt.TextFormat.RichText)
    result.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return result


def _button(text: str, hint: str, run: Callable[[], object]) -> QPushButton:
    button = tab_only(QPushButton(text))
    describe(button, text, hint)
    button.clicked.connect(lambda: run())
    return button


class LessonPanel(Box):
    course_wanted = Signal(str)

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.exercise: Exercise | None = None
        self._hints_shown = 0
        self._verdict: check.Verdict | None = None
        self._checked = ""  # the code that the verdict is about
        self.course, self.title = label(name="dim", wrap=True), label(wrap=True)
        self.title.setFont(theme.font(15, strong=True))
        self.languages = QTabBar(expanding=False, drawBase=False)
        for title in LANGUAGES.values():
            self.languages.addTab(title)
        describe(tab_only(self.languages), "Language", "Answer in GLSL or in Metal")
        self.languages.currentChanged.connect(self._choose_language)
        self.text, self.task, self.hints = _prose(), _prose("task"), _prose()
        self.target, self.caption = TargetView(editor), label(name="dim", wrap=True)
        self.compare = tool(
            "", "Show where your picture differs", self._show_picture, "Differences"
        )
        self.compare.setCheckable(True)
        self.use = _button(
            "Use the solution", "Put it in place of your code. Undo takes it back", self._solve
        )
        self.restart = tool("reset", "Go back to this step's starting code", self._restart)
        heading, above_target = row(self.course, self.languages), row(self.caption, self.compare)
        for line in (heading, above_target):
            line.setStretch(0, 1)
        page = column(
            heading,
            self.title,
            self.text,
            self.task,
            self.hints,
            row(self.use, None),
            above_target,
            self.target,
            None,
            margins=(12, 8, 12, 8),
            gap=8,
        )
        page.setStretchFactor(self.target, 1)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(Box(layout=page))
        self.verdict = _prose()
        self.verdict.setContentsMargins(12, 8, 12, 8)
        self.back = _button("Back", "The step before", partial(self._turn, -1))
        self.hint = _button("Hint", "One hint at a time, and then the solution", self._reveal)
        self.checker = _button(
            "Check", "Compare your picture with the target (Ctrl+Enter)", self.check
        )
        self.next = _button("Next", "The next step. Your code is kept", partial(self._turn, 1))
        buttons = row(
            self.back, self.restart, None, self.hint, self.checker, self.next, margins=(8, 6, 8, 6)
        )
        self.setLayout(column(self._scroll, self.verdict, Box("footer", buttons)))
        editor.changed.connect(self._forget_stale_verdict)

    def show_exercise(self, exercise: Exercise | None) -> None:
        self.exercise, self._hints_shown, self._verdict = exercise, 0, None
        self.target.show_target(exercise)
        if not exercise:
            return
        course, step = exercise.course, exercise.step
        self.course.setText(f"{course.title}\nStep {exercise.number} of {len(course.steps)}")
        self.title.setText(step.title)
        self.text.setText(_rich(exercise.worded(step.text)))
        self.task.setText(_rich(exercise.worded(step.task)))
        self.languages.setVisible(len(course.code) > 1)
        self.languages.setCurrentIndex(list(LANGUAGES).index(exercise.language))
        self.back.setEnabled(exercise.number > 1)
        following = course_after(course.id)
        self.next.setEnabled(bool(following) or not exercise.is_last)
        self.next.setText("Next course" if exercise.is_last else "Next")
        self.next.setToolTip(
            f"Begin: {following.title}" if following and exercise.is_last else "The next step"
        )
        self._show_hints()
        self._show_verdict()
        self._scroll.verticalScrollBar().setValue(0)
        if check.may_move(check.solved(exercise), exercise):
            self._editor.playback.play()
        else:
            self._editor.playback.pause()

    def _reveal(self) -> None:
        self._hints_shown += 1
        self._show_hints()
        last = self.hints if self.use.isHidden() else self.use
        QTimer.singleShot(0, self, lambda: self._scroll.ensureWidgetVisible(last))
        self._editor.source_wanted.emit()

    def _show_hints(self) -> None:
        assert self.exercise
        exercise, hints = self.exercise, self.exercise.step.hints
        shown = [f"**Hint.** {exercise.worded(one)}" for one in hints[: self._hints_shown]]
        if is_solved := self._hints_shown > len(hints):
            lines = textwrap.dedent("\n".join(exercise.lines_to_write)).split("\n")
            shown += ["**Solution.**", *(f"`{line}`" for line in lines)]
        self.hints.setText(_rich("\n\n".join(shown)))
        self.hints.setVisible(bool(shown))
        self.use.setVisible(is_solved)
        self.hint.setText("Hint" if self._hints_shown < len(hints) else "Solution")
        self.hint.setEnabled(not is_solved)

    def check(self) -> None:
        if not self.exercise:
            return
        editor = self._editor
        editor.inspection.start_watching(None)  # the verdict is about the picture
        self._verdict = verdict = check.check(editor.committed, self.exercise)
        self._checked = workbook.code_in(editor.committed, self.exercise)
        if verdict.time is not None:
            editor.playback.stop_at(verdict.time)
        self._show_verdict()
        if verdict.marked is not None:
            QTimer.singleShot(0, self, lambda: self._scroll.ensureWidgetVisible(self.target, 0, 8))
        editor.source_wanted.emit()

    def _forget_stale_verdict(self) -> None:
        project, exercise = self._editor.committed, self.exercise
        if not (self._verdict and exercise and exercise.shader_id in project.shaders):
            return
        if workbook.code_in(project, exercise) != self._checked:
            if self._verdict.time is not None:
                self._editor.playback.play()  # the check paused it
            self._verdict = None
            self._show_verdict()

    def _show_verdict(self) -> None:
        verdict = self._verdict
        passed = bool(verdict and verdict.passed)
        if verdict:
            self.verdict.setText(
                _rich(f"**{'Right.' if passed else 'Not yet.'}** {verdict.message}")
            )
            restyle(self.verdict, "passed" if passed else "failed")
        self.verdict.setVisible(bool(verdict))
        restyle(self.checker, "" if passed else "primary")
        restyle(self.next, "primary" if passed else "")
        self.compare.setVisible(bool(verdict and verdict.marked is not None))
        self.compare.setChecked(not self.compare.isHidden())
        self._show_picture()

    def _show_picture(self) -> None:
        marked = self._verdict.marked if self._verdict and self.compare.isChecked() else None
        self.target.show_marked(marked)
        self.caption.setText("Your picture should look like this:" if marked is None else _KEY)

    def _turn(self, steps: int) -> None:
        """An answer that is right goes on into the next step."""
        if not (exercise := self.exercise):
            return
        if steps > 0 and exercise.is_last:
            if following := course_after(exercise.course_id):
                self.course_wanted.emit(following.id)
            return
        is_right = self._verdict and self._verdict.passed and steps > 0
        wanted = exercise._replace(number=exercise.number + steps)
        turn_to(self._editor, wanted, self._checked if is_right else "")

    def _choose_language(self, index: int) -> None:
        exercise, languages = self.exercise, list(LANGUAGES)
        if not exercise or languages[index] == exercise.language:
            return
        if workbook.has_only_lessons(self._editor.committed):
            turn_to(self._editor, exercise._replace(language=languages[index]))
        else:
            self.languages.setCurrentIndex(languages.index(exercise.language))
            self._editor.message.emit(_WOULD_LOSE)

    def _solve(self) -> None:
        if self.exercise:
            self._put("Use the solution", self.exercise.solution)
            self.check()

    def _restart(self) -> None:
        if self.exercise:
            self._put("Start the step again", self.exercise.start)
            self._editor.message.emit("This is the starting code again. Undo brings yours back.")

    def _put(self, title: str, text: str) -> None:
        assert self.exercise
        name, source = self.exercise.shader_id, self.exercise.as_source(text)
        self._editor.attempt(
            title, lambda project: shader_edits.with_source(project, name, source, {})
        )
