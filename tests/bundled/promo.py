"""The example of a promo: photos and a clip cut to music, under titles and a logo."""

from studio.api import adjustment, effect, keys, layer, project
from studio.document.edits import markers
from studio.foundation.paths import EXAMPLES, SAMPLES
from tests.bundled.promo_music import BEAT, LAST_CHORD, MUSIC, SECONDS
from tests.bundled.templates import fade, sweep

CUTS = (0, 4, 8, 10, LAST_CHORD, SECONDS)  # each on the first beat of a bar
SOFT_SHADOW = {"shadow": 1, "shadow_blur": 0.04, "shadow_distance": 0.012, "shadow_angle": 90}


def _slides():
    night = ("#120c3a", "#35158f", "#090b24", "#10245f", "#5c1558", "#0d0820")
    places = ("first", "second", "third", "fourth", "fifth", "sixth")
    mesh = {f"{place}_color": colour for place, colour in zip(places, night, strict=True)}
    shots = (  # with the scales that each goes between, and its entrance
        (SAMPLES / "mountains.jpg", (1.02, 1.16), None),
        (SAMPLES / "dandelions.jpg", (1.15, 1.02), ("light-leak", 1.0)),
        (SAMPLES / "brushes.jpg", (1.02, 1.14), ("whip-pan", 0.5)),
        (EXAMPLES / "clip-kaleidoscope.mp4", None, ("zoom-through", 0.6)),
        (effect("mesh-gradient", speed=0.8, grain=0.15, **mesh), None, ("liquid", 0.8)),
    )
    halves = [entrance[1] / 2 if entrance else 0 for *_, entrance in shots] + [0]
    for index, (content, scales, entrance) in enumerate(shots):
        start = CUTS[index] - halves[index]
        seconds = round(CUTS[index + 1] + halves[index + 1] - start, 3)
        yield layer(
            content,
            start=start,
            duration=seconds,
            scale=keys({0: scales[0], seconds: scales[1]}, easing="linear") if scales else 1,
            transition_in=entrance and effect(entrance[0], duration=entrance[1]),
        )


def _headline(words, start, seconds, entrance, height=0.5):
    setting = {"size": 0.21, "tracking": -0.035, "leading": 0.98, "anchor": (0.5, height)}
    text = effect("text", text=words, **setting, **SOFT_SHADOW)
    return layer(
        text,
        start=start,
        duration=seconds,
        scale=keys({0: 0.97, seconds: 1.03}, easing="linear"),
        transition_in=entrance,
        transition_out=effect("letters", by="line", slide=0, blur=0.12, stagger=0, duration=0.25),
    )


def _lower_third():
    def line(words, start, height, **style):
        box = {"box": True, "box_corner": 0.14, "align": "left", "anchor": (0.085, height)}
        return layer(
            effect("text", text=words, **box, **style),
            start=start,
            position=keys({0: (0.48, 0.5), 0.8: (0.5, 0.5)}, easing="ease-out-cubic"),
            transition_in=sweep(0.7),
        )

    dark = {"color": "#12131c", "box_color": "#ffffff", "tracking": -0.02}
    lines = [
        line(
            "Chase the last of the light",
            0.25,
            0.858,
            size=0.042,
            box_color="#5b4bf0",
            box_across=0.86,
        ),
        line("Golden hour", 0, 0.75, size=0.09, box_across=0.4, box_down=0.12, **dark),
    ]
    return layer(
        lines,
        name="Lower third",
        start=4.5,
        duration=3.2,
        transition_out=fade(0.3),
    )


def _end_card():
    glow = keys({0: 1.6, 1.2: 0.45}, easing="ease-out-cubic")
    logo = layer(
        SAMPLES / "logo.png",
        name="Logo",
        fit="contain",
        position=(0.5, 0.45),
        scale=keys({0: 0.4, 1: 0.72}, easing="spring(0.6, 0.3)"),
        modifiers=[effect("layer-style", glow=glow, glow_color="#7a2bff", glow_radius=0.36)],
        transition_in=fade(0.25),
    )
    words = effect(
        "text",
        text="EVERY FRAME IN ITS PLACE",
        size=0.036,
        weight="regular",
        tracking=0.24,
        color="#e4e0ff",
        anchor=(0.5, 0.76),
    )
    focus = effect("letters", slide=0, blur=0.3, order="from-middle", duration=0.9)
    tagline = layer(words, name="Tagline", start=BEAT, transition_in=focus)
    return layer([logo, tagline], name="End card", start=LAST_CHORD)


def promo():
    rise = effect("letters", slide=1.1, masked=True, fade=0, duration=1.2)
    spring = effect("springy-words", duration=0.9)
    pop = effect("pop", duration=0.8)
    grade = effect("grade", contrast=0.25, shadows=-0.15, temperature=0.1, saturation=1.08)
    made = project(
        [
            layer(MUSIC, name="Music"),
            *_slides(),
            adjustment(grade, effect("vignette", amount=0.35), name="Grade"),
            _lower_third(),
            _end_card(),
            _headline("Go further", 0.3, 3.3, rise, height=0.8),
            _headline("Add some\ncolour", 8.1, 1.7, spring),
            _headline("Make it\nmove", 10.1, 1.7, pop),
        ],
        fps=30,
        duration=SECONDS,
        background="black",
        notes="A 15-second promo\nEach cut is on a beat, and one adjustment layer grades all the "
        "shots. The button under the preview turns it to 9:16, and Also in, under File > Export, "
        "writes both shapes at once.",
    )
    return markers.add(made, [BEAT * index for index in range(25)], markers.BEAT)


PROJECTS = {"8-promo": promo}
