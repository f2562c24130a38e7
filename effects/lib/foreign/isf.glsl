// description = "A shader in the Interactive Shader Format."

#ifdef SS_VERTEX
void main() { ss_entry(); }
#else
vec4 ss_buffer(vec2 p) {
    ss_entry();
    return ss_fragColor;
}

// Its alpha is straight.
vec4 ss_painted(vec2 p, float leastAlpha) {
    vec4 color = ss_buffer(p);
    ss_watch(color);
    color = clamp(color, 0.0, 1.0);
    return ss_fromBrowser(vec4(color.rgb * color.a, color.a), leastAlpha);
}

vec4 generate(vec2 p) { return ss_painted(p, 0.0); }
vec4 apply(vec2 p) { return generate(p); }

#if defined(HAS_from) && defined(HAS_to)
// Many are careless with alpha, so between two opaque pictures the result is opaque.
vec4 transition(vec2 p) {
    return ss_painted(p, min(ss_IMG_THIS_PIXEL(ss_from).a, ss_IMG_THIS_PIXEL(ss_to).a));
}
#else
vec4 transition(vec2 p) { return generate(p); }
#endif
#endif
