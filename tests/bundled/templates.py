"""The projects that the start offers. The second line of each one's notes is its caption."""

from studio.api import effect, follow, keys, layer, project
from studio.foundation.paths import SAMPLES


def fade(seconds):
    return effect("crossfade", duration=seconds)


def sweep(seconds, angle=0):
    return effect(
        "smooth-mask", softness=0, angle=angle, duration=seconds, easing="ease-in-out-cubic"
    )


def transition():
    curl = effect("page-curl", duration=1.4, easing="ease-in-out-sine")
    return project(
        [
            layer(SAMPLES / "mountains.jpg"),
            layer(SAMPLES / "brushes.jpg", transition_in=curl, replaces_below=True),
        ],
        duration=1.4,
        notes="Transition\nFrom one picture to another.\nDrop in two of your own, and click a "
        "transition in the library to try it. Export writes video, and Export as code writes it "
        "for an app.",
    )


def slide_show():
    def slide(name, start, seconds, first, last, entrance=None):
        position, scale = (
            keys({0: a, seconds: b}, easing="linear") for a, b in zip(first, last, strict=True)
        )
        return layer(
            SAMPLES / name,
            start=start,
            duration=seconds,
            position=position,
            scale=scale,
            transition_in=entrance,
        )

    def caption(words, start, seconds):
        box = {
            "box": True,
            "box_color": "#0c0d14d9",
            "box_across": 0.6,
            "box_down": 0.3,
            "box_corner": 0.3,
        }
        text = effect(
            "text", text=words, size=0.062, align="left", anchor=(0.07, 0.85), tracking=-0.01, **box
        )
        rise = effect("letters", by="word", slide=0.3, duration=0.7)
        return layer(
            text, start=start, duration=seconds, transition_in=rise, transition_out=fade(0.35)
        )

    leak, zoom = effect("light-leak", duration=1), effect("zoom-through", duration=0.8)
    return project(
        [
            slide("mountains.jpg", 0, 4.5, ((0.5, 0.5), 1), ((0.46, 0.53), 1.2)),
            slide("dandelions.jpg", 3.5, 5, ((0.57, 0.5), 1.16), ((0.43, 0.5), 1.16), leak),
            slide("brushes.jpg", 7.7, 4.3, ((0.55, 0.52), 1.2), ((0.5, 0.5), 1), zoom),
            caption("Up in the mountains", 0.5, 2.9),
            caption("Down in the meadow", 4.6, 3),
            caption("Back in the studio", 8.6, 3.2),
        ],
        fps=30,
        background="black",
        notes="Slide show\nPhotos that pan and zoom.\nDrop in your own photos, clips and music: "
        "they take the places of these. Drag a slide to reorder it.",
    )


def title():
    places = ("first", "second", "third", "fourth", "fifth", "sixth")
    colours = ("#120c3a", "#5a2bd8", "#0b1030", "#1767c9", "#c2348f", "#150b2e")
    mesh = {f"{place}_color": colour for place, colour in zip(places, colours, strict=True)}
    growing = keys({0: 0, 0.8: 0.16}, easing="ease-out-quint")
    rule = effect(
        "sdf-shape", width=growing, height=0.007, corner=0.0035, fill="#ffb86b", center=(0.5, 0.595)
    )
    shadow = {"shadow": 1, "shadow_blur": 0.012, "shadow_distance": 0.004}  # for bright video
    spreading = keys({0: 0.12, 3.7: 0.24}, easing="ease-out-cubic")
    line = effect(
        "text",
        text="A STORY IN FIVE SECONDS",
        size=0.038,
        weight="regular",
        tracking=spreading,
        color="#e4e0ff",
        anchor=(0.5, 0.665),
        **shadow,
    )
    words = effect(
        "text",
        text="Make it move",
        size=0.2,
        tracking=-0.025,
        anchor=(0.5, 0.45),
        width=1.55,
        wrap=False,
        shrink=True,
        **shadow,
    )
    return project(
        [
            layer(effect("mesh-gradient", speed=0.7, grain=0.2, **mesh), name="Backdrop"),
            layer(
                rule,
                name="Rule",
                start=0.8,
                duration=3.8,
                transition_in=fade(0.15),
                transition_out=fade(0.4),
            ),
            layer(
                line,
                start=1,
                duration=3.6,
                transition_in=effect(
                    "letters", slide=0, blur=0.3, order="from-middle", duration=0.9
                ),
                transition_out=fade(0.4),
            ),
            layer(
                words,
                start=0.2,
                duration=4.6,
                scale=keys({0: 0.97, 4.6: 1.02}, easing="linear"),
                transition_in=effect("letters", slide=1.1, masked=True, fade=0, duration=1.1),
                transition_out=effect("letters", blur=0.3, slide=0.3, duration=0.7),
            ),
        ],
        duration=5,
        notes="Title\nWords that rise letter by letter.\nDouble-click the words to type your "
        "own. Hide the backdrop, and export with alpha, to lay them over video.",
    )


