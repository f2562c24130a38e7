"""Writes the parts of the manual that come from the product. Run: tests/run --docs"""

import os
import tempfile
import time
from itertools import islice
from pathlib import Path

from msgspec.structs import replace
from PIL import Image
from PySide6.QtWidgets import QApplication

from studio import api, library
from studio.document import presets
from studio.foundation.paths import EFFECTS, EXAMPLES
from studio.language import given
from studio.library.headers import parse_effect
from studio.library.parts import library_part
from studio.library.units import constant_name
from studio.ui.shell import menus
from studio.ui.shell.application import start_application
from studio.ui.shell.window import Window
from tests.bundled.__main__ import write_all

DOCS = Path(__file__).parent.parent / "docs"


def shown(value):
    if isinstance(value, tuple):
        return ",".join(map(shown, value))
    return f"{value:g}" if isinstance(value, float) else str(value).lower()


def table(params):
    lines = ["| Parameter | Default | Takes | |", "|---|---|---|---|"]
    for param in params:
        numbers = f"{param.min:g} to {param.max:g}" if param.type in ("float", "int") else ""
        takes = ", ".join(param.choices) or numbers or param.unit or param.type
        heights = " In frame heights." if param.unit == "height" else ""
        lines.append(
            f"| `{param.name}` | {shown(param.default)} | {takes} | {param.help}{heights} |"
        )
    return "\n".join(lines)


def gallery():
    hosts = {"wipe": "float wipe(vec2 p);", "shape": "float field(vec2 p);"}
    shared = {
        k: parse_effect("a.glsl", f'// kind = "{k}"\n\n{code}').params for k, code in hosts.items()
    }
    parts = ["# Gallery", "`tests/run --docs` writes this page from the effects' headers."]
    for name, heading in library.FAMILIES.items():
        parts.append(f"## {heading}")
        for effect in (effect for effect in library.all_effects() if effect.family == name):
            common = shared.get(effect.kind, {})
            own = [
                p for p in effect.params.values() if replace(p, animate=()) != common.get(p.name)
            ]
            more = f" It also has the parameters of [every {effect.kind}](#every-{effect.kind})."
            parts += [
                f"### {effect.title}",
                f"![{effect.title}](images/{effect.id}.jpg)",
                f"`{effect.id}`, a {effect.role}. {effect.description}{more if common else ''}",
                table(own),
            ]
    for kind, params in shared.items():
        parts += [f"## Every {kind}", table(params.values())]
    parts.append("## Layers")
    for path in sorted((EFFECTS / "layers").glob("*.glsl")):
        if (part := library.bundled(path.stem)).params:
            parts += [f"### {part.title}", f"`{part.id}`. {part.description}"]
            parts.append(table(part.params.values()))
    rows = (f"| `{p.id}` | {p.description} |" for p in presets.bundled_presets().values())
    parts += ["## Presets", "\n".join(["| Preset | |", "|---|---|", *rows])]
    return "\n\n".join(parts) + "\n"


def glsl_library():
    parts = [
        "# The GLSL library",
        "`tests/run --docs` writes this page from the comments in `effects/lib`. "
        "[The editor](editor.md) shows the same help, and opens each function's source.",
        "`frame`, `colour` and `shaping` are always there. An effect names any others in its "
        'header, as `uses = ["noise"]`. A position `p` is in frame heights from the centre, '
        "with y down.",
    ]
    for name, offered in given.libraries().items():
        header = library_part(name).header
        parts += [f"## {name}", header.description]
        params = [f"`{one}`" for one, fields in header.params.items() if not fields.get("fixed")]
        if params:
            parts.append(f"Parameters that it adds: {', '.join(params)}.")
        for group, names in header.names.items():
            parts.append(f"Its {group}: {', '.join(f'`{constant_name(one)}`' for one in names)}.")
        rows = [f"| `{one.signature}` | {one.help} |" for one in offered if not one.owner]
        if rows:
            parts.append("\n".join(["| Name | |", "|---|---|", *rows]))
    return "\n\n".join(parts) + "\n"


def shortcuts(window):
    parts = ["# Shortcuts", "F1 shows this list in the studio. Tab reaches every control."]
    for title, entries in menus.shortcuts(window.commands).items():
        rows = (f"| {text} | `{keys.replace(' or ', '` or `')}` |" for text, keys in entries)
        parts += [f"## {title}", "\n".join(["| Command | Keys |", "|---|---|", *rows])]
    return "\n\n".join(parts) + "\n"


def draw_effects():
    for effect in library.all_effects():
        frame = api.render(
            api.load(effect.id, size=(480, 270), background="#14171e"), 2 * effect.poster
        )
        Image.fromarray(frame[..., :3]).save(DOCS / f"images/{effect.id}.jpg", quality=85)


def draw_demo():
    """Three of the examples in turn: the promo's first seconds, the wipe and the loader."""
    frames, size, fps = [], (480, 270), 12
    for name, seconds in (("8-promo", 6), ("9-logo-wipe", 3), ("10-melting-loader", 3)):
        project = api.load(EXAMPLES / f"{name}.smooth", size=size, fps=fps, background="#14171e")
        frames += islice(api.frames(project), seconds * fps)
    first, *others = (Image.fromarray(frame[..., :3]) for frame in frames)
    path = DOCS / "images/demo.webp"
    first.save(path, save_all=True, append_images=others, duration=1000 // fps, quality=70)


def wait(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        QApplication.processEvents()
        time.sleep(0.005)


def photograph(project, time, name, layer=None):
    window = Window(project)
    window.resize(1440, 860)
    window.reset_layout()
    window.show()
    window.editor.playback.stop_at(time)
    if layer:
        window.editor.select(next(a.id for a in project.tree.layers if a.name == layer))
    wait(2)
    grid = window.library.grid
    while not all(grid.strips.strip(tile.entry) for tile in grid.tiles[:12] if tile.entry):
        wait(1)
    wait(1)
    window.screen().grabWindow(window.winId()).save(str(DOCS / f"images/{name}.png"))
    (DOCS / "shortcuts.md").write_text(shortcuts(window), "utf-8")
    window.close()
    window.settings.clear()


def main():
    write_all()
    (DOCS / "images").mkdir(exist_ok=True)
    (DOCS / "gallery.md").write_text(gallery(), "utf-8")
    (DOCS / "glsl-library.md").write_text(glsl_library(), "utf-8")
    draw_effects()
    draw_demo()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SMOOTHSTEP_DATA"] = folder
        start_application()
        photograph(api.load(EXAMPLES / "8-promo.smooth"), 2.2, "window")
        photograph(api.load(EXAMPLES / "7-lower-third.smooth"), 2.0, "layers", "Title")


if __name__ == "__main__":
    main()
