"""WebGL 2: one script, which a page and an ES module both hold."""
