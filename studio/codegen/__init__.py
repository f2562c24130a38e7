"""Writing a design as source code for other programs."""
