// description = "Calls `vec4 transition(vec2 p)`."

vec4 ss_main(vec2 p) { return transition(p); }
