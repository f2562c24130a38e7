// description = "Alpha as grey levels."
// kind = "filter"

vec4 apply(vec2 p) { return vec4(toLinear(vec3(source().a)), 1.0); }
