float shareOf(float start, float end, float t) { return clamp((t - start) / (end - start), 0.0, 1.0); }
