"""The library's entries, searching them, and dealing transitions to a show."""

import os
import random

import pytest
from msgspec.structs import replace

from studio import cli, library
from studio.document import presets
from studio.document.edits import applying, transitions
from studio.document.entries import all_entries, with_presets
from studio.document.layer import Layer, Text, Transition
from studio.document.project import Project
from studio.document.search import search
from studio.export import thumbnails
from studio.foundation.errors import StudioError
from studio.library.listing import listings
from tests.support import BRUSHES, MOUNTAINS


def found(text):
    return [entry.id for entry in search(all_entries([]), text)]


def test_the_listing_says_what_the_whole_headers_do():
    fields = ("id", "title", "description", "role", "family", "keywords", "collection", "presets")
    for listed, effect in zip(listings(), library.all_effects(), strict=True):
        assert [getattr(listed, name) for name in fields] == [getattr(effect, n) for n in fields]


def test_every_entry_has_a_title_and_a_source_name_of_its_own():
    entries = list(with_presets(all_entries([])))
    assert len({entry.title.lower() for entry in entries}) == len(entries)
    assert sorted(e.id for e in entries) == sorted(
        [*library.effect_ids(), *presets.bundled_presets()]
    )
    assert [entry.load().title for entry in entries] == [entry.title for entry in entries]


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("push", "push"),
        ("Slide", "slide"),
        ("sliding", "slide"),
        ("zoom", "zoom-through"),
        ("whip", "whip-pan"),
        ("glitch", "glitch"),
        ("glich", "glitch"),
        ("leak", "light-leak"),
        ("blur", "blur"),
        ("kalei", "kaleidoscope"),
        ("venetian", "blinds-wipe"),
        ("dip to color", "dip-to-color"),
        ("dip to colour", "dip-to-color"),
        ("sdf shape", "sdf-shape"),
        ("heart iris", "heart-iris"),
    ],
)
def test_the_best_match_comes_first(text, best):
    assert found(text)[0] == best


def test_a_synonym_finds_effects_but_not_all_of_their_presets():
    assert "push" in found("slide")
    assert "push-up" not in found("slide")
    assert found("xyzzy") == found("?") == []


def test_list_searches(capsys):
    assert cli.main(["list", "whip"]) == 0
    assert capsys.readouterr().out.split()[:2] == ["whip-pan", "transition"]
    assert cli.main(["list", "xyzzy"]) == 1


@pytest.mark.parametrize(("start", "family"), [("crossfade", "dissolves"), ("iris-wipe", "moves")])
def test_varying_keeps_to_a_family_and_leaves_overlays_alone(start, family):
    slides = applying.slides([(MOUNTAINS, 0), (BRUSHES, 0)] * 4, [Transition(start)], 0)
    fade = Transition("crossfade")
    title = Layer(name="Title", start=2, duration=2, content=Text(), transition_in=fade)
    logo = replace(applying.picture_layer(BRUSHES, 3, 0.5), transition_in=Transition("crossfade"))
    show = Project(duration=30, layers=(*slides, title, logo))
    *varied, same_title, same_logo = transitions.varied(show, random.Random(1)).layers
    assert (same_title, same_logo) == (title, logo)
    dealt = [layer.transition_in for layer in varied[1:]]
    assert len({one.effect for one in dealt}) >= 3
    for one in dealt:
        effect = library.bundled(one.effect)
        assert (effect.family, one.easing, one.duration) == (family, effect.easing, 1)
    with pytest.raises(StudioError, match="no transitions"):
        transitions.varied(replace(show, layers=(title, logo)), random.Random(1))


def test_the_thumbnail_cache_drops_what_was_used_longest_ago(tmp_path, monkeypatch):
    monkeypatch.setenv("SMOOTHSTEP_CACHE", str(tmp_path))
    monkeypatch.setattr(thumbnails, "CACHE_BYTES", 250)
    names = ("blur", "band", "push")
    paths = [thumbnails.strip_path(presets.as_preset(library.bundled(name))) for name in names]
    paths[0].parent.mkdir(parents=True)
    for path, used in zip(paths, (30, 10, 20), strict=True):
        path.write_bytes(bytes(100))
        os.utime(path, (used, used))
    thumbnails.trim_cache()
    assert [path.exists() for path in paths] == [True, False, True]
