"""Reading pictures, clips, sound, drawings and text."""
