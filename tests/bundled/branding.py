"""The examples that are made for a brand: a wipe from its logo, and a loader."""

from studio.api import effect, follow, keys, layer, project, repeater
from studio.foundation.paths import SAMPLES

MINT, SKY, VIOLET = "#19dfb5", "#1fa8ff", "#6f5bff"


def logo_wipe():
    wipe = effect(
        "logo-wipe",
        logo=SAMPLES / "mark.svg",
        color="#fff4e6",
        backdrop="#24137f",
        accent="#ff5c7a",
        turn=45,
        tint=0.8,
        duration=1.8,
    )
    return project(
        [
            layer(SAMPLES / "mountains.jpg", name="Old scene"),
            layer(SAMPLES / "dandelions.jpg", name="New scene", start=0.2, transition_in=wipe),
        ],
        duration=2.4,
        notes="A branded wipe from an SVG logo\nChoose your own Logo and colours, and then Save as "
        "preset. The OBS preset of File > Export writes it without the photos, as a track matte. "
        "File > Collect files makes a folder to hand over.",
    )


def melting_loader():
    count, seconds, radius = 10, 2, 0.3
    swell = follow("oscillator", 0.042, 0.022, frequency=1 / seconds, phase=40)
    shades = keys({0: MINT, 0.7: SKY, 1.3: VIOLET, 1.7: SKY, 2: MINT}, easing="linear")
    drops = layer(
        effect("antialiased-circle", radius=swell, fill=shades),
        name="Drops",
        repeater=repeater(layout="ring", count=count, radius=radius, stagger=seconds / count),
    )
    lap = follow(
        "oscillator", (0.5, 0.5), (radius, radius), wave="circle", frequency=1 / seconds, phase=8
    )
    runner = layer(effect("antialiased-circle", radius=0.07, fill=MINT, center=lap), name="Runner")
    return project(
        [layer([drops, runner], name="Loader", melt=0.055)],
        size=(480, 480),
        fps=50,
        duration=seconds,
        loop=True,
        notes="A loader of melting drops\nOne drop swells by an oscillator, and a repeater "
        "staggers it round a ring. Export it as a GIF or as WebM with alpha, or choose File > "
        "Export as code for a web module.",
    )


PROJECTS = {"9-logo-wipe": logo_wipe, "10-melting-loader": melting_loader}
