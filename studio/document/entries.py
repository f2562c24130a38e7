"""All that the library offers: effects, presets and the user's shaders. None is parsed yet."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from studio import library
from studio.document import presets
from studio.document.edits.applying import role_of
from studio.document.presets import Preset
from studio.library import user_folder
from studio.library.listing import Listing, listings

MY_EFFECTS, MY_PRESETS, EXERCISES = "My effects", "My presets", "Exercises"


class Bundled(NamedTuple):
    effect: str
    preset: str = ""  # the title of one that the effect's header names


@dataclass(frozen=True, eq=False)
class Entry:
    id: str  # a SOURCE of the command line, except for the user's presets
    title: str
    group: str
    source: Bundled | Preset | Path
    description: str = ""
    role: str = ""  # that of a shader file may not be known until it is parsed
    keywords: str = ""
    collection: str = ""
    presets: "tuple[Entry, ...]" = ()

    @property
    def is_effects_preset(self) -> bool:
        return isinstance(self.source, Bundled) and bool(self.source.preset)

    def load(self) -> Preset:
        """Raises StudioError for a shader that cannot be read."""
        match self.source:
            case Path() as path:
                return presets.as_preset(user_folder.read_shader(path))
            case Bundled(effect, title):
                return presets.as_preset(library.bundled(effect), title)
        return self.source


def _of_effect(effect: Listing) -> Entry:
    group, about = library.FAMILIES[effect.family], effect.description
    named = tuple(
        Entry(
            presets.id_for(title),
            title,
            group,
            Bundled(effect.id, title),
            f"A preset of {effect.title}.",
            effect.role,
            f"{effect.title} {effect.keywords}",
        )
        for title in effect.presets
    )
    keywords, collection = effect.keywords, library.COLLECTIONS.get(effect.collection, "")
    source = Bundled(effect.id)
    return Entry(
        effect.id, effect.title, group, source, about, effect.role, keywords, collection, named
    )


def _of_preset(preset: Preset, entry_id: str, group: str, collection: str = "") -> Entry:
    effects = " ".join(step.effect for step in preset.steps)
    return Entry(
        entry_id,
        preset.title,
        group,
        preset,
        preset.description,
        role_of(preset),
        effects,
        collection,
    )


def _of_shader(name: str, path: Path) -> Entry:
    folder, about = user_folder.collection_of(path), user_folder.summary(path)
    group = ": ".join([folder.name, *about.categories[:1]])
    return Entry(
        name,
        about.title,
        MY_EFFECTS if folder == user_folder.folder() else group,
        path,
        " · ".join(" ".join(one.split())[:200] for one in (about.description, about.credit) if one),
        about.role,
        " ".join([path.name, *about.categories]),
    )


def all_entries(problems: list[str]) -> list[Entry]:
    """The user's own, the bundled ones, and then the collections that the user has added."""
    names = {path: name for name, path in user_folder.named_files().items()}
    shaders = [_of_shader(names.get(p, str(p)), p) for p in user_folder.library_files()]
    return [
        *(entry for entry in shaders if entry.group == MY_EFFECTS),
        *(_of_preset(one, f"my/{one.id}", MY_PRESETS) for one in presets.user_presets(problems)),
        *map(_of_effect, listings()),
        *(_of_preset(one, one.id, EXERCISES, EXERCISES) for one in presets.exercises()),
        *sorted(
            (one for one in shaders if one.group != MY_EFFECTS), key=lambda one: one.group.lower()
        ),
    ]


def with_presets(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield entry
        yield from entry.presets
