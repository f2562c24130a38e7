"""From a scene to pixels: `plan` makes a graph of passes, and `gl` draws it."""
