"""The arguments and options that several commands have."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
from click import option

from studio.cli import completion
from studio.cli.starting import lasting
from studio.foundation.errors import UsageError

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
SOURCE = "An effect or preset id, a shader file or a project (.smooth)."
FILE = click.Path(readable=False)  # so that the shell completes it; reading it says what is wrong
PATH = click.Path(readable=False, path_type=Path)

source = click.argument("source", help=SOURCE, shell_complete=completion.sources)
overwrite = option("--overwrite", is_flag=True, help="Replace an existing OUT.")
assignments = option(
    "--set",
    "assigned",
    multiple=True,
    metavar="NAME=VALUE",
    help="Set a parameter. Repeatable.",
    shell_complete=completion.parameters,
)


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


metal = together(
    option("--function", metavar="NAME", help="Which stitchable function of a .metal file to use."),
    option(
        "--progress",
        metavar="ARGUMENT",
        help="Make a Metal function a transition that moves this float.",
    ),
)


def easing(help: str) -> Decorator:
    return option("--easing", metavar="E", help=help, shell_complete=completion.easings)


def output(form: str, help: str) -> Decorator:
    return option("-o", "--output", type=PATH, required=True, metavar=form, help=help)


def values_of(assigned: Sequence[str]) -> dict[str, str]:
    for text in assigned:
        if "=" not in text:
            raise UsageError(f"--set {text} has no value. Write NAME=VALUE, like softness=0.2.")
    return {name.strip(): value for name, _, value in (text.partition("=") for text in assigned)}


def loaded(source: str, **design: Any) -> Any:
    """The project. Where a Metal file has other functions, this says which one is used."""
    with lasting():
        from studio import api

    project = api.load(source, **design)
    for shader in (
        () if design["function"] or source.lower().endswith(".smooth") else project.shaders
    ):
        if (chosen := project.effect(shader).metal) and chosen.others:
            note = f"Using {chosen.function}. --function picks another: {', '.join(chosen.others)}."
            print(note, file=sys.stderr)
    return project
