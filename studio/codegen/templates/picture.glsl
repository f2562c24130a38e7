vec4 ss_{{short}}Pixel(vec2 at) {
    vec2 uv = clamp(at, vec2(0.5), ss_frameSize - 0.5) / ss_frameSize;
    return ss_decoded({{read}});
}

vec4 {{name}}() { return ss_{{short}}Pixel(ss_here); }

// Pixels are mixed here, in linear light, since a sampler would mix their sRGB values.
vec4 {{name}}(vec2 p) {
    vec2 at = p / pixel + 0.5 * ss_frameSize, a = floor(at - 0.5) + 0.5, b = a + 1.0, t = at - a;
    return mix(mix(ss_{{short}}Pixel(a), ss_{{short}}Pixel(vec2(b.x, a.y)), t.x),
               mix(ss_{{short}}Pixel(vec2(a.x, b.y)), ss_{{short}}Pixel(b), t.x), t.y);
}

// The average over the parallelogram that one pixel covers, so that shrinking does not alias.
vec4 {{name}}(vec2 p, vec2 dx, vec2 dy) {
    vec2 texels = vec2(length(dx), length(dy)) / pixel;
    vec2 taps = clamp(ceil(texels - 0.05), 1.0, 12.0);
    vec2 stride = (1.0 - 1.0 / max(texels, 1.0)) / max(taps - 1.0, 1.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 144; i++) {
        float row = floor((float(i) + 0.5) / taps.x);
        if (row >= taps.y) break;
        vec2 offset = (vec2(float(i) - row * taps.x, row) - 0.5 * (taps - 1.0)) * stride;
        sum += {{name}}(p + offset.x * dx + offset.y * dy);
    }
    return sum / (taps.x * taps.y);
}
