"""GLSL as text and as a syntax tree: preprocessing, limits, and other programs' dialects."""
