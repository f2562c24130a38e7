"""The largest inputs that the studio accepts. docs/projects.md states them for users."""

# A project
FRAME_SIDE = 8192
DURATION = 36_000.0
FPS = 480.0
PROJECT_BYTES = 64 << 20
LAYERS = 1000
MODIFIERS = 64
MASKS = 16
MARKERS = 100_000
NESTING = 32
MATTE_LEVELS = 4  # of that nesting, for each matte that is cut by another
SPEED = 100.0
COPIES = 5000  # layers that one repeater draws, those of groups and repeaters within it included
JOINED_SHAPES = 32  # in one combined group or morph, at any depth
JOINED_PICTURES = 14  # that those read, of the 16 that every driver allows a shader

# Values
NUMBER = 1e6  # either way, where a parameter states no range
TEXT_LENGTH = 4000
CURVE_POINTS = 8
SEED = 999_999
LINK_DEPTH = 32
BAKED_SECONDS = 600

# Pictures, drawings, fonts and look-up tables
PICTURE_PIXELS = 250_000_000
ANIMATION_PIXELS = 4_000_000_000
TEXTURE_SIDE = 4096
SVG_NESTING = 200
SVG_LINKED_BYTES = 256 << 20
OUTLINE_CURVES = 30_000  # of an SVG that is a shape
OUTLINE_ELEMENTS = 10_000  # likewise, each as often as it is used
FONT_BYTES = 256 << 20
CUBE_BYTES = 128 << 20
CUBE_SIDE = 129
CUBE_CURVE = 65_536

# A shader
SHADER_BYTES = 256 << 10
SHADER_FILES = 64
SHADER_TOKENS = 2_000_000
MACRO_TOKENS = 500_000
STATEMENT_TOKENS = 4000
SHADER_NESTING = 100
SHADER_NUMBERS = 65_536
LOOP_TURNS = 50_000
PREVIEW_TURNS = 2_000_000_000

# Its passes and its feedback
PASSES = 32  # of one effect
CHANNELS = 16  # that one pass reads, which is all that OpenGL promises
BUFFER_PIXELS = 150_000_000  # in all the passes of one effect that have a size of their own
SIZE_FORMULA = 200  # characters
CHECKPOINTS = 128
CHECKPOINT_BYTES = 4 << 30

# Metal
METAL_ARGUMENTS = 128
METAL_BYTES = 512 << 10  # in all of a shader's files, as often as each is read
METAL_ITEMS = 8  # of an array that is an argument
METAL_STEPS = 150_000

# A collection of shaders
COLLECTION = 2000
ARCHIVE_BYTES = 512 << 20

# An export
FRAMES = 1_000_000
SAMPLES = 36_000_000
SHEET_SIDE = 16384
TABLE_BYTES = 16 << 20
TABLE_ROWS = 10_000

# A child process that tries what may never end
CHILD_SECONDS = 20
CHILD_BYTES = 2 << 30
