"""One effect's syntax tree, cut down to what its values need, on its way to a target."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from studio.codegen.design import Design
from studio.codegen.joining import OF_HOST, Author, Host, Joined, joined, measures_slopes
from studio.codegen.knobs import Knob
from studio.codegen.languages import es100
from studio.codegen.simplify import Authorship, simplified, with_values_for_calls
from studio.codegen.simplify.folding import FALSE, TRUE
from studio.codegen.simplify.lifting import dependents, is_computed, lifted
from studio.codegen.simplify.naming import with_plain_names
from studio.codegen.simplify.slopes import NoSlopeError, Positions, without_derivatives
from studio.codegen.simplify.writes import Writes
from studio.codegen.source_text import template
from studio.codegen.stages import Stage
from studio.foundation.errors import StudioError
from studio.library.effect import Effect
from studio.shaders.preprocessor import expanded_in_turn
from studio.shaders.tree import nodes
from studio.shaders.tree.nodes import (
    Binary,
    Call,
    Expression,
    Function,
    Literal,
    Name,
    Program,
)
from studio.shaders.tree.parsing import Parser
from studio.shaders.tree.symbols import (
    fresh,
    reached,
    renamed,
    spelling,
    with_unique_names,
    without_unmentioned,
)

# Later passes look for these by name, so the first must leave them.
_PINNED = (
    *("slopeOf", "ss_inward", "pixel", "ss_spacing", "ss_p", "ss_position", "ss_size"),
    *("ss_view", "ss_isOutside", "ss_host_color"),
)
_BETTER_NAMES = {"areaField": "fieldAt", "areaPaint": "paint", "mix": "chosen"}


@dataclass(frozen=True)
class Tree:
    """A shader on its way to a target. Its entry comes last, and has no parameters yet."""

    program: Program
    authorship: Authorship
    spellings: Mapping[str, str]  # of parameters in the effect's code
    landmarks: Mapping[str, str]  # the unique name of each that is pinned

    @property
    def steps(self) -> dict[str, Expression]:
        """The entry's positions, and how much each changes from one pixel to the next."""
        return {
            self.landmarks["ss_position"]: Name(self.landmarks["ss_spacing"]),
            self.landmarks["ss_p"]: Name(self.landmarks["pixel"]),
        }

    def is_read_in_place(self, reader: str) -> bool:
        """Whether a function is only ever called with the pixel's own position."""
        positions, name = Positions(self.program, self.steps), self.landmarks[reader]
        calls = (one for one in nodes.walk(*self.program) if isinstance(one, Call))
        return all(positions.step_of(call.arguments[0]) for call in calls if call.name == name)

    def flattened(self) -> "Tree":
        """Without the studio's scaffolding."""
        authorship = replace(self.authorship, pinned=())
        program = simplified(self.program, authorship, flatten=True)
        if (shorter := with_values_for_calls(program, authorship)) != program:
            program = simplified(shorter, authorship, flatten=True)
        return replace(self, program=program)

    def with_formula(self, word: str, formula: Expression) -> "Tree":
        """One of the templates' functions made to return something else."""
        name, body = self.landmarks[word], (nodes.Return(formula),)
        program = (nodes.changed(f, body=body) if f.name == name else f for f in self.program)
        return replace(self, program=tuple(program))

    def named(self, of_host: tuple[str, ...]) -> Program:
        words = set(template("keywords.txt").split())
        # Constants depend on nothing else, and read best at the top.
        program = tuple(
            sorted(self.program, key=lambda f: (isinstance(f, Function), is_computed(f)))
        )
        return with_plain_names(program, self.authorship.own, words, of_host)


def _declarations(source: Joined) -> Iterator[tuple[Author, Any]]:
    authors, codes = zip(*source.pieces, strict=True)
    structures: set[str] = set()
    present = {Name(symbol) for symbol in source.present}
    for author, code in zip(authors, expanded_in_turn(codes, source.defined), strict=True):
        parser = Parser(code)
        parser.structures = structures
        for one in parser.program():
            yield author, one if author == "effect" else _taking_as_present(one, present)


