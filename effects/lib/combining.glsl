// description = "Joins the distances of two shapes, and their colours."
// names.combinations = ["unite", "subtract", "intersect", "morph"]

// The lesser of two distances, which sinks by up to a quarter of `width` where they are close.
float ss_least(float a, float b, float width) {
    float near = max(width - abs(a - b), 0.0);
    return min(a, b) - near * near / max(4.0 * width, TINY);
}

// The distance to a shape `b` joined to those before it, `a`. For a morph `amount` is the progress,
// and the nearer end counts. Otherwise it is the widest gap that is bridged.
float ss_joined(int how, float a, float b, float amount) {
    if (how == MORPH) return amount < 0.5 ? a : b;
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
