"""Everything that gloo needs in order to work in an OpenGL 3.3 core profile."""

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from vispy.gloo import Program, Texture2D, gl
from vispy.gloo.context import GLContext, set_current_canvas
from vispy.gloo.glir import GlirParser

from studio.foundation.errors import StudioError

GL_VERSION = (3, 3)
_SRGB8_ALPHA8 = 0x8C43
_TYPES: dict[type, int] = {
    np.uint8: gl.GL_UNSIGNED_BYTE,
    np.uint16: gl.GL_UNSIGNED_SHORT,
    np.float32: gl.GL_FLOAT,
}


class _CoreParser(GlirParser):  # type: ignore[misc]
    def _gl_initialize(self) -> None:
        """gloo enables point sprites here, which a core profile refuses."""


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
        self.activate()

    def activate(self, default_framebuffer: int = 0, editing: bool = False) -> None:
        """Point gloo here. Call it after making the GL context current.

        While shaders are being edited, compiling them soon matters more than drawing them soon.
        """
        self._framebuffer = default_framebuffer
        self._bind_vertex_array(self._vertex_array)
        set_current_canvas(self)
        # With blending off llvmpipe compiles each shader twice, and one of the two is quicker.
        self.context.set_state(blend=editing, blend_func=("one", "zero"))

    def compiled(self, program: Program) -> Program:
        """Compile now rather than at the first draw. Raises RuntimeError with the driver's log."""
        self.context.flush_commands()  # or a failure would take other waiting commands with it
        try:
            program.glir.flush(self.context.shared.parser)
        except RuntimeError:
            program.glir.clear()
            raise
        return program

    def read_pixels(self, size: tuple[int, int], dtype: type[np.generic]) -> NDArray[Any]:
        """The bound framebuffer. gloo's own reader copies twice and knows only 8 bits."""
        self.context.flush_commands()
        pixels = np.empty((size[1], size[0], 4), dtype)
        self._read_pixels(0, 0, *size, gl.GL_RGBA, _TYPES[dtype], pixels.ctypes.data)
        return pixels

    def _vispy_get_fb_bind_location(self) -> int:
        return self._framebuffer