def lower_third():
    def line(name, start, seconds, **text):
        places = {
            0: (0.475, 0.5),
            0.9: (0.5, 0.5),
            seconds - 0.35: (0.5, 0.5),
            seconds: (0.49, 0.5),
        }
        return layer(
            effect("text", align="left", box=True, box_down=0.2, box_corner=0.14, **text),
            name=name,
            start=start,
            duration=seconds,
            position=keys(places, easing=["ease-out-cubic", "linear", "ease-in-cubic"]),
            transition_in=sweep(0.9),
            transition_out=fade(0.35),
        )

    return project(
        [
            line(
                "Role",
                0.25,
                4.6,
                text="What you do, and where",
                size=0.038,
                weight="regular",
                tracking=0.01,
                anchor=(0.085, 0.862),
                box_color="#5b4bf0",
                box_across=0.85,
            ),
            line(
                "Name",
                0,
                5,
                text="Your Name",
                size=0.072,
                color="#12131c",
                tracking=-0.015,
                anchor=(0.085, 0.765),
                box_color="#ffffff",
                box_across=0.45,
            ),
        ],
        notes="Lower third\nA name and a role, over video.\nDouble-click the words to type your "
        "own: the boxes fit them. Export as WebM or MOV to keep the transparency.",
    )


def stinger():
    def sheet(content, name, start):
        edge = sweep(0.55, angle=20)
        return layer(
            content,
            name=name,
            start=start,
            duration=2 - 2 * start,
            transition_in=edge,
            transition_out=edge,
        )

    def burst(first, last):
        return keys({0: first, 1: last}, easing="ease-out-cubic")

    def spring(first, last):
        return keys({0: first, 0.7: last}, easing="spring(0.5, 0.35)")

    ring = effect(
        "sdf-shape",
        shape="ring",
        radius=burst(0.12, 0.62),
        thickness=burst(0.05, 0.001),
        fill="#8b7bff",
    )
    card = [
        layer(
            effect("smooth-gradient", start_color="#2a1a8f", end_color="#0d0b2e", angle=20),
            name="Ground",
        ),
        layer(ring, start=0.3, duration=1, opacity=keys({0: 0.9, 1: 0}, easing="ease-in-quad")),
        layer(
            SAMPLES / "logo.png",
            fit="contain",
            start=0.2,
            scale=spring(0.2, 0.62),
            rotation=spring(-14, 0),
        ),
    ]
    return project(
        [
            sheet(effect("color", color="#ffb347"), "Amber", 0),
            sheet(effect("color", color="#ff4f8b"), "Pink", 0.08),
            sheet(card, "Card", 0.16),
        ],
        notes="Stinger\nHides a scene change in OBS.\nPick your own logo in the Card group. Export "
        "as WebM with alpha, add it to OBS as a Stinger, and set the transition point to 1000 ms.",
    )


def loader():
    def drop(number, colour):
        turn = 120 * number
        swing = follow("oscillator", (0.5, 0.33), (0, 0.13), frequency=0.5, phase=turn)
        circle = effect("antialiased-circle", radius=0.07, fill=colour, center=swing)
        spin = keys({0: turn, 2: turn + 360}, easing="linear")
        return layer(circle, name=f"Drop {number + 1}", rotation=spin)

    pulse = follow("oscillator", 0.115, 0.012, phase=90)
    core = layer(effect("antialiased-circle", radius=pulse, fill="#7c5cff"), name="Core")
    drops = [drop(*numbered) for numbered in enumerate(("#ff5c9d", "#35c4ff", "#ffb86b"))]
    return project(
        [layer([core, *drops], name="Loader", melt=0.09)],
        size=(512, 512),
        loop=True,
        notes="Loader\nDrops that melt, in a loop.\nChange the colours, or the group's Melt. "
        "Export it as WebP, GIF or a sprite sheet.",
    )


PROJECTS = {
    "1-transition": transition,
    "2-slide-show": slide_show,
    "3-title": title,
    "4-lower-third": lower_third,
    "5-stinger": stinger,
    "6-loader": loader,
}
