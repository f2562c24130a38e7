// description = "`to` where the picture `coverage` has alpha, and `from` elsewhere."
// kind = "transition"
//
// [params.opacity]
// type = "float"
// default = 1
// min = 0
// max = 1
// unit = "percent"
// help = "How much of `to` shows."

vec4 transition(vec2 p) { return mix(from(), to(), opacity * coverage().a); }
