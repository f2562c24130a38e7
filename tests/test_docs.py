"""The manual's commands and snippets run, its links lead somewhere, and its tables are current."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from studio import api, cli, library
from studio.foundation.paths import EXAMPLES, RESOURCES
from tests import make_docs

PAGES = [make_docs.DOCS.parent / "README.md", *sorted(make_docs.DOCS.glob("*.md"))]


def blocks(language):
    pattern = rf"^```{language}\n(.*?)^```"
    found = ((page, re.findall(pattern, page.read_text("utf-8"), re.M | re.S)) for page in PAGES)
    return [pytest.param(text, id=page.stem) for page, texts in found for text in texts]


@pytest.mark.parametrize(
    "text", [block for block in blocks("sh") if block.values[0].startswith("smoothstep")]
)
def test_commands_run(text):
    shutil.copytree(RESOURCES, "resources")
    for line in text.splitlines():
        assert cli.main(shlex.split(line, comments=True)[1:]) == 0, line


def test_the_commands_of_the_first_manual_are_still_in_it():
    """So `test_commands_run` runs them. Each is a promise to the scripts that copied it."""
    first = (Path(__file__).parent / "data/manual-0.1.0.txt").read_text("utf-8").splitlines()
    today = {line for block in blocks("sh") for line in block.values[0].splitlines()}
    assert len(first) == 14
    assert set(first) <= today


@pytest.mark.parametrize("text", blocks("python"))
def test_python_runs(text):
    exec(text, {})
    assert os.listdir()


@pytest.mark.parametrize(("language", "name"), [("glsl", "a.glsl"), ("json", "a.smooth")])
def test_files_open_and_pass_the_check(language, name):
    for block in blocks(language):
        Path(name).write_text(block.values[0])
        assert cli.main(["check", name]) == 0
    assert os.listdir() == [name]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings
            ]


def test_the_gallery_is_current():
    assert (make_docs.DOCS / "gallery.md").read_text("utf-8") == make_docs.gallery()
    assert all(f"`{name}`" in make_docs.gallery() for name in library.effect_ids())


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.smooth")), ids=lambda path: path.stem)
def test_an_example_draws_and_a_loop_has_no_seam(path):
    project = api.load(path, size=(128, 128))
    assert api.render(project)[..., :3].std() > 15
    if project.loop:
        assert (
            abs(api.render(project, 0).astype(int) - api.render(project, project.duration)).mean()
            < 0.2
        )
