"""Shaders that were written for other programs, made into the studio's GLSL."""
