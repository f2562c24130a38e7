// description = "Shaping functions, pulses, and their anti-aliased forms."
// names.edges = ["step", "linear", "smoothstep", "smootherstep", "curve"]
// names.pulses = ["square", "triangle", "trapezoid", "rising-saw", "falling-saw", "smooth"]
// names.antialiasing = ["none", "smoothstep", "exact"]

#ifndef HAS_antialias
const int antialias = EXACT;  // How `rise` treats an edge. A parameter of this name takes its place.
#endif
#ifndef HAS_curve
const mat4 curve = mat4(0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1);  // What CURVE follows. A parameter of this name takes its place.
#endif

// The slope at a point of a drawn curve. The harmonic mean keeps the curve from overshooting.
float ss_tangent(vec2 before, vec2 here, vec2 after) {
    float a = (here.y - before.y) / max(here.x - before.x, 1e-6);
    float b = (after.y - here.y) / max(after.x - here.x, 1e-6);
    if (here.x <= before.x) return b;
    if (after.x <= here.x) return a;
    return a * b > 0.0 ? 2.0 * a * b / (a + b) : 0.0;
}

// A smooth curve through up to eight points, two to a column.
float drawn(mat4 points, float x) {
    vec2 a = points[0].xy, b = a, c = points[0].zw, d = points[1].xy;
    for (int i = 3; i < 9; i++) {
        vec4 pair = points[i < 8 ? i / 2 : 3];
        vec2 next = i % 2 == 0 && i < 8 ? pair.xy : pair.zw;
        if (x > c.x && d != c) { a = b; b = c; c = d; d = next; }
    }
    float run = max(c.x - b.x, 1e-6), t = clamp((x - b.x) / run, 0.0, 1.0);
    float bow = run * t * (1.0 - t) * ((1.0 - t) * ss_tangent(a, b, c) - t * ss_tangent(b, c, d));
    return mix(b.y, c.y, t * t * (3.0 - 2.0 * t)) + bow;
}

// t from 0 to 1, shaped by STEP, LINEAR, SMOOTHSTEP, SMOOTHERSTEP or CURVE.
float ease(int kind, float t) {
    if (kind == STEP) return step(0.5, t);
    if (kind == SMOOTHSTEP) return smoothstep(0.0, 1.0, t);
    t = clamp(t, 0.0, 1.0);
    if (kind == SMOOTHERSTEP) return t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    return kind == CURVE ? drawn(curve, t) : t;
}

// From 0 at edge a to 1 at edge b. Reversed edges fall; equal edges step.
float ramp(int kind, float a, float b, float x) {
    return ease(kind, a == b ? step(a, x) : (x - a) / (b - a));
}

// As smoothstep, but its acceleration is zero at both ends too.
float smootherstep(float a, float b, float x) { return ramp(SMOOTHERSTEP, a, b, x); }

// How much x changes from this pixel to the next, across and down.
vec2 slopeOf(float x) { return vec2(dFdx(x), dFdy(x)); }

// The share of the pixel's square in which x is positive, taking x to be a plane.
float pixelArea(float x, vec2 slope) {
    float major = max(max(abs(slope.x), abs(slope.y)), TINY);
    float minor = max(min(abs(slope.x), abs(slope.y)), 1e-4 * major);
    float depth = max(0.5 * (abs(slope.x) + abs(slope.y)) - abs(x), 0.0);
    float tip = min(depth, minor), cut = tip * (depth - 0.5 * tip) / (minor * major);
    return x >= 0.0 ? 1.0 - cut : cut;
}

// An anti-aliased edge that rises through x = 0 over the given width.
float rise(int kind, float x, float width, vec2 slope) {
    if (kind == STEP) width = 0.0;
    float spread = dot(slope, slope), wide = width;
    if (antialias == SMOOTHSTEP) wide += 2.0 * (abs(slope.x) + abs(slope.y));
    // Averaging over the pixel adds its variance to that of the profile.
    float variance = kind == LINEAR ? 12.0 : kind == SMOOTHERSTEP ? 28.0 : 20.0;
    if (antialias == EXACT) wide = sqrt(width * width + spread * variance / 12.0);
    float t = wide > 0.0 ? x / wide + 0.5 : step(0.0, x);
    if (antialias == SMOOTHSTEP && width == 0.0) return ease(SMOOTHSTEP, t);
    float soft = ease(kind, t);
    if (kind == CURVE) {  // a drawn curve need not start at 0 or end at 1, but an edge does
        soft = mix(soft * pixelArea(x + 0.5 * wide, slope), 1.0, pixelArea(x - 0.5 * wide, slope));
    }
    if (antialias != EXACT) return soft;
    return mix(pixelArea(x, slope), soft, min(width * width / max(spread, TINY), 1.0));
}

// Any shaping function or pulse, centred on x = 0. A pulse is the difference of two edges, so
// one thinner than a pixel fades. A slope of zero gives the pure function.
float shaped(int kind, float x, float width, vec2 slope) {
    vec4 edges;  // where the rise is and how wide, then the same of the fall
    if (kind == SQUARE) edges = vec4(-0.5, 0.0, 0.5, 0.0);
    else if (kind == TRIANGLE || kind == SMOOTH) edges = vec4(-0.25, 0.5, 0.25, 0.5);
    else if (kind == TRAPEZOID) edges = vec4(-0.375, 0.25, 0.375, 0.25);
    else if (kind == RISING_SAW) edges = vec4(0.0, 1.0, 0.5, 0.0);
    else if (kind == FALLING_SAW) edges = vec4(-0.5, 0.0, 0.0, 1.0);
    else return rise(kind, x, width, slope);
    int side = kind == SMOOTH ? SMOOTHSTEP : LINEAR;
    float up = rise(side, x - edges.x * width, edges.y * width, slope);
    return max(up - rise(side, x - edges.z * width, edges.w * width, slope), 0.0);
}

// The share of this pixel in which a distance is negative: a shape with an exact edge.
float inside(float d) { return rise(STEP, -d, 0.0, slopeOf(d)); }

// The share of this pixel that a line along the zero of a distance covers.
float stroke(float d, float width) { return shaped(SQUARE, d, width, slopeOf(d)); }

// 1 at zero, falling smoothly to exactly 0 at `reach`.
float falloff(float x, float reach) { return 1.0 - smoothstep(0.0, max(reach, TINY), abs(x)); }

// 0 at both ends of a transition and 1 between them, for what must not show at rest.
float underWay() { return smoothstep(0.0, 0.1, min(progress, 1.0 - progress)); }
