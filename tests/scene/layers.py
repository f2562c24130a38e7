"""Layers for tests: plain ones, and seeded random ones."""

from msgspec.structs import replace

from studio import api
from studio.animation.values import File, Key, Track
from studio.document.layer import Footage, Generator, Group, Layer, Mask, Modifier, Text, Transition
from studio.document.project import Project
from studio.foundation.paths import SAMPLES
from tests.support import premultiplied

SIZE = (192, 108)
SHAPES = ["antialiased-circle", "distance-field-shape", "glowing-edge", "sdf-shape"]


def layer(content, *modifiers, **values):
    return Layer(name="A", duration=2.0, content=content, modifiers=modifiers, values=values)


def paint(color, **values):
    return layer(Generator("color", {"color": color}), **values)


def photo(name="mountains.jpg", *modifiers, fit="cover", **values):
    return layer(Footage({"file": File(SAMPLES / name), "fit": fit}), *modifiers, **values)


def disc(radius=0.2, *modifiers, center=(0.5, 0.5), fill="#ffffff", **values):
    own = {"radius": radius, "center": center, "fill": fill, "background": "#00000000"}
    return layer(Generator("antialiased-circle", own), *modifiers, **values)


def group(*layers, **values):
    return layer(Group(layers=layers), **values)


def keyed(first, last, easing="linear"):
    return Track((Key(0.0, first, easing), Key(2.0, last)))


def frame(*layers, time=1.0, size=SIZE, **canvas):
    return premultiplied(api.render(Project(size=size, layers=layers, **canvas), time))


def random_content(dice):
    def shape():
        center = dice.uniform(0.3, 0.7), dice.uniform(0.3, 0.7)
        return Generator(dice.choice(SHAPES), {"center": center, "background": "#00000000"})

    def picture():
        name = dice.choice(["brushes.jpg", "logo.png"])
        return Footage({"file": File(SAMPLES / name), "fit": dice.choice(["cover", "contain"])})

    def fill():
        return Generator(dice.choice(["smooth-gradient", "stripes", "color"]))

    def words():
        return Text({"text": "Wavy\nfjord", "size": dice.uniform(0.1, 0.3)})

    return dice.choice([shape, shape, picture, picture, fill, words])()


def random_modifier(dice):
    return dice.choice(
        [
            Modifier("blur", {"radius": dice.uniform(0.005, 0.05)}),
            Modifier("layer-style", {"glow": 1.0}),
            Modifier("kaleidoscope"),
        ]
    )


def random_transform(dice):
    return {
        "position": (dice.uniform(0.2, 0.8), dice.uniform(0.2, 0.8)),
        "anchor": (dice.uniform(0.3, 0.7), dice.uniform(0.3, 0.7)),
        "scale": (dice.uniform(0.3, 2.5), dice.uniform(0.3, 2.5)),
        "rotation": dice.uniform(-180, 180),
        "flip_x": dice.random() < 0.3,
        "flip_y": dice.random() < 0.3,
    }


def random_layer(dice, placed=True):
    made = layer(random_content(dice), *(random_modifier(dice) for _ in range(dice.randint(0, 1))))
    values = random_transform(dice) if placed and dice.random() < 0.6 else {}
    if dice.random() < 0.3:
        values |= {"opacity": 0.6, "blend": dice.choice(["normal", "screen", "multiply"])}
    if dice.random() < 0.2:
        made = replace(made, masks=(Mask({"shape": "ellipse", "feather": 0.1}),))
    if placed and dice.random() < 0.3:
        entrance = Transition(dice.choice(["crossfade", "circular-reveal"]), duration=2.0)
        made = replace(made, transition_in=entrance)
    return replace(made, values=values)
