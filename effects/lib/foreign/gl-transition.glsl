// description = "A transition in the form of gl-transitions."
// opaque = []

// Many are careless with alpha, so between two opaque pictures the result is opaque.
vec4 transition(vec2 p) { return ss_fromBrowser(ss_entry(ss_uv), min(from().a, to().a)); }
