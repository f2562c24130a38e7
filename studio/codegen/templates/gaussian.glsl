// A Gaussian in one pass. It reads every pixel while that takes 21 or fewer each way, and spreads
// its taps beyond that.
vec4 {{name}}(vec2 p) {
    float sigma = max({{size}} / pixel, 0.1), stride = max(0.3 * sigma, 1.0);
    float reach = min(ceil(3.0 * sigma / stride) + 1.0, 10.0), side = 2.0 * reach + 1.0;
    vec2 middle = p / pixel + 0.5 * ss_frameSize;
    vec2 base = stride > 1.0 ? middle : floor(middle - 0.499) + 0.5, past = max(middle - base, 0.0);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < 441; i++) {
        float row = floor((float(i) + 0.5) / side);
        if (row >= side) break;
        vec2 gap = (vec2(float(i) - row * side, row) - reach) * stride, at = base + gap;
        vec2 near = gap / sigma, far = (gap - 1.0) / sigma;
        vec2 weights = mix(exp(-0.5 * near * near), exp(-0.5 * far * far), past);
        sum += weights.x * weights.y * {{tap}};
        total += weights.x * weights.y;
    }
    return sum / total;
}

vec4 {{name}}() { return {{name}}((ss_here - 0.5 * ss_frameSize) * pixel); }
vec4 {{name}}(vec2 p, vec2 dx, vec2 dy) { return {{name}}(p); }
