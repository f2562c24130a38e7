// title = "Place"
// description = "Moves, scales and turns a layer."
// kind = "distortion"
// uses = ["placement"]

vec2 distort(vec2 p) { return rotate(p - position, -rotation) / max(scale, 1e-5); }
