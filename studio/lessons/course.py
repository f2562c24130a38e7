"""A course is one TOML file in resources/lessons. docs/lessons.md describes it."""

import re
import tomllib
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from studio.foundation.geometry import Size
from studio.foundation.paths import LESSONS
from studio.shaders.dialects.metal.source import MetalSource
from studio.shaders.sources import ShaderSource

Language = Literal["glsl", "metal"]
LANGUAGES: Mapping[Language, str] = {"glsl": "GLSL", "metal": "Metal"}
# `@+2` at the end of a line says that step 2 writes it, and `@-3` that step 3 replaces it.
_MARKS = re.compile(r"(?: +@\+(?P<comes>\d+))?(?: +@-(?P<goes>\d+))?$")
_EITHER = re.compile(r"\{(?P<glsl>[^{|}]*)\|(?P<metal>[^{|}]*)\}")
_SHADER_ID = re.compile(r"lesson-([a-z-]+)-(\d{1,2})\.(glsl|metal)")


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    task: str
    hints: tuple[str, ...]
    after: str  # what to notice, once it is done
    size: Size | None = None
    other_sizes: tuple[Size, ...] | None = None
    most_calls: Mapping[str, int] = {}  # that an answer may make, of each function
    is_timed: bool = False  # the answer's frame time is shown beside the starting code's


class Course(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    size: Size
    steps: tuple[Step, ...]
    code: Mapping[Language, str]
    other_sizes: tuple[Size, ...] = ()  # that the check also tries
    shows_pixels: bool = False  # its canvas is as coarse as its check, and not a finer one
    pictures: tuple[str, ...] = ()  # the samples that it reads, if not the usual ones
    progress: str = ""  # the argument that makes its Metal a transition


class Exercise(NamedTuple):
    """One step of a course, in one language."""

    course_id: str
    number: int  # from 1
    language: Language

    @property
    def course(self) -> Course:
        return course(self.course_id)

    @property
    def step(self) -> Step:
        return self.course.steps[self.number - 1]

    @property
    def is_last(self) -> bool:
        return self.number == len(self.course.steps)

    @property
    def shader_id(self) -> str:
        return f"lesson-{self.course_id}-{self.number}.{self.language}"

    @property
    def sizes(self) -> tuple[Size, ...]:
        """Those that the check tries. The first is the target's."""
        step, course = self.step, self.course
        return step.size or course.size, *(step.other_sizes or course.other_sizes)

    @property
    def canvas(self) -> Size:
        (width, height), finer = self.sizes[0], 1 if self.course.shows_pixels else 3
        return width * finer, height * finer

    def worded(self, text: str) -> str:
        """`{mod|fmod}` is the first in GLSL and the second in Metal."""
        return _EITHER.sub(lambda found: found[self.language], text)

    def _lines(self) -> list[tuple[str, int, int]]:
        """Each line, with the step that writes it and the one that replaces it."""
        lines = []
        for line in self.course.code[self.language].split("\n"):
            marks = _MARKS.search(line)
            assert marks
            lines.append(
                (line[: marks.start()], int(marks["comes"] or 0), int(marks["goes"] or 99))
            )
        return lines

    def _code_after(self, steps: int) -> str:
        return "\n".join(line for line, comes, goes in self._lines() if comes <= steps < goes)

    @property
    def start(self) -> str:
        return self._code_after(self.number - 1)

    @property
    def solution(self) -> str:
        return self._code_after(self.number)

    @property
    def lines_to_change(self) -> list[str]:
        return [line for line, _, goes in self._lines() if goes == self.number]

    def places_to_change(self, text: str) -> list[int]:
        """Where those lines start in a learner's code, which may have its own words for them."""
        given, own = self.start.split("\n"), text.split("\n")
        starts = list(accumulate((len(line) + 1 for line in own), initial=0))
        wanted = [given.index(line) for line in self.lines_to_change]
        places = {
            starts[min(own_first + index - first, own_end - 1)]
            for _, first, end, own_first, own_end in SequenceMatcher(None, given, own).get_opcodes()
            for index in wanted
            if first <= index < end and own_end > own_first
        }
        return sorted(places)

    @property
    def lines_to_write(self) -> list[str]:
        return [line for line, comes, _ in self._lines() if comes == self.number]

    def as_source(self, text: str) -> ShaderSource:
        if self.language == "glsl":
            return text
        source = MetalSource.of(self.shader_id, text)
        return msgspec.structs.replace(source, progress=self.course.progress)


def _files(folder: Path) -> dict[str, Path]:
    """By id, which is the name without the number that orders it."""
    return {path.stem.partition("-")[2]: path for path in sorted(folder.glob("*.toml"))}


@cache
def shelves() -> Mapping[str, Mapping[str, Path]]:
    return {"Lessons": _files(LESSONS), "Challenges": _files(LESSONS / "challenges")}


@cache
def course_files() -> Mapping[str, Path]:
    return {name: path for shelf in shelves().values() for name, path in shelf.items()}


@cache
def course(course_id: str) -> Course:
    fields = tomllib.loads(course_files()[course_id].read_text("utf-8"))
    return msgspec.convert({**fields, "id": course_id}, Course)


def course_after(course_id: str) -> Course | None:
    ids = list(course_files())
    return next(map(course, ids[ids.index(course_id) + 1 :]), None)


def exercise_named(shader_id: str) -> Exercise | None:
    found = _SHADER_ID.fullmatch(shader_id)
    if not found or found[1] not in course_files():
        return None
    exercise = Exercise(found[1], int(found[2]), "metal" if found[3] == "metal" else "glsl")
    exists = 0 < exercise.number <= len(exercise.course.steps)
    return exercise if exists and exercise.language in exercise.course.code else None
