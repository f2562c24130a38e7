"""Everything that gloo needs in order to work in an OpenGL 3.3 core profile."""

import ctypes
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from vispy.gloo import FrameBuffer, Texture2D, gl
from vispy.gloo import Program as GlooProgram
from vispy.gloo import context as gloo_context
from vispy.gloo.context import GLContext, set_current_canvas
from vispy.gloo.glir import GlirParser

from studio.foundation.errors import StudioError
from studio.foundation.geometry import Box
from studio.shaders.channels import Channel

GL_VERSION = (3, 3)
_SRGB8_ALPHA8, _READ_FRAMEBUFFER = 0x8C43, 0x8CA8
_DECLARATION = re.compile(r"\b(?:uniform|in|out)(?:\s+\w+){2,3}\s*(?:\[\d+\]\s*)?;")
_BAND_PIXELS = 1 << 17
_TYPES: dict[type, int] = {
    np.uint8: gl.GL_UNSIGNED_BYTE,
    np.uint16: gl.GL_UNSIGNED_SHORT,
    np.float32: gl.GL_FLOAT,
}
_FILTERS = {"nearest": gl.GL_NEAREST, "linear": gl.GL_LINEAR, "mipmap": gl.GL_LINEAR_MIPMAP_LINEAR}
_WRAPS = {"clamp": gl.GL_CLAMP_TO_EDGE, "repeat": gl.GL_REPEAT, "mirror": gl.GL_MIRRORED_REPEAT}


class _ThreadsCanvases(threading.local):
    """gloo's list of canvases, the last of which is current. Each thread has its own, as in GL."""

    def __init__(self) -> None:
        self._canvases: list[object] = []

    def __len__(self) -> int:
        return len(self._canvases)

    def __getitem__(self, index: Any) -> Any:
        return self._canvases[index]

    def __setitem__(self, index: Any, canvases: Any) -> None:
        self._canvases[index] = canvases


gloo_context.canvasses = _ThreadsCanvases()


@contextmanager
def _driver_errors_explained() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        if not (hasattr(error, "errors") or "FrameBuffer" in str(error)):
            raise  # the compiler's log
        raise StudioError(
            f"The graphics driver failed. {str(error).rstrip('.')}. It may be out of memory, or "
            "a shader took too long. Try a smaller size, and restart the studio if that fails too."
        ) from None


class _CoreParser(GlirParser):  # type: ignore[misc]
    def _gl_initialize(self) -> None:
        """gloo enables point sprites here, which a core profile refuses."""

    def parse(self, commands: Iterable[tuple[Any, ...]]) -> None:
        """Run them all, and then raise the first failure.

        gloo drops those after a failure or a Ctrl+C. Objects that they would have made are then
        missing, which fails the next commands in turn, and so on for good.
        """
        failure, deleted = None, []
        for command in commands:
            try:
                self._parse(command)
            except BaseException as error:
                failure = failure or error
            if command[0] == "DELETE":
                deleted.append(command[1])
        for name in deleted:
            self._objects.pop(name, None)
        if failure:
            with _driver_errors_explained():
                raise failure


class Program(GlooProgram):  # type: ignore[misc]
    def _parse_variables_from_code(self, update_variables: bool = True) -> None:
        """gloo is shown only the declarations.

        Its search grows with the square of a line's length, and takes a local constant for the
        uniform of the same name.
        """
        shaders: list[Any] = self._shaders
        found = (match for shader in shaders for match in _DECLARATION.findall(shader.code))
        self._shaders: list[Any] = [SimpleNamespace(code="\n".join(found))]
        try:
            super()._parse_variables_from_code(update_variables)
        finally:
            self._shaders = shaders


class Texture(Texture2D):  # type: ignore[misc]
    """Adds the format "srgb8", which the GPU turns to linear light as it reads."""

    def _check_internalformat_change(self, internalformat: str, channels: int) -> object:
        if internalformat == "srgb8":
            return _SRGB8_ALPHA8
        return super()._check_internalformat_change(internalformat, channels)

    def write(self, pixels: NDArray[Any]) -> None:
        """Replace the pixels. `set_data` would also make the texture anew."""
        self.glir.command("DATA", self.id, (0, 0), pixels.reshape(self.shape))


@dataclass(frozen=True)
class Driver:
    name: str
    version: str
    largest_texture: int

    @property
    def is_software(self) -> bool:
        return any(word in self.name.lower() for word in ("llvmpipe", "softpipe", "software"))


