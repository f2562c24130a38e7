// description = "Halves the source under a 1-3-3-1 filter."
// kind = "filter"

vec4 tap(vec2 offset) {
    return textureLod(ss_source, (2.0 * gl_FragCoord.xy + offset) / vec2(textureSize(ss_source, 0)), 0.0);
}

vec4 apply(vec2 p) {
    const float a = 0.75;
    return 0.25 * (tap(vec2(-a, -a)) + tap(vec2(a, -a)) + tap(vec2(-a, a)) + tap(vec2(a, a)));
}
