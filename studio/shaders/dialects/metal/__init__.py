"""SwiftUI's stitchable Metal, translated to GLSL.

`includes` joins the files, and `terms` and `grammar` read them. `lowering` turns what one function
needs into GLSL's nodes, by way of `statements`, `expressions` and `calls`. `stitching` calls that
function with the values of its controls.
"""
