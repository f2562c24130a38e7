// description = "A shader in the form of Shadertoy."

vec4 ss_buffer(vec2 p) {
#ifdef SS_OWN_MAIN
    ss_entry();
#else
    ss_entry(ss_fragColor, ss_fragCoord.xy);
#endif
    return ss_fragColor;
}

vec4 generate(vec2 p) { return ss_fromBrowser(vec4(ss_buffer(p).rgb, 1.0), 1.0); }

vec4 apply(vec2 p) { return generate(p); }