def _new_names(program: Program, source: Joined) -> dict[str, str]:
    """The host's names as it spells them, and better ones for some of the studio's."""
    better = _BETTER_NAMES | {value.symbol: value.converted for value in source.values}
    declared = [one.name for one in program]
    names = {name: fresh(better[spelling(name)]) for name in declared if spelling(name) in better}
    for name in nodes.names_in(*program).union(declared):
        if name.startswith(OF_HOST):
            names[name] = spelling(name).removeprefix(OF_HOST)
    return names


def _parsed(source: Joined, is_old: bool) -> Tree:
    authors, program = zip(*_declarations(source), strict=True)
    program = es100.with_calls_for_operators(program) if is_old else program
    author_of = dict(zip(map(id, program), authors, strict=True))
    program = without_unmentioned(program, [*_PINNED, program[-1].name])
    authors = tuple(author_of[id(one)] for one in program)
    program = with_unique_names(program)
    names = _new_names(program, source)
    own, scaffolding = set(), set()
    for author, one in zip(authors, program, strict=True):
        if author == "effect":
            own |= {names.get(inner.name, inner.name) for inner in one.declared}
        elif author == "studio" or spelling(one.name) == "resolution":
            scaffolding.add(names.get(one.name, one.name))
    pinned = {spelling(one.name): one.name for one in program if spelling(one.name) in _PINNED}
    program = reached(program, [*pinned.values(), program[-1].name])
    spellings = {new: spelling(old) for old, new in names.items() if "#" in new}
    return Tree(
        tuple(renamed(one, names) for one in program),
        Authorship(own, scaffolding, [names.get(name, name) for name in pinned.values()]),
        spellings | {value.given: value.symbol for value in source.values},
        pinned,
    )


def _taking_as_present(declaration: Any, present: set[Name]) -> Any:
    """The libraries ask `glow > 0.0` only so that a part at 0 is compiled out."""

    def answered(node: Any) -> Any:
        match node:
            case Binary(">" | "<=" as sign, left, Literal("0.0")) if left in present:
                return TRUE if sign == ">" else FALSE
        return node

    return nodes.rewritten(declaration, answered) if present else declaration


@lru_cache(maxsize=64)
def _tree(source: Joined, is_old: bool, by_hand: bool) -> Tree:
    tree = _parsed(source, is_old)
    program = simplified(tree.program, tree.authorship, flatten=False)
    if by_hand:
        steps = tree.steps
        varying = dependents(program, {*steps, *Writes(program).changing_globals})
        program = simplified(
            lifted(program, varying, tree.spellings), tree.authorship, flatten=False
        )
        inward = tree.landmarks.get("ss_inward", "")
        try:
            program = without_derivatives(
                program, steps, tree.landmarks["slopeOf"], inward, tree.authorship.pinned
            )
        except NoSlopeError:
            if is_old:
                raise ValueError(
                    "it takes a derivative in a `while` or a `switch`, or in a function that "
                    "returns from a loop, and this target has none. Take it outside."
                ) from None
    return replace(tree, program=program)


def _refuse_what_code_lacks(effect: Effect) -> None:
    """Exported code is one pass, and reads each picture as its target does by default."""
    channels = effect.program("").channels
    lacked = {
        "has feedback": effect.has_feedback,
        "has a vertex shader": any(one.vertex for one in effect.programs.values()),
        "has passes of its own size": any(one.size for one in effect.passes.values()),
        "has several passes": effect.programs and effect.passes,
        "reads the project's sound": effect.listens,
        "wraps its channels in several ways": len({one.wrap for one in channels.values()}) > 1,
        "has a channel with its own settings": any(
            name != one.reads
            or {one.filter, one.wrap} & {"nearest", "mirror"}
            or one.srgb
            or not one.flip
            for name, one in channels.items()
        ),
    }
    if cause := next((cause for cause, is_so in lacked.items() if is_so), None):
        raise StudioError(
            f"{effect.title} {cause}, which exported code cannot hold. Export it as a video."
        )


def tree_of(design: Design, stage: Stage, knobs: list[Knob], host: Host) -> Tree:
    _refuse_what_code_lacks(stage.effect)
    source = joined(design, stage, knobs, host, design.maps(stage))
    return _tree(source, host.is_old, measures_slopes(stage, host))


@contextmanager
def explained(stage: Stage) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise StudioError(f"{stage.effect.title}: {error}") from None
    except RecursionError:
        raise StudioError(f"{stage.effect.title} is nested too deeply. Simplify it.") from None
