"""ISF as npm's interactive-shader-format draws it, in Chromium.

It leaves the specification in some ways. A pass sees the targets of the last frame, even those of
earlier passes, and the first frame's are lost. Every target has 8 bits. IMG_PIXEL takes each
picture to have the pass's size, and the IMG functions lose what follows a second comma.
"""

import json
from pathlib import Path

from tests import browser

PACKAGE = "interactive-shader-format@2.9.0"
_HOST = """
const loaded = {};
function require(path) {
  const name = path.split("/").pop().replace(".js", "");
  if (!loaded[name]) {
    const module = loaded[name] = {exports: {}};
    Function("module", "exports", "require", modules[name])(module, module.exports, require);
  }
  return loaded[name].exports;
}
const {Renderer, Upgrader} = require("main");

function draw(job) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = job.size;
  const gl = canvas.getContext("webgl", {antialias: false, premultipliedAlpha: false});
  const renderer = new Renderer(gl);
  const vertex = job.vertex && Upgrader.convertVertex(job.vertex);
  renderer.loadSource(Upgrader.convertFragment(job.fragment), vertex);
  try {
    if (!renderer.valid) return String(renderer.error.message ?? renderer.error);
    // It leaves imported pictures to its host.
    for (const name in job.pictures)
      renderer.uniforms[name].texture ??= new (require("ISFTexture"))({}, renderer.contextState);
    for (const [name, value] of Object.entries(job.values)) renderer.setValue(name, value);
    job.times.forEach((time, frame) => {
      renderer.setDateUniforms = () => {
        renderer.setValue("TIME", time);
        renderer.setValue("TIMEDELTA", 1 / job.fps);
        renderer.setValue("FRAMEINDEX", job.steps ? frame : Math.round(time * job.fps));
        renderer.setValue("DATE", [2000, 1, 1, time]);
        for (const [name, id] of Object.entries(job.pictures))
          renderer.setValue(name, document.getElementById(id));
      };
      renderer.draw(canvas);
    });
    return canvas.toDataURL();
  } finally {
    gl.getExtension("WEBGL_lose_context").loseContext();
  }
}
"""


def job(path, size, fps, times, pictures, values, steps=False):
    """The frame after drawing at each time. With `steps`, FRAMEINDEX counts those draws."""
    vertex = Path(path).with_suffix(".vs")
    return {
        "fragment": Path(path).read_text("utf-8", "replace"),
        "vertex": vertex.read_text("utf-8", "replace") if vertex.exists() else None,
        "pictures": {name: str(file) for name, file in pictures.items()},
        "size": size,
        "fps": fps,
        "times": times,
        "values": values,
        "steps": steps,
    }


def drawn(package, jobs):
    """For each job its frame, or the text of an error. `package` is the unpacked folder."""
    files = [*package.glob("lib/*.js"), *package.glob("vendor/*.js")]
    modules = {file.stem: file.read_text("utf-8") for file in files}
    script = f"""const modules = {json.dumps(modules)}; {_HOST}
        return {json.dumps(jobs)}.map(job => {{
            try {{ return draw(job); }} catch (error) {{ return String(error); }}
        }});"""
    pictures = [path for one in jobs for path in one["pictures"].values()]
    return [
        browser.from_data_url(one) if one.startswith("data:") else one
        for one in browser.evaluate(script, pictures)
    ]
