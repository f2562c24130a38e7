"""What the shell offers when Tab is pressed."""

from collections.abc import Iterable
from contextlib import suppress
from glob import escape, glob
from pathlib import Path

import click
from click.shell_completion import CompletionItem, get_completion_class

from studio.foundation.errors import StudioError

SHELLS = ("bash", "zsh", "fish")


class Commands(click.Group):
    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """Where no command fits, what the studio can open."""
        return super().shell_complete(ctx, incomplete) or sources(ctx, None, incomplete)


def script(command: click.Command, shell: str) -> str:
    completer = get_completion_class(shell)
    assert completer
    return completer(command, {}, "smoothstep", "_SMOOTHSTEP_COMPLETE").source()


def _starting(typed: str, names: Iterable[str]) -> list[str]:
    return sorted({name for name in names if name.startswith(typed)})


def _ids(typed: str, role: str = "") -> list[CompletionItem]:
    from studio.document.entries import MY_PRESETS, all_entries, with_presets

    entries = with_presets(one for one in all_entries([]) if one.group != MY_PRESETS)
    found = [one for one in entries if one.id.startswith(typed) and role in ("", one.role)]
    return [CompletionItem(one.id, help=one.description) for one in found]


def sources(
    context: click.Context, param: click.Parameter | None, typed: str
) -> list[CompletionItem]:
    """A shell completes either our words or files, so files are listed for as long as ids fit."""
    if not (ids := _ids(typed)):
        return [CompletionItem(typed, type="file")]
    files = (name + "/" if Path(name).is_dir() else name for name in glob(f"{escape(typed)}*"))
    return [*ids, *map(CompletionItem, sorted(files))]


def transitions(context: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    return _ids(typed, "transition") or [CompletionItem(typed, type="file")]


def easings(context: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from studio.animation.easing import NAMED

    return _starting(typed, NAMED)


def parameters(context: click.Context, param: click.Parameter, typed: str) -> list[str]:
    """Those of the source that has been typed: by their bare names, or after a layer's."""
    from studio import api, library

    defaults = {}
    with suppress(StudioError):
        project = api.load(context.params.get("source") or next(iter(context.args), ""))
        for layer, owner in project.owners():
            for name, default in project.effect(owner.effect).defaults.items():
                if not library.is_core(owner.effect):
                    defaults[f"{name}="] = default
                if typed:
                    defaults[f"{layer.name}.{name}="] = default
    found = _starting(typed, defaults)
    # A shell puts a space after the only word that fits, so that one is offered with a value too.
    return [*found, found[0] + _as_typed(defaults[found[0]])] if len(found) == 1 else found


def _as_typed(value: object) -> str:
    parts = value if isinstance(value, tuple) else (value,)
    return ",".join(f"{one:g}" if isinstance(one, float) else str(one) for one in parts) or "FILE"
