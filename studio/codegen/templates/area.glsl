// In the place of the studio's subdivision.
vec4 areaAverage(vec2 p, float softness, int depth) {
#if defined(JUMPING_FIELD) || defined(SS_CUSTOM)
    vec2 slope = slopeOf(areaField(p));
    // A jump in the field has no slope, so each quarter of the pixel takes a sample.
    if (length(slope) > 28.0 * pixel) slope = vec2(0.0);
    vec4 sum = vec4(0.0);
    for (int y = -1; y <= 1; y += 2) {
        for (int x = -1; x <= 1; x += 2) {
            vec2 at = p + 0.25 * pixel * vec2(x, y);
            sum += areaPaint(at, areaField(at), 0.5 * slope);
        }
    }
    return 0.25 * sum;
#else
    return areaSample(p);
#endif
}
