"""Shadertoy: one `mainImage`, or the tabs of its JSON export.

`tabs` reads and edits the export, `directives` reads the `#iChannel` lines that VS Code's
extension has in its place, and `adapting` describes either as passes.
"""
