// description = "Joins the distances of two shapes, and their colours."
// names.combinations = ["unite", "subtract", "intersect", "morph"]

// The lesser of two distances, which sinks by up to a quarter of `width` where they are close.
float ss_least(float a, float b, float width) {
    float near = max(width - abs(a - b), 0.0);
    return min(a, b) - near * near / max(4.0 * width, TINY);
}

// The distance to a shape `b` joined to those before it, `a`. For a morph `amount` is the progress,
// and otherwise it is the widest gap that is bridged.
float ss_joined(int how, float a, float b, float amount) {
    if (how == MORPH) return mix(a, b, amount);
    if (how == SUBTRACT) return -ss_least(-a, b, 2.0 * amount);
    if (how == INTERSECT) return -ss_least(-a, -b, 2.0 * amount);
    return ss_least(a, b, 2.0 * amount);
}

// From 1 where a distance is negative to 0, over a width and no less than a pixel.
float ss_within(float d, float width) {
    float half_width = 0.5 * length(vec2(width, 1.29 * pixel));
    return 1.0 - smoothstep(-half_width, half_width, d);
}

// A distance that rises less steeply deep inside, where it has creases that colours would show.
float ss_levelled(float d, float amount) {
    return mix(d, -ss_least(-d, 0.5 * amount + pixel, amount), 0.75);
}

// The colour where a shape `b` is joined to those before it, `a`. Deep in both, it lies on top.
vec4 ss_joinedColor(int how, vec4 before, vec4 next, float a, float b, float amount) {
    if (how == MORPH) return mixIn(OKLAB, before, next, amount);
    if (how != UNITE) return how == INTERSECT ? next : before;
    float ahead = ss_levelled(b, amount) + ss_least(-ss_levelled(a, amount), amount, amount);
    return mix(before, next, ss_within(ahead, 3.0 * amount));
}

// A distance that grows ever more slowly, so that a thick shape does not outweigh a thin one.
float ss_evened(float d, float scale) { return d * inversesqrt(1.0 + abs(d) / scale); }

// A read through a cubic B-spline, whose contours have no corners where texels meet.
vec2 ss_readSmoothly(sampler2D picture, vec2 uv) {
    vec2 size = vec2(textureSize(picture, 0)), at = uv * size - 0.5, f = fract(at), g = 1.0 - f;
    vec2 first = g * g * g / 6.0, last = f * f * f / 6.0, third = 2.0 / 3.0 - g * g * (1.0 - 0.5 * g);
    vec2 later = third + last;
    vec4 taps = vec4(0.5 - first / (1.0 - later), 1.5 + last / later) + floor(at).xyxy;
    taps /= size.xyxy;
    vec2 top = mix(textureLod(picture, taps.xy, 0.0).xy, textureLod(picture, taps.zy, 0.0).xy, later.x);
    vec2 bottom = mix(textureLod(picture, taps.xw, 0.0).xy, textureLod(picture, taps.zw, 0.0).xy, later.x);
    return mix(top, bottom, later.y);
}

// A mix of two distances is all creases, so away from its ends a morph is a smoothed picture of it.
// That lies over a box, given by its middle and its size.
float ss_flowed(float mixed, float share, sampler2D flow, vec4 box, vec2 p) {
    vec2 within = clamp(p - box.xy, -0.5 * box.zw, 0.5 * box.zw), beyond = p - box.xy - within;
    vec2 found = ss_readSmoothly(flow, within / box.zw + 0.5);
    float smoothed = found.x + length(beyond);
    return share >= 1.0 ? smoothed : mix(mixed - found.y, smoothed, share);
}
