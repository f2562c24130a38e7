// description = "Fills the gaps that a moved picture would leave."

// Past its borders a picture goes on as its own reflection.
vec2 mirrored(vec2 p) { return 0.5 * frame - abs(mod(p + 0.5 * frame, 2.0 * frame) - frame); }
