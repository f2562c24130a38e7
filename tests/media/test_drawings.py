"""SVG: what it links to, what it may cost, and how it compares with Chromium."""

import base64
import os
from pathlib import Path

import pytest
from PIL import Image

from studio import api, cli
from studio.foundation import limits
from studio.foundation.errors import StudioError, shell_word
from tests import browser
from tests.media.test_pictures import shown
from tests.support import flat_picture, worst

BOX = '<rect width="40" height="20"/>'


def drawing(body, name="a.svg"):
    Path(name).parent.mkdir(exist_ok=True)
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    Path(name).write_text(f'<svg {spaces} width="40" height="20">{body}</svg>', "utf-8")
    return name


def image(href, attribute="href"):
    return f'<image width="40" height="20" preserveAspectRatio="none" {attribute}="{href}"/>'


def test_styles_are_those_of_chromium():
    bodies = [
        "<style>:root{fill:#0f0}</style>" + BOX,
        "<style>svg{--a:#08f;--b:var(--a)}rect{fill:var(--b)}</style>" + BOX,
        '<rect width="40" height="20" fill="var(--none, orange)"/>',
        "<style>rect:not(.a):nth-child(2){fill:rgb(200 40 90)}</style>" + BOX,
        "<style>rect{fill:red!important}#a{fill:blue}</style>" + BOX.replace("/", ' id="a"/'),
        "<style>rect{fill:teal}@media (prefers-color-scheme:dark){rect{fill:red}}</style>" + BOX,
        "<style>@media screen{rect{fill:light-dark(gold,red)}}</style>" + BOX,
        "<style>rect{width:10px;transform:translate(8px,4px) scaleX(2)}</style>" + BOX,
        '<symbol id="s" viewBox="0 0 1 1" width="8" height="8"><rect width="1" height="1"/>'
        '</symbol><use href="#s"/>',
    ]
    names = [drawing(body, f"{n}.svg") for n, body in enumerate(bodies)]
    for name, theirs in zip(names, browser.pictures_as_shown(names, (40, 20)), strict=True):
        assert worst(shown(name), theirs) <= 1, Path(name).read_text()


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ('<rect width="9" height="9"><animate attributeName="x" to="5"/></rect>', "animation"),
        ("<style>rect{clip-path:circle(5px)}</style>" + BOX, "circle()"),
        ('<use href="icons.svg#a"/>', "another file"),
    ],
)
def test_what_cannot_be_drawn_is_named(body, named):
    (note,) = api.export(api.load("crossfade", to=drawing(body)), "a.png")
    assert "a.svg" in note
    assert named in note


def test_a_label_in_html_shows():
    label = '<div xmlns="http://www.w3.org/1999/xhtml" style="color:#f00">Hi</div>'
    pixels = shown(drawing(f'<foreignObject width="40" height="20">{label}</foreignObject>'))
    assert (pixels == (255, 0, 0, 255)).all(axis=-1).sum() > 5


@pytest.mark.parametrize(
    ("name", "href"),
    [("my é.png", "my%20%C3%A9.png"), ("5%20.png", "5%20.png"), ("b.tiff", "./b.tiff")],
)
def test_a_linked_picture_is_found_and_followed(name, href):
    drawing(image(href, "xlink:href"))
    for colour in ((255, 0, 0), (0, 0, 255)):
        flat_picture(name, colour)
        assert worst(shown("a.svg")[..., :3], colour) == 0
    os.remove(name)
    with pytest.raises(StudioError, match=r"a\.svg links to .*missing"):
        shown("a.svg")


def test_a_linked_photo_stands_upright():
    exif = Image.Exif()
    exif[0x0112] = 3
    Image.linear_gradient("L").save("b.jpg", exif=exif)
    pixels = shown(drawing(image("b.jpg")))
    assert pixels[0, 0, 0] > 200 > 50 > pixels[-1, 0, 0]


@pytest.mark.parametrize(
    "form",
    ["relative", "absolute", "url", pytest.param("symlink", marks=pytest.mark.linux), "filter"],
)
def test_a_picture_outside_the_folder_needs_consent(form, capsys):
    secret = Path(flat_picture("secret.png", (1, 200, 3))).absolute()
    href = {"absolute": secret, "url": secret.as_uri(), "symlink": "near.png"}.get(form)
    body = image(href or "../secret.png")
    if form == "filter":
        body = f'<filter id="f">{body.replace("image", "feImage")}</filter>'
        body += BOX.replace("/", ' filter="url(#f)"/')
    drawing(body, "art/a.svg")
    if form == "symlink":
        Path("art/near.png").symlink_to(secret)
    line = ["export", "crossfade", "--to", "art/a.svg", "-o", "out.png"]
    assert cli.main(line) == 1
    assert f"smoothstep allow {shell_word(str(secret))}" in capsys.readouterr().err
    assert cli.main(["allow", "secret.png"]) == 0
    assert worst(shown("art/a.svg")[10, 20], (1, 200, 3, 255)) <= 1


def test_a_drawing_inside_a_drawing_reaches_no_file():
    secret = Path(flat_picture("secret.png", (1, 200, 3))).absolute()
    inner = Path(drawing(image(secret), "art/inner.svg")).read_bytes()
    for href in ("inner.svg", f"data:image/svg+xml;base64,{base64.b64encode(inner).decode()}"):
        assert shown(drawing(image(href), "art/a.svg")).max() == 0


def doubling(count):
    uses = (f'<g id="a{n + 1}"><use href="#a{n}"/><use href="#a{n}"/></g>' for n in range(count))
    return f'<defs><g id="a0">{BOX}</g>{"".join(uses)}</defs><use href="#a{count}"/>'


@pytest.mark.parametrize(
    "body",
    [
        "<g>" * 5000 + "</g>" * 5000,
        '<pattern id="p" width="80000" height="80000" patternUnits="userSpaceOnUse">'
        f'{BOX}</pattern><rect width="9" height="9" fill="url(#p)"/>',
        doubling(40),
        '<filter id="f"><feTurbulence baseFrequency="0.1" numOctaves="2000000000"/></filter>'
        '<rect width="40" height="20" filter="url(#f)"/>',
    ],
    ids=["deep", "vast pattern", "doubling", "endless filter"],
)
def test_a_drawing_that_would_take_the_process_down_is_refused(body, monkeypatch):
    monkeypatch.setattr(limits, "CHILD_SECONDS", 3)
    with pytest.raises(StudioError, match=r"a\.svg"):
        shown(drawing(body))
