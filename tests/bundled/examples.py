"""The projects of File > Open an example."""

from pathlib import Path

from msgspec.structs import replace

from studio.api import adjustment, effect, join, keys, layer, mask, project
from studio.foundation.paths import EXAMPLES, SAMPLES
from tests.bundled.templates import fade

SPRITE = {"size": (256, 256), "fps": 24, "loop": True}
ABOUT_SPRITES = (
    "Its last frame leads into its first, since the canvas's Seamless loop is on and everything "
    "ends where it began. The Game sprite preset of File > Export writes the sheet and its atlas."
)


def page_turn():
    turn = effect("page-warp", bend=0.5, duration=1.2, easing="spring(0.9, 0.15)")
    return project(
        [
            layer(EXAMPLES / "screen-list.jpg"),
            layer(EXAMPLES / "screen-detail.jpg", transition_in=turn),
        ],
        size=(586, 1266),
        duration=1.2,
        notes="A page turn for an app\nThe page leaves on a spring. File > Export as code writes "
        "it for SwiftUI, and the Chat GIF preset of File > Export makes a preview for a pull "
        "request.",
    )


def stinger():
    glow = {"glow": 1, "glow_width": 0.12, "glow_color": "#66d9ff"}
    wave = effect(
        "wave-transition", softness=0.01, amplitude=0.09, duration=0.7, easing="ease-in-out", **glow
    )
    ground = effect("smooth-gradient", start_color="#1b1464", end_color="#0b0d1a", angle=25)
    words = effect("text", text="Back in a moment", size=0.07, anchor=(0.5, 0.8))
    wipe_in, wipe_out = (effect("smooth-mask", duration=seconds) for seconds in (0.3, 0.2))
    return project(
        [
            layer(ground, name="Wave", duration=2, transition_in=wave, transition_out=wave),
            layer(
                SAMPLES / "logo.png",
                name="Logo",
                fit="contain",
                start=0.35,
                duration=1.25,
                position=(0.5, 0.44),
                scale=keys({0: 0.3, 0.8: 0.7}, easing="spring(0.5, 0.4)"),
                transition_in=fade(0.2),
                transition_out=fade(0.2),
            ),
            layer(
                words,
                name="Words",
                start=0.5,
                duration=1,
                transition_in=wipe_in,
                transition_out=wipe_out,
            ),
        ],
        notes="A stinger for OBS\nIt covers the frame from 0.7 s to 1.3 s, and is transparent at "
        "both ends. Export it as WebM video with alpha, add it to OBS as a Stinger, and set the "
        "transition point to 1000 ms.",
    )


def slide_show():
    files = [SAMPLES / f"{name}.jpg" for name in ("mountains", "brushes", "dandelions")] * 4
    files[4:4], files[9:9] = [EXAMPLES / "clip-kaleidoscope.mp4"], [EXAMPLES / "clip-gradient.mp4"]
    moves = ("push", "page-curl", "zoom-through", "crossfade", "light-leak", "whip-pan", "cube")
    moves += ("ink", "blur-dissolve", "circular-reveal", "liquid", "slide", "burn")
    show = join(
        files,
        transition=moves,
        transition_duration=0.75,
        hold=3,
        pan_zoom=True,
        size=(1920, 1080),
        fps=30,
        duration=30,
    )
    return replace(
        show,
        notes="A 30-second slide show\nTwelve photos and two clips, each with its own transition. "
        "Drag an effect from the library onto a slide to change one. The canvas's Duration "
        "stretches the whole show.",
    )


def badge():
    def pulse(least):
        return keys({0: least, 1: least * 1.17, 2: least})

    borders = {"border_width": 0.022, "border_offset": 0.011, "border_color": "#ffd166"}
    borders |= {"border2_width": 0.008, "border2_offset": -0.035}
    seal = effect(
        "sdf-shape",
        shape="star",
        sides=14,
        inner_radius=0.87,
        corner=0.02,
        radius=pulse(0.33),
        rotation=keys({0: 0, 2: 360 / 14}, easing="linear"),
        fill="#e5484d",
        shadow=0.7,
        **borders,
    )
    star = effect("sdf-shape", shape="star", corner=0.015, radius=pulse(0.17), fill="white")
    notes = f"A pulsing badge for a game\n{ABOUT_SPRITES}"
    return project([layer(seal, name="Badge"), layer(star)], notes=notes, **SPRITE)


def radar():
    notes = f"A radar for a game\n{ABOUT_SPRITES}"
    return project([layer(effect("radar-sweep", radius=0.49))], notes=notes, **SPRITE)


def jagged_circle():
    return project(
        [layer(effect(Path(__file__).with_name("circle.frag")), name="Circle")],
        size=(480, 270),
        loop=True,
        background="#0e1117",
        notes="Mending a jagged circle\nChoose Aliasing under the preview to see where step() "
        "fails, or press Z for the loupe. Then tick Mended. Widen the edge, press P and drag "
        "across it to compare smoothstep with smootherstep. Ctrl+U shows the source.",
    )


def lower_third():
    middle, corner = (0.275, 0.8), (0.112, 0.8)
    card = effect(
        "sdf-shape",
        center=middle,
        width=0.78,
        height=0.18,
        corner=0.035,
        fill="#14171ee6",
        shadow=0.6,
    )
    name = effect("text", text="High passes", size=0.066, anchor=(0.165, 0.773), align="left")
    line = effect(
        "text",
        text="Nine days above the tree line",
        size=0.036,
        anchor=(0.165, 0.843),
        align="left",
        weight="regular",
        color="#c5cbe0",
    )
    title = layer(
        [
            layer(card, name="Card"),
            layer(name, name="Name"),
            layer(line, name="Line", start=0.45, transition_in=effect("smooth-mask", duration=0.6)),
        ],
        name="Title",
        start=0.3,
        anchor=middle,
        position=keys({0: (-0.3, 0.8), 0.7: middle}, easing="ease-out-back"),
        motion_blur=180,
    )
    star = effect(
        "sdf-shape", shape="star", center=corner, radius=0.058, corner=0.008, fill="#f5b841"
    )
    edges = mask(
        shape="ellipse", center=(0.55, 0.4), width=1.3, height=0.75, feather=0.45, invert=True
    )
    return project(
        [
            layer(
                SAMPLES / "mountains.jpg",
                name="Photo",
                scale=keys({0: 1, 4: 1.08}, easing="linear"),
            ),
            adjustment(effect("blur", radius=0.008), name="Focus", masks=[edges]),
            title,
            layer(
                star,
                name="Badge",
                start=0.3,
                parent=title,
                anchor=corner,
                position=corner,
                rotation=keys({0: -216, 1.2: 0}, easing="ease-out"),
                motion_blur=180,
            ),
        ],
        fps=30,
        duration=4,
        notes="Lower third\nThe title is a group, so it slides in as one, with motion blur. The "
        "badge has it for a parent. An adjustment layer blurs the photo outside an ellipse.",
    )


PROJECTS = {
    "1-page-turn": page_turn,
    "2-stinger": stinger,
    "3-slide-show": slide_show,
    "4-badge-sprite": badge,
    "5-radar-sprite": radar,
    "6-jagged-circle": jagged_circle,
    "7-lower-third": lower_third,
}
