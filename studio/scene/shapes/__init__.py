"""Shapes that the scene makes: outlines, combined groups, morphs, and strokes that draw on."""
