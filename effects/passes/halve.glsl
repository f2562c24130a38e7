// description = "Halves the source under a 1-3-3-1 filter."
// kind = "filter"
//
// [params.plain]
// type = "bool"
// default = false
// help = "Take the mean of four pixels instead."
//
// [params.ratio]
// type = "vector"
// default = [2, 2]
// help = "The source's pixels to one of these, across and down."

vec4 tap(vec2 offset) {
    return textureLod(ss_source, (ratio * gl_FragCoord.xy + offset) / vec2(textureSize(ss_source, 0)), 0.0);
}

vec4 apply(vec2 p) {
    if (plain) return tap(vec2(0.0));
    const float a = 0.75;
    return 0.25 * (tap(vec2(-a, -a)) + tap(vec2(a, -a)) + tap(vec2(-a, a)) + tap(vec2(a, a)));
}
