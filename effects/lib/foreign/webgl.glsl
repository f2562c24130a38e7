// description = "A WebGL fragment shader."

vec4 generate(vec2 p) {
    ss_entry();
    return ss_fromBrowser(ss_fragColor, 0.0);
}

vec4 apply(vec2 p) { return generate(p); }
