"""The largest inputs that the studio accepts. docs/projects.md states them for users."""

FRAME_SIDE = 8192
DURATION = 36_000.0
FPS = 480.0
FRAMES = 1_000_000
LAYERS = 1000
MODIFIERS = 64
PICTURE_PIXELS = 250_000_000
PROJECT_BYTES = 64 << 20
SHADER_BYTES = 256 << 10
TEXT_LENGTH = 4000
CURVE_POINTS = 8