class GlooContext:
    """Stands in for a vispy canvas, over whichever GL context is current when it is made."""

    def __init__(self) -> None:
        self.driver = Driver(
            gl.glGetParameter(gl.GL_RENDERER),
            gl.glGetParameter(gl.GL_VERSION),
            int(gl.glGetParameter(gl.GL_MAX_TEXTURE_SIZE)),
        )
        if self.driver.version.startswith("OpenGL ES") or self.driver.version < "3.3":
            raise StudioError(
                f"The graphics driver offers {self.driver.version}, and OpenGL 3.3 is needed. "
                "Update the driver."
            )
        self.context = GLContext()
        self.context.shared.parser = _CoreParser()
        self._backend = self  # where gloo asks for the default framebuffer
        self._framebuffer = 0
        # A core profile draws nothing without a vertex array, and gloo binds none.
        find = gl.gl2._get_gl_func
        self._vertex_array = ctypes.c_uint()
        find("glGenVertexArrays", None, (ctypes.c_int, ctypes.c_void_p))(
            1, ctypes.byref(self._vertex_array)
        )
        self._bind_vertex_array = find("glBindVertexArray", None, (ctypes.c_uint,))
        self._read_pixels = find("glReadPixels", None, (*[ctypes.c_int] * 6, ctypes.c_void_p))
        self._blit = find("glBlitFramebuffer", None, (ctypes.c_int,) * 10)
        self._make_samplers = find("glGenSamplers", None, (ctypes.c_int, ctypes.c_void_p))
        self._set_sampler = find("glSamplerParameteri", None, (ctypes.c_uint,) * 3)
        self._bind_sampler = find("glBindSampler", None, (ctypes.c_uint,) * 2)
        self._samplers: dict[tuple[str, str], int] = {}

    def activate(self, default_framebuffer: int = 0, editing: bool = False) -> None:
        """Point gloo here. Call it after making the GL context current.

        While shaders are being edited, compiling them soon matters more than drawing them soon.
        """
        self._framebuffer = default_framebuffer
        self._bind_vertex_array(self._vertex_array)
        set_current_canvas(self)
        # With blending off llvmpipe compiles each shader twice, and one of the two is quicker.
        self.context.set_state(blend=editing, blend_func=("one", "zero"))

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Point gloo here for a block, which may lie in the middle of another context's drawing."""
        others = gloo_context.canvasses[:]
        self.activate()
        try:
            yield
        finally:
            gloo_context.canvasses[:] = others

    def compiled(self, program: Program) -> Program:
        """Compile now rather than at the first draw. Raises RuntimeError with the driver's log."""
        self.context.flush_commands()  # or a failure would take other waiting commands with it
        try:
            program.glir.flush(self.context.shared.parser)
        except (RuntimeError, StudioError):
            program.glir.clear()
            raise
        return program

    @contextmanager
    def sampling(
        self,
        program: Program,
        channels: Mapping[str, Channel],
        needs_mipmaps: Callable[[str], bool],
    ) -> Iterator[None]:
        """In this block, the program's named samplers filter and wrap as their channels say.

        gloo keeps those settings with the texture, which two channels may share.
        """
        parser = self.context.shared.parser
        self.context.flush_commands()
        program.glir.flush(parser)
        bound = parser.get_object(program.id)._samplers  # only those that the code reads
        units = []
        for name in channels.keys() & bound.keys():
            target, texture, unit = bound[name]
            if channels[name].filter == "mipmap" and needs_mipmaps(name):
                gl.glBindTexture(target, texture)
                gl.glGenerateMipmap(target)
            self._bind_sampler(unit, self._sampler(channels[name].filter, channels[name].wrap))
            units.append(unit)
        try:
            yield
        finally:
            for unit in units:
                self._bind_sampler(unit, 0)

    def _sampler(self, filter: str, wrap: str) -> int:
        if (filter, wrap) not in self._samplers:
            self._make_samplers(1, ctypes.byref(sampler := ctypes.c_uint()))
            settings = {
                gl.GL_TEXTURE_MIN_FILTER: _FILTERS[filter],
                gl.GL_TEXTURE_MAG_FILTER: _FILTERS["linear" if filter == "mipmap" else filter],
                gl.GL_TEXTURE_WRAP_S: _WRAPS[wrap],
                gl.GL_TEXTURE_WRAP_T: _WRAPS[wrap],
            }
            for setting, value in settings.items():
                self._set_sampler(sampler, setting, value)
            self._samplers[filter, wrap] = sampler.value
        return self._samplers[filter, wrap]

    def in_bands(self, place: Box, draw: Callable[[], None]) -> None:
        """Draw a few rows at a time. Windows resets a driver that spends two seconds on one job."""
        (width, height), left, top = place.size, round(place.left), round(place.top)
        rows = max(_BAND_PIXELS // width // 2, 1) * 2
        self.context.flush_commands()  # a clearing that waits is not to be cut
        gl.glEnable(gl.GL_SCISSOR_TEST)
        try:
            for first in range(0, height, rows):
                gl.glScissor(left, top + first, width, rows)
                draw()
                gl.glFlush()
        finally:
            gl.glDisable(gl.GL_SCISSOR_TEST)

    def release_attributes(self, program: Program) -> None:
        """Programs share one vertex array, where another's draw would read past these buffers."""
        for _, place, *_ in self.context.shared.parser.get_object(program.id)._attributes.values():
            gl.glDisableVertexAttribArray(place)

    def blit(self, source: FrameBuffer, box: tuple[int, ...]) -> None:
        """Copy pixels as they are to the bound framebuffer, many times sooner than a shader can."""
        with source:
            self.context.flush_commands()
            handle = gl.glGetParameter(gl.GL_FRAMEBUFFER_BINDING)
        self.context.flush_commands()
        target = gl.glGetParameter(gl.GL_FRAMEBUFFER_BINDING)
        gl.glBindFramebuffer(_READ_FRAMEBUFFER, handle)
        self._blit(*box, *box, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(_READ_FRAMEBUFFER, target)

    def read_pixels(self, size: tuple[int, int], dtype: type[np.generic]) -> NDArray[Any]:
        """The bound framebuffer. gloo's own reader copies twice and knows only 8 bits."""
        self.context.flush_commands()
        pixels = np.empty((size[1], size[0], 4), dtype)
        self._read_pixels(0, 0, *size, gl.GL_RGBA, _TYPES[dtype], pixels.ctypes.data)
        with _driver_errors_explained():
            gl.check_error("reading")
        return pixels

    def _vispy_get_fb_bind_location(self) -> int:
        return self._framebuffer
