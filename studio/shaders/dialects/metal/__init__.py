"""SwiftUI's stitchable Metal, translated to GLSL.

`includes` joins the files, `grammar` reads them, `lowering` turns what one function needs into
GLSL's nodes, and `stitching` calls that function with the values of its controls.
"""
