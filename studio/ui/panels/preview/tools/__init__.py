"""The tools of the canvas. `overlay.py` lists them, and `base.py` says what one is."""
