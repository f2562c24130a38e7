"""What the editor knows of a shader: its names, its numbers, and watching its values."""
