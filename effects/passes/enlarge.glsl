// description = "Enlarges a blurred picture."
// kind = "filter"
//
// [params.factor]
// type = "float"
// default = 2
// min = 1
// max = 10000
// help = "How many times larger."
//
// [params.cubic]
// type = "bool"
// default = true
// help = "Use a B-spline rather than straight lines."

vec4 tap(float x, float y) {
    return textureLod(ss_source, vec2(x, y) / vec2(textureSize(ss_source, 0)), 0.0);
}

// The spline's sixteen weights are all positive, so four bilinear taps give them.
vec4 apply(vec2 p) {
    vec2 at = (gl_FragCoord.xy + ss_inputShift) / factor;
    if (!cubic) return tap(at.x, at.y);
    vec2 base = floor(at - 0.5), t = at - 0.5 - base, s = 1.0 - t;
    vec2 w0 = s * s * s / 6.0, w3 = t * t * t / 6.0;
    vec2 low = w0 + 2.0 / 3.0 - t * t * (1.0 - 0.5 * t), high = 1.0 - low;
    vec2 a = base + 0.5 - w0 / low, b = base + 1.5 + w3 / high;
    return mix(mix(tap(a.x, a.y), tap(b.x, a.y), high.x),
               mix(tap(a.x, b.y), tap(b.x, b.y), high.x), high.y);
}
