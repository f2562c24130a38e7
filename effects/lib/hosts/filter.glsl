// description = "Calls `vec4 apply(vec2 p)`."

vec4 ss_main(vec2 p) { return apply(p); }
