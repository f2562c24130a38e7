// A Gaussian in one pass. Its taps are a pixel apart, and spread out as it grows.
vec4 {{name}}(vec2 p) {
    float sigma = max({{size}}, 0.1 * pixel), stride = max({{spacing}} * sigma, pixel);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = -{{taps}}; y <= {{taps}}; y++) {
        for (int x = -{{taps}}; x <= {{taps}}; x++) {
            vec2 gap = vec2(x, y) * stride;
            float weight = exp(-0.5 * dot(gap, gap) / (sigma * sigma));
            if (weight < 0.002) continue;
            sum += weight * {{read}}(p + gap);
            total += weight;
        }
    }
    return sum / total;
}
