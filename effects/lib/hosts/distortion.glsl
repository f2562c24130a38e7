// description = "Reads the picture at `vec2 distort(vec2 p)`, and anti-aliases its borders."
// uses = ["area"]

float areaField(vec2 p) { return ss_pastSource(distort(p)); }

vec4 areaPaint(vec2 p, float d, vec2 slope) { return vec4(pixelArea(-d, slope)); }
float areaGap(float d) { return abs(d); }

vec4 ss_main(vec2 p) {
    vec2 q = distort(p);
    ss_watch(q.xyxy);
    float covered = areaAverage(p, 0.0, 3).a;
    // Outside the picture nothing is seen, so nothing there is worth many taps.
    float seen = covered > 0.0 ? 1.0 : 0.0;
    vec4 slopes = vec4(slopeOf(q.x), slopeOf(q.y)) * seen;
    vec2 dx = slopes.xz, dy = slopes.yw;
#if defined(HAS_from_nothing)
    return mix(underPage(), page(q, dx, dy), covered);
#elif defined(HAS_to)
    return mix(to(), from(q, dx, dy), covered);
#else
    return source(q, dx, dy) * covered;
#endif
}
