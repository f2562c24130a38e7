// description = "Calls `vec4 generate(vec2 p)`."

vec4 ss_main(vec2 p) { return generate(p); }
