// description = "One picture left of a line, and another right of it."
// kind = "transition"

vec4 transition(vec2 p) { return along(p, 0.0) < progress ? from() : to(); }
