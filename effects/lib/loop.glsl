// description = "Motion that ends as it began, however long the layer is."

// The time since the loop last began.
float looped(float seconds) { return ss_duration * fract(seconds / ss_duration + 1e-6); }

// A point that goes once round a circle, at so many units a second. A longer layer has a larger
// circle, so whatever the point drives moves no slower.
vec2 orbit(float seconds, float pace) {
    return pace * ss_duration / TAU * (heading(TAU * seconds / ss_duration) - vec2(1.0, 0.0));
}

// Irregular waves from -1 to 1, which repeat after TAU. Each slides its own way as `drift` moves.
float waves(float x, vec2 drift) {
    vec4 slides = vec4(drift, 1.3 * drift.x - drift.y + 1.0, 2.0 - drift.x - 1.2 * drift.y);
    return dot(sin(vec4(3.0, 5.0, 8.0, 13.0) * x + slides), vec4(0.36, 0.3, 0.21, 0.13));
}
