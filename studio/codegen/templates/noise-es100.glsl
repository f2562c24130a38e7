// There are no unsigned integers here, so a word of 32 bits is four bytes, the lowest first.
vec4 ss_carried(vec4 w) {
    w.y += floor(w.x / 256.0);
    w.z += floor(w.y / 256.0);
    w.w += floor(w.z / 256.0);
    return w - 256.0 * floor(w / 256.0);
}

vec4 ss_word(int n) { return ss_carried(vec4(float(n), 0.0, 0.0, 0.0)); }

vec4 ss_times(vec4 a, vec4 b) {
    return a.x * b + a.y * vec4(0.0, b.xyz) + a.z * vec4(0.0, 0.0, b.xy) + vec4(0.0, 0.0, 0.0, a.w * b.x);
}

// h ^ (h >> (16 - log2(scale)))
vec4 ss_folded(vec4 h, float scale) {
    vec4 raised = vec4(h.zw, 0.0, 0.0) * scale;
    vec4 shifted = mod(raised, 256.0) + floor(vec4(h.yzw, 0.0) * scale / 256.0), result = vec4(0.0);
    for (float bit = 0.0; bit < 8.0; bit++) {
        vec4 sum = h + shifted;
        result = 0.5 * result + 128.0 * (sum - 2.0 * floor(0.5 * sum));
        h = floor(0.5 * h);
        shifted = floor(0.5 * shifted);
    }
    return result;
}

// Two numbers from 0 to 1 for a cell of a grid.
vec2 random2(ivec2 cell, int seed) {
    vec4 h = ss_carried(ss_times(ss_word(cell.x), vec4(0xB1, 0x79, 0x37, 0x9E))
        + ss_times(ss_word(cell.y), vec4(0x77, 0xCA, 0xEB, 0x85))
        + ss_times(ss_word(seed), vec4(0x3D, 0xAE, 0xB2, 0xC2)));
    h = ss_carried(ss_times(ss_folded(h, 2.0), vec4(0x6D, 0x3C, 0x1B, 0x2C)) + vec4(0x47, 0x86, 0xC8, 0x61));
    h = ss_carried(ss_times(ss_folded(h, 8.0), vec4(0x39, 0x2D, 0x7A, 0x29)));
    vec4 low = ss_folded(h, 2.0);
    return vec2(h.z + 256.0 * h.w, low.x + 256.0 * low.y) / 65536.0;
}
