// kind = "generator"
// uses = ["style", "outline", "slit"]
//
// [params.softness]
// type = "float"
// default = 0
// min = 0
// max = 1000
// optional = true

// The shares of a pixel that lie within the inner and the outer edge of each border of some
// letters. Lengths are in ems. Where letters meet, the largest shares are those of their union.
vec4 generate(vec2 p) {
    float d = ss_outlineDistance(ss_outline, p);
    vec2 slope = slopeOf(d);
    // On a ridge of the field the neighbours say that it is flat, but a distance never is.
    float least = min(length(ss_pixelStep(vec2(1.0, 0.0))), length(ss_pixelStep(vec2(0.0, 1.0))));
    if (length(slope) < 0.7 * least) slope = vec2(least, 0.0);
    return ss_borderShares(SMOOTHSTEP, d, softness, slope) * ss_inSlit(p);
}
