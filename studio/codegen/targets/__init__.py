"""Each target has a `write(design, name)`, and its templates beside it."""
