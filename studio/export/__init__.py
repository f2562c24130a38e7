"""Writing frames, video and sound."""
