"""The Interactive Shader Format, versions 1 and 2.

`header` reads the JSON that opens a file, `inputs` makes parameters of its inputs, and `adapting`
describes it all as passes.
"""
