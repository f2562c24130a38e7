"""Making, morphing and melting shapes in the window."""

from pathlib import Path

import numpy as np
from msgspec.structs import replace
from scipy import ndimage

from studio import api
from studio.document.layer import Generator, Text
from studio.document.project import Project
from tests.scene.layers import disc, layer, photo
from tests.support import worst

LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 160 90">
<path fill="#e8453c" fill-rule="evenodd" d="M50 15h60v60H50zM70 35h20v20H70z"/></svg>"""


def opened(launch, *layers):
    return launch(Project(size=(320, 180), background="#000000", layers=layers))


def pieces(user):
    return ndimage.label(user.picture()[..., :3].max(axis=2) > 127)[1]


def test_an_svg_and_a_text_become_shapes_that_look_the_same_and_then_morph(launch):
    Path("logo.svg").write_text(LOGO, "utf-8")
    words = Text({"text": "Hi", "size": 0.4, "color": "#4db2ff", "anchor": (0.8, 0.5)})
    user = opened(launch, photo(Path("logo.svg").absolute(), fit="contain"), layer(words))
    before = api.render(user.project, 0).astype(int)
    user.press("Ctrl+L", "Ctrl+Shift+O")
    assert [one.content.effect for one in user.project.layers] == ["outline", "outline"]
    assert np.abs(api.render(user.project, 0) - before).mean() < 0.2
    user.editor.select_layer(user.project.layers[1])
    user.seek(0.5)
    user.menu("Layer", "Shape", "Morph")
    assert (user.owner.effect, round(user.project.layers[1].start, 1)) == ("morph", 0.5)
    middle = user.picture()
    across = ndimage.center_of_mass(middle[..., :3].max(axis=2))[1] / middle.shape[1]
    assert 0.6 < across < 0.7
    user.press("Ctrl+Z", "Ctrl+Z")
    assert worst(api.render(user.project, 0), before) == 0


def test_shapes_melt_together_in_one_step_and_a_photo_does_not(launch):
    dots = (disc(0.1, center=(x, 0.5)) for x in (0.43, 0.57))
    user = opened(launch, *dots)
    assert pieces(user) == 2
    user.press("Ctrl+L", "Ctrl+Shift+U")
    assert pieces(user) == 1
    assert user.row("glow").isVisible()
    user.press("Ctrl+Z")
    assert pieces(user) == 2
    ground = replace(layer(Generator("color")), name="Ground")
    user.editor.commit("Add", replace(user.project, layers=(ground, *user.project.layers)))
    said = []
    user.editor.message.connect(said.append)
    user.press("Ctrl+L", "Ctrl+Shift+U")
    assert (len(user.project.layers), said[-1][:19]) == (3, "Ground is no shape.")
