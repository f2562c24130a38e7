"""Bézier outlines, and the signed distance fields that they become."""
