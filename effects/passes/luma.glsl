// description = "The brightness of the source on white."
// kind = "filter"

vec4 apply(vec2 p) { return vec4(luma(over(source(), vec4(1.0)))); }
