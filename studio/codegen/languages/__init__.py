"""The shading languages that code is exported in. Each is a printer of the one syntax tree."""
