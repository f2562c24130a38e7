"""Values in time: keyframes, tracks and easings."""
