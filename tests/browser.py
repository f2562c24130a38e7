"""Real WebGL, in headless Chromium."""

import base64
import io
import json
from contextlib import contextmanager
from pathlib import Path
from shutil import which

from playwright.sync_api import sync_playwright

from tests.support import needs_linux, read

FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--allow-file-access-from-files",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
# A host written from the specs of gl-transitions and Shadertoy. It shares nothing with the studio.
HOST = """
const canvases = {};
async function draw(job) {
  const canvas = canvases[job.webgl] ??= document.createElement("canvas");
  [canvas.width, canvas.height] = job.size;
  const gl = canvas.getContext(job.webgl, {antialias: false, alpha: job.alpha, preserveDrawingBuffer: true});
  for (const name of job.extensions ?? []) gl.getExtension(name);
  const program = gl.createProgram(), modern = job.code.startsWith("#version");
  const vertex = (modern ? "#version 300 es\\nin vec2 c; out" : "attribute vec2 c; varying")
    + " vec2 vUv; void main() { vUv = c * .5 + .5; gl_Position = vec4(c, 0, 1); }";
  for (const [kind, code] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, job.code]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, code);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  for (const [unit, [name, picture]] of Object.entries(job.pictures).entries()) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, document.getElementById(picture));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const side of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, side, job.repeat ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  }
  gl.viewport(0, 0, ...job.size);
  return job.frames.map(uniforms => {
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const {name, type} = gl.getActiveUniform(program, i), value = [uniforms[name] ?? []].flat();
      const whole = [gl.INT, gl.BOOL, gl.INT_VEC2].includes(type);
      if (value.length) gl[`uniform${value.length}${whole ? "i" : "f"}v`](gl.getUniformLocation(program, name), value);
    }
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    return canvas.toDataURL();
  });
}
"""


def data_url(path):
    return "data:image/png;base64," + base64.b64encode(Path(path).read_bytes()).decode()


def from_data_url(url):
    return read(io.BytesIO(base64.b64decode(url.partition(",")[2])))


@contextmanager
def chromium():
    """The system's own, which reaches no network."""
    needs_linux("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=which("chromium"), args=FLAGS)


def evaluate(script, pictures=(), head=""):
    """What an async function's body returns, once the page has loaded."""
    head += "".join(f'<img id="{path}" src="{data_url(path)}">' for path in set(pictures))
    path = Path("page.html").absolute()
    path.write_text(f"<meta charset=utf-8>{head}")
    with chromium() as browser:
        page = browser.new_page()
        page.goto(path.as_uri(), timeout=200_000)
        return page.evaluate(f"async () => {{{script}}}")


def pictures_as_shown(paths, size):
    script = f"""return {json.dumps(paths)}.map(path => {{
        const canvas = Object.assign(document.createElement("canvas"), {{width: {size[0]}, height: {size[1]}}});
        canvas.getContext("2d").drawImage(document.getElementById(path), 0, 0);
        return canvas.toDataURL();
    }});"""
    head = "".join(f'<img id="{path}" src="{path}">' for path in paths)
    return list(map(from_data_url, evaluate(script, head=head)))


def drawn(jobs):
    """For each job its frames, or the text of an error."""
    pictures = [str(path) for job in jobs for path in job["pictures"].values()]
    listed = json.dumps(jobs, default=str).replace("<", r"\u003c")
    script = f"""{HOST}
        const results = [];
        for (const job of {listed})
            results.push(await draw(job).catch(String));
        return results;"""
    return [
        one if isinstance(one, str) else list(map(from_data_url, one))
        for one in evaluate(script, pictures)
    ]


def gl_transition(code, size, frames, pictures, alpha=False):
    before = """precision highp float; varying vec2 vUv; uniform sampler2D from, to;
        uniform float progress, ratio;
        vec4 getFromColor(vec2 uv) { return texture2D(from, uv); }
        vec4 getToColor(vec2 uv) { return texture2D(to, uv); }\n"""
    after = "\nvoid main() { gl_FragColor = transition(vUv); }"
    frames = [{"ratio": size[0] / size[1]} | frame for frame in frames]
    return plain(before + code + after, size, frames, pictures) | {"alpha": alpha}


def shadertoy(code, size, times, pictures):
    before = """#version 300 es
        precision highp float; precision highp int; uniform vec3 iResolution; uniform float iTime;
        uniform int iFrame; uniform vec4 iMouse; uniform sampler2D iChannel0, iChannel1;\n"""
    after = "\nout vec4 outColor; void main() { mainImage(outColor, gl_FragCoord.xy); outColor.a = 1.; }"
    mouse = [size[0] / 2, size[1] / 2] * 2
    frames = [
        {"iResolution": [*size, 1], "iTime": t, "iFrame": round(60 * t), "iMouse": mouse}
        for t in times
    ]
    return plain(before + code + after, size, frames, pictures) | {"repeat": True}


def plain(code, size, frames, pictures):
    webgl = "webgl2" if code.startswith("#version") else "webgl"
    return {
        "code": code,
        "size": size,
        "frames": frames,
        "pictures": pictures,
        "webgl": webgl,
        "alpha": False,
    }
