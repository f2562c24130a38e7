// description = "The source as it is."
// kind = "filter"

vec4 apply(vec2 p) { return source(); }
